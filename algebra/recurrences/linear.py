"""Closed forms of linear recurrences with constant coefficients.

The least recurrence that fits the terms has a characteristic polynomial. A root r of multiplicity m adds r**n times a
polynomial of degree below m. Factors of degree three or more have no form here.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from sympy import factorint

from algebra.recurrences.sequence import RESIDUES, SPARE, Element, Sequence, null_vector, power
from algebra.recurrences.writing import Summand, Writer, constant_of, factors

# The sign of a discriminant may depend on the symbols. It is looked at with each of these for all of them.
_SAMPLES = [Fraction(1, 2), Fraction(7), Fraction(-1, 2), Fraction(-7)]
# The angles that are simple parts of pi, by the cosine times its absolute value.
_ANGLES = {
    Fraction(numerator, 4): Fraction(twelfths, 12)
    for numerator, twelfths in {3: 2, 2: 3, 1: 4, 0: 6, -1: 8, -2: 9, -3: 10}.items()
}


class _Roots(NamedTuple):
    """centre ± sqrt(spread), or only the centre if the spread is zero."""

    centre: Element
    spread: Element
    multiplicity: int

    def powers(self, n: int) -> list[Element]:
        """u and v, where (centre + sqrt(spread))**n is u + v*sqrt(spread); only u for a single root."""
        if not self.spread:
            return [power(self.centre, n)]
        norm = self.centre**2 - self.spread
        a, b = (self.centre, 1) if n >= 0 else (self.centre / norm, -1 / norm)
        u, v = norm / norm, norm * 0
        for _ in range(abs(n)):
            u, v = u * a + v * b * self.spread, u * b + v * a
        return [u, v]


def closed_forms(sequence: Sequence, writer: Writer) -> Iterator[tuple[list[Summand], int]]:
    length = len(least_recurrence(sequence.residues, RESIDUES)) - 1
    if 2 * length + SPARE > len(sequence.residues):
        return
    terms = sequence.exact(2 * length)
    weights = least_recurrence(terms, sequence.field)
    while not weights[-1]:  # each root at zero is one early term that does not fit
        weights.pop()
    skipped = length + 1 - len(weights)
    start = sequence.first + skipped
    if (roots := _roots(weights, sequence)) is None:
        return
    multiples = _multiples(roots, terms[skipped:length], start, sequence)
    for in_parts_of_pi in (True, False):
        for sample in _SAMPLES:
            summands = []
            for root, polynomials in zip(roots, multiples, strict=True):
                if not root.spread:
                    summands.append(_geometric(root.centre, polynomials[0], start, writer))
                elif _at(root.spread, sample) >= 0:
                    summands += _surds(root, polynomials, writer)
                else:
                    summands += _waves(root, polynomials, in_parts_of_pi, writer)
            yield summands, start


def least_recurrence(terms: list[Element], field: Any) -> list[Element]:
    """The shortest c, with c[0] = 1, such that c[0]*a[n] + c[1]*a[n - 1] + ... is 0. This is Berlekamp-Massey."""
    current, previous, previous_miss, gap = [field.one], [field.one], field.one, 1
    for n in range(len(terms)):
        miss = sum((weight * terms[n - i] for i, weight in enumerate(current)), field.zero)
        if miss:
            mended = current + [field.zero] * (gap + len(previous) - len(current))
            for i, weight in enumerate(previous):
                mended[gap + i] -= miss / previous_miss * weight
            if len(mended) > len(current):
                previous, previous_miss, gap = current, miss, 0
            current = mended
        gap += 1
    return current


def _roots(weights: list[Element], sequence: Sequence) -> list[_Roots] | None:
    """In the order of writing: the growing powers, the polynomial, and then the rest."""
    field, roots = sequence.field, []
    characteristic = sum((weight * sequence.n**i for i, weight in enumerate(reversed(weights))), field.zero)
    for factor, count in factors(characteristic)[1]:
        degree = factor.degree(0)
        c = [field(factor.coeff_wrt(0, i)) / field(factor.coeff_wrt(0, degree)) for i in range(degree)]
        if degree > 2:
            return None
        if degree:
            roots.append(_Roots(-c[-1] / degree, c[1] ** 2 / 4 - c[0] if degree == 2 else field.zero, count))

    def place(root: _Roots) -> tuple[Fraction, bool]:
        base = Fraction(0) if root.spread else constant_of(root.centre) or Fraction(0)
        return -abs(base), base < 0

    return sorted(roots, key=place)


def _multiples(roots: list[_Roots], terms: list[Element], start: int, sequence: Sequence) -> list[list[Element]]:
    """For each of the roots, the polynomials in n by which its `powers` are multiplied."""
    rows = [
        [*[part * n**j for root in roots for part in root.powers(n) for j in range(root.multiplicity)], -term]
        for n, term in enumerate(terms, start)
    ]
    *weights, scale = (null_vector(rows, sequence.field) if rows else None) or [sequence.field.one]
    each = iter(weights)
    return [
        [sum(next(each) * sequence.n**j for j in range(root.multiplicity)) / scale for _ in root.powers(0)]
        for root in roots
    ]


def _geometric(base: Element, multiple: Element, start: int, writer: Writer) -> Summand:
    """A factor of the base moves into the exponent where that is shorter, as in 2**(n + 1)."""

    base, times = _as_a_power(base, writer) if writer.takes_roots else (base, 1)

    def clutter(shift: int) -> tuple[int, int]:
        constant, parts = factors(multiple / power(base, shift))
        return len(parts) + (abs(constant.numerator) != 1) + (constant.denominator != 1), abs(shift)

    constant = constant_of(base)
    if constant is None:  # it may be zero, so the exponent must not be negative
        shifts = [-start, 0, 1] if start >= 0 else [-start]
        if times > 1:
            shifts = list(range(-times * start, times + 1 - times * min(start, 0)))
    else:
        shifts = [0, -1, 1, -2, 2] if constant.denominator == 1 else [0]
    shift = min(shifts, key=clutter)
    return Summand(multiple / power(base, shift), writer.power(writer.value(base), shift, times))


def _as_a_power(value: Element, writer: Writer) -> tuple[Element, int]:
    """The highest root that is a rational function of the symbols too, and its order."""
    constant, parts = factors(value)
    order = math.gcd(*[exponent for _, exponent in parts])
    if order < 2 or constant != (-1 if constant < 0 else 1) ** order:
        return value, 1
    roots = [power(writer.field(polynomial), exponent // order) for polynomial, exponent in parts]
    return math.prod(roots, start=_element(constant, writer)), order


def _surds(root: _Roots, multiples: list[Element], writer: Writer) -> list[Summand]:
    """With R and S the two roots' powers, u is (R + S)/2 and v is (R - S)/(2*sqrt(spread))."""
    outside, inside = _square_part(root.spread, writer)
    surd = (f"sqrt({writer.value(inside)})",)
    bases = [writer.total([Summand(root.centre), Summand(sign * outside, surd)]) for sign in (1, -1)]
    plus, minus = (writer.power(base)[0] for base in bases)
    of_u, of_v = multiples
    if not of_v:
        return [Summand(of_u / 2, (plus,)), Summand(of_u / 2, (minus,))]
    difference = _times_root(of_v / (2 * outside * inside), inside, writer, f"({plus} - {minus})")
    return [Summand(of_u / 2, (f"({plus} + {minus})",)), difference]


