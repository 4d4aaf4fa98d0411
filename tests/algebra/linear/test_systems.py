"""Linear systems against brute force, with every engine."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.errors import InputError
from algebra.linear import binary, engines, fields, modular
from algebra.linear.bits import BitMatrix
from algebra.linear.engines import choose_engine
from algebra.linear.systems import FailedCheck, kernel, left_kernel, rank, solve


def quick(examples):
    return settings(derandomize=True, deadline=None, max_examples=examples)


def times(rows, vector, modulus):
    return [sum(a * x for a, x in zip(row, vector, strict=True)) % modulus for row in rows]


def transposed(rows):
    return list(zip(*rows, strict=True))


def preimages(rows, target, modulus):
    return [x for x in product(range(modulus), repeat=len(rows[0])) if times(rows, x, modulus) == target]


def members(found, length, modulus):
    columns = transposed(found.generators) or [()] * length
    return sorted(tuple(times(columns, c, modulus)) for c in product(*map(range, found.spans)))


def draw_system(data, modulus, side):
    height, width = data.draw(st.integers(1, side)), data.draw(st.integers(1, side))
    rng = data.draw(st.randoms(use_true_random=True))
    scales = [d for d in range(1, min(modulus, 40) + 1) if modulus % d == 0]
    rows = [[rng.randrange(modulus) * rng.choice(scales) % modulus for _ in range(width)] for _ in range(height)]
    reachable = times(rows, [rng.randrange(modulus) for _ in range(width)], modulus)
    return rows, reachable if data.draw(st.booleans()) else [rng.randrange(modulus) for _ in rows]


def assert_justified(found, rows, target, modulus):
    if found.vector is None:
        assert not any(times(transposed(rows), found.witness, modulus))
        assert times([target], found.witness, modulus) != [0]
    else:
        assert times(rows, found.vector, modulus) == target
        assert found.witness is None
    assert all(type(entry) is int for entry in found.vector or found.witness)


@pytest.mark.parametrize(
    ("modulus", "engine", "side"),
    [
        *[(2, engine, 6) for engine in ("integers", "four-russians", "howell", "galois")],
        (3, "galois", 4),
        *[(modulus, "howell", 4) for modulus in (3, 4)],
        *[(modulus, "howell", 3) for modulus in (6, 8, 9, 12)],
        (30, "howell", 2),
    ],
)
@quick(30)
@given(st.data())
def test_agrees_with_brute_force(modulus, engine, side, data):
    rows, target = draw_system(data, modulus, side)
    height, width = len(rows), len(rows[0])
    found = solve(rows, target, modulus, engine)
    assert (found.count, found.engine) == (len(preimages(rows, target, modulus)), engine)
    assert_justified(found, rows, target, modulus)
    quiet = preimages(rows, [0] * height, modulus)
    assert members(kernel(rows, modulus, engine), width, modulus) == quiet
    assert members(left_kernel(rows, modulus, engine), height, modulus) == preimages(
        transposed(rows), [0] * width, modulus
    )
    if modulus <= 3:
        assert modulus ** (width - rank(rows, modulus, engine).value) == len(quiet)


@pytest.mark.parametrize("modulus", [8, 9, 128, 129, 2**15, 2**15 + 1, 30030, 2**31 - 2, 2**31 - 1, 2**31])
@quick(15)
@given(st.data())
def test_no_modulus_overflows(modulus, data):
    rows, target = draw_system(data, modulus, 9)
    assert_justified(solve(rows, target, modulus), rows, target, modulus)
    # The row space and the column space have one size.
    assert kernel(rows, modulus).size * modulus ** len(rows) == left_kernel(rows, modulus).size * modulus ** len(
        rows[0]
    )


@pytest.mark.parametrize("engine", ["integers", "four-russians", "howell", "galois"])
def test_sums_stay_in_the_field(engine):
    assert rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]], engine=engine).value == 2
    assert solve([[1] * 301], [1], engine=engine).count == 2**300
    assert rank([[10**30 + 1, -1], [True, np.int8(3)]], engine=engine).value == 1


@pytest.mark.parametrize("engine", ["integers", "four-russians", "howell", "galois"])
def test_empty_matrices(engine):
    assert rank([], engine=engine).value == 0
    assert solve([], [], engine=engine).count == 1
    assert solve([[], []], [0, 1], engine=engine).witness == (0, 1)
    assert solve(BitMatrix((), 3), [], engine=engine).count == 8
    assert (kernel(BitMatrix((), 3), engine=engine).size, left_kernel([[], []], engine=engine).size) == (8, 4)


def test_a_wrong_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(binary, "left_kernel", lambda matrix, _: [0] * (len(matrix.rows) - 1) + [1])
    monkeypatch.setattr(modular, "left_kernel", lambda *_: np.array([[1]]))
    for rows, modulus in [([[1]], 2), ([[1]] * 100, 2), ([[1]], 3)]:
        with pytest.raises(FailedCheck):
            left_kernel(rows, modulus)
    for bits, entries in [(0, np.array([0])), (None, None)]:
        monkeypatch.setattr(binary, "solve", lambda *_, wrong=bits: (wrong, 1))
        monkeypatch.setattr(modular, "solve", lambda *_, wrong=entries: (wrong, []))
        for modulus in (2, 3):
            with pytest.raises(FailedCheck):
                solve([[1]], [1], modulus)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rank([[1]], 4), "must be prime"),
        (lambda: fields.rank([[1]], 4), "must be prime"),
        (lambda: fields.rank([[1]], 2**63), "2,147,483,648"),
        (lambda: solve([[1]], [1], 4, "galois"), "must be prime"),
        (lambda: solve([[1]], [1], 1), "from 2 to"),
        (lambda: solve([[1]], [1], 3, "integers"), "modulo 2 only"),
        (lambda: solve([[1]], [1], 2, "gauss"), "must be one of"),
        (lambda: solve([[1]], [1, 0]), "each of the 1 rows"),
        (lambda: rank([[1, 0], [1]]), "row 2 has length 1"),
        (lambda: fields.rank([[0.5]]), "must be integers"),
        (lambda: BitMatrix((1, 4), 2), "row 2"),
        (lambda: rank(BitMatrix((), engines.BINARY_SIDE + 1)), "20,000"),
        (lambda: rank(BitMatrix((), engines.MODULAR_SIDE + 1), 3), "2,500"),
        (lambda: kernel(BitMatrix((), 5000)), "too large to list"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_engine_follows_the_size():
    assert [choose_engine(n, n, 2) for n in (1000, 4000)] == ["integers", "four-russians"]


def test_small_systems_load_no_compiler():
    program = (
        "import sys; from algebra.linear.systems import solve; solve([[1]], [1]); solve([[1]], [1], 3);"
        "assert not {'galois', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
