"""Solutions and kernels over GF(2), read off an echelon form. `systems` checks them."""

from algebra.linear import bits
from algebra.linear.bits import BitMatrix
from algebra.linear.engines import Engine


def rank(matrix: BitMatrix, engine: Engine) -> int:
    if engine == "four-russians":
        from algebra.linear import four_russians

        return four_russians.rank(matrix)
    return len(_echelon(matrix, engine))


def solve(matrix: BitMatrix, target: tuple[int, ...], engine: Engine) -> tuple[int | None, int]:
    """The solution of Ax = b whose free unknowns are zero, or None, and the rank of A.

    The echelon form of [A | b] holds the row 0 = 1 exactly when there is no solution.
    """
    rows = tuple(row << 1 | bit for row, bit in zip(matrix.rows, target, strict=True))
    reduced = _echelon(BitMatrix(rows, matrix.width + 1), engine)
    if reduced and reduced[-1] == 1:
        return None, len(reduced) - 1
    vector = 1  # x, followed by a 1 for b's column, is orthogonal to every row
    for row in reversed(reduced):
        if (row & vector).bit_count() & 1:
            vector |= 1 << row.bit_length() - 1
    return vector >> 1, len(reduced)


def witness(matrix: BitMatrix, target: tuple[int, ...], engine: Engine) -> int | None:
    """A y with yA = 0 and yb = 1, if there is one. These conditions are themselves a linear system."""
    conditions = BitMatrix((*matrix.transposed().rows, bits.pack(target)), len(matrix.rows))
    return solve(conditions, (0,) * matrix.width + (1,), engine)[0]


def left_kernel(matrix: BitMatrix, engine: Engine) -> list[int]:
    """A basis of the y with yA = 0. The rows of [A | I] span the pairs (yA, y), so it ends their echelon form."""
    height = len(matrix.rows)
    rows = tuple(row << height | 1 << height - number for number, row in enumerate(matrix.rows, 1))
    return [row for row in _echelon(BitMatrix(rows, matrix.width + height), engine) if row.bit_length() <= height]


def _echelon(matrix: BitMatrix, engine: Engine) -> list[int]:
    if engine == "four-russians":
        from algebra.linear import four_russians

        return four_russians.echelon(matrix)
    return bits.echelon(matrix)
