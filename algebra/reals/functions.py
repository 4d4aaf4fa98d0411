"""Division, powers and trigonometry on forms: the operations that depend on a sign."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from algebra.errors import TooHard, Undefined
from algebra.limits import NUMBER_BITS
from algebra.reals.polynomials import (
    HALF,
    ONE,
    UNIT,
    ZERO,
    Kind,
    Polynomial,
    atom,
    constant,
    cos_pi,
    from_powers,
    single,
    wave,
)
from algebra.reals.rationals import Rational, check_size, factors, rational_power, size
from algebra.reals.signs import Effort, enclosures, floor, sign

PI = single(Kind.PI)
_MOST_CONJUGATED = 4  # square roots in a divisor; each one doubles the terms of its reciprocal

Complex = tuple[Polynomial, Polynomial]


def divide(x: Polynomial, y: Polynomial) -> Polynomial:
    if sign(y) == 0:
        raise Undefined("division by zero")
    if x.terms.keys() == y.terms.keys():
        ratios = (Fraction(x.terms[monomial], coefficient) for monomial, coefficient in y.terms.items())
        first = next(ratios)
        if all(ratio == first for ratio in ratios):
            return constant(first)
    return x * _reciprocal(y)


def _reciprocal(x: Polynomial) -> Polynomial:
    """1/x for nonzero x. A few square roots of integers leave the denominator by way of their conjugates."""
    if len(x.terms) == 1 and all(base.positive or base.kind is Kind.BRACKET for base in x.atoms):
        ((monomial, coefficient),) = x.terms.items()
        powers = {base: -e for base, e in monomial if base.positive or e > 0}
        result = from_powers(powers).scaled(1 / Fraction(coefficient))
        for base, e in monomial:
            if base not in powers:
                result *= base.arguments[0] ** int(-e)
        return result
    roots = min(len(x.atoms), len(x.terms.keys() - {UNIT}))
    if roots <= _MOST_CONJUGATED and all(base.radicand and e == HALF for m in x.terms for base, e in m):
        top, bottom = ONE, x
        while root := next(iter(bottom.atoms), None):
            conjugate = Polynomial({m: -c if (root, HALF) in m else c for m, c in bottom.terms.items()})
            top, bottom = top * conjugate, bottom * conjugate
        if norm := bottom.rational:  # A conjugate can be zero, because large radicands may share a factor.
            return top.scaled(1 / Fraction(norm))
    return single(Kind.BRACKET, x, exponent=-1)


def power(x: Polynomial, y: Polynomial) -> Polynomial:
    exponent = y.rational
    if isinstance(exponent, int):
        return _whole_power(x, exponent)
    side = sign(x)
    if side == 0:
        return _whole_power(ZERO, sign(y))
    if side < 0:
        whole = floor(y)
        if sign(y - constant(whole)):
            raise Undefined("a fractional power of a negative number")
        return _whole_power(x, whole)
    return _irrational_power(x, y) if exponent is None else _fractional_power(x, exponent)


def sqrt(x: Polynomial) -> Polynomial:
    side = sign(x)
    if side < 0:
        raise Undefined("the square root of a negative number")
    return _fractional_power(x, HALF) if side else ZERO


def _whole_power(x: Polynomial, exponent: int) -> Polynomial:
    if exponent < 0 and sign(x) == 0:
        raise Undefined("zero to a negative power")
    if (value := x.rational) is not None:
        return constant(rational_power(value, exponent))
    if exponent < 0:
        x, exponent = _reciprocal(x), -exponent
    if exponent > 1000 and (m := x.denominator) > 2:  # Reducing long fractions at every step would be slow.
        scale = rational_power(m, -exponent)
        return (x.scaled(m) ** exponent).scaled(scale)
    return x**exponent


@lru_cache(maxsize=256)
def _fractional_power(x: Polynomial, exponent: Rational) -> Polynomial:
    """x**exponent for x > 0. It distributes over a product only if every factor is known to be positive."""
    if len(x.terms) > 1 or not all(base.positive for base in x.atoms):
        whole = math.trunc(exponent)
        return _whole_power(x, whole) * from_powers({atom(Kind.ROOT, x): exponent - whole})
    ((monomial, coefficient),) = x.terms.items()
    powers = {base: e * exponent for base, e in monomial}
    for n, side in (coefficient.numerator, 1), (coefficient.denominator, -1):
        for factor, count in factors(n, exponent.denominator).items():
            base = atom(Kind.ROOT, constant(factor))
            powers[base] = powers.get(base, 0) + side * count * exponent
    return from_powers(powers)


def _irrational_power(x: Polynomial, y: Polynomial) -> Polynomial:
    """x**y for x > 0. Small coefficients of y become exponents, so that x**a * x**b has the form of x**(a + b)."""
    if x == ONE:
        return ONE
    match [(list(monomial), coefficient) for monomial, coefficient in x.terms.items()]:
        case [([(base, e)], 1)] if base.kind is Kind.POWER:
            return power(base.arguments[0], base.arguments[1].scaled(e) * y)
    if len(y.terms) > 8 or any(size(coefficient) > 10 for coefficient in y.terms.values()):
        result = single(Kind.POWER, x, y)
    else:
        result = from_powers({atom(Kind.POWER, x, Polynomial({m: 1})): c for m, c in y.terms.items() if m})
        result *= _fractional_power(x, y.terms.get(UNIT, 0))
    check_size(abs(next(enclosures(result, Effort())).top))
    return result


def atan2(y: Polynomial, x: Polynomial) -> Polynomial:
    up, right = sign(y), sign(x)
    if up == 0 and right == 0:
        raise Undefined("atan2(0, 0): the origin has no direction")
    if up == 0:
        return ZERO if right > 0 else PI
    if right == 0:
        return PI.scaled(up * HALF)
    acute = _acute_angle(y.scaled(up), x.scaled(right))
    return (acute if right > 0 else PI - acute).scaled(up)


def _acute_angle(y: Polynomial, x: Polynomial) -> Polynomial:
    root_three = sqrt(constant(3))
    with suppress(TooHard):  # The general form is right for these angles too.
        for parts, difference in (4, y - x), (3, y - x * root_three), (6, y * root_three - x):
            if sign(difference) == 0:
                return PI.scaled(Fraction(1, parts))
    common = math.gcd(*(c.numerator for c in (*y.terms.values(), *x.terms.values())))
    scale = Fraction(math.lcm(y.denominator, x.denominator), common)
    return single(Kind.ANGLE, y.scaled(scale), x.scaled(scale))


def cos_and_sin(angle: Polynomial) -> Complex:
    """The point exp(i*angle), as a product over the parts of the angle.

    A rational multiple of pi gives a root of unity, and k*atan2(y, x) gives (x + iy)**k / |x + iy|**k.
    """
    point, rest = (ONE, ZERO), {}
    for monomial, k in angle.terms.items():
        match list(monomial):
            case [(base, 1)] if base.kind is Kind.PI:
                point = _times(point, (cos_pi(k), cos_pi(HALF - k)))
            case [(base, 1)] if base.kind is Kind.ANGLE and isinstance(k, int) and abs(k) <= NUMBER_BITS:
                point = _times(point, _turn(base.arguments[0], base.arguments[1], k))
            case _:
                rest[monomial] = k
    return _times(point, (wave(Kind.COS, Polynomial(rest)), wave(Kind.SIN, Polynomial(rest))))


def _turn(y: Polynomial, x: Polynomial, k: int) -> Complex:
    """exp(i*k*atan2(y, x))."""
    scale = _fractional_power(x * x + y * y, Fraction(-abs(k), 2))
    point, step = (ONE, ZERO), (x, y if k > 0 else -y)
    for digit in f"{abs(k):b}":
        point = _times(point, point)
        if digit == "1":
            point = _times(point, step)
    return point[0] * scale, point[1] * scale


def _times(z: Complex, w: Complex) -> Complex:
    return z[0] * w[0] - z[1] * w[1], z[0] * w[1] + z[1] * w[0]
