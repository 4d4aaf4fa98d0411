"""Guessing why play ends, from sample moves; or finding that it need not."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from graphlib import CycleError, TopologicalSorter

from algebra.rules.graph import Position
from algebra.terms.domains import Domain
from algebra.terms.logic import plus
from algebra.terms.primitives import Value
from algebra.terms.simplify import from_linear
from algebra.terms.sorts import INT, Sort
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh

Step = tuple[Position, Position]
_Feature = tuple[Term, Callable[[Position], int]]

_MOST_WEIGHTINGS = 2_500


def amounts(coordinate: Term, finer: bool = False) -> list[Term]:
    """The numbers that a measure may take of a coordinate.

    Those of a list are its sum and its length. `finer` adds a sum that falls when an item is split in two, and
    sums with weights that rise along the list, and that fall. A list of lists has its length, and the totals of its
    rows' amounts.
    """
    if coordinate.sort == INT:
        return [coordinate]
    item = fresh("each", INT, [coordinate])
    length, place = apply("len", coordinate), fresh("place", INT, [coordinate])
    if coordinate.sort.inner != INT:
        row = fresh("row", coordinate.sort.element, [coordinate])
        return [*[fold("sum", row, coordinate, TRUE, amount) for amount in amounts(row)], length]
    plain = [fold("sum", item, coordinate, TRUE, item), length]
    if not finer:
        return plain
    pieces = fold("sum", item, coordinate, TRUE, apply("max", ZERO, plus(apply("mul", const(2), item), -1)))
    weights = [plus(place, 1), apply("add", length, apply("neg", place))]
    terms = [apply("mul", weight, apply("index", coordinate, place)) for weight in weights]
    weighted = [fold("sum", place, apply("range", ZERO, length), TRUE, term) for term in terms]
    return [*plain, pieces, *weighted]


def size_of(position: Position) -> int:
    """The total of the coordinates' `amounts`."""
    return sum(len(value) + size_of(value) if isinstance(value, tuple) else value for value in position)


def _amounts_at(coordinates: Sequence[Term], position: Position, finer: bool = False) -> Position:
    """The values of the coordinates' `amounts`."""
    pairs = zip(coordinates, position, strict=True)
    return tuple(number for coordinate, value in pairs for number in _amounts_of(coordinate.sort, value, finer))


def _amounts_of(sort: Sort, value: Value, finer: bool = False) -> list[int]:
    if sort == INT:
        return [value]
    if sort.inner != INT:
        rows = [_amounts_of(sort.element, row) for row in [(), *value]]
        return [*map(sum, zip(*rows, strict=True)), len(value)]
    numbers = [sum(value), len(value)]
    if finer:
        numbers.append(sum(max(0, 2 * n - 1) for n in value))
        numbers += [sum(weight * n for weight, n in enumerate(items, 1)) for items in (value, value[::-1])]
    return numbers


def room(coordinate: Term, domain: Domain) -> Term | None:
    """How far a list's items are below the top of their domain, in all. A move that fills a cell lowers it."""
    if domain.items is None:
        return None if domain.high is None else plus(apply("neg", coordinate), domain.high)
    item = fresh("each", domain.items.sort, [coordinate])
    left = room(item, domain.items)
    return None if left is None else fold("sum", item, coordinate, TRUE, left)


def fit_measure(coordinates: Sequence[Term], steps: Sequence[Step], offset: int) -> tuple[Term, ...] | None:
    """Terms that fall, lexicographically, at each of these steps.

    Each is a weighted sum of the coordinates' amounts, or their maximum. One with a negative weight counts down from
    `offset`.
    """
    unsigned = [(False, False), (True, False)] if any(coordinate.sort.inner for coordinate in coordinates) else []
    for finer, may_count_down in [*unsigned, (False, True)]:
        numbers = tuple(amount for coordinate in coordinates for amount in amounts(coordinate, finer))
        samples = [(_amounts_at(coordinates, p, finer), _amounts_at(coordinates, q, finer)) for p, q in steps]
        measure = _fitted(numbers, samples, offset, may_count_down)
        if measure is not None:
            return measure
    return None


def _fitted(
    numbers: tuple[Term, ...], steps: Iterable[Step], offset: int, may_count_down: bool
) -> tuple[Term, ...] | None:
    remaining, measure = list(dict.fromkeys(steps)), []
    while remaining:
        for signed in dict.fromkeys((False, may_count_down)):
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
    weightings = _weightings(len(coordinates), signed)
    if any(term.op == "sum" for term in coordinates):  # each such sum is dear to reason about, so the fewest come first
        weightings = sorted(weightings, key=lambda weights: [*map(abs, reversed(weights))])
    for weights in weightings:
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
        first = cycle.index(min(cycle, key=lambda position: (size_of(position), position)))
        return cycle[first:] + cycle[: first + 1]
    return []
