"""Exact reals as Python numbers, which mix with int and Fraction."""

from fractions import Fraction

from algebra.reals import functions, signs
from algebra.reals.intervals import Interval, around
from algebra.reals.polynomials import HALF, Polynomial, constant
from algebra.reals.rationals import rational_power
from algebra.reals.text import digits_of, text


class Irrational:
    """A real number that is not known to be rational.

    It may still be rational, as sqrt(3 + 2*sqrt(2)) - sqrt(2) is, so ask `math.floor(x) == x` to learn whether it
    is whole. Comparisons are by value and may raise TooHard. The hash is by form: it suits a memo's keys, but a
    set may hold one value twice.
    """

    __slots__ = ("_form",)

    def __init__(self, form: Polynomial) -> None:
        self._form = form

    def bits(self) -> int:
        """An estimate of the size, for the budget."""
        return self._form.bits

    def __str__(self) -> str:
        return text(self._form)

    __repr__ = __str__

    def __hash__(self) -> int:
        return hash(self._form)

    def __reduce__(self) -> tuple[object, ...]:
        return Irrational, (self._form,)

    def __add__(self, other: "Number") -> "Number":
        return _number(self._form + _form(other))

    __radd__ = __add__

    def __sub__(self, other: "Number") -> "Number":
        return _number(self._form - _form(other))

    def __rsub__(self, other: "Number") -> "Number":
        return _number(_form(other) - self._form)

    def __mul__(self, other: "Number") -> "Number":
        return _number(self._form * _form(other))

    __rmul__ = __mul__

    def __truediv__(self, other: "Number") -> "Number":
        return _number(functions.divide(self._form, _form(other)))

    def __rtruediv__(self, other: "Number") -> "Number":
        return _number(functions.divide(_form(other), self._form))

    def __floordiv__(self, other: "Number") -> int:
        return signs.floor(functions.divide(self._form, _form(other)))

    def __rfloordiv__(self, other: "Number") -> int:
        return signs.floor(functions.divide(_form(other), self._form))

    def __mod__(self, other: "Number") -> "Number":
        return self - other * (self // other)

    def __rmod__(self, other: "Number") -> "Number":
        return other - self * self.__rfloordiv__(other)

    def __pow__(self, other: "Number") -> "Number":
        return power(self, other)

    def __rpow__(self, other: "Number") -> "Number":
        return power(other, self)

    def __neg__(self) -> "Irrational":
        return Irrational(-self._form)

    def __pos__(self) -> "Irrational":
        return self

    def __abs__(self) -> "Number":
        return self * signs.sign(self._form)

    def __floor__(self) -> int:
        return signs.floor(self._form)

    def __ceil__(self) -> int:
        return -signs.floor(-self._form)

    def __bool__(self) -> bool:
        return signs.sign(self._form) != 0

    def __eq__(self, other: object) -> bool:
        return self._compare(other) == 0 if isinstance(other, Number) else NotImplemented

    def __lt__(self, other: "Number") -> bool:
        return self._compare(other) < 0

    def __le__(self, other: "Number") -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: "Number") -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: "Number") -> bool:
        return self._compare(other) >= 0

    def _compare(self, other: "Number") -> int:
        return signs.sign(self._form - _form(other))


Number = int | Fraction | Irrational
PI = Irrational(functions.PI)


def sqrt(x: Number) -> Number:
    """The square root that is not negative. Undefined for x < 0."""
    return _number(functions.sqrt(_form(x)))


def power(x: Number, y: Number) -> Number:
    """x**y, where 0**0 is 1. Undefined for 0 to a negative power, and for x < 0 unless y is whole."""
    return _number(functions.power(_form(x), _form(y)))


def cos(x: Number) -> Number:
    """The cosine. It is algebraic at a rational multiple of pi plus whole multiples of algebraic points' atan2."""
    return _number(functions.cos_and_sin(_form(x))[0])


def sin(x: Number) -> Number:
    """The sine, which is algebraic at the same angles as `cos`."""
    return _number(functions.cos_and_sin(_form(x))[1])


def atan2(y: Number, x: Number) -> Number:
    """The angle of the point (x, y), in (-pi, pi]. Undefined at the origin."""
    return _number(functions.atan2(_form(y), _form(x)))


def decimal(x: Number, digits: int) -> str:
    """x rounded to `digits` places after the point. For display only: a near tie may go either way."""
    shifted = _form(x).scaled(rational_power(10, digits)) + constant(HALF)
    n = signs.floor(shifted) if shifted.rational is not None else signs.approximate_floor(shifted)
    written = digits_of(abs(n)).zfill(digits + 1)
    return ("-" if n < 0 else "") + (f"{written[:-digits]}.{written[-digits:]}" if digits else written)


def enclosure(x: Number, precision: int) -> Interval:
    """An interval around x, of about this many leading bits unless its terms cancel. It may raise Imprecise."""
    return signs.enclose(x._form, precision, signs.Effort()) if isinstance(x, Irrational) else around(x, precision)


def _form(x: Number) -> Polynomial:
    if isinstance(x, Irrational):
        return x._form
    if isinstance(x, int | Fraction):
        return constant(x)
    raise TypeError(f"an exact number is needed, not {type(x).__name__}")


def _number(form: Polynomial) -> Number:
    value = form.rational
    return Irrational(form) if value is None else value
