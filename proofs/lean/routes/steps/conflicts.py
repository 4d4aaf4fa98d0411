"""Comparisons that linear arithmetic allows together, but that cannot all hold; and the lemma that says so."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.terms.logic import conj, equal, negate
from algebra.terms.signatures import COMPARISONS, OPPOSITE
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, rebuild, substitute, subterms, var, variables
from proofs.lean.routes.steps import products, remainders
from proofs.lean.routes.steps.facts import Fact, Lemmas, ask, curried, fewest
from proofs.lean.routes.steps.opaque import CONNECTIVES, is_opaque
from proofs.lean.stating.terms import Translator

Values = Callable[[Term], Term]  # the constant that linear arithmetic takes a term for

_LINEAR = Z3(Encoding(products=False), effort=1)


class _Held(NamedTuple):
    comparison: Term
    plain: Term  # with opaque terms in normal form, and one branch taken at each `if`, `abs`, `min` and `max`
    branches: tuple[Term, ...]  # the conditions for that


def conflict(lemmas: Lemmas, step: Term, value: Values, is_identity: bool) -> list[Fact]:
    """A fact that these values break, if one is found. They make the step false.

    `is_identity` says that the step is about polynomial equations, which Lean does better than Z3.
    """
    case = _Case(value)
    case.note(step)
    if is_identity:
        return [case.by_algebra(lemmas, list(case.held))]
    for held in list(case.held):
        for divisor in products.divisors(held.plain):
            case.hold(apply("eq", divisor, ZERO))
    everything = sorted(case.held, key=lambda held: (_degree(held), held.plain.size))
    equations = [held for held in everything if held.plain.op in ("eq", "ne")]
    whole = [held for held in everything if not products.divisors(held.plain)]
    quick = Z3(effort=1)
    for some, solver in ((everything, _LINEAR), (whole, quick), (equations, quick), (everything, Z3())):
        if (verdict := _verdict(solver, some)) == "valid":
            core = fewest(some, lambda part, solver=solver: _verdict(solver, part) == "valid")  # type: ignore[misc]
            return [case.refuted(lemmas, core, everything)]
    return [] if verdict == "falsifiable" else [case.refuted(lemmas, everything, everything)]


def _verdict(solver: Z3, some: Sequence[_Held]) -> str:
    return ask(solver, simplify(negate(conj(*[held.plain for held in some])))).status


def _degree(held: _Held) -> int:
    return sum(node.op in ("ipow", "pow", "div", "mul") for node in subterms(held.plain))


class _Case:
    """The comparisons that give a condition its value. In `plain` ones, each opaque term is a variable."""

    def __init__(self, value: Values) -> None:
        self._value = value
        self.held: dict[_Held, None] = {}
        self._unknowns: dict[Term, Term] = {}

    def note(self, condition: Term) -> list[Term]:
        """Gives the conditions that it comes down to, as they hold."""
        op, args = condition.op, condition.args
        if op in COMPARISONS and args[0].sort != BOOL:
            held = self.hold(condition)
            return [held.comparison, *held.branches]
        if op == "ite":
            args = (args[0], args[1 if self._value(args[0]) is TRUE else 2])
        elif op in ("and", "or", "implies"):
            wanted = {"and": [FALSE] * len(args), "or": [TRUE] * len(args), "implies": [FALSE, TRUE]}[op]
            args = tuple([arg for arg, one in zip(args, wanted, strict=True) if self._value(arg) is one][:1]) or args
        elif op not in (*CONNECTIVES, *COMPARISONS):
            return [condition if self._value(condition) is TRUE else negate(condition)]
        return [part for arg in args for part in self.note(arg)]

    def hold(self, comparison: Term) -> _Held:
        """Or its opposite."""
        comparison = self._meant(comparison)
        if self._value(comparison) is not TRUE:
            comparison = apply(OPPOSITE[comparison.op], *comparison.args)
        branches: list[Term] = []
        held = _Held(comparison, self._plain(comparison, branches), tuple(branches))
        self.held[held] = None
        return held

    def _plain(self, term: Term, branches: list[Term]) -> Term:
        if is_opaque(term):
            normal = simplify(term)
            same = equal(term, normal)
            if normal is term or not (is_opaque(normal) or normal.op == "const") or self._value(same) is not TRUE:
                return self._unknown(term)
            branches.append(same)
            return normal if normal.op == "const" else self._unknown(normal)
        if term.op == "ite":
            test, *options = term.args
        elif term.op == "abs":
            test, options = apply("lt", term.args[0], ZERO), [apply("neg", term.args[0]), term.args[0]]
        elif term.op in ("min", "max"):
            test, options = apply("le" if term.op == "min" else "ge", *term.args), list(term.args)
        else:
            return rebuild(term, [self._plain(arg, branches) for arg in term.args])
        branches += self.note(test)
        return self._plain(options[self._value(test) is not TRUE], branches)

    def _unknown(self, term: Term) -> Term:
        return self._unknowns.setdefault(term, var(f"u#{len(self._unknowns) + 1}", term.sort))

    def _general(self, term: Term) -> Term:
        return self._unknown(term) if is_opaque(term) else rebuild(term, map(self._general, term.args))

    def _meant(self, term: Term) -> Term:
        return substitute(term, {unknown: meant for meant, unknown in self._unknowns.items()})

    def refuted(self, lemmas: Lemmas, core: list[_Held], others: list[_Held]) -> Fact:
        plain = [held.plain for held in core]
        is_algebra = all(term.op in ("eq", "ne") for term in plain) and not remainders.divisions(*plain)
        for attempt in () if is_algebra else self._attempts(core, others):
            if found := products.refutation([held.plain for held in attempt]):
                used = [held for held in attempt if held.plain in found.uses]
                return self._fact(lemmas, used, found.proof(lemmas.translator))
        return self.by_algebra(lemmas, core)

    def by_algebra(self, lemmas: Lemmas, core: list[_Held]) -> Fact:
        return self._fact(lemmas, core, _by_algebra([held.plain for held in core], lemmas.translator))

    def _attempts(self, core: list[_Held], others: list[_Held]) -> Iterator[list[_Held]]:
        """The core with more and more of what holds besides. No `!=` is left."""
        core = [self._sided(held) for held in core]
        core += [self.hold(apply("gt", divisor, ZERO)) for held in core for divisor in products.divisors(held.plain)]
        core += [self.hold(apply("lt", divisor, ZERO)) for held in core for divisor in products.divisors(held.plain)]
        yield core
        free = variables(*[held.plain for held in core])
        near = [held for held in others if held.plain.free <= set(free) and not _degree(held)]
        core = [*core, *[held for held in near if held.plain.op != "ne"]]
        yield core
        yield [*core, *[self.hold(apply(op, variable, ZERO)) for variable in free for op in ("gt", "lt")]]

    def _sided(self, held: _Held) -> _Held:
        if held.plain.op != "ne":
            return held
        below = apply("lt", *held.comparison.args)
        return self.hold(below if self._value(below) is TRUE else apply("gt", *below.args))

    def _fact(self, lemmas: Lemmas, core: list[_Held], proof: str) -> Fact:
        """`proof` is tactics for False, from the plain comparisons as `held1`, `held2` and so on."""
        names = "".join(f" held{place + 1}" for place in range(len(core)))
        plain = lemmas.fact("conflict", curried([held.plain for held in core], FALSE), lambda: f"intro{names}\n{proof}")
        conditions = dict.fromkeys(self._general(term) for held in core for term in (held.comparison, *held.branches))
        whole = curried(list(conditions), FALSE)
        branched = lemmas.fact("branches", whole, lambda: f"intros\napply {lemmas.applied(plain)} <;> by_branches")
        return (plain if whole is plain.term else branched).at({u: meant for meant, u in self._unknowns.items()})


def _by_algebra(comparisons: list[Term], translator: Translator) -> str:
    """Among rationals, Lean needs each comparison of integers cast. Under a remainder, it needs the cases."""
    lines = []
    if any(node.sort == REAL for node in subterms(*comparisons)):
        for place, comparison in enumerate(comparisons):
            if {arg.sort for arg in comparison.args} == {INT}:
                kind = {"ge": "le", "gt": "lt"}.get(comparison.op, comparison.op)
                lines.append(f"have := as_rat_{kind} held{place + 1}")
    return "\n".join([*lines, remainders.or_by_cases("by_algebra", comparisons, translator)])
