"""Elimination over Z/k, which for composite k is no field.

Rows are in Howell form when their leading entries move strictly right and, for every j, the rows that start
with j zeros span every vector of the row space that starts with j zeros. Over a field any echelon form has this
property. Modulo 4 the row (2, 1) alone does not, since its double is (0, 2).

If row i leads with a_i, then each vector of the row space is the sum of c_i times row i for exactly one choice of
0 <= c_i < k / gcd(a_i, k).
"""

from math import gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algebra.linear.residues import Entries


def howell_form(entries: Entries, modulus: int) -> Entries:
    """Nonzero rows in Howell form with the same span. The entries lie in range(modulus), which is at most 2**31.

    >>> howell_form(np.array([[2, 1]]), 4).tolist()
    [[2, 1], [0, 2]]
    """
    pool = entries.astype(np.min_scalar_type(-2 * (modulus - 1) ** 2 - 1))
    form = []
    for column in range(pool.shape[1]):
        rest = pool[:, column:]
        live = np.flatnonzero(rest[:, 0])
        if len(live) == 0:
            continue
        pivot = _gather_gcd(rest, live, modulus)
        form.append(pool[pivot].copy())
        lead = int(rest[pivot, 0])
        factors = quotient(rest[live, 0], lead, modulus)
        # The pivot row leaves behind its least multiple that is zero in this column.
        factors[live == pivot] = (1 - modulus // gcd(lead, modulus)) % modulus
        block = rest[live] - np.outer(factors, rest[pivot])
        rest[live] = block - block // modulus * modulus  # numpy vectorises // by a scalar, but not %
    return np.array(form, np.int64).reshape(len(form), pool.shape[1])


def quotient(value: Any, lead: int, modulus: int) -> Any:
    """The least q with q*lead = value modulo the modulus, given that gcd(lead, modulus) divides the value."""
    divisor = gcd(lead, modulus)
    return value // divisor * pow(lead // divisor, -1, modulus // divisor) % (modulus // divisor)


def _gather_gcd(rows: NDArray[Any], live: NDArray[np.intp], modulus: int) -> int:
    """A row whose first entry divides all the others' in Z/k, made by Euclid's algorithm on rows if there is none."""
    pivot = int(live[np.argmin(np.gcd(rows[live, 0], modulus))])
    while len(undivided := np.flatnonzero(rows[:, 0] % gcd(int(rows[pivot, 0]), modulus))):
        other = int(undivided[0])
        while rows[other, 0]:
            rows[pivot] = (rows[pivot] - rows[pivot, 0] // rows[other, 0] * rows[other]) % modulus
            pivot, other = other, pivot
    return pivot
