"""Rational functions, and sums of their multiples, as a person would write them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from algebra.recurrences.sequence import Element
from algebra.terms.text import value_text

Polynomial = Any  # with integer coefficients, in the index and then the symbols


class Summand(NamedTuple):
    """A rational function, times the texts `above` and over the texts `below`."""

    coefficient: Element
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()


def monomials(polynomial: Polynomial) -> list[tuple[tuple[int, ...], int]]:
    """In the order of writing: the index's powers fall and the symbols' rise, as in `n + 1` and `1 - q`."""
    ordered = sorted(polynomial.terms(), key=lambda term: (-term[0][0], sum(term[0]), [-e for e in term[0]]))
    return [(powers, int(coefficient)) for powers, coefficient in ordered]


def factors(value: Element) -> tuple[Fraction, list[tuple[Polynomial, int]]]:
    """A constant, and irreducible polynomials with their exponents. Each is written with a plus sign first."""
    constant, found = Fraction(1), []
    for polynomial, side in (value.numer, 1), (value.denom, -1):
        content, parts = polynomial.factor_list()
        constant *= Fraction(int(content)) ** side
        for part, count in parts:
            sign = 1 if monomials(part)[0][1] > 0 else -1
            constant *= sign**count
            found.append((part * sign, count * side))
    return constant, sorted(found, key=lambda part: (len(part[0]), part[0].degrees(), part[0].coeffs()))


def constant_of(value: Element) -> Fraction | None:
    is_constant = value.numer.is_ground and value.denom.is_ground
    return Fraction(int(value.numer.LC), int(value.denom.LC)) if is_constant else None


def bracketed(text: str) -> str:
    """The text, fit to be raised to a power."""
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth == 0 and character in "+-*/":
            return f"({text})"
    return text


def raised(base: str, exponent: int) -> str:
    return base if exponent == 1 else f"{base}**{exponent}"


class Writer:
    def __init__(self, field: Any, names: Sequence[str], takes_roots: bool = False) -> None:
        self.field = field
        self.names = names  # of the index, and then the symbols
        self.takes_roots = takes_roots

    def index(self, shift: int = 0) -> str:
        return self.names[0] + f" {'+' if shift > 0 else '-'} {abs(shift)}" * (shift != 0)

    def power(self, base: str, shift: int = 0, times: int = 1) -> tuple[str, ...]:
        """The factors, none or one, of base**(times*n + shift)."""
        exponent = self.index(shift) if times == 1 else f"{times}*{self.index(shift)}"
        return (f"{bracketed(base)}**{bracketed(exponent)}",) * (base != "1")

    def value(self, value: Element) -> str:
        return self.total([Summand(value)])

    def total(self, summands: Iterable[Summand]) -> str:
        """Over one denominator, so that halves read `(3**n - 1)/2`."""
        parts = [summand for summand in summands if summand.coefficient]
        if len(parts) < 2:
            return _joined(self._pieces(parts[0]) if parts else ["0"])
        common = self.field(reduce(lambda a, b: a.lcm(b), [part.coefficient.denom for part in parts]))
        common *= 1 if factors(common)[0] > 0 else -1
        inside = _joined([p for part in parts for p in self._pieces(part._replace(coefficient=part[0] * common))])
        return inside if common == 1 else self._product(Summand(1 / common, (f"({inside})",)))

    def poles(self, summands: Iterable[Summand]) -> list[tuple[str, Fraction]]:
        found: dict[tuple[str, Fraction], None] = {}
        for summand in summands:
            for polynomial, exponent in factors(summand.coefficient)[1]:
                degrees = polynomial.degrees()
                if exponent < 0 and sum(degrees) == 1 and not degrees[0]:
                    root = Fraction(-int(polynomial.const()), int(polynomial.LC))
                    found[self.names[degrees.index(1)], root] = None
        return list(found)

    def _pieces(self, summand: Summand) -> list[str]:
        """Signed texts to add up. A bare polynomial is written out, unless it is a product of several factors."""
        value = summand.coefficient
        if not summand.above and not summand.below and value.denom == 1:
            exponents = [exponent for _, exponent in factors(value)[1]]
            if sum(exponents) < 2:
                return self._monomials(value.numer)
        return [self._product(summand)]

    def _monomials(self, polynomial: Polynomial) -> list[str]:
        texts = []
        for (degree, *powers), coefficient in monomials(polynomial):
            named = [*zip(self.names[1:], powers, strict=True), (self.names[0], degree)]
            texts.append(_quotient(Fraction(coefficient), [raised(name, e) for name, e in named if e], []))
        return texts

    def _product(self, summand: Summand) -> str:
        constant, parts = factors(summand.coefficient)
        above, below = list(summand.above), list(summand.below)
        for polynomial, exponent in reversed(parts):
            if constant < 0 and exponent == 1 and min(polynomial.coeffs()) < 0:
                constant, polynomial = -constant, -polynomial
            shown = raised(bracketed(_joined(self._monomials(polynomial))), abs(exponent))
            (above if exponent > 0 else below).insert(0, shown)
        return _quotient(constant, above, below)


def _quotient(constant: Fraction, above: list[str], below: list[str]) -> str:
    top = [value_text(abs(constant.numerator))] * (abs(constant.numerator) != 1 or not above) + above
    bottom = [value_text(constant.denominator)] * (constant.denominator != 1) + below
    divisor = f"/({'*'.join(bottom)})" if len(bottom) > 1 else f"/{bottom[0]}" if bottom else ""
    return "-" * (constant < 0) + "*".join(top) + divisor


def _joined(pieces: list[str]) -> str:
    lead = next((i for i, piece in enumerate(pieces) if not piece.startswith("-")), 0)
    rest = pieces[:lead] + pieces[lead + 1 :]
    return pieces[lead] + "".join(f" - {piece[1:]}" if piece.startswith("-") else f" + {piece}" for piece in rest)
