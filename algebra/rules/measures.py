"""Guessing why play ends, from sample moves."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial, reduce

from algebra.limits import Deadline
from algebra.rules.graph import Position
from algebra.rules.pieces import piece_measures
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import plus, total
from algebra.terms.primitives import Value
from algebra.terms.simplify import difference, from_linear
from algebra.terms.sorts import INT, Sort
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh, rewrite

Step = tuple[Position, Position]
_Feature = tuple[Term, Callable[[Position], int]]
_Family = Callable[[], Iterable[_Feature]]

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


def without_products(measure: Term) -> Term:
    """With `n if test else 0` for each `test * n`, which is no longer a product of unknowns."""

    def by_cases(node: Term) -> Term:
        if node.op == "mul":
            for place, factor in enumerate(node.args):
                if factor.op == "ite" and factor.args[1:] == (ONE, ZERO):
                    others = [*node.args[:place], *node.args[place + 1 :]]
                    product = by_cases(apply("mul", *others)) if len(others) > 1 else others[0]
                    return apply("ite", factor.args[0], product, ZERO)
        return node

    return rewrite(measure, by_cases)


def fitting_measures(coordinates: Sequence[Term], steps: Sequence[Step], offset: int) -> Iterator[tuple[Term, ...]]:
    """Tuples of terms that fall, lexicographically, at each of these steps. The easiest to prove come first.

    A term is a weighted sum of the coordinates' amounts, or their maximum, or what the pieces on a board are worth.
    One with a negative weight counts down from `offset`.
    """

    def by_amounts(finer: bool, signed: bool) -> Iterator[_Feature]:
        numbers = tuple(amount for coordinate in coordinates for amount in amounts(coordinate, finer))
        at = {position: _amounts_at(coordinates, position, finer) for step in steps for position in step}
        for term, value in _features(numbers, signed, offset):
            yield term, partial(_looked_up, value, at)

    plain, finer = partial(by_amounts, False, False), partial(by_amounts, True, False)
    pieces = partial(piece_measures, coordinates, steps)
    attempts: list[Sequence[_Family]] = [[plain, partial(by_amounts, False, True)]]
    if any(coordinate.sort.inner for coordinate in coordinates):
        attempts[:0] = [[plain], [pieces], [finer], [plain, pieces]]
    attempts += [[plain, partial(_evenness, coordinates, squared)] for squared in (False, True)]
    for families in attempts:
        measure = _fitted(families, steps)
        if measure is not None:
            yield measure


def _evenness(coordinates: Sequence[Term], squared: bool) -> Iterator[_Feature]:
    """For moves that level heaps: their distances from one another, or the sum of their squares.

    For moves that spread them: how far that is below what it would be with all the stones in one heap.
    """
    groups = [[x for x in coordinates if x.sort == INT], *[[x] for x in coordinates if x.sort.inner == INT]]
    for group in groups:
        if len(group) == 1 and group[0].sort.inner and squared:
            item = fresh("each", INT, group)
            whole, uneven = (fold("sum", item, group[0], TRUE, each) for each in (item, apply("mul", item, item)))
        elif len(group) > 1 and squared:
            whole, uneven = total(group), total([apply("mul", x, x) for x in group])
        elif len(group) > 1:
            whole = total(group)
            uneven = total([apply("abs", difference(x, y)) for x, y in itertools.combinations(group, 2)])
        else:
            continue
        most = apply("mul", whole, whole if squared else const(len(group) - 1))
        for term in (uneven, difference(most, uneven)):
            yield term, cache(partial(_evaluated, Evaluator(Deadline()), term, coordinates))


def _evaluated(evaluator: Evaluator, term: Term, coordinates: Sequence[Term], position: Position) -> int:
    value: int = evaluator.value(term, dict(zip(coordinates, position, strict=True)))
    return value


def _fitted(families: Sequence[_Family], steps: Iterable[Step]) -> tuple[Term, ...] | None:
    """Each term comes from the first family that has one which falls at some step that is left, and rises at none."""
    remaining, measure = list(dict.fromkeys(steps)), []
    while remaining:
        best = next(filter(None, (_best(family(), remaining) for family in families)), None)
        if best is None:
            return None
        term, value = best
        measure.append(term)
        remaining = [(p, q) for p, q in remaining if value(p) == value(q)]
    return tuple(measure)


def _best(features: Iterable[_Feature], steps: Sequence[Step]) -> _Feature | None:
    best, most = None, 0
    for term, value in features:
        if all(value(p) >= value(q) >= 0 for p, q in steps):
            falls = sum(value(p) > value(q) for p, q in steps)
            if falls > most:
                best, most = (term, value), falls
            if falls == len(steps):
                break
    return best


def _features(coordinates: tuple[Term, ...], signed: bool, offset: int) -> Iterable[_Feature]:
    every = weightings(len(coordinates), signed)
    if any(term.op == "sum" for term in coordinates):  # each such sum is dear to reason about, so the fewest come first
        every = sorted(every, key=lambda weights: [*map(abs, reversed(weights))])
    for weights in every:
        start = offset * sum(-weight for weight in weights if weight < 0)
        form = {**dict(zip(coordinates, map(Fraction, weights), strict=True)), ONE: Fraction(start)}
        yield apply("max", ZERO, from_linear(form)) if start else from_linear(form), partial(_weighted, weights, start)
    yield reduce(lambda a, b: apply("max", a, b), coordinates), max


def _looked_up(value: Callable[[Position], int], at: Mapping[Position, Position], position: Position) -> int:
    return value(at[position])


def _weighted(weights: Sequence[int], start: int, position: Position) -> int:
    return max(0, start + sum(map(int.__mul__, weights, position)))


@cache
def weightings(count: int, signed: bool) -> list[tuple[int, ...]]:
    units = [tuple(int(i == j) for j in range(count)) for i in range(count)]
    for top in (3, 2, 1):
        if len(values := range(-signed, top + 1)) ** count <= _MOST_WEIGHTINGS:
            return [(1,) * count, *sorted(itertools.product(values, repeat=count), key=lambda w: sum(map(abs, w)))]
    return [(1,) * count, *units]
