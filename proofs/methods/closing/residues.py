"""Cases on the integers of a goal: the first values one by one, and then each remainder of those that follow.

Within a case, each comparison of integers is meant to be constant, and each remainder or quotient to be linear. That is
only read off some samples. Whoever relies on it must prove it.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from algebra.terms.evaluate import Point
from algebra.terms.logic import conj, conjuncts, equal, plus
from algebra.terms.primitives import Value
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, Term, apply, const, ground, subterms
from proofs.methods.context import Context
from proofs.methods.induction import least_value

_MOST_CASES = 200
_LONGEST_PERIOD = 60
_LARGEST_THRESHOLD = 300
_PERIODS_SAMPLED = (0, 1, 2, 37, 50)  # how far into a case its samples lie; the last two are past any border
_STEPS = 2_000  # for one integer term at one sample
ROUNDINGS = {"floor", "ceil", "mod", "floordiv"}
_STEPWISE = {"mod", "floordiv", "xor", "bitand", "bitor", "index"}
_CONNECTIVES = {"and", "or", "not", "implies"}


class _Stretch(NamedTuple):
    """The values of one variable in a case."""

    condition: Term
    values: tuple[int, ...]


class Case:
    """With no stretches, it is the case that says nothing, and in which nothing is known."""

    def __init__(self, context: Context, stretches: dict[Term, _Stretch]) -> None:
        self._context, self._stretches = context, stretches
        self.premise = conj(*[stretch.condition for stretch in stretches.values()])
        self.fixed = {x: stretch.values[0] for x, stretch in stretches.items() if len(stretch.values) == 1}
        self.samples = self._points(slice(None))
        self.far_samples = self._points(slice(-2, None))

    def _points(self, which: slice) -> list[Point]:
        values = [stretch.values[which] for stretch in self._stretches.values()]
        return [dict(zip(self._stretches, each, strict=True)) for each in itertools.product(*values)]

    def knows(self, term: Term) -> bool:
        return term.free <= self._stretches.keys() and is_plain(term)

    def constant(self, term: Term, samples: Sequence[Point] = ()) -> Value:
        """Its value, if that is the same at every sample; and else None."""
        if not self.knows(term):
            return None
        values = (self._context.value(term, point, _STEPS) for point in samples or self.samples)
        first = next(values)
        return first if isinstance(first, int | Fraction) and all(value == first for value in values) else None

    def truth(self, condition: Term, samples: Sequence[Point] = ()) -> bool | None:
        """As far as the integers decide it."""
        if condition.op not in _CONNECTIVES:
            known: bool | None = self.constant(condition, samples)
            return known
        truths = [self.truth(part, samples) for part in condition.args]
        if condition.op in ("not", "implies") and truths[0] is not None:
            truths[0] = not truths[0]
        decisive = condition.op != "and"
        return decisive if decisive in truths else None if None in truths else not decisive

    def linear(self, term: Term) -> Term | None:
        """A term that agrees with this one at the samples, and is linear in the count of one variable's periods."""
        varying = [x for x in term.free if x not in self.fixed]
        if len(varying) != 1 or not self.knows(term):
            return None
        (x,) = varying
        first, second, *_ = self._stretches[x].values
        period = second - first
        values = {point[x] // period: self._context.value(term, point, _STEPS) for point in self.samples}
        if not all(isinstance(value, int | Fraction) for value in values.values()):
            return None
        slope = Fraction(values[second // period] - values[first // period])
        start = values[first // period] - slope * (first // period)
        if any(value != start + slope * count for count, value in values.items()):
            return None
        return from_linear({simplify(apply("floordiv", x, const(period))): slope, ONE: start})


def whole_part(rounding: Term) -> Term | None:
    """Where a sum of integers and reals is rounded: how far the integers move the result."""
    if rounding.op not in ROUNDINGS or rounding.args[0].sort == INT:
        return None
    divisor = rounding.args[1] if len(rounding.args) > 1 else ONE
    form = {atom: k for atom, k in linear(rounding.args[0]).items() if atom is not ONE and atom.sort == INT}
    if not form or divisor.op != "const" or divisor.data <= 0:
        return None
    return simplify(apply("floor", apply("div", from_linear(form), divisor)))


def is_plain(term: Term) -> bool:
    return all(node.op != "call" for node in subterms(term))


def cases(context: Context, premise: Term, terms: Sequence[Term]) -> list[Case] | None:
    """Those in which the premise may hold, for its integers that have a least value. None if there are too many."""
    lows = {x: least_value(x, premise) for x in sorted(premise.free, key=lambda x: x.data) if x.sort == INT}
    each = {}
    for x, low in lows.items():
        if low is not None:
            own = conj(*[part for part in conjuncts(premise) if part.free == {x} and is_plain(part)])
            stretches = _stretches(context, x, low, _features(x, [premise, *terms]))
            each[x] = [s for s in stretches if any(context.value(own, {x: n}, _STEPS) for n in s.values)]
    if not each or math.prod(map(len, each.values())) > _MOST_CASES:
        return None
    found = (Case(context, dict(zip(each, choice, strict=True))) for choice in itertools.product(*each.values()))
    return [case for case in found if case.truth(premise) is not False]


def _features(x: Term, terms: Iterable[Term]) -> list[Term]:
    """The comparisons and the remainders that depend on this variable alone."""
    nodes = [*ground(*terms)]
    nodes = [node for node in (*nodes, *filter(None, map(whole_part, nodes))) if node.free == {x}]
    return [node for node in nodes if (node.op in COMPARISONS or node.op in _STEPWISE) and is_plain(node)]


def _stretches(context: Context, x: Term, low: int, features: Sequence[Term]) -> Iterator[_Stretch]:
    constants = [abs(node.data) for node in subterms(*features) if node.op == "const" and node.sort == INT]
    reach = min(2 * max(constants, default=0), _LARGEST_THRESHOLD)
    span = range(low, low + reach + 5 * _LONGEST_PERIOD)
    columns = {tuple(context.value(feature, {x: n}, _STEPS) for n in span) for feature in features}
    rhythms = list(filter(None, map(_rhythm, columns)))
    period = math.lcm(*[period for period, _ in rhythms])
    if period > _LONGEST_PERIOD:
        period = 1
    start = low + max((start for _, start in rhythms), default=0)
    for n in range(low, start):
        yield _Stretch(equal(x, const(n)), (n,))
    for first in range(start, start + period):
        in_step = equal(apply("mod", x, const(period)), const(first % period)) if period > 1 else TRUE
        values = tuple(first + period * count for count in _PERIODS_SAMPLED)
        yield _Stretch(conj(apply("gt", x, plus(const(first), -1)), in_step), values)


def _rhythm(column: Sequence[Value]) -> tuple[int, int] | None:
    """The least period over which the column repeats or rises evenly, and the first place from which it does."""

    def is_even(place: int, period: int) -> bool:
        a, b, c = column[place : place + 2 * period + 1 : period]
        if isinstance(c, bool) or not all(isinstance(value, int | Fraction) for value in (a, b, c)):
            return bool(a == b == c)
        return bool(b - a == c - b)

    for period in range(1, _LONGEST_PERIOD + 1):
        places = range(len(column) - 2 * period - 1, -1, -1)
        start = next((place + 1 for place in places if not is_even(place, period)), 0)
        if start <= len(column) - 4 * _LONGEST_PERIOD:
            return period, start
    return None
