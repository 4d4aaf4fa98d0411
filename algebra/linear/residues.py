"""Reading Python's integers into arrays, and multiplying those, without rounding or overflow."""

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algebra.errors import InputError

Entries = NDArray[np.int64]


def width_of(rows: Sequence[Sequence[int]]) -> int:
    """The common length of the rows, which is 0 if there are none."""
    width = len(rows[0]) if len(rows) else 0
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} has length {len(row)}, but row 1 has length {width}")
    return width


def residues(values: Sequence[int], modulus: int) -> Entries:
    """Integers of any size and sign, reduced into range(modulus)."""
    try:
        return np.array([operator.index(value) % modulus for value in values], np.int64)
    except TypeError as error:
        raise InputError(f"the entries must be integers: {error}") from None


def product(matrix: Entries, vector: Entries, modulus: int) -> Entries:
    """Ax modulo a modulus of at most 2**31. The vector goes in two halves, so that the sums fit in 64 bits."""
    high, low = np.divmod(vector, 1 << 16)
    return (((matrix @ high % modulus) << 16) + matrix @ low) % modulus
