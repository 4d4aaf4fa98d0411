"""The quantities that formulas are made of. They depend on a table's shape alone, never on which game it is from."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.discovery.samples import Sample
from algebra.discovery.shapes import Shape
from algebra.discovery.writing import chained, quotient, remainder, shifted, weighted
from algebra.terms.logic import total
from algebra.terms.tree import ONE, ZERO, Term, apply, const

_LARGEST_WEIGHT = {1: 1, 2: 4, 3: 2}  # by the number of terms in a sum; it is 1 for more
_SMALL_MODULI = {1: 12, 2: 8, 3: 5}  # the largest that is tried without a reason, by the number of heaps
_MOST_SUMS = 400
_MOST_MODULI = 14


class Feature(NamedTuple):
    """left - right, kept apart so that it can be written as a comparison."""

    left: Term
    right: Term = ZERO
    spread: int = 2  # it is compared with the numbers up to this far from 0

    @property
    def term(self) -> Term:
        return weighted([self.left, self.right], [1, -1])


def vocabulary(sample: Sample, shape: Shape) -> list[Feature]:
    heaps, few = shape.heaps, len(shape.heaps) <= 3
    sizes = [*heaps, *[total(group) for group in shape.groups], *_extremes(shape)]
    sums = [*_sums(sample.coordinates, 1 if shape.flags else None), *_sums(heaps), *_ordered_sums(shape)]
    moduli = _moduli(sample, shape)
    found = [Feature(size, spread=min(12, shape.reach // 3)) for size in (*sample.coordinates, *sizes)]
    found += [each._replace(spread=5 if len(heaps) <= 2 else 2) for each in sums]
    plain = [each.term for each in sums if each.term.free.isdisjoint(shape.flags) or few]
    found += [Feature(remainder(term, m)) for term in dict.fromkeys([*sizes, *plain]) for m in moduli]
    found += [Feature(term, spread=3) for term in _nim_sums(sample, shape, moduli)]
    for family in (_comparisons(sample, shape), _digits(shape), _symbolic(sample, shape), _quadratic(shape)):
        found += family
    return list(dict.fromkeys(found))


def _sums(terms: Sequence[Term], largest: int | None = None) -> Iterator[Feature]:
    """Weighted sums, those with few terms first. Of two that differ by a factor, one is given."""
    largest = largest or _LARGEST_WEIGHT.get(len(terms), 1)
    weights = [sign * size for size in range(1, largest + 1) for sign in (1, -1)]
    choices = (
        (some, factors)
        for count in range(1, len(terms) + 1)
        for some in itertools.combinations(terms, count)
        for factors in itertools.product(weights, repeat=count)
        if factors[0] > 0 and math.gcd(*factors) == 1
    )
    for some, factors in itertools.islice(choices, _MOST_SUMS):
        left, right = (weighted(some, [max(sign * factor, 0) for factor in factors]) for sign in (1, -1))
        yield Feature(left, right)


def _extremes(shape: Shape) -> Iterator[Term]:
    for group in shape.groups:
        yield from (chained(op, group) for op in ("min", "max"))
        if len(group) == 2:
            yield apply("abs", weighted(group, [1, -1]))


def _ordered_sums(shape: Shape) -> Iterator[Feature]:
    for group in shape.groups:
        ends = [chained("max", group), chained("min", group)]
        yield from _sums(ends if len(group) == 2 else [total(group), *ends], 2 + (len(group) == 2))
        if len(group) > 2:
            yield from (Feature(total(group), weighted(ends[:1], [k])) for k in range(3, len(group)))


def _moduli(sample: Sample, shape: Shape) -> list[int]:
    divisors = [d for period in shape.periods.values() for d in range(period, 1, -1) if period % d == 0]
    small = range(2, _SMALL_MODULI.get(len(shape.heaps), 4) + 1)
    suggested = [c + offset for c in sample.constants for offset in (1, 0) if 2 <= c + offset <= shape.reach // 2]
    most = _MOST_MODULI if len(sample.coordinates) <= 3 else 4
    return list(dict.fromkeys([2, *shape.periods.values(), *small, *divisors, *suggested]))[:most]


def _symbolic_moduli(shape: Shape) -> Iterator[Term]:
    names = shape.parameters[:3]
    for weights in itertools.product(range(5 - len(names)), repeat=len(names)):
        if any(weights):
            yield from (weighted(names, weights, offset) for offset in (0, 1, 2, -1, 3)[: 6 - len(names)])


def _nim_sums(sample: Sample, shape: Shape, moduli: Sequence[int]) -> Iterator[Term]:
    heaps = shape.heaps
    if len(sample.parts) > 1:
        yield from (*sample.parts, chained("xor", sample.parts))
    for count in range(2, len(heaps) + 1):
        yield from (chained("xor", some) for some in itertools.islice(itertools.combinations(heaps, count), 40))
    if 2 <= len(sample.coordinates) <= 4:
        for offsets in itertools.product((0, 1, -1), repeat=len(sample.coordinates)):
            yield chained("xor", map(shifted, sample.coordinates, offsets))
    for group in shape.groups:
        views = [[apply("mod", x, m) for x in group] for m in (*map(const, moduli), *_symbolic_moduli(shape))]
        yield from (chained(op, view) for view in views for op in ("xor", "max"))
        yield from map(total, views[:2])
        views = [[quotient(shifted(x, offset), k) for x in group] for k in (1, 2, 3) for offset in (0, 1, -1)]
        yield from (chained("xor", view) for view in views)
    for row, step in itertools.product([heaps, heaps[::-1]] * (len(heaps) > 2), (0, -1)):
        gaps = [weighted(row[i : i + 2], [1, -1], step) for i in range(0, len(row) - 1, 2)]
        yield from (chained("xor", gaps + [shifted(row[-1], last)] * (len(row) % 2)) for last in {0, step})


def _comparisons(sample: Sample, shape: Shape) -> Iterator[Feature]:
    """Between two terms in different coordinates."""
    heaps = shape.heaps
    terms = [*heaps, *shape.parameters, *sample.parts]
    if len(heaps) <= 3:
        divisors = dict.fromkeys([2, 3, 4, *[c for c in sample.constants if 1 < c < shape.reach // 2][:3]])
        terms += [quotient(shifted(x, offset), k) for x in heaps for k in divisors for offset in (0, 1)]
        terms += [term for x in heaps for term in (_lowest_bit(x), _lowest_bit(shifted(x, 1)))]
        terms += [remainder(x, m) for x in heaps for m in dict.fromkeys([2, 3, 4, shape.periods.get(x, 2)])]
    if 3 <= len(heaps) <= 5:
        terms += [apply(op, *pair) for pair in itertools.combinations(heaps, 2) for op in ("min", "max")]
    yield from map(Feature, terms)
    for a, b in itertools.combinations(dict.fromkeys(terms), 2):
        if a.free.isdisjoint(b.free) and {a.op, b.op} != {"var", "mod"}:
            yield Feature(a, b, spread=int(len(heaps) <= 2 and "mod" not in (a.op, b.op)))


def _lowest_bit(term: Term) -> Term:
    if term.op == "add" and term.args[1:] == (ONE,):
        return apply("bitand", term, apply("invert", term.args[0]))
    return apply("bitand", term, apply("neg", term))


def _digits(shape: Shape) -> Iterator[Feature]:
    """Powers of two, their small multiples, and the place of the lowest digit."""
    bases = list(shape.heaps[:3])
    for group in shape.groups:
        bases += [chained("bitor", group), chained("bitand", group), total(group)]
        if len(group) == 2:
            bases.append(chained("bitor", [shifted(x, -1) for x in group]))
    for base, offset in itertools.product(bases, range(-1, 4) if len(shape.heaps) == 1 else (0, 1)):
        x = shifted(base, offset)
        low = _lowest_bit(x)
        yield from (Feature(term, spread=1) for term in (x, low, remainder(low, 3), remainder(low, 7)))
        yield Feature(apply("bitand", shifted(base, offset - 1), x), spread=0)
        yield from (Feature(x, weighted([low], [k]), 0) for k in (3, 5, 7))
        counts = [apply(op, x) for op in ("v2", "popcount", "bit_length", "isqrt")]
        yield from (Feature(term) for count in counts for term in (count, remainder(count, 2)))
        if len(shape.heaps) == 1:
            yield Feature(apply("floordiv", x, weighted([low], [2])))
            yield Feature(x, apply("ipow", counts[-1], const(2)))
    for x, y in itertools.combinations(shape.heaps, 2) if len(shape.heaps) == 2 else ():
        yield from (Feature(apply(op, x), apply(op, y), 1) for op in ("v2", "popcount", "bit_length"))


def _symbolic(sample: Sample, shape: Shape) -> Iterator[Feature]:
    """Remainders and quotients by sums of the parameters."""
    dividends = [each.term for each in _sums(shape.heaps, 1)] if len(shape.heaps) <= 2 else shape.heaps
    steps = [1, *[c for c in sample.constants if c < 10][:3]]
    periods = dict.fromkeys([2, 3, 4, *map(sum, itertools.combinations_with_replacement(steps, 2))])
    moduli = [*_symbolic_moduli(shape), *[shifted(m, c) for m in shape.parameters for c in steps]]
    for modulus, x in itertools.product(dict.fromkeys(moduli), dividends):
        rest, times = apply("mod", x, modulus), apply("floordiv", x, modulus)
        yield from map(Feature, (rest, times, remainder(times, 2), *[remainder(rest, k) for k in periods]))
        for parameter in shape.parameters:
            yield from (Feature(rest, weighted([parameter], [k]), 2) for k in (1, 2))
            yield Feature(apply("floordiv", rest, parameter))
            yield Feature(remainder(apply("floordiv", rest, parameter), 2))
    yield from (Feature(remainder(parameter, m)) for parameter in shape.parameters for m in periods)


def _quadratic(shape: Shape) -> Iterator[Feature]:
    """Lines of irrational slope through the origin."""
    if len(shape.heaps) == 2:
        a, b = shape.heaps
        products = [apply("mul", a, a), apply("mul", a, b), apply("mul", b, b)]
        yield from (each._replace(spread=0) for each in _sums(products, 3) if each.right is not ZERO)
        yield Feature(apply("abs", weighted(products[::2], [1, -1])), products[1], 0)
