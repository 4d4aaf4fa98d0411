"""A sequence's terms in two fields.

Exact terms are rational functions of the symbols, and can be costly. Their residues, modulo a prime at one arbitrary
point, are cheap, and show which shape is worth fitting exactly.
"""

import math
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from sympy import GF, ZZ, Dummy
from sympy.polys.matrices import DomainMatrix

from algebra.recurrences.unfolding import Terms

Element = Any  # of a field
RESIDUES = GF(2**61 - 1)
SPARE = 8  # terms that must agree with a guess, beyond those that determine it


class Sequence:
    """`field` holds the rational functions of the index `n` and the symbols."""

    def __init__(self, terms: Terms) -> None:
        self.first = terms.first
        self.field = ZZ.frac_field(*[Dummy() for _ in range(1 + len(terms.symbols))])
        self.n, *symbols = self.field.gens
        self._terms = terms
        self._exact = _Values(terms, self.field, symbols)
        random = Random(0)
        residues = _Values(terms, RESIDUES, [RESIDUES(random.getrandbits(60)) for _ in symbols])
        self.residues: list[Element] = []
        with suppress(ZeroDivisionError):
            for formula in terms.values:
                self.residues.append(residues.of(formula))

    def exact(self, count: int) -> list[Element]:
        return [self._exact.of(formula) for formula in self._terms.values[:count]]


def power(base: Element, exponent: int) -> Element:
    """SymPy refuses 0**0, and leaves the sign of a negative power in its denominator."""
    return base**exponent if exponent > 0 else 1 / base**-exponent if exponent else (base or 1 + base) ** 0


def null_vector(rows: list[list[Element]], field: Any) -> list[Element] | None:
    """Weights, not all zero, under which every row adds up to zero."""
    vectors = DomainMatrix(rows, (len(rows), len(rows[0])), field).nullspace().to_list()
    return vectors[0] if vectors else None


class _Values:
    def __init__(self, terms: Terms, field: Any, symbols: list[Element]) -> None:
        self._field = field
        self._calls = terms.calls
        self._unknowns = dict(zip(terms.symbols, symbols, strict=True))

    def of(self, formula: Any) -> Element:
        if isinstance(formula, Fraction):
            return self._field(formula.numerator) * self._inverse(self._field(formula.denominator))
        if isinstance(formula, list):
            if formula[0] not in self._unknowns:
                self._unknowns[formula[0]] = self.of(self._calls[formula[0]])
            return self._unknowns[formula[0]]
        match formula:
            case "pow", base, exponent:
                return power(self._inverse(self.of(base)) if exponent < 0 else self.of(base), abs(exponent))
            case "neg", part:
                return -self.of(part)
            case "div", top, bottom:
                return self.of(top) * self._inverse(self.of(bottom))
        parts = map(self.of, formula[1:])
        return sum(parts, self._field.zero) if formula[0] == "add" else math.prod(parts, start=self._field.one)

    def _inverse(self, value: Element) -> Element:
        if not value:
            raise ZeroDivisionError
        return self._field.one / value
