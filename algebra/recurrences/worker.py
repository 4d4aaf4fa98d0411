"""The guessing, inside SymPy's worker. Only this module and those that it imports use SymPy."""

import math
from typing import Any

from algebra.recurrences import certificates, hypergeometric, linear, quotients
from algebra.recurrences.sequence import Sequence
from algebra.recurrences.unfolding import Guess, Terms
from algebra.recurrences.writing import Writer

telescoper = certificates.telescoper
quotient, norm = quotients.quotient, quotients.norm


def guess(terms: Terms) -> list[Guess]:
    sequence = Sequence(terms)
    writer = Writer(sequence.field, [terms.index_name, *terms.symbols.values()], terms.takes_roots)
    for family in (linear, hypergeometric):
        guesses = {}
        for summands, start in family.closed_forms(sequence, writer):
            text = writer.total(summands)
            guesses[text] = Guess(text, start, writer.poles(summands))
        if guesses:
            return list(guesses.values())
    return []


def relations(rows: list[list[Any]]) -> list[list[int]]:
    """A basis of the integer vectors that each row of rationals is orthogonal to."""
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    matrix = DomainMatrix(
        [[QQ(x.numerator, x.denominator) for x in row] for row in rows], (len(rows), len(rows[0])), QQ
    )
    reduced, pivots = matrix.rref()
    basis = reduced.nullspace_from_rref(pivots).to_list()
    scales = [math.lcm(*[int(x.denominator) for x in vector]) for vector in basis]
    return [[int(x * scale) for x in vector] for vector, scale in zip(basis, scales, strict=True)]
