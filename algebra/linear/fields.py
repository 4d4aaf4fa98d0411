"""Elimination over the prime field GF(p), by galois. Only Python integers enter and leave."""

from collections.abc import Sequence
from typing import Any

from algebra.errors import InputError


def rank(rows: Sequence[Sequence[int]], prime: int = 2) -> int:
    """The dimension of the span of the rows over GF(prime). Entries are any integers, read modulo the prime.

    >>> rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]]), rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]], 3)
    (2, 3)
    """
    return len(row_reduce(rows, prime))


def row_reduce(rows: Sequence[Sequence[int]], prime: int = 2) -> list[list[int]]:
    """The nonzero rows of the reduced row echelon form over GF(prime)."""
    field = _field(prime)
    if any(len(row) != len(rows[0]) for row in rows):
        raise InputError("the rows of a matrix must have one length")
    if len(rows) == 0 or len(rows[0]) == 0:
        return []
    reduced = field([[int(entry) % prime for entry in row] for row in rows]).row_reduce()
    return [row for row in reduced.tolist() if any(row)]


def _field(prime: int) -> Any:
    import galois

    if prime == 2:
        return galois.GF2  # ready at import, where the call GF(2) compiles for over a second
    # GF(4) exists, but it is not the integers modulo 4.
    if prime < 2 or not galois.is_prime(prime):
        raise InputError(f"the modulus of a field must be prime, and {prime} is not")
    return galois.GF(prime)
