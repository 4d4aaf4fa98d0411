"""Assumptions that pin variables to values, as `row in ([1, 0, 2], [1, 2]) and width == 4` does.

Such points may lie far out in the order of the search. Once it is proved that the statement can fail nowhere else,
the search goes through them alone, and if they are finitely many, evaluation proves the statement.
"""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from algebra.reals import Irrational
from algebra.terms.definedness import sure
from algebra.terms.domains import Domains, has_sort, inside, points, rank, size
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, implies, negate
from algebra.terms.primitives import Value
from algebra.terms.simplify import simplify
from algebra.terms.sorts import fits
from algebra.terms.tree import Term, apply, substitute
from proofs import kernel
from proofs.kernel import Evaluate, Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.methods.searching import finite
from proofs.statement import Statement

_MOST_CASES = 200
_MOST_LISTED = 5_000  # points of one case, where the pinned values depend on the other variables


class _Pin(NamedTuple):
    variable: Term
    value: Term  # in the variables that the pins before it leave free
    equation: Term  # as it is assumed


_Pins = tuple[_Pin, ...]


class _Case(NamedTuple):
    pins: _Pins
    rest: Statement  # about the variables that are not pinned
    box: Domains  # theirs, as far as the assumptions narrow them
    outside: Theorem | None  # that `rest` holds outside the box, if that is narrower
    points: Callable[[], Iterable[Point]]  # in order


@dataclass(frozen=True)
class Pinned:
    context: Context
    statement: Statement
    cases: Sequence[_Case]
    elsewhere: Theorem  # that no other point meets the assumptions

    @property
    def is_finite(self) -> bool:
        return all(finite.count(case.box) < math.inf for case in self.cases)

    def points(self) -> Iterator[tuple[Value, ...]]:
        """Each once, in the order of `domains.points`."""
        forall = self.statement.forall
        streams = [(tuple(point[variable] for variable in forall) for point in case.points()) for case in self.cases]
        return (point for point, _ in itertools.groupby(heapq.merge(*streams, key=_order)))

    def proof(self) -> Theorem | None:
        """For finitely many points, at all of which the statement holds."""
        goal = self.statement.obligation
        facts: list[Theorem | None] = [self.elsewhere]
        for case in self.cases:
            self.context.evaluator.allow(math.inf)
            shown = [kernel.evaluate(case.rest.body, case.box, self.context.evaluator), *filter(None, [case.outside])]
            for condition in [goal, *[negate(pin.equation) for pin in case.pins[1:]]]:
                shown += _substituting(case.pins, condition)
            facts.append(self.context.glue(implies(_condition(case.pins), goal), shown))
        return self.context.glue(goal, facts)


def evaluations(theorem: Theorem) -> list[Theorem]:
    """One for each case, if `Pinned.proof` gave the theorem; otherwise none."""
    firsts = [case.premises[0] for case in theorem.premises[1:] if case.rule == "close" and case.premises]
    whole = [step for step in firsts if isinstance(step.by, Evaluate) and not step.by.bare]
    return whole if len(whole) == len(theorem.premises) - 1 else []


def pins_a_collection(statement: Statement) -> bool:
    return all(any(pin.variable.sort.inner for pin in pins) for pins in _cases_of(statement))


def pinned(context: Context, statement: Statement) -> Pinned | None:
    """Where only numbers are pinned, this is of use only if that leaves finitely many points."""
    if any(variable.sort.inner and variable.sort.mentions("real") for variable in statement.forall):
        return None
    cases = []
    for pins in _cases_of(statement):
        if not pins or (case := _case(context, statement, pins)) is None:
            return None
        if finite.count(case.box) == math.inf and not any(pin.variable.sort.inner for pin in pins):
            return None
        cases.append(case)
    some = disj(*[_condition(case.pins) for case in cases])
    goal = implies(conj(inside(statement.forall), negate(some)), sure(negate(statement.assume)))
    elsewhere = context.glue(goal, []) or directly(context, goal, LEVELS[0])
    return None if elsewhere is None else Pinned(context, statement, cases, elsewhere)