def _waves(root: _Roots, multiples: list[Element], in_parts_of_pi: bool, writer: Writer) -> list[Summand]:
    """The roots are scale*(x ± i*y*sqrt(inside)). The scale joins the modulus, so its sign does not matter."""
    height, inside = _square_part(-root.spread, writer)
    slope = root.centre / height
    y = writer.field(slope.denom) * (1 if _at(writer.field(slope.denom), _SAMPLES[0]) > 0 else -1)
    x, scale = slope * y, height / y
    angle = f"{writer.index()}*atan2({writer.total([_times_root(y, inside, writer)])}, {writer.value(x)})"
    norm = x * x + y * y * inside
    if in_parts_of_pi and (level := constant_of(x)) is not None and (squared := constant_of(norm)):
        part = _ANGLES.get(level * abs(level) / squared)
        angle = writer.total([Summand(_element(part, writer), ("pi", writer.index()))]) if part else angle
    whole = _square_divisor(abs(factors(norm)[0].numerator))
    modulus = writer.power(writer.total([_times_root(scale * whole, norm / whole**2, writer)]))
    of_u, of_v = multiples
    sine = _times_root(of_v / (height * inside), inside, writer, *modulus, f"sin({angle})")
    return [Summand(of_u, (*modulus, f"cos({angle})")), sine]


def _times_root(coefficient: Element, radicand: Element, writer: Writer, *others: str) -> Summand:
    """coefficient*sqrt(radicand) times the others, with the root above or below the line, whichever is shorter."""
    root = (f"sqrt({writer.value(radicand)})",) * (radicand != 1)
    ways = [Summand(coefficient, (*root, *others)), Summand(coefficient * radicand, others, root)]
    return min(ways, key=lambda way: len(writer.total([way])))


def _square_part(value: Element, writer: Writer) -> tuple[Element, Element]:
    """a and a polynomial b without square factors, such that the value is a*a*b."""
    constant, parts = factors(value)
    whole = _square_divisor(abs(constant.numerator * constant.denominator))
    outside = _element(Fraction(whole, constant.denominator), writer)
    for polynomial, exponent in parts:
        outside *= power(writer.field(polynomial), exponent // 2)
    return outside, value / outside**2


def _square_divisor(number: int) -> int:
    """A number whose square divides this one: the largest, unless that has long prime factors."""
    return math.prod(int(prime) ** (count // 2) for prime, count in factorint(number, limit=10_000).items())


def _element(value: Fraction, writer: Writer) -> Element:
    return writer.field(value.numerator) / value.denominator


def _at(value: Element, sample: Fraction) -> Fraction:
    """A number with the sign of the value, where every symbol is `sample`."""
    terms = (value.numer * value.denom).terms()
    return sum((int(coefficient) * sample ** sum(powers) for powers, coefficient in terms), Fraction(0))
