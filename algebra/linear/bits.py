"""Matrices over GF(2) whose rows are Python integers. The first column is the highest bit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algebra.errors import InputError

_TRANSPOSED_AT_ONCE = 512  # rows; a multiple of 8, and few enough to stay in the cache when unpacked
_DIGIT_VALUES = bytes.maketrans(b"01", bytes([0, 1]))


@dataclass(frozen=True)
class BitMatrix:
    """A matrix over GF(2) at one bit an entry: BitMatrix((0b110, 0b011), 3) is [[1, 1, 0], [0, 1, 1]]."""

    rows: tuple[int, ...]
    width: int

    def __post_init__(self) -> None:
        if self.width < 0:
            raise InputError(f"the width of a matrix cannot be negative, and it is {self.width}")
        for number, row in enumerate(self.rows, 1):
            if row < 0 or row.bit_length() > self.width:
                raise InputError(f"row {number} is not a number of {self.width} bits")

    @classmethod
    def of(cls, entries: NDArray[Any]) -> "BitMatrix":
        """The matrix with these entries, each 0 or 1."""
        width = entries.shape[1]
        return cls(_integers(np.packbits(entries.astype(np.uint8), axis=1), width), width)

    def entries(self) -> NDArray[np.uint8]:
        """The entries, at one byte each."""
        size, padding = (self.width + 7) // 8, -self.width % 8
        data = b"".join(row.to_bytes(size, "big") for row in self.rows)
        return np.unpackbits(np.frombuffer(data, np.uint8).reshape(len(self.rows), size), axis=1)[:, padding:]

    def transposed(self) -> "BitMatrix":
        height = len(self.rows)
        packed = np.zeros((self.width, (height + 7) // 8), np.uint8)
        for top in range(0, height, _TRANSPOSED_AT_ONCE):
            band = BitMatrix(self.rows[top : top + _TRANSPOSED_AT_ONCE], self.width).entries()
            packed[:, top // 8 : (top + _TRANSPOSED_AT_ONCE) // 8] = np.packbits(np.ascontiguousarray(band.T), axis=1)
        return BitMatrix(_integers(packed, height), height)

    def times(self, vector: int) -> tuple[int, ...]:
        """The product with a column vector."""
        return tuple((row & vector).bit_count() & 1 for row in self.rows)

    def combination(self, weights: Sequence[int]) -> int:
        """The sum of the rows of weight 1: the product of a row vector with this matrix."""
        total = 0
        for row, weight in zip(self.rows, weights, strict=True):
            if weight:
                total ^= row
        return total


def pack(bits: Iterable[int]) -> int:
    """The integer with these binary digits, the highest first."""
    return int("".join("01"[bit] for bit in bits) or "0", 2)


def unpack(vector: int, width: int) -> tuple[int, ...]:
    """The `width` binary digits of an integer, the highest first."""
    return tuple(bin(vector | 1 << width)[3:].encode().translate(_DIGIT_VALUES))


def echelon(matrix: BitMatrix) -> list[int]:
    """A basis of the row space whose highest bits fall strictly, by plain Gaussian elimination."""
    by_length: dict[int, int] = {}
    for row in matrix.rows:
        while pivot := by_length.get(row.bit_length()):
            row ^= pivot
        if row:
            by_length[row.bit_length()] = row
    return sorted(by_length.values(), reverse=True)


def _integers(packed: NDArray[np.uint8], width: int) -> tuple[int, ...]:
    """Undo numpy's packbits, which pads each row on the right."""
    return tuple(int.from_bytes(row.tobytes(), "big") >> (-width % 8) for row in packed)
