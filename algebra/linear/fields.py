"""Elimination over the prime field GF(p), by galois. Only Python integers enter and leave."""

from collections.abc import Sequence

from algebra.linear.engines import require_prime
from algebra.linear.residues import residues, width_of

_UNCOMPILED_STEPS = 50_000  # of elimination; so few do not repay compiling the field's arithmetic


def rank(rows: Sequence[Sequence[int]], prime: int = 2) -> int:
    """The dimension of the span of the rows over GF(prime). Entries are any integers, read modulo the prime.

    >>> rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]]), rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]], 3)
    (2, 3)
    """
    return len(row_reduce(rows, prime))


def row_reduce(rows: Sequence[Sequence[int]], prime: int = 2) -> list[list[int]]:
    """The nonzero rows of the reduced row echelon form over GF(prime).

    This is all that is asked of galois: its `solve` cannot tell a singular system from an unsolvable one.
    """
    require_prime(prime)
    if width_of(rows) == 0:
        return []
    entries = [residues(row, prime) for row in rows]

    import galois

    field = galois.GF(prime, compile="python-calculate")  # building it compiled would take over a second
    if len(entries) ** 2 * len(entries[0]) > _UNCOMPILED_STEPS:
        field.compile("auto")
    return [row for row in field(entries).row_reduce().tolist() if any(row)]
