"""The sign and the floor of a form, proved or declined.

Intervals of doubling precision show that a number is not zero. They show that an algebraic number is zero by
Liouville's inequality: if it is not, and has degree at most d and logarithmic Weil height at most h (in bits),
then its absolute value is at least 2**(-d*h).
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from algebra.errors import TooHard
from algebra.reals import intervals
from algebra.reals.intervals import Imprecise, Interval, around
from algebra.reals.polynomials import HALF, UNIT, Atom, Kind, Monomial, Polynomial, collect, constant
from algebra.reals.rationals import Rational, factors

_EFFORT = 1 << 38  # for one question; a division at precision p costs about p*p
_STEP_COST = 1 << 22  # of one interval operation, however short
_SERIES_COST = 32  # of a transcendental function, in divisions
_MOST_CLEARED = 512  # terms that clearing one denominator may make


class Effort:
    """The work left for one question. It is counted, not timed, so an answer does not depend on the load."""

    def __init__(self) -> None:
        self._left = _EFFORT

    def spend(self, operations: int, precision: int = 0) -> None:
        self._left -= operations * (_STEP_COST + precision * (precision + 4096))
        if self._left < 0:
            raise TooHard("an irrational number could not be compared exactly within the limit on precision")


def sign(x: Polynomial, effort: Effort | None = None) -> int:
    """-1, 0 or 1."""
    if (value := x.rational) is not None:
        return (value > 0) - (value < 0)
    if quadratic := _quadratic(x):
        a, b, d, _ = quadratic
        difference = a * abs(a) + b * abs(b) * d  # t -> t*|t| is odd and increasing
        return (difference > 0) - (difference < 0)
    effort = effort or Effort()
    tried, separation = False, None
    for interval in enclosures(x, effort):
        if interval.low > 0 or interval.high < 0:
            return 1 if interval.low > 0 else -1
        if not tried:
            tried = True
            if _roots_of_unity_cancel(x, effort) if x.algebraic else _cancels(x, effort):
                break
            if x.algebraic:
                separation = _degree(x) * _height(x)
        if separation is not None and interval.top <= -separation:
            break
    return 0


def floor(x: Polynomial) -> int:
    if (value := x.rational) is not None:
        return math.floor(value)
    if quadratic := _quadratic(x):
        a, b, d, denominator = quadratic
        return (a + (math.isqrt(b * b * d) if b > 0 else -math.isqrt(b * b * d - 1) - 1)) // denominator
    effort = Effort()
    low, high = _floor_bounds(x, effort)
    return high if low == high or sign(x - constant(high), effort) >= 0 else low


def approximate_floor(x: Polynomial) -> int:
    """The floor, or one more if x is less than 2**-16 below an integer."""
    return _floor_bounds(x, Effort())[1]


def _floor_bounds(x: Polynomial, effort: Effort) -> tuple[int, int]:
    """The floors of the ends of an enclosure narrower than 2**-16."""
    narrow = (i for i in enclosures(x, effort) if (i.high - i.low).bit_length() + i.exponent <= -16)
    low, high, exponent = next(narrow)
    return low >> -exponent, high >> -exponent


def enclosures(x: Polynomial, effort: Effort) -> Iterator[Interval]:
    """Intervals around x at doubling precision. They never run out: spent effort raises TooHard."""
    precision = 64
    while True:
        with suppress(Imprecise):
            yield enclose(x, precision, effort)
        precision *= 2


def enclose(x: Polynomial, precision: int, effort: Effort) -> Interval:
    def of_form(form: Polynomial) -> Interval:
        total = None
        for monomial, coefficient in form.terms.items():
            effort.spend(1 + len(monomial), precision // 4)
            effort.spend(1, min(precision, math.isqrt(precision * coefficient.denominator.bit_length())))
            term = around(coefficient, precision)
            for base, exponent in monomial:
                term = term.times(of_power(base, exponent), precision)
            total = total.plus(term, precision) if total else term
        return total or Interval(0, 0, 0)

    @cache
    def of_power(base: Atom, exponent: Rational) -> Interval:
        if exponent != 1:
            effort.spend(_SERIES_COST if exponent.denominator > 2 else exponent.numerator.bit_length(), precision)
            return of_power(base, 1).power(exponent, precision)
        arguments = list(map(of_form, base.arguments))
        if base.kind in (Kind.ROOT, Kind.BRACKET):
            return arguments[0]
        effort.spend(_SERIES_COST, precision)
        return _transcendental(base.kind, arguments, precision)

    return of_form(x)


def _transcendental(kind: Kind, arguments: list[Interval], precision: int) -> Interval:
    match kind, arguments:
        case Kind.PI, []:
            return intervals.pi(precision)
        case Kind.POWER, [x, y]:
            return x.log(precision).times(y, precision).exp(precision)
        case Kind.ANGLE, [y, x]:
            return y.times(x.reciprocal(precision), precision).gentle("atan", precision)
        case Kind.COS_PI, [r]:
            return r.times(intervals.pi(precision), precision).gentle("cos", precision)
    return arguments[0].gentle({Kind.COS: "cos", Kind.SIN: "sin"}[kind], precision)


def _quadratic(x: Polynomial) -> tuple[int, int, int, int] | None:
    """Integers (a, b, d, m) with x = (a + b*sqrt(d))/m and d, m > 0, if x has that shape."""
    if len(x.terms) != 1 + (UNIT in x.terms):
        return None
    monomial = next(filter(None, x.terms))
    if not all(base.radicand and exponent == HALF for base, exponent in monomial):
        return None
    a, b = x.terms.get(UNIT, 0), x.terms[monomial]
    d = math.prod(base.radicand for base, _ in monomial)
    return a.numerator * b.denominator, b.numerator * a.denominator, d, a.denominator * b.denominator


def _degree(x: Polynomial) -> int:
    """A bound on the degree of an algebraic form.

    All its cosines lie in the field of cos(pi/n), where n is their common denominator, of degree phi(2n)/2.
    Then each radicand, innermost first, adds one root, whose index is its exponents' common denominator.
    """
    n = 1
    indices: dict[Atom, int] = {}
    pending = [x]
    while pending:
        for monomial in pending.pop().terms:
            for base, exponent in monomial:
                if base.kind is Kind.COS_PI:
                    n = math.lcm(n, base.arguments[0].denominator)
                    continue
                if base not in indices:
                    pending.extend(base.arguments)
                indices[base] = math.lcm(indices.get(base, 1), exponent.denominator)
    return (n + 1) // 2 * math.prod(indices.values())


def _height(x: Polynomial) -> int:
    """A bound, in bits, on the logarithmic Weil height h of an algebraic form.

    Write it as P/m, where P has integer coefficients whose absolute values add up to s. Bounding it at each
    place gives h <= log max(s, m) + the sum of w*h(g), where w is the width of a range that holds 0 and every
    exponent of the atom g. All the cosines together add one bit: a monomial has at most one, twice it is an
    algebraic integer, and its conjugates lie in [-1, 1].
    """

    @cache
    def height(form: Polynomial) -> int:
        exponents: dict[Atom, list[Rational]] = defaultdict(lambda: [0])
        for monomial in form.terms:
            for base, exponent in monomial:
                if base.kind is not Kind.COS_PI:
                    exponents[base].append(exponent)
        m = form.denominator
        s = sum(abs(c.numerator) * (m // c.denominator) for c in form.terms.values())
        total = (max(s, m) - 1).bit_length() + any(base.kind is Kind.COS_PI for base in form.atoms)
        for base, found in exponents.items():
            total += math.ceil((max(found) - min(found)) * height(base.arguments[0]))
        return total

    return height(x)


def _roots_of_unity_cancel(x: Polynomial, effort: Effort) -> bool:
    """Whether x is a sum of roots of unity that vanishes. False establishes nothing.

    Write x as P(z), with z = exp(2*pi*i/n). No factor 1 - z**(n/p) is zero, so x is zero if P times such factors
    is zero modulo z**n - 1. With one factor for each prime p of n, that finds every such zero.
    """
    cosines: dict[tuple[Atom, Rational], tuple[Rational, Rational]] = {}  # (r, w) for w*(e**(i*pi*r) + e**(-i*pi*r))
    for base, exponent in frozenset().union(*x.terms):
        if base.kind is Kind.COS_PI:
            cosines[base, exponent] = base.arguments[0].terms[UNIT], HALF
        elif base.radicand in (2, 3) and exponent == HALF:
            cosines[base, exponent] = HALF / base.radicand, 1
        else:
            return False
    n = 2 * math.lcm(*(r.denominator for r, _ in cosines.values()))
    if n.bit_length() > 64:
        return False

    def times(left: dict[int, Rational], right: list[tuple[int, Rational]]) -> dict[int, Rational]:
        effort.spend(len(left) * len(right))
        product: dict[int, Rational] = defaultdict(int)
        for i, a in left.items():
            for j, b in right:
                product[(i + j) % n] += a * b
        return product

    total: dict[int, Rational] = defaultdict(int)
    for monomial, coefficient in x.terms.items():
        term = {0: coefficient}
        for r, weight in map(cosines.__getitem__, monomial):
            term = times(term, [(r * n // 2, weight), (-r * n // 2, weight)])
        for i, a in term.items():
            total[i] += a
    for p in factors(n, 1):
        total = times(total, [(0, 1), (n // p, -1)])
    return not any(total.values())


def _cancels(x: Polynomial, effort: Effort) -> bool:
    """Whether x is zero whatever its transcendental atoms are worth. False establishes nothing."""
    while divisors := [base for m in x.terms for base, e in m if base.kind is Kind.BRACKET and e < 0]:
        cleared = _cleared(x, max(divisors, key=lambda base: base.depth), effort)
        if cleared is None:
            break
        x = cleared
    parts: dict[Monomial, dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, coefficient in x.terms.items():
        algebraic = frozenset(factor for factor in monomial if factor[0].algebraic)
        parts[monomial - algebraic][algebraic] = coefficient
    return all(sign(Polynomial(part), effort) == 0 for part in sorted(parts.values(), key=len))


def _cleared(x: Polynomial, divisor: Atom, effort: Effort) -> Polynomial | None:
    """x times the power of a nonzero bracket that takes it out of every denominator, if that stays small."""
    (inside,) = divisor.arguments
    exponents = {monomial: int(dict(monomial).get(divisor, 0)) for monomial in x.terms}
    least = min(exponents.values())
    span = max(exponents.values()) - least
    if span > 16 or len(x.terms) * math.comb(len(inside.terms) + span, span) > _MOST_CLEARED:
        return None
    terms: list[tuple[Monomial, Rational]] = []
    for monomial, e in exponents.items():
        product = Polynomial({monomial - {(divisor, e)}: x.terms[monomial]}) * inside ** (e - least)
        effort.spend(16 * len(product.terms))
        terms += product.terms.items()
    return collect(terms)
