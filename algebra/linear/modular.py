"""Solutions and kernels over Z/k and GF(p), read off a Howell form. `systems` checks them.

The rows of [A | I] span the pairs (yA, y). By the Howell property, those rows of its form that are zero in A's
columns span the left kernel, and the others reduce any yA to zero.
"""

from math import gcd

import numpy as np

from algebra.engines import workers
from algebra.limits import Deadline
from algebra.linear.engines import GALOIS_WORKER, Engine
from algebra.linear.howell import howell_form, quotient
from algebra.linear.residues import Entries


def rank(matrix: Entries, prime: int, engine: Engine) -> int:
    return len(_form(matrix, prime, engine))


def solve(matrix: Entries, target: Entries, modulus: int, engine: Engine) -> tuple[Entries | None, list[int]]:
    """A solution of Ax = b, or None, and the `spans` of the kernel of A."""
    image, kernel = _split(matrix.T, modulus, engine)
    rest = np.concatenate([target, np.zeros(matrix.shape[1], np.int64)])  # always (b - Ax, -x)
    for row in image:
        column = np.flatnonzero(row)[0]
        rest = (rest - quotient(int(rest[column]), int(row[column]), modulus) * row) % modulus
    return None if rest[: len(target)].any() else -rest[len(target) :] % modulus, spans(kernel, modulus)


def witness(matrix: Entries, target: Entries, modulus: int, engine: Engine) -> Entries | None:
    """A y with yA = 0 and yb != 0. Over Z/k, as over a field, there is one whenever Ax = b has no solution."""
    kernel = left_kernel(matrix, modulus, engine)
    return next((row for row in kernel if (row * target % modulus).sum() % modulus), None)


def left_kernel(matrix: Entries, modulus: int, engine: Engine) -> Entries:
    """Rows in Howell form that span the y with yA = 0."""
    return _split(matrix, modulus, engine)[1]


def spans(form: Entries, modulus: int) -> list[int]:
    """For each row of a Howell form, how many values the multiples of its leading entry take."""
    return [modulus // gcd(int(row[np.flatnonzero(row)[0]]), modulus) for row in form]


def _split(matrix: Entries, modulus: int, engine: Engine) -> tuple[Entries, Entries]:
    height, width = matrix.shape
    form = _form(np.hstack([matrix, np.eye(height, dtype=np.int64)]), modulus, engine)
    in_image = form[:, :width].any(axis=1)
    return form[in_image], form[~in_image, width:]


def _form(matrix: Entries, modulus: int, engine: Engine) -> Entries:
    if engine == "galois":
        rows = workers.run(GALOIS_WORKER, "row_reduce", (matrix.tolist(), modulus), Deadline())
        return np.array(rows, np.int64).reshape(len(rows), matrix.shape[1])
    return howell_form(matrix, modulus)
