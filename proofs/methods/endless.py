"""Showing that a recursion does not end. That no measure was found shows nothing: the claim is then just unproved."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from algebra.errors import IllPosed, OutOfTime, TooHard
from algebra.terms.definedness import at_each_step_taken
from algebra.terms.domains import Domain, literal, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, equal, implies, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.text import value_text
from algebra.terms.tree import FALSE, TRUE, Term, apply, const, subterms
from proofs import kernel
from proofs.methods.context import LEVELS, Context, Hints
from proofs.methods.direct import directly
from proofs.methods.measures import candidate_measures, failure, period

_Region = Callable[[Function], Term]  # a condition on the parameters of each function

_SMALL_POINTS = 60  # at which each function is evaluated
_CONSTANTS_TRIED = 3  # the greatest in the bodies, where a rule may change its ways
_STEPS = 2_000  # for one evaluation
_SHARE = 0.4  # of the time that is left; the rest is kept for the search for a counterexample


def require_ending(context: Context, functions: Sequence[Function]) -> None:
    """Raise Endless or IllPosed if one of these, which came with a measure, is shown to have a call with no end."""
    with suppress(OutOfTime, TooHard), context.deadline.shortened(_SHARE):
        for whole in dict.fromkeys(function.group for function in functions):
            group = [function for function in whole if not function.transparent]
            if group and all(function.measure for function in group):
                _examine(replace(context, hints=Hints()), group)


def _examine(context: Context, group: Sequence[Function]) -> None:
    for function in group:
        parameters = function.parameters
        for values in itertools.islice(points([Domain.of(p.sort) for p in parameters]), _SMALL_POINTS):
            context.value(function(*parameters), dict(zip(parameters, values, strict=True)), _STEPS)
    for function, point in _suspects(context, group):
        context.value(function(*function.parameters), point, _STEPS)
        for region in _regions(context, function, point, period(group)):
            if function in _trapped(context, group, region):
                call = f"{function.name}({', '.join(value_text(point[p]) for p in function.parameters)})"
                raise IllPosed(f"the recursion does not end: {call} leads to one call after another")


def _suspects(context: Context, group: Sequence[Function]) -> Iterator[tuple[Function, Point]]:
    """Calls at a point where the given measure does not fall, and near the constants in the bodies."""
    measures = next(candidate_measures(group), None)
    found = failure(context, kernel.termination(measures)) if measures else None
    nodes = subterms(*[simplify(inline(function.body)) for function in group])
    constants = sorted({abs(node.data) for node in nodes if node.op == "const" and node.sort == INT})
    far = [constant + step for constant in constants[-_CONSTANTS_TRIED:] for step in (0, 1)]
    for function in group:
        least = {p: next(points([Domain.of(p.sort)]))[0] for p in function.parameters}
        start = {p: (found or {}).get(p, value) for p, value in least.items()}
        moved = [{**start, p: value} for p in function.parameters[:1] if p.sort == INT for value in dict.fromkeys(far)]
        yield from ((function, point) for point in [start, *moved] if context.value(function.guard, point))


def _regions(context: Context, own: Function, point: Point, modulus: int) -> Iterator[_Region]:
    """Sets of calls that hold this one: it alone, and those whose measure is no lower, or no higher."""
    here = conj(*[equal(p, literal(point[p], p.sort)) for p in own.parameters])
    yield lambda function: here if function is own else FALSE
    level = context.value(own.measure[0], point)
    if level is None:
        return

    def beyond(op: str, step: int) -> _Region:
        def region(function: Function) -> Term:
            measure = inline(function.measure[0])
            in_step = equal(apply("mod", measure, const(step)), const(level % step))
            return conj(apply(op, measure, const(level)), in_step if step > 1 else TRUE)

        return region

    yield from (beyond(op, step) for op in ("ge", "le") for step in dict.fromkeys([1, modulus]))


def _trapped(context: Context, group: Sequence[Function], region: _Region) -> list[Function]:
    """The functions whose every call in the region is proved to make another such call."""

    def inside(function: Function) -> Term:
        return conj(inline(function.guard), region(function))

    def elsewhere(node: Term) -> Term:
        if node.op != "call" or node.data not in trapped:
            return TRUE
        return negate(node.data.at(inside(node.data), node.args))

    def stays(function: Function) -> bool:
        goal = implies(inside(function), negate(at_each_step_taken(function.body, elsewhere)))
        return directly(context, goal, LEVELS[0]) is not None

    trapped = list(group)
    while (fewer := list(filter(stays, trapped))) != trapped:
        trapped = fewer
    return trapped
