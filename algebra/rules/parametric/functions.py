"""Rational functions of one variable, in lowest terms, and how they are written."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from sympy.polys.densearith import dup_add, dup_mul
from sympy.polys.domains import ZZ
from sympy.polys.euclidtools import dup_inner_gcd
from sympy.polys.sqfreetools import dup_sqf_list

from algebra.rules.offers import NeedsValue
from algebra.rules.parametric.roots import Polynomial, scaled_value
from algebra.terms.text import value_text

Ratio = tuple[Polynomial, Polynomial]  # in lowest terms, and the denominator's first coefficient is positive

MOST_DEGREE = 500  # one step of SymPy's then takes about a second, and a value fills pages
_REMEMBERED = 1024  # sums and products; most recur in the next piece, or at the next position


def of_number(number: Fraction | int) -> Ratio:
    top, bottom = number.as_integer_ratio()
    return ((top,) if top else ()), (bottom,)


def value_at(ratio: Ratio, x: Fraction | int) -> Fraction:
    top, bottom = ratio
    value = Fraction(scaled_value(top, x), scaled_value(bottom, x))
    return value * Fraction(x.denominator) ** (len(bottom) - len(top))


@lru_cache(_REMEMBERED)
def plus(a: Ratio, b: Ratio) -> Ratio:
    if a[1] == b[1]:
        return lowest(dup_add(list(a[0]), list(b[0]), ZZ), list(a[1]))
    return lowest(dup_add(_product(a[0], b[1]), _product(b[0], a[1]), ZZ), _product(a[1], b[1]))


def negated(a: Ratio) -> Ratio:
    return tuple([-x for x in a[0]]), a[1]


def minus(a: Ratio, b: Ratio) -> Ratio:
    return plus(a, negated(b))


@lru_cache(_REMEMBERED)
def times(a: Ratio, b: Ratio) -> Ratio:
    return lowest(_product(a[0], b[0]), _product(a[1], b[1]))


def _product(a: Polynomial, b: Polynomial) -> list[int]:
    if len(a) + len(b) > 2 * MOST_DEGREE:
        raise NeedsValue(f"the values are of a degree above {MOST_DEGREE}")
    product: list[int] = dup_mul(list(a), list(b), ZZ)
    return product


def lowest(top: list[int], bottom: list[int]) -> Ratio:
    if bottom == [1]:
        return tuple(top), (1,)
    if len(bottom) > 1 and len(top) != 1:
        _, top, bottom = dup_inner_gcd(top, bottom, ZZ)
    common = math.gcd(*top, *bottom) * (1 if bottom[0] > 0 else -1)
    return tuple([x // common for x in top]), tuple([x // common for x in bottom])


@dataclass(frozen=True)
class RationalFunction:
    """Call it for its exact value. As text it is an expression that a claim can use."""

    variable: str
    numerator: Polynomial
    denominator: Polynomial

    def __call__(self, x: Fraction | int) -> Fraction:
        return value_at((self.numerator, self.denominator), x)

    def __str__(self) -> str:
        top, bottom = (_factors(each, self.variable) for each in (self.numerator, self.denominator))
        written = "-" + "*".join(top[1:]) if top[0] == "-1" and top[1:] else "*".join(top)
        if self.denominator == (1,):
            return min(polynomial_text(self.numerator, self.variable), written, key=len)
        return f"{written}/{bottom[0]}" if len(bottom) == 1 else f"{written}/({'*'.join(bottom)})"

    def __repr__(self) -> str:
        return str(self)


def _factors(polynomial: Polynomial, variable: str) -> list[str]:
    """Only repeated factors are taken out, which is quick. Each has a positive constant term, or is the variable."""
    coefficients = list(polynomial)
    while len(coefficients) > 1 and not coefficients[-1]:
        coefficients.pop()
    content, repeated = dup_sqf_list(coefficients, ZZ)
    powers = [(variable, len(polynomial) - len(coefficients))]
    for factor, count in repeated:
        sign = 1 if factor[-1] > 0 else -1
        content *= sign**count
        powers.append((f"({polynomial_text(tuple(sign * x for x in factor), variable)})", count))
    factors = [base if count == 1 else f"{base}**{count}" for base, count in powers if count]
    return factors if factors and content == 1 else [value_text(int(content)), *factors]


def polynomial_text(polynomial: Polynomial, variable: str) -> str:
    """With the powers in rising order."""
    written = ""
    for power, coefficient in enumerate(reversed(polynomial)):
        if coefficient:
            size, base = value_text(abs(int(coefficient))), variable if power == 1 else f"{variable}**{power}"
            monomial = size if power == 0 else base if size == "1" else f"{size}*{base}"
            signs = (" + ", " - ") if written else ("", "-")
            written += signs[coefficient < 0] + monomial
    return written or "0"
