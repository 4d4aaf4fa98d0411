"""The two-player game: the table against plain recursion, and the rule and the search against both."""

import random
from functools import cache
from itertools import count

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from algebra.errors import InputError, TooHard
from algebra.games.lightsout import duel as duel_module
from algebra.games.lightsout.duel import duel
from algebra.games.lightsout.patterns import classify, pattern_of
from algebra.games.lightsout.puzzles import Graph, Grid
from algebra.games.lightsout.table import effect_masks, grundy_table
from algebra.linear.bits import unpack
from tests.strategies import SCALE


def plain_grundy(effects, lights):
    @cache
    def grundy(lit, free):
        bits = [1 << lights - 1 - button % lights for button in range(len(effects))]
        values = {grundy(lit ^ e, free ^ bit) for e, bit in zip(effects, bits, strict=True) if lit and free & bit}
        return next(value for value in count() if value not in values)

    return grundy


def assert_duel(puzzle, lit, free, grundy):
    lights = puzzle.lights
    found = duel(puzzle, unpack(lit, lights), unpack(free, lights))
    assert found.grundy == grundy(lit, free)
    assert (found.press is None) == (found.grundy == 0)
    if found.press is not None:
        bit = 1 << lights - 1 - found.press % lights
        assert free & bit
        assert grundy(lit ^ effect_masks(puzzle)[found.press], free ^ bit) == 0


def parity_rule_table(effects):
    sets = np.arange(512)
    clears = np.zeros((512, 512), bool)
    for light, effect in enumerate(effects):
        clears[effect] |= sets & 256 >> light != 0
    values = np.where(np.bitwise_count(sets) % 2, 1, 2 * clears)
    values[0] = 0
    return values


@settings(derandomize=True, deadline=None, max_examples=30 * SCALE)
@given(st.integers(1, 3), st.integers(1, 3), st.integers(1, 2), st.booleans(), st.randoms(use_true_random=True))
def test_grids_agree_with_plain_recursion(rows, columns, choices, torus, rng):
    assume(rows * columns * choices <= 12)
    grid = Grid(rows, columns, [pattern_of(rng.getrandbits(9)) for _ in range(choices)], torus)
    table, grundy = grundy_table(grid), plain_grundy(effect_masks(grid), grid.lights)
    for _ in range(10):
        lit, free = rng.getrandbits(grid.lights), rng.getrandbits(grid.lights) | rng.getrandbits(grid.lights)
        assert table[lit][free] == grundy(lit, free)
        assert_duel(grid, lit, free, grundy)


@settings(derandomize=True, deadline=None, max_examples=75 * SCALE)
@given(st.lists(st.integers(0, 7), min_size=3, max_size=9), st.integers(1, 7))
def test_many_repeated_effects(masks, lit):
    lights = len(masks)
    reach = tuple(tuple(lights - 1 - bit for bit in range(3) if mask >> bit & 1) for mask in masks)
    assert_duel(Graph(tuple(range(lights)), reach), lit, 2**lights - 1, plain_grundy(masks, lights))


def test_the_parity_rule_is_exact_on_just_the_classes_where_it_applies():
    rng, exceptions, reaching_three = random.Random(0), 0, []
    for row in classify():
        table = grundy_table(row.grid)
        values = np.frombuffer(b"".join(table), np.uint8).reshape(512, 512)
        wrong = np.argwhere(values != parity_rule_table(effect_masks(row.grid))).tolist()
        assert row.rule_applies == (not wrong)
        exceptions += len(wrong)
        reaching_three += [row.number] * (int(values.max()) == 3)
        for lit, free in rng.sample(wrong, min(len(wrong), 20)):
            assert_duel(row.grid, lit, free, lambda lit, free, table=table: table[lit][free])
    assert exceptions == 2978
    assert reaching_three == [5, 10, 11, 12, 13, 33, 37, 68, 69]


def test_large_boards():
    assert duel(Grid(31, 31), [1] * 31**2) == duel_module.Duel(1, 0, "rule")
    assert duel(Grid(30, 30), [1] * 30**2) == duel_module.Duel(0, None, "rule")
    assert duel(Grid(10, 10, [pattern_of(10)]), [1] * 100) == duel_module.Duel(0, None, "search")


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="two states"):
        duel(Grid(3, 3, states=3), [1] * 9)
    with pytest.raises(InputError, match="unpressed lights, row 1, column 2"):
        duel(Grid(1, 2), [1, 1], [1, 2])
    with pytest.raises(InputError, match="too many to search"):
        duel(Grid(60, 60, [pattern_of(10)]), [1] * 3600)
    with pytest.raises(InputError, match="1,000,000"):
        duel(Grid(2000, 2000), [])
    with pytest.raises(InputError, match="the limit is 12"):
        grundy_table(Grid(4, 4))
    monkeypatch.setattr(duel_module, "SEARCH_STEPS", 5)
    with pytest.raises(TooHard):
        duel(Grid(4, 4, [pattern_of(10)]), [1] * 16)
