"""A law as a fact. One about a built-in function is the prelude's `law_<name>`."""

from functools import reduce

from algebra import laws
from algebra.terms import folds
from algebra.terms.logic import at, conj, equal, within
from algebra.terms.sorts import BOOL, REAL
from algebra.terms.tree import TRUE, Term, apply, fresh, substitute, var
from proofs.lean import prelude
from proofs.lean.digits.closing import by_digits
from proofs.lean.digits.reading import GATES
from proofs.lean.routes.steps.facts import Fact, Lemmas
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import ATOM, Translator, applied

_FOLDS = ("sum", "prod", "all", "any")
_OF_FOLDS = ("unroll", "take_out", "instance", "witness")
_ON_A_RATIONAL = ("pow", "floor", "ceil")  # whose laws take one first


def law(lemmas: Lemmas, name: str, terms: tuple[Term, ...], says: Term) -> Fact:
    if name not in laws.NAMES:
        return lemmas.fact("law", says, lambda: _proof(lemmas, name, terms))

    if name.partition(".")[0] in GATES:
        names = (var("m"), var("n"))
        general = laws.law(name, *names)
        fact = lemmas.fact("law", general, lambda: _on_digits(lemmas, name, general), names)
        return Fact(says, fact.lemma, names, terms)

    def lemma() -> str:
        if (known := f"law_{name.replace('.', '_')}") not in prelude.names():
            raise _lacking(name)
        return known

    sorts = [term.sort for term in terms]
    if name.partition(".")[0] in _ON_A_RATIONAL:
        sorts[0] = REAL
    return Fact(says, lemma, tuple(var("x", sort) for sort in sorts), terms)


def _on_digits(lemmas: Lemmas, name: str, says: Term) -> str:
    if (tactics := by_digits(says, lemmas.translator)) is None:
        raise _lacking(name)
    return tactics


def _proof(lemmas: Lemmas, name: str, terms: tuple[Term, ...]) -> str:
    node, translator = terms[0], lemmas.translator
    if name == "equals":
        return f"by_equals {translator.name(terms[1])}"
    if name == "congruent":
        return _congruent(translator, *terms)
    variable, source = node.args[:2]
    if source.op not in ("range", "everything") or node.op not in _FOLDS or name not in _OF_FOLDS:
        raise _lacking(name)
    part = folds.part(node, variable)
    if source.op == "everything":
        lemma = applied(f"{name}_{node.op}", translator.predicate(variable, part)).text
    else:
        lemma = f"{name}_{translator.proposition(node) if node.sort == BOOL else translator.value(node).text}"
    if name == "instance":
        lemma += f" {translator.value(terms[1], variable.sort).at(ATOM)}"
    if name == "witness":
        choice, element = folds.chosen(node), fresh(variable.data, variable.sort, [node])
        inside, part = within(element, source), substitute(part, {variable: element})
        shows = conj(inside, *at(choice, element))
        wanted = part if node.op == "any" else apply("not", part)
        wanted = wanted if inside is TRUE else apply("and", *inside.args, wanted)
        lemma += f" {translator.predicate(element, shows).at(ATOM)} {lemmas.for_each(element, equal(shows, wanted))}"
    return f"by_law {lemma}"


def _congruent(translator: Translator, remainder: Term, unknown: Term, value: Term) -> str:
    def alike(node: Term) -> str:
        if node is unknown:
            return "same"
        if not laws.is_polynomial_step(node):
            return f"(Congruent.refl {translator.value(node).at(ATOM)})"
        if node.op in ("neg", "ipow"):
            return f"(Congruent.{'neg' if node.op == 'neg' else f'pow {node.args[1].data}'} {alike(node.args[0])})"
        return reduce(lambda left, right: f"(Congruent.{node.op} {left} {right})", map(alike, node.args))

    m, a, b = (translator.value(term).at(ATOM) for term in (remainder.args[1], unknown, value))
    same = f"have same : Congruent {m} {a} {b} := Congruent.of (by citing given.2)"
    whole = f"have := Congruent.eq (m := {m}) {alike(remainder.args[0])}"
    return f"intro given\n{same}\n{whole}\nclear given same\nby_remainders this"


def _lacking(name: str) -> Declined:
    return Declined(f"the law `{name}` has no proof in Lean here")
