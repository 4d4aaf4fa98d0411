"""Closed forms of terms whose neighbours' ratio is a rational function of n, with or without a constant added.

Such a term is a rational function, times a power, times rising products (a)(a + 1)...(a + n - 1) or their
reciprocals. A rising product is n! times a binomial coefficient.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from algebra.recurrences.sequence import RESIDUES, SPARE, Element, Sequence, null_vector, power
from algebra.recurrences.writing import Summand, Writer, constant_of, factors, raised

_HIGHEST_DEGREE = 5  # of the ratio's numerator and denominator
_EARLY = 4  # terms that need not fit
_SHIFTS = sorted(range(-8, 9), key=abs)  # between two factors that cancel to a rational function


def closed_forms(sequence: Sequence, writer: Writer) -> Iterator[tuple[list[Summand], int]]:
    skipped = max(_EARLY, -sequence.first)
    anchor = sequence.first + skipped
    for with_constant in (False, True):
        for degree in range(1, _HIGHEST_DEGREE + 1):
            unknowns = (2 + with_constant) * (degree + 1)
            if skipped + unknowns + SPARE > len(sequence.residues):
                break
            if _relation(sequence.residues[skipped:], anchor, degree, with_constant, RESIDUES):
                terms = sequence.exact(skipped + unknowns + 2)
                weights = _relation(terms[skipped:], anchor, degree, with_constant, sequence.field) or []
                yield from _solved(weights, degree, terms[: skipped + 1], sequence, writer)
                return


def _relation(terms: list[Element], start: int, degree: int, with_constant: bool, field: Any) -> list[Element] | None:
    """The coefficients of polynomials with P(n)*a(n) == Q(n)*a(n + 1) + R(n)."""
    rows = []
    for i in range(len(terms) - 1):
        columns = [terms[i], -terms[i + 1], -field.one][: 2 + with_constant]
        if terms[i] and not with_constant:  # the ratio is far shorter than the terms
            columns = [column / terms[i] for column in columns]
        rows.append([column * (start + i) ** j for column in columns for j in range(degree + 1)])
    return null_vector(rows, field)


def _solved(
    weights: list[Element], degree: int, terms: list[Element], sequence: Sequence, writer: Writer
) -> Iterator[tuple[list[Summand], int]]:
    """The form that solves the relation and has the last of these terms, and how far back it fits."""
    parts = [weights[i * (degree + 1) : (i + 1) * (degree + 1)] for i in range(3)]
    p, q, r = (sum((c * sequence.n**j for j, c in enumerate(part)), sequence.field.zero) for part in parts)
    if not p or not q or p == q or _varies(constant := r / (p - q)):
        return
    term = _Term(p / q, sequence)
    start = sequence.first + len(terms) - 1
    if not term.complete or not (unscaled := term.at(start)):
        return
    term.rational *= (terms[-1] - constant) / unscaled
    while start > max(0, sequence.first) and term.at(start - 1) == terms[start - 1 - sequence.first] - constant:
        start -= 1
    yield [term.summand(writer), Summand(constant)], start


def _varies(value: Element) -> bool:
    return bool(value.numer.degree(0) > 0 or value.denom.degree(0) > 0)


class _Term:
    """rational(n) * base**n * the rising products from each key of `rising`, to the power of its count."""

    def __init__(self, ratio: Element, sequence: Sequence) -> None:
        self._field, self._n = sequence.field, sequence.n
        self.rational = self._field.one
        self.rising: Counter[Element] = Counter()
        left: Counter[Element] = Counter()
        # Each factor of the ratio is moved to an earlier one that differs by a shift of n, where they may cancel.
        kinds = [self._n + 1, self._n + self._field.one / 2]
        self.base = ratio
        for polynomial, count in factors(ratio)[1]:
            if (degree := polynomial.degree(0)) > 0:
                factor = self._field(polynomial) / self._field(polynomial.coeff_wrt(0, degree))
                self.base /= power(factor, count)
                kinds.append(factor)
                kind, shift = next((k, h) for k in kinds for h in _SHIFTS if self._shifted(k, h) == factor)
                left[kind] += count
                for i in range(min(0, shift), max(0, shift)):
                    self.rational *= power(self._shifted(kind, i), count if shift > 0 else -count)
        self.rising.update({kind - self._n: count for kind, count in left.items() if count})
        self.complete = not any(map(_varies, self.rising))

    def _shifted(self, value: Element, shift: int) -> Element:
        return self._composed(value.numer, self._n + shift) / self._composed(value.denom, self._n + shift)

    def _composed(self, polynomial: Any, n: Element) -> Element:
        return self._field(polynomial.compose(self._n.numer, n.numer))

    def at(self, n: int) -> Element | None:
        """None where it divides by zero."""
        try:
            top, bottom = (self._composed(part, self._field(n)) for part in (self.rational.numer, self.rational.denom))
            value = top / bottom * power(self.base, n)
            for start, count in self.rising.items():
                value *= power(math.prod((start + i for i in range(n)), start=self._field.one), count)
        except ZeroDivisionError:
            return None
        return value

    def summand(self, writer: Writer) -> Summand:
        n, base, rational = writer.index(), self.base, self.rational
        texts: dict[str, int] = {}
        for start, count in self.rising.items():
            if 2 * start == 1:
                base /= power(self._field(4), count)
                texts[f"binomial(2*{n}, {n})"] = count
            elif factors(start)[0] < 0 or (constant_of(start) is None and factors(base)[0] < 0):
                base *= (-1) ** abs(count)
                texts[f"binomial({writer.value(-start)}, {n})"] = count
            elif start != 1:
                texts[f"binomial({writer.value(self._n + start - 1)}, {n})"] = count
        if count := self.rising.total():
            shift, rational = self._absorbed(rational, count)
            texts[f"factorial({writer.index(shift)})"] = count
        above = [raised(text, count) for text, count in texts.items() if count > 0]
        below = [raised(text, -count) for text, count in texts.items() if count < 0]
        if (size := constant_of(base)) is not None and abs(size.numerator) == 1:
            above[:0] = writer.power(str(size.numerator))
            below[:0] = writer.power(str(size.denominator))
        else:
            above[:0] = writer.power(writer.value(base))
        return Summand(rational, tuple(above), tuple(below))

    def _absorbed(self, rational: Element, count: int) -> tuple[int, Element]:
        """Moves factors of the rational function into factorial(n)**count, to make it factorial(n + shift)**count."""
        exponents = {self._field(polynomial): exponent for polynomial, exponent in factors(rational)[1]}
        shift = 0
        while exponents.get(self._n + shift + 1, 0) / count >= 1:
            shift += 1
            rational /= power(self._n + shift, count)
        while shift <= 0 < count and exponents.get(self._n + shift, 0) <= -count:
            rational *= power(self._n + shift, count)
            shift -= 1
        return shift, rational
