"""Real roots of polynomials with integer coefficients, exactly. SymPy factors them, and isolates the roots."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, total_ordering
from typing import Any

from sympy.polys.densearith import dup_prem
from sympy.polys.domains import ZZ
from sympy.polys.factortools import dup_factor_list
from sympy.polys.rootisolation import dup_isolate_real_roots_sqf
from sympy.polys.sqfreetools import dup_sqf_part

from algebra.rules.offers import NeedsValue

Polynomial = tuple[int, ...]  # the coefficients, the highest first; none for 0
End = Any  # of an interval: a rational number, a Root, or an infinite float

_MOST_FACTORED = 100  # a degree; SymPy then takes some seconds, in which no deadline can stop it
_REMEMBERED = 4096  # polynomials; the same few are asked about in each piece of a position
_BITS = 60  # to which a root is known from the start, so that it has a float, and seldom needs more


@total_ordering
@dataclass(frozen=True)
class Root:
    """An irrational number: the one root of an irreducible polynomial between `low` and `high`."""

    polynomial: Polynomial
    place: int  # among its real roots, from 0 for the least
    low: Fraction = field(compare=False)
    high: Fraction = field(compare=False)

    def __float__(self) -> float:
        return float(self.low)

    def __lt__(self, other: End) -> bool:
        if isinstance(other, Root):
            return self != other and _apart(self, other)[0].high <= _apart(self, other)[1].low
        if not self.low < other < self.high:
            return bool(self.high <= other)
        return sign_at(self.polynomial, other) == sign_at(self.polynomial, self.high)

    def halved(self) -> "Root":
        middle = (self.low + self.high) / 2
        return replace(self, high=middle) if self < middle else replace(self, low=middle)


def _bounds(x: End) -> tuple[End, End]:
    return (x.low, x.high) if isinstance(x, Root) else (x, x)


def _apart(a: End, b: End) -> tuple[End, End]:
    """Two different numbers, known so well that there is a gap between their bounds."""
    while _bounds(a)[1] >= _bounds(b)[0] and _bounds(b)[1] >= _bounds(a)[0]:
        a, b = (x.halved() if isinstance(x, Root) else x for x in (a, b))
    return a, b


def between(low: End, high: End) -> Fraction:
    """A rational number that is strictly between the two."""
    low, high = _apart(low, high)
    below, above = _bounds(low)[1], _bounds(high)[0]
    if below == -math.inf:
        return Fraction(0 if above == math.inf else above - 1)
    return Fraction(below + 1) if above == math.inf else Fraction(below + above, 2)


def scaled_value(polynomial: Polynomial, x: Fraction | int) -> int:
    """Its value, times the denominator of x to the power of the degree."""
    top, bottom = x.as_integer_ratio()
    value, power = 0, 1
    for coefficient in polynomial:
        value, power = value * top + coefficient * power, power * bottom
    return value


def sign_at(polynomial: Polynomial, x: End) -> int:
    if isinstance(x, Root):
        if _divides(x.polynomial, polynomial):
            return 0
        x = between(x, first_root(polynomial, x, math.floor(x.high) + 1))
    value = scaled_value(polynomial, x)
    return (value > 0) - (value < 0)


@lru_cache(_REMEMBERED)
def _divides(factor: Polynomial, polynomial: Polynomial) -> bool:
    return not dup_prem(list(polynomial), list(factor), ZZ)


def first_root(polynomial: Polynomial, low: End, high: End) -> End:
    """The least root that is strictly between the two, or `high` if there is none."""
    below, above = _bounds(low)[0], _bounds(high)[1]
    if not any(start < above and below < end for start, end in _isolated(polynomial)):
        return high  # without factoring, which costs much more
    return next((root for root in _roots(polynomial) if low < root < high), high)


@lru_cache(_REMEMBERED)
def _isolated(polynomial: Polynomial) -> list[tuple[Fraction, Fraction]]:
    """For each real root, in rising order: an open interval with no other in it, or the root itself twice."""
    intervals = dup_isolate_real_roots_sqf(dup_sqf_part(list(polynomial), ZZ), ZZ, fast=True)
    return [(_fraction(start), _fraction(end)) for start, end in intervals]


def _fraction(rational: Any) -> Fraction:
    return Fraction(int(rational.numerator), int(rational.denominator))


@lru_cache(_REMEMBERED)
def _roots(polynomial: Polynomial) -> list[End]:
    simple = dup_sqf_part(list(polynomial), ZZ)
    if len(simple) > _MOST_FACTORED + 1:
        raise NeedsValue(f"the best move changes at a root of a polynomial of a degree above {_MOST_FACTORED}")
    factors = [tuple(map(int, factor)) for factor, _ in dup_factor_list(simple, ZZ)[1]]
    return sorted(root for factor in factors for root in _of_irreducible(factor))


@lru_cache(_REMEMBERED)
def _of_irreducible(polynomial: Polynomial) -> list[End]:
    if len(polynomial) == 2:
        return [Fraction(-polynomial[1], polynomial[0])]
    roots = []
    for place, (low, high) in enumerate(_isolated(polynomial)):
        root = Root(polynomial, place, low, high)
        while (root.high - root.low) * 2**_BITS > abs(root.low):
            root = root.halved()
        roots.append(root)
    return roots