def _cases_of(statement: Statement) -> list[_Pins]:
    """Wherever the assumptions hold, so do all the pins of one of these cases."""

    def narrowed(pins: _Pins, term: Term) -> list[_Pins]:
        if term.op == "or":
            cases = [case for part in term.args for case in narrowed(pins, part)]
            return [pins] if pins in cases else list(dict.fromkeys(cases))
        if term.op == "and":
            cases = [pins]
            for part in conjuncts(term):
                finer = [case for coarse in cases for case in narrowed(coarse, part)]
                cases = finer if len(finer) <= _MOST_CASES else cases
            return cases
        if term.op == "eq":
            for variable, value in itertools.permutations([_under(pins, side) for side in term.args]):
                if variable in statement.forall and variable not in value.free and fits(value.sort, variable.sort):
                    return [(*pins, _Pin(variable, value, term))]
        return [pins]

    cases = narrowed((), simplify(inline(statement.assume)))
    return cases if len(cases) <= _MOST_CASES else [()]


def _under(pins: _Pins, term: Term) -> Term:
    for pin in pins:
        term = substitute(term, {pin.variable: pin.value})
    return term


def _substituting(pins: _Pins, condition: Term) -> list[Theorem]:
    """That a condition holds where the pins do, if it holds of their values."""
    steps = [(_under(pins[:number], condition), pin) for number, pin in enumerate(pins)]
    return [kernel.law("equals", so_far, pin.variable, pin.value) for so_far, pin in steps]


def _condition(pins: _Pins) -> Term:
    return conj(*[pin.equation for pin in pins])


def _case(context: Context, statement: Statement, pins: _Pins) -> _Case | None:
    """None if its points cannot be given in order."""
    fixed = {pin.variable: statement.forall[pin.variable] for pin in pins}
    free = {variable: domain for variable, domain in statement.forall.items() if variable not in fixed}
    if any(variable.sort.mentions("real") for variable in free):
        return None
    assume = _under(pins, apply("and", inside(fixed), statement.assume))
    rest = Statement(_under(pins, statement.conclusion), free, assume)
    narrower = finite.boxed(context, rest) if finite.count(free) > _MOST_LISTED else None
    box, outside = narrower or (free, None)
    if any(_under(pins, variable).free for variable in fixed):
        listed = _listed(context, pins, rest, box)
        if listed is None:
            return None
        listed.sort(key=lambda point: _order([point[variable] for variable in statement.forall]))
        return _Case(pins, rest, box, outside, lambda: listed)
    values = _values(context, pins, {})
    is_inside = None if values is None else context.value(inside(fixed), values)
    if values is None or is_inside is None:
        return None
    if not is_inside:
        return _Case(pins, rest, box, outside, list)
    return _Case(pins, rest, box, outside, lambda: ({**values, **point} for point in _within(box)))


def _within(box: Domains) -> Iterator[Point]:
    return (dict(zip(box, values, strict=True)) for values in points(list(box.values())))


def _values(context: Context, pins: _Pins, point: Point) -> Point | None:
    """Those of the pinned variables, if they are rational."""
    values = {pin.variable: context.value(_under(pins, pin.variable), point) for pin in pins}
    is_rational = all(has_sort(value, x.sort) and not isinstance(value, Irrational) for x, value in values.items())
    return values if is_rational else None


def _listed(context: Context, pins: _Pins, rest: Statement, box: Domains) -> list[Point] | None:
    """The points that meet the assumptions, if they are few."""
    if finite.count(box) > _MOST_LISTED:
        return None
    listed: list[Point] = []
    for point in _within(box):
        is_met = context.value(rest.assume, point)
        values = _values(context, pins, point) if is_met else {}
        if is_met is None or values is None:
            return None
        if is_met:
            listed.append({**point, **values})
    return listed


def _order(point: Sequence[Value]) -> tuple[int, list[tuple[Value, ...]]]:
    return sum(map(size, point)), [rank(value) for value in point]
