"""Guessing why play ends, from sample moves; or finding that it need not."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from graphlib import CycleError, TopologicalSorter

from algebra.rules.graph import Position
from algebra.terms.simplify import from_linear
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, fold, fresh

Step = tuple[Position, Position]
_Feature = tuple[Term, Callable[[Position], int]]

_MOST_WEIGHTINGS = 2_500


def amounts(coordinate: Term) -> list[Term]:
    """The numbers that a measure may take of a coordinate. Those of a list are its sum and its length."""
    if coordinate.sort == INT:
        return [coordinate]
    item = fresh("each", INT, [coordinate])
    return [fold("sum", item, coordinate, TRUE, item), apply("len", coordinate)]


def amounts_at(position: Position) -> Position:
    """The values of the coordinates' `amounts`."""
    return tuple(n for value in position for n in ((sum(value), len(value)) if isinstance(value, tuple) else (value,)))


def fit_measure(coordinates: Sequence[Term], steps: Iterable[Step], offset: int) -> tuple[Term, ...] | None:
    """Terms that fall, lexicographically, at each of these steps.

    Each is a weighted sum of the coordinates' amounts, or their maximum. One with a negative weight counts down from
    `offset`.
    """
    numbers = tuple(amount for coordinate in coordinates for amount in amounts(coordinate))
    remaining, measure = list(dict.fromkeys((amounts_at(p), amounts_at(q)) for p, q in steps)), []
    while remaining:
        for signed in (False, True):
            best: tuple[int, _Feature] | None = None
            for term, value in _features(numbers, signed, offset):
                if all(value(p) >= value(q) >= 0 for p, q in remaining):
                    falls = sum(value(p) > value(q) for p, q in remaining)
                    if falls > (best[0] if best else 0):
                        best = falls, (term, value)
                    if falls == len(remaining):
                        break
            if best:
                break
        else:
            return None
        term, value = best[1]
        measure.append(term)
        remaining = [(p, q) for p, q in remaining if value(p) == value(q)]
    return tuple(measure)


def _features(coordinates: tuple[Term, ...], signed: bool, offset: int) -> Iterable[_Feature]:
    for weights in _weightings(len(coordinates), signed):
        start = offset * sum(-weight for weight in weights if weight < 0)
        form = {**dict(zip(coordinates, map(Fraction, weights), strict=True)), ONE: Fraction(start)}
        yield apply("max", ZERO, from_linear(form)) if start else from_linear(form), partial(_weighted, weights, start)
    yield reduce(lambda a, b: apply("max", a, b), coordinates), max


def _weighted(weights: Sequence[int], start: int, position: Position) -> int:
    return max(0, start + sum(map(int.__mul__, weights, position)))


@cache
def _weightings(count: int, signed: bool) -> list[tuple[int, ...]]:
    units = [tuple(int(i == j) for j in range(count)) for i in range(count)]
    for top in (3, 2, 1):
        if len(values := range(-signed, top + 1)) ** count <= _MOST_WEIGHTINGS:
            return [(1,) * count, *sorted(itertools.product(values, repeat=count), key=lambda w: sum(map(abs, w)))]
    return [(1,) * count, *units]


def find_cycle(starts: Iterable[Position], options: Callable[[Position], list[Position]], most: int) -> list[Position]:
    """A sequence of moves that returns to its first position, among the `most` positions nearest the starts."""
    graph: dict[Position, list[Position]] = {}
    pending = deque(starts)
    while pending and len(graph) < most:
        if (position := pending.popleft()) not in graph:
            graph[position] = options(position)
            pending += graph[position]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle: list[Position] = error.args[1][:0:-1]
        first = cycle.index(min(cycle, key=lambda position: (sum(amounts_at(position)), position)))
        return cycle[first:] + cycle[: first + 1]
    return []
