"""That a goal follows from facts.

Lean is good at linear arithmetic, so it gets the step with a variable in place of whatever else there is. While Z3
finds values for those variables that break the step, a fact is added that rules them out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from algebra.engines.digits import Automata
from algebra.engines.polynomials import SymPy
from algebra.engines.smt import Z3
from algebra.terms.functions import Function
from algebra.terms.logic import conj, implies
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT, REAL, Sort
from algebra.terms.tree import TRUE, Term, const, ground, rebuild, substitute, subterms, var, variables
from proofs.kernel import Engine
from proofs.lean.leaves import tactic_for
from proofs.lean.routes.steps import opaque
from proofs.lean.routes.steps.conflicts import conflict
from proofs.lean.routes.steps.facts import Fact, Lemmas, ask, curried, fewest
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import ATOM, Text

_MOST_ROUNDS = 60


def closed(lemmas: Lemmas, goal: Term, facts: Sequence[Fact] = (), engine: Engine | None = None) -> Fact:
    return lemmas.fact("step", goal, lambda: _proof(lemmas, goal, facts, engine))


def _proof(lemmas: Lemmas, goal: Term, given: Sequence[Fact], engine: Engine | None) -> str:
    facts = _needed(goal, given, engine)
    step = _Step(lemmas, goal)
    enough = None if isinstance(engine, Automata) else step.completed(facts, isinstance(engine, SymPy))
    if enough is not None:
        facts, leaf = enough, step.leaf(enough)
    else:
        whole = _curried(facts, goal)
        leaf = lemmas.applied(lemmas.fact("direct", whole, lambda: tactic_for(whole, lemmas.translator)))
    return lemmas.any_values(facts, variables(goal)) + "\n  ".join([f"exact {leaf}", *map(lemmas.cite, facts)])


def _curried(facts: Sequence[Fact], goal: Term) -> Term:
    return curried([fact.term for fact in facts], goal)


def _needed(goal: Term, given: Sequence[Fact], engine: Engine | None) -> list[Fact]:
    pieces = {piece.term: piece for fact in given for piece in fact.pieces() if simplify(piece.term) is not TRUE}
    facts = sorted(pieces.values(), key=lambda fact: fact.term.size)
    solver = replace(engine, watch=()) if isinstance(engine, Z3) else Z3()

    def suffice(some: list[Fact], effort: int = 1) -> bool:
        whole = simplify(implies(conj(*[fact.term for fact in some]), goal))
        return whole is TRUE or ask(replace(solver, effort=effort), whole).status == "valid"

    return fewest(facts, suffice) if facts and not isinstance(engine, Automata) else facts


class _Step:
    def __init__(self, lemmas: Lemmas, goal: Term) -> None:
        self._lemmas, self._goal = lemmas, goal
        self._unknowns: dict[tuple[Term, Sort], Term] = {}
        self._linear: dict[tuple[Term, Sort], Term] = {}
        self._seen: dict[Term, None] = {}
        self._values: dict[Term, Term] = {}

    def completed(self, facts: Sequence[Fact], is_identity: bool) -> list[Fact] | None:
        """Facts from which the goal follows by linear arithmetic, if they are found."""
        facts = [*facts, *self._meet(self._goal, *[fact.term for fact in facts])]
        for _ in range(_MOST_ROUNDS):
            watch = tuple(variables(*[self.linear(term) for term in self._seen]))
            answer = ask(Z3(watch=watch), self.linear(_curried(facts, self._goal)))
            if answer.status == "valid":
                return fewest(facts, lambda some: ask(Z3(), self.linear(_curried(some, self._goal))).status == "valid")
            if answer.status != "falsifiable":
                break
            self._values = {unknown: const(value) for unknown, value in answer.values.items()}
            more = list(self._congruences()) or conflict(
                self._lemmas, _curried(facts, self._goal), self.value, is_identity
            )
            if not more:
                break
            facts += [*more, *self._meet(*[fact.term for fact in more])]
        return None

    def _meet(self, *terms: Term) -> Iterator[Fact]:
        for node in ground(*terms):
            if node in self._seen or node.op in ("range", "everything"):
                continue
            if node.sort.inner:
                raise Declined(f"a step about a {node.sort.name} has no translation")
            self._seen[node] = None
            if opaque.is_opaque(node):
                for fact in opaque.about(self._lemmas, node):
                    yield fact
                    yield from self._meet(fact.term)

    def _congruences(self) -> Iterator[Fact]:
        alike: dict[tuple[Term, ...], list[Term]] = {}
        for node in filter(opaque.is_opaque, self._seen):
            pattern, inputs = opaque.taken_apart(node)
            alike.setdefault((pattern, *map(self.value, inputs)), []).append(node)
        for nodes in alike.values():
            for one, other in combinations(nodes, 2):
                if self.value(one) is not self.value(other):
                    yield opaque.congruence(self._lemmas, one, other)

    def value(self, term: Term) -> Term:
        """At the values that Z3 last found."""
        linear = self.linear(term)
        return simplify(substitute(linear, {v: self._values.get(v, const(v.sort != BOOL and 0)) for v in linear.free}))

    def linear(self, term: Term, sort: Sort | None = None) -> Term:
        """An integer that stands among rationals is another unknown, since Lean does not relate the two."""
        key = term, sort or term.sort
        if key not in self._linear:
            self._linear[key] = self._made_linear(*key)
        return self._linear[key]

    def _made_linear(self, term: Term, sort: Sort) -> Term:
        op, args = term.op, term.args
        if op == "const" or _is_numeral(term) or (op == "var" and sort == term.sort):
            return term
        varying = [arg for arg in args if not _is_numeral(arg)]
        is_linear = (
            len(varying) < 2 if op == "mul" else _is_numeral(args[1]) if op == "div" else op not in ("ipow", "pow")
        )
        if opaque.is_opaque(term) or not is_linear or (sort != term.sort and op not in ("add", "neg", "mul", "ite")):
            return self._unknowns.setdefault((term, sort), var(f"t#{len(self._unknowns) + 1}", sort))
        among = REAL if sort == REAL or (op in COMPARISONS and REAL in [arg.sort for arg in args]) else None
        return rebuild(term, [self.linear(arg, among if arg.sort == INT else None) for arg in args])

    def leaf(self, facts: Sequence[Fact]) -> str:
        """A lemma in the unknowns, as applied to what they stand for."""
        translator, term = self._lemmas.translator, self.linear(_curried(facts, self._goal))
        meant = {unknown: key for key, unknown in self._unknowns.items() if unknown in term.free}
        conditions = [unknown for unknown in meant if unknown.sort == BOOL]
        numbers = [variable for variable in variables(term) if variable not in conditions]
        tested = variables(*[node.args[0] for node in subterms(term) if node.op == "ite"])
        binders = translator.binders(numbers)
        arguments = [translator.value(*meant.get(number, (number, None))).at(ATOM) for number in numbers]
        for unknown in conditions:
            name, condition = translator.name(unknown), Function("condition", (), BOOL)
            translator.meanings[condition] = lambda _, name=name: Text(name, ATOM)  # type: ignore[misc]
            term = substitute(term, {unknown: condition()})
            binders += f" ({name} : Prop)" + f" [Decidable {name}]" * (unknown in tested)
            arguments.append(translator.proposition(meant[unknown][0], ATOM))
        name = self._lemmas.write("linear", f"{binders} :\n    {translator.proposition(term)}", "by_linear")
        return " ".join([name, *arguments])


def _is_numeral(term: Term) -> bool:
    return (
        not term.free
        and term.sort.is_number
        and simplify(term).op == "const"
        and not any(map(opaque.is_opaque, subterms(term)))
    )
