"""Intervals that enclose a real number.

Arithmetic and square roots are on integers, rounded outwards. For pi, exp, log, sin, cos and atan, mpmath gives
the value at a point with guard bits, and the interval allows an error far above that of the last of them.
"""

import math
from typing import NamedTuple

from algebra.limits import holding
from algebra.reals.rationals import Rational, check_size
from algebra.threads import new_lock

_mpmath_lock = new_lock()  # it stores a constant's digits and their number in two steps
_GUARD_BITS = 32


class Imprecise(Exception):
    """An interval is too wide for the operation, as when a divisor's holds zero. More precision will help."""


class Interval(NamedTuple):
    """The reals from low * 2**exponent to high * 2**exponent. Operations keep about `precision` leading bits."""

    low: int
    high: int
    exponent: int

    @property
    def top(self) -> int:
        """Every member is less than 2**top in absolute value."""
        return max(self.low.bit_length(), self.high.bit_length()) + self.exponent

    def at(self, exponent: int) -> "Interval":
        """The least interval with this exponent that holds the present one."""
        shift = exponent - self.exponent
        if shift <= 0:
            return Interval(self.low << -shift, self.high << -shift, exponent)
        return Interval(self.low >> shift, -(-self.high >> shift), exponent)

    def rounded(self, precision: int) -> "Interval":
        return self.at(max(self.exponent, self.top - precision))

    def plus(self, other: "Interval", precision: int) -> "Interval":
        exponent = max(self.top, other.top) - precision
        a, b = self.at(exponent), other.at(exponent)
        return Interval(a.low + b.low, a.high + b.high, exponent)

    def times(self, other: "Interval", precision: int) -> "Interval":
        corner = self.low * other.low
        up, across = self.high - self.low, other.high - other.low  # short, so the other corners come cheaply
        corners = (
            corner,
            corner + up * other.low,
            corner + across * self.low,
            corner + up * other.high + across * self.low,
        )
        return Interval(min(corners), max(corners), self.exponent + other.exponent).rounded(precision)

    def reciprocal(self, precision: int) -> "Interval":
        if self.low <= 0 <= self.high:
            raise Imprecise
        shift = precision + self.low.bit_length()
        return Interval((1 << shift) // self.high, -(-(1 << shift) // self.low), -shift - self.exponent)

    def power(self, exponent: Rational, precision: int) -> "Interval":
        """A power with a nonzero exponent. Unless that is whole, the number enclosed must be positive."""
        if exponent.denominator > 2:
            return self.log(precision).times(around(exponent, precision), precision).exp(precision)
        base = self.sqrt(precision) if exponent.denominator == 2 else self
        result = base
        for digit in f"{abs(exponent.numerator):b}"[1:]:
            result = result.times(result, precision)
            if digit == "1":
                result = result.times(base, precision)
        return result if exponent > 0 else result.reciprocal(precision)

    def sqrt(self, precision: int) -> "Interval":
        """The root is concave, so it rises by at most (high - low) / (2*sqrt(low))."""
        low, high, exponent = self.at(2 * (self.top // 2 - precision))
        if low <= 0:
            raise Imprecise
        root = math.isqrt(low)
        return Interval(root, root + 2 + (high - low) // (2 * root), exponent // 2)

    def log(self, precision: int) -> "Interval":
        """The slope is at most 1/low, so the logarithm rises by at most (high - low)/low."""
        low, high, exponent = self.rounded(precision)
        if low <= 0:
            raise Imprecise
        value = _mpmath("log", precision, (low, exponent))
        return value.plus(Interval(0, ((high - low) << precision) // low + 1, -precision), precision)

    def exp(self, precision: int) -> "Interval":
        """Across a width w <= 1, the exponential grows by a factor of at most 1 + 2w."""
        if self.top > precision:
            raise Imprecise
        low, high, exponent = self.at(-precision)
        one = 1 << precision
        if high - low > one:
            raise Imprecise
        check_size(abs(low) >> precision)
        value = _mpmath("exp", precision, (low, exponent))
        return value.times(Interval(one, one + 2 * (high - low), exponent), precision)

    def gentle(self, name: str, precision: int) -> "Interval":
        """sin, cos or atan: a function whose slope is never above 1 in absolute value."""
        if self.top > precision:
            raise Imprecise
        low, high, exponent = self.at(-precision)
        error = high - low + 1
        return _mpmath(name, precision, (low, exponent)).plus(Interval(-error, error, exponent), precision)


def around(value: Rational, precision: int) -> Interval:
    top = Interval(value.numerator, value.numerator, 0).rounded(precision)
    if value.denominator == 1:
        return top
    bottom = Interval(value.denominator, value.denominator, 0).rounded(precision)
    return top.times(bottom.reciprocal(precision), precision)


def pi(precision: int) -> Interval:
    return _mpmath("pi", precision)


def _mpmath(name: str, precision: int, *points: tuple[int, int]) -> Interval:
    """A function's value at (mantissa, exponent), with a relative error of 2**-precision allowed."""
    from mpmath import libmp

    arguments = (libmp.from_man_exp(*point) for point in points)
    with holding(_mpmath_lock):
        negative, mantissa, exponent, _ = getattr(libmp, f"mpf_{name}")(*arguments, precision + _GUARD_BITS, "n")
    if not mantissa:
        return Interval(-1, 1, -precision)
    middle = -int(mantissa) if negative else int(mantissa)
    value = Interval(middle, middle, int(exponent))
    low, high, exponent = value.at(value.top - precision)
    return Interval(low - 1, high + 1, exponent)
