"""The compiled elimination against galois, and against plain elimination on shapes that cross its blocks."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.linear import bits, fields, four_russians, systems
from algebra.linear.bits import BitMatrix

STRIP = 64 * four_russians.LANES


def awkward_matrix(rng, height, width):
    """A matrix of any rank, with columns left empty and rows that start late."""
    columns = rng.choice([-1, rng.getrandbits(width), ~(((1 << 130) - 1) << rng.randrange(width))])
    late = rng.choice([1, width])
    basis = [rng.getrandbits(width) >> rng.randrange(late) & columns for _ in range(rng.randint(1, height))]
    rows = basis + [rng.choice(basis) ^ rng.choice(basis) for _ in range(height - len(basis))]
    rng.shuffle(rows)
    return BitMatrix(tuple(rows), width)


@pytest.mark.parametrize(("height", "width"), [(1, 1), (64, 64), (65, 63), (150, 130), (90, STRIP + 70)])
def test_agrees_with_galois(height, width):
    matrix = awkward_matrix(random.Random(height), height, width)
    reduced = BitMatrix(tuple(four_russians.echelon(matrix)), width)
    expected = fields.row_reduce(matrix.entries().tolist())
    assert fields.row_reduce(reduced.entries().tolist()) == expected
    assert four_russians.rank(matrix) == len(reduced.rows) == len(expected)


sides = st.sampled_from([1, 63, 64, 65, 200, STRIP - 1, STRIP, STRIP + 1, 2 * STRIP + 77])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.randoms(use_true_random=True), sides, sides, st.integers(1, 3))
def test_agrees_with_plain_elimination(rng, height, width, threads):
    matrix = awkward_matrix(rng, height, width)
    plain, compiled = bits.echelon(matrix), four_russians.echelon(matrix, threads)
    assert [row.bit_length() for row in compiled] == [row.bit_length() for row in plain]
    assert len(bits.echelon(BitMatrix((*plain, *compiled), width))) == len(plain)


@pytest.mark.parametrize("seed", range(4))
def test_both_engines_give_the_same_answer(seed):
    rng = random.Random(seed)
    matrix = awkward_matrix(rng, 700, 600)
    for target in (matrix.times(rng.getrandbits(600)), bits.unpack(rng.getrandbits(700), 700)):
        plain, compiled = (systems.solve(matrix, target, engine=name) for name in ("integers", "four-russians"))
        assert (plain.vector, plain.witness, plain.count) == (compiled.vector, compiled.witness, compiled.count)
    assert systems.kernel(matrix, engine="four-russians").size == 2 ** (600 - systems.rank(matrix).value)
    assert (matrix.transposed().entries() == matrix.entries().T).all()
