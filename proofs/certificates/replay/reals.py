"""Irrational numbers: each lies in a ball with rational centre and radius. Two balls that overlap settle nothing.

A number a + b*sqrt(d) or a + b*pi, with a and b rational, also keeps that exact form, so it can be found equal.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from .terms import Clock, Unsettled

Number = Any  # an int, a Fraction or a Real
Form = tuple[Fraction, Fraction, int]  # a, b and d; d is 0 for pi
_GRID = 1 << 256


class Real:
    def __init__(self, centre: Fraction, radius: Fraction = Fraction(0), form: Form | None = None) -> None:
        Clock.check()
        if abs(centre) + radius > _GRID**16:
            raise Unsettled("an irrational number is too large")
        self.centre, self.radius = Fraction(round(centre * _GRID), _GRID), Fraction(int(radius * _GRID) + 2, _GRID)
        self.form = form

    def __add__(self, other: Number) -> Number:
        if forms := _forms(self, other):
            (a, b, d), (e, f, _) = forms
            return _exact(a + e, b + f, d)
        return Real(self.centre + (y := _ball(other)).centre, self.radius + y.radius)

    def __mul__(self, other: Number) -> Number:
        if (forms := _forms(self, other)) and (forms[0][2] or not forms[1][1]):
            (a, b, d), (e, f, _) = forms
            return _exact(a * e + b * f * d, a * f + b * e, d)
        x, y = self, _ball(other)
        return Real(x.centre * y.centre, abs(x.centre) * y.radius + (abs(y.centre) + y.radius) * x.radius)

    def inverse(self) -> Number:
        if self.form and self.form[2]:
            a, b, d = self.form
            return _exact(a / (a * a - b * b * d), -b / (a * a - b * b * d), d)
        size = self.centre * _sign(self)
        return Real(1 / self.centre, self.radius / (size * (size - self.radius)))

    def __eq__(self, other: Number) -> bool:
        return _sign(self + -other) == 0

    def __floor__(self) -> int:
        near = math.floor(self.centre)
        return near - 1 if self < near else near if self < near + 1 else near + 1

    __radd__, __rmul__, __hash__ = __add__, __mul__, object.__hash__
    __neg__, __abs__ = (lambda x: x * -1), (lambda x: x * _sign(x))
    __lt__, __le__ = (lambda x, y: _sign(x + -y) < 0), (lambda x, y: _sign(x + -y) <= 0)
    __gt__, __ge__ = (lambda x, y: _sign(x + -y) > 0), (lambda x, y: _sign(x + -y) >= 0)


def _ball(x: Number) -> Real:
    return Real(x.centre, x.radius) if isinstance(x, Real) else Real(Fraction(x))


def _sign(x: Number) -> int:
    if isinstance(x, Real) and abs(x.centre) <= x.radius:
        raise Unsettled("two irrational numbers are too close to compare")
    middle = x.centre if isinstance(x, Real) else x
    return int(middle > 0) - int(middle < 0)


def _forms(x: Real, y: Number) -> tuple[Form, Form] | None:
    """Both numbers over the same root, or over pi."""
    if not x.form:
        return None
    d = x.form[2]
    if not (form := y.form if isinstance(y, Real) else (Fraction(y), Fraction(0), d)):
        return None
    a, b, other = form
    if other == d:
        return x.form, form
    root = math.isqrt(d * other)  # if that is exact, sqrt(other) is root/d times sqrt(d)
    return (x.form, (a, b * Fraction(root, d), d)) if root and root * root == d * other else None


def _exact(a: Fraction, b: Fraction, d: int) -> Number:
    if not b:
        return a
    near = (_ball_root(_ball(d)) if d else _pi()) * b + a
    return Real(near.centre, near.radius, (a, b, d))


def divide(x: Number, y: Number) -> Number:
    return x * (y.inverse() if isinstance(y, Real) else 1 / Fraction(y))


def _require_radius(x: Real, below: Fraction) -> None:
    if x.radius >= below:
        raise Unsettled("an irrational number is not known closely enough")


def _ball_root(x: Real) -> Real:
    _require_radius(x, x.centre)
    low, high = (math.isqrt(int((x.centre + side * x.radius) * _GRID**2)) for side in (-1, 1))
    return Real(Fraction(low, _GRID), Fraction(high + 1 - low, _GRID))


def sqrt(x: Number) -> Number:
    if isinstance(x, Real):
        return _ball_root(x)
    root = math.isqrt(d := x.numerator * x.denominator)
    return Fraction(root, x.denominator) if root * root == d else _exact(Fraction(0), Fraction(1, x.denominator), d)


def _series(term: Real, ratio: Callable[[int], Number]) -> Number:
    """Term k + 1 is term k times ratio(k). From k = 40 on, each ratio is at most 1/2 in size."""
    total = term
    for k in range(1, 400):
        total += (term := term * ratio(k - 1))
        if k > 40 and abs(term.centre) * _GRID < 8:
            break
    return Real(total.centre, total.radius + abs(term.centre) + term.radius)


def _odd_series(x: Number, sign: int) -> Number:
    """atan(x) for the sign -1, and atanh(x) for 1, where x is at most 1/2 in size."""
    return _series(x := _ball(x), lambda k: x * x * Fraction(sign * (2 * k + 1), 2 * k + 3))


@cache
def _pi() -> Number:
    return _odd_series(Fraction(1, 5), -1) * 16 + _odd_series(Fraction(1, 239), -1) * -4


def pi(times: Fraction = Fraction(1)) -> Number:
    return _exact(Fraction(0), times, 0)


def cos(x: Number) -> Number:
    form = x.form if isinstance(x, Real) else (x, Fraction(0), 0)
    if form and form[0] == form[2] == 0:
        twelfths = abs((form[1] * 12 + 12) % 24 - 12)
        if (acute := min(twelfths, 12 - twelfths)) in (0, 2, 3, 4, 6):
            return sqrt(Fraction({0: 4, 2: 3, 3: 2, 4: 1, 6: 0}[int(acute)], 4)) * (1 if twelfths < 6 else -1)
    x = _ball(x) + _pi() * (-2 * round(_ball(x).centre / (2 * _pi().centre)))
    _require_radius(x, Fraction(1))  # the bound on the ratios needs a small ball
    return _series(_ball(1), lambda k: x * x * Fraction(-1, (2 * k + 1) * (2 * k + 2)))


def sin(x: Number) -> Number:
    return cos(pi(Fraction(1, 2)) + -x)


def atan2(y: Number, x: Number) -> Number:
    if y == 0:
        return 0 if x > 0 else pi()
    slope = divide(y, sqrt(x * x + y * y) + x)  # of half the angle
    for _ in range(2):
        slope = divide(slope, sqrt(slope * slope + 1) + 1)
    _require_radius(_ball(slope), Fraction(1, 16))
    angle = _odd_series(slope, -1) * 8
    near = pi(Fraction(round(angle.centre * 12 / _pi().centre), 12))
    across = y * cos(near) + -x * sin(near)  # exactly 0 if the point lies in that direction
    return near if not isinstance(across, Real) and across == 0 and near > -pi() else angle


def power(base: Number, exponent: Number) -> Number:
    """For a positive base. It is exp(exponent*log(base)), each from a small argument."""
    times, squarings = 2, 0
    while abs((base := _ball(base)).centre - 1) + base.radius > Fraction(1, 2):
        base, times = _ball_root(base), 2 * times
    x = _odd_series(divide(base + -1, base + 1), 1) * times * exponent
    while abs(x.centre) + x.radius > 1:
        x, squarings = x * Fraction(1, 2), squarings + 1
    result = _series(_ball(1), lambda k: x * Fraction(1, k + 1))
    for _ in range(squarings):
        result *= result
    return result
