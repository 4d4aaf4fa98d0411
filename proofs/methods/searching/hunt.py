"""Counterexamples beyond the search: engines and probes propose one, the evaluator replays it, and then it shrinks."""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

from algebra.automata import numeration_of
from algebra.engines import diophantine, workers
from algebra.engines.answer import Answer
from algebra.engines.digits import Automata
from algebra.engines.polynomials import is_equation
from algebra.engines.rational import Formulas
from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.language.operations import convert
from algebra.language.parser import parse
from algebra.reals import Irrational
from algebra.terms.domains import has_sort, inside, literal, rank, size
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline, reachable
from algebra.terms.logic import conj, disj, equal, implies, negate, total
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import FALSE, QUANTIFIERS, TRUE, ZERO, Term, apply, const, subterms
from proofs import kernel
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import BIT_OPERATORS, for_automata, operators
from proofs.methods.facts.instances import Instances
from proofs.statement import Statement

_CONSTANTS = Encoding(products=False, quantifiers=False, functions=False)
_REPLAY_STEPS = 1_500_000
_PROBE_STEPS = 3_000
_MOST_PROBES = 400
_SOLVING_SECONDS = 10
_ALL_PROBES_STEPS = 150_000


def keys(variables: Sequence[Term]) -> list[Term]:
    """The order of `domains.points` on integers and conditions, as terms to be compared one after another."""
    numbers = [convert(variable, INT) for variable in variables]
    each = [key for n in numbers for key in (apply("abs", n), convert(apply("lt", n, ZERO), INT))]
    return [total(each[::2]), *each[len(numbers) == 1 :]]


