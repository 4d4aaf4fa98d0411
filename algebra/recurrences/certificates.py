"""Zeilberger's certificate, by linear algebra over polynomials. This runs in SymPy's worker, and is only a guess."""

import math
import random
from collections.abc import Sequence
from functools import reduce
from typing import Any

from sympy import GF, QQ, ZZ, lex
from sympy.polys.matrices import DomainMatrix
from sympy.polys.rings import ring

from algebra.engines.sympy_worker import Fractions

Written = list[tuple[tuple[int, ...], int]]  # a polynomial: the exponents and the coefficient of each monomial

_DEGREE = 8  # of the certificate in the index of summation
_PRIME = 2**61 - 1


def telescoper(
    count: int, parameters: int, summands: Sequence[Any], ends: Sequence[tuple[Any, Any]]
) -> tuple[list[Written], list[list[Written]], list[Written]] | None:
    """Polynomials p and q such that the sum of p[j]*summands[j] is G(k) - G(k - 1), and the factors of p[0].

    G(k) is the sum of q[i][d] * k**d * ends[i], and each end is given at k and at k - 1. The formulas have `count`
    unknowns: first the parameters, of which alone p and q are polynomials, and then k.
    """
    the_ring, *unknowns = ring([f"x{i}" for i in range(count)], QQ, lex)
    fractions, k = Fractions(the_ring, unknowns), unknowns[parameters]
    ratios = [fractions.of(formula) for formula in [*summands, *[side for end in ends for side in end]]]
    common = reduce(lambda a, b: a.lcm(b), [bottom for _, bottom in ratios])
    tops = [top * common.exquo(bottom) for top, bottom in ratios]
    if not any(tops):
        return None
    shared = reduce(lambda a, b: a.gcd(b), tops)
    tops = [top.exquo(shared) for top in tops]
    pairs = list(zip(tops[len(summands) :: 2], tops[len(summands) + 1 :: 2], strict=True))
    columns = [(k - 1) ** d * before - k**d * here for d in range(_DEGREE + 1) for here, before in pairs]
    weights = _dependence([*columns, *reversed(tops[: len(summands)])], parameters)
    if weights is None:
        return None
    found = [written(weight) for weight in weights]
    factors = [written(factor) for factor, _ in weights[-1].factor_list()[1]]
    on_ends = [found[i : len(columns) : len(ends)] for i in range(len(ends))]
    return found[len(columns) :][::-1], on_ends, factors


def written(polynomial: Any) -> Written:
    return [(exponents, int(coefficient)) for exponents, coefficient in polynomial.terms()]


def _dependence(columns: Sequence[Any], parameters: int) -> list[Any] | None:
    """Weights that make the columns add up to 0, using the last and otherwise the earliest that will do.

    Numbers in place of the parameters show which rows and columns matter, so that the symbolic system is small.
    """
    scalars = ring([f"p{i}" for i in range(parameters)], ZZ, lex)[0]
    scale = math.lcm(*[int(value.denominator) for column in columns for value in column.values()])
    table: dict[tuple[int, ...], list[Any]] = {}
    for place, column in enumerate(columns):
        for exponents, value in column.items():
            row = table.setdefault(exponents[parameters:], [scalars.zero] * len(columns))
            row[place] = row[place] + scalars({exponents[:parameters]: int(value * scale)})
    rows, draw = list(table.values()), random.Random(0)
    point = [draw.randrange(10**6) for _ in range(parameters)]
    field = GF(_PRIME)
    numbers = [[field(int(entry(*point))) for entry in row] for row in rows]
    reduced, pivots = DomainMatrix(numbers, (len(rows), len(columns)), field).rref()
    last = len(columns) - 1
    if last in pivots:
        return None
    used = [pivot for pivot, row in zip(pivots, reduced.to_list(), strict=False) if row[last]]
    weights = [scalars.zero] * last + [scalars.one]
    if used:
        transposed = DomainMatrix([[row[i] for row in numbers] for i in used], (len(used), len(rows)), field)
        system = [[rows[r][i] for i in (*used, last)] for r in transposed.rref()[1]]
        (vector,) = DomainMatrix(system, (len(used), len(used) + 1), scalars.to_domain()).nullspace().to_list()
        shared = reduce(lambda a, b: a.gcd(b), vector)
        for place, weight in zip((*used, last), vector, strict=True):
            weights[place] = weight.exquo(shared)
    return weights
