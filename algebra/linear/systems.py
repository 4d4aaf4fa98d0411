"""Rank, kernels and linear systems modulo k, for matrices of any shape and rank. This is the folder's public face.

A matrix is a sequence of rows of integers, or a `BitMatrix`, which is far quicker to read when large.
`engines` lists the eliminations and their limits. Whichever runs, its vectors are multiplied out against the
original matrix before they are returned. A rank or a count rests on the engine that the result names.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from operator import xor

import numpy as np

from algebra.errors import InputError
from algebra.linear import binary, modular
from algebra.linear.bits import BitMatrix, pack, unpack
from algebra.linear.engines import Engine, choose_engine, packs_bits, require_listable, require_prime
from algebra.linear.residues import Entries, product, residues, width_of

Matrix = Sequence[Sequence[int]] | BitMatrix
Vector = tuple[int, ...]

_KERNEL_CHECKS = 64


@dataclass(frozen=True)
class Rank:
    value: int
    engine: Engine


@dataclass(frozen=True)
class Kernel:
    """Each vector of the kernel is the sum of c_i * generators[i] for exactly one choice of 0 <= c_i < spans[i].

    Modulo a prime the generators are a basis, and every span is that prime.
    """

    generators: tuple[Vector, ...]
    spans: tuple[int, ...]
    engine: Engine

    @property
    def size(self) -> int:
        return prod(self.spans)


@dataclass(frozen=True)
class Solution:
    """Either `vector` is an x with Ax = b, or `witness` is a y with yA = 0 and yb != 0, so that there is no x."""

    vector: Vector | None
    witness: Vector | None
    count: int  # of all the solutions
    engine: Engine


class FailedCheck(RuntimeError):
    """An engine's answer did not survive its check. This is a fault of the program, never of its input."""


def confirm(holds: object, what: str) -> None:
    """Like `assert`, but not removed by `python -O`."""
    if not holds:
        raise FailedCheck(f"a computed {what} failed its check")


def rank(matrix: Matrix, prime: int = 2, engine: Engine | None = None) -> Rank:
    """The dimension of the row space over GF(prime).

    >>> rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]])
    Rank(value=2, engine='integers')
    """
    require_prime(prime)
    engine = choose_engine(*_shape(matrix), prime, engine)
    if packs_bits(engine):
        return Rank(binary.rank(_bits(matrix), engine), engine)
    return Rank(modular.rank(_entries(matrix, prime), prime, engine), engine)


def kernel(matrix: Matrix, modulus: int = 2, engine: Engine | None = None) -> Kernel:
    """The x with Ax = 0: the differences between the solutions of a system.

    >>> kernel([[2, 0], [0, 1]], 4)
    Kernel(generators=((2, 0),), spans=(2,), engine='howell')
    """
    engine = choose_engine(*_shape(matrix), modulus, engine)
    if packs_bits(engine):
        return _binary_left_kernel(_bits(matrix).transposed(), engine)
    return _modular_left_kernel(_entries(matrix, modulus).T, modulus, engine)


def left_kernel(matrix: Matrix, modulus: int = 2, engine: Engine | None = None) -> Kernel:
    """The y with yA = 0. The system Ax = b has a solution exactly when yb = 0 for all of them."""
    engine = choose_engine(*_shape(matrix), modulus, engine)
    if packs_bits(engine):
        return _binary_left_kernel(_bits(matrix), engine)
    return _modular_left_kernel(_entries(matrix, modulus), modulus, engine)


def solve(matrix: Matrix, target: Sequence[int], modulus: int = 2, engine: Engine | None = None) -> Solution:
    """Solve Ax = b modulo the modulus, or show that it cannot be done.

    >>> solve([[1, 1], [1, 1]], [1, 1])
    Solution(vector=(1, 0), witness=None, count=2, engine='integers')
    >>> solve([[2]], [1], 4)
    Solution(vector=None, witness=(2,), count=0, engine='howell')
    """
    height, width = _shape(matrix)
    engine = choose_engine(height, width, modulus, engine)
    if len(target) != height:
        raise InputError(f"the target needs an entry for each of the {height} rows, and it has {len(target)}")
    reduced = residues(target, modulus)
    if packs_bits(engine):
        return _binary_solution(_bits(matrix), tuple(reduced.tolist()), engine)
    return _modular_solution(_entries(matrix, modulus), reduced, modulus, engine)


def _binary_solution(matrix: BitMatrix, target: Vector, engine: Engine) -> Solution:
    vector, found = binary.solve(matrix, target, engine)
    if vector is not None:
        confirm(matrix.times(vector) == target, "solution")
        return Solution(unpack(vector, matrix.width), None, 1 << matrix.width - found, engine)
    weights = binary.witness(matrix, target, engine) or 0
    witness = unpack(weights, len(target))
    confirm(matrix.combination(witness) == 0 and (weights & pack(target)).bit_count() % 2, "witness")
    return Solution(None, witness, 0, engine)


def _modular_solution(matrix: Entries, target: Entries, modulus: int, engine: Engine) -> Solution:
    vector, spans = modular.solve(matrix, target, modulus, engine)
    if vector is not None:
        confirm(np.array_equal(product(matrix, vector, modulus), target), "solution")
        return Solution(tuple(vector.tolist()), None, prod(spans), engine)
    witness = modular.witness(matrix, target, modulus, engine)
    if witness is None:
        raise FailedCheck("the elimination found neither a solution nor a witness")
    confirm(not product(matrix.T, witness, modulus).any() and product(target, witness, modulus), "witness")
    return Solution(None, tuple(witness.tolist()), 0, engine)


def _binary_left_kernel(matrix: BitMatrix, engine: Engine) -> Kernel:
    """A large basis is checked by 64 random sums, each of which would show a wrong vector half the time."""
    basis, height = binary.left_kernel(matrix, engine), len(matrix.rows)
    require_listable(len(basis), height)
    samples = basis
    if len(basis) > _KERNEL_CHECKS:
        coin = random.Random(0).getrandbits
        samples = [reduce(xor, (vector for vector in basis if coin(1)), 0) for _ in range(_KERNEL_CHECKS)]
    confirm(not any(matrix.combination(unpack(sample, height)) for sample in samples), "kernel")
    return Kernel(tuple(unpack(vector, height) for vector in basis), (2,) * len(basis), engine)


def _modular_left_kernel(matrix: Entries, modulus: int, engine: Engine) -> Kernel:
    form = modular.left_kernel(matrix, modulus, engine)
    columns = np.ascontiguousarray(matrix.T)
    confirm(not any(product(columns, row, modulus).any() for row in form), "kernel")
    return Kernel(tuple(map(tuple, form.tolist())), tuple(modular.spans(form, modulus)), engine)


def _shape(matrix: Matrix) -> tuple[int, int]:
    return (len(matrix.rows), matrix.width) if isinstance(matrix, BitMatrix) else (len(matrix), width_of(matrix))


def _bits(matrix: Matrix) -> BitMatrix:
    if isinstance(matrix, BitMatrix):
        return matrix
    return BitMatrix(tuple(BitMatrix.of(residues(row, 2)[np.newaxis]).rows[0] for row in matrix), width_of(matrix))


def _entries(matrix: Matrix, modulus: int) -> Entries:
    if isinstance(matrix, BitMatrix):
        return matrix.entries().astype(np.int64)
    return np.array([residues(row, modulus) for row in matrix], np.int64).reshape(_shape(matrix))