class Hunt:
    def __init__(self, context: Context, statement: Statement) -> None:
        self._context, self._statement = context, statement
        self._variables = list(statement.forall)
        self.ordered = all(variable.sort in (INT, BOOL) for variable in self._variables)
        self._unseen = TRUE

    def exclude(self, point: Point) -> None:
        same = [equal(v, _written(point[v], v)) for v in self._variables]
        self._unseen = conj(self._unseen, negate(conj(*same)))

    def fails_at(self, point: Point, steps: int = _REPLAY_STEPS) -> bool:
        context, statement = self._context, self._statement
        new = context.value(conj(inside(statement.forall), self._unseen), point)
        return bool(new and context.fails(statement.body, point, steps))

    def ask(self, level: Level, region: Term = TRUE, steps: int = _REPLAY_STEPS) -> Point | bool:
        """A replayed counterexample in the region, or else whether an engine found that there is none."""
        goal = implies(conj(region, self._unseen), self._statement.obligation)
        for answer in self._answers(goal, level):
            if not isinstance(answer, Answer):
                return True
            if (point := self._replayed(answer, region, steps)) is not None:
                return point
        return False

    def ask_sparingly(self, level: Level) -> Point | kernel.Theorem | None:
        """A replayed counterexample or the theorem, from the lemmas alone, with each call a constant of its own.

        Z3 can then put what a lemma says of a call in its place, and is far quicker on what remains.
        """
        context, goal = self._context, self._statement.obligation
        facts = Instances(context, LEVELS[0], goal, unfold=False).facts
        engine = Z3(_CONSTANTS, level.effort * context.hints.effort, tuple(self._variables), eliminating=True)
        answer = kernel.close(goal, facts, engine, context.deadline)
        return self._replayed(answer, TRUE) if isinstance(answer, Answer) else answer

    def _replayed(self, answer: Answer, region: Term, steps: int = _REPLAY_STEPS) -> Point | None:
        point = {v: answer.values.get(v) for v in self._variables}
        complete = answer.status == "falsifiable" and all(has_sort(point[v], v.sort) for v in point)
        return point if complete and self._context.value(region, point) and self.fails_at(point, steps) else None

    def _answers(self, goal: Term, level: Level) -> Iterator[kernel.Theorem | Answer]:
        context, watch = self._context, tuple(self._variables)
        present = operators(simple := simplify(goal))
        if self.ordered and (present & BIT_OPERATORS or (present & {*QUANTIFIERS} and for_automata(simple))):
            facts = Instances(context, level, goal, laws=False).facts
            yield kernel.close(goal, facts, Automata(level.states, watch, numeration_of(goal)), context.deadline)
        facts = Instances(context, level, goal).facts
        yield kernel.close(goal, facts, Z3(Encoding(), level.effort * context.hints.effort, watch), context.deadline)

    def solve(self) -> Point | None:
        """Where two integers are claimed to miss a quadratic equation, such as Pell's, ask SymPy for solutions."""
        holds, formulas = simplify(inline(self._statement.holds)), Formulas()
        denied = holds.args[0] if holds.op == "not" else apply("eq", *holds.args) if holds.op == "ne" else TRUE
        if not is_equation(denied) or [variable.sort for variable in self._variables] != [INT, INT]:
            return None
        formula = formulas.of(difference(*denied.args))
        if formulas.unknowns.keys() != {*self._variables}:
            return None
        found = workers.run(diophantine.__name__, "solutions", (formula,), self._context.deadline, _SOLVING_SECONDS)
        points = ({v: pair[formulas.unknowns[v]] for v in self._variables} for pair in found)
        return next(filter(self.fails_at, points), None)

    def probe(self) -> Point | None:
        """Try the points near the statement's own constants, and near powers of 2 and 10."""
        if not self.ordered or not self._variables:
            return None
        functions = reachable(self._statement.body)
        nodes = subterms(simplify(self._statement.body), *[simplify(function.body) for function in functions])
        constants = sorted({abs(node.data) for node in nodes if node.op == "const" and node.sort == INT})
        far = [c for c in constants if c > 8] + [2**k for k in (8, 10, 12, 16, 20, 32, 64)] + [10**k for k in (3, 4, 6)]
        near = [
            [v for d in (0, 1, 2) for v in domain.of_size(domain.sizes()[0] + d)]
            for domain in self._statement.forall.values()
        ]
        candidates = (
            dict(zip(self._variables, [*others[:i], sign * (value + shift), *others[i + 1 :]], strict=True))
            for value, shift, sign in itertools.product(far, (0, 1, -1), (1, -1))
            for i, variable in enumerate(self._variables)
            if variable.sort == INT
            for others in zip(*near, strict=False)
        )
        last = self._context.evaluator.steps + _ALL_PROBES_STEPS
        affordable = itertools.takewhile(lambda _: self._context.evaluator.steps < last, candidates)
        return next((p for p in itertools.islice(affordable, _MOST_PROBES) if self.fails_at(p, _PROBE_STEPS)), None)

    def before(self, point: Point) -> Term:
        """The points that come before this one."""
        result = FALSE
        for key in reversed(keys(self._variables)):
            value = const(self._context.value(key, point))
            result = disj(apply("lt", key, value), conj(equal(key, value), result))
        return result

    def shrink(self, point: Point, level: Level = LEVELS[0]) -> Iterator[Point]:
        """Ever smaller counterexamples, as far as evaluation and the engines lead."""
        for variable in self._variables:
            while simpler := next((p for p in _simpler(point, variable) if self.fails_at(p, 100_000)), None):
                yield (point := simpler)
        if not self.ordered:
            return
        settled = TRUE
        for key in keys(self._variables):
            low, halve = 0, False  # the first question is whether there is any smaller point at all
            while low < (high := self._context.value(key, point)):
                middle = (low + high - 1) // 2 if halve else high - 1
                found = self.ask(level, conj(settled, apply("le", key, const(middle))))
                if isinstance(found, bool):
                    low = middle + 1
                    if not found:
                        return
                else:
                    yield (point := found)
                halve = True
            settled = conj(settled, equal(key, const(high)))


def _simpler(point: Point, variable: Term) -> Iterator[Point]:
    value = point[variable]
    candidates: list[object] = []
    if isinstance(value, tuple):
        candidates = [value[:i] + value[i + 1 :] for i in range(len(value))]
    elif variable.sort == REAL and isinstance(value, int | Fraction):
        rounded = [Fraction(value).limit_denominator(d) for d in (1, 2, 3, 4, 5, 8, 10, 100, 10**4, 10**8)]
        candidates = [int(x) if x.denominator == 1 else x for x in rounded if rank(x) < rank(value)]
    elif variable.sort == REAL:
        candidates = [-value] * (value < 0)
    elif variable.sort == INT:
        sign, gaps = 1 if value > 0 else -1, [abs(value) >> k for k in range(min(size(value).bit_length(), 200))]
        candidates = [value - sign * gap for gap in gaps if gap > abs(value) >> 24]
    return ({**point, variable: candidate} for candidate in candidates)


def _written(value: object, variable: Term) -> Term:
    return parse(str(value)) if isinstance(value, Irrational) else literal(value, variable.sort)
