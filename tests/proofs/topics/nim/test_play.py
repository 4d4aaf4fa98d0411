"""The machine's play and the values of positions, against a plain search."""

from functools import reduce
from operator import xor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import assert_proved, check
from proofs.library.nim import any_heaps
from proofs.playing import play
from tests.proofs.playing.minimax import TAKINGS, assert_perfect, legal


@pytest.mark.parametrize("misere", [False, True])
def test_nim(misere):
    game = play("nim", start=[2, 3, 5], misere=misere)._game
    assert_perfect(game, lambda state: legal(game, state, TAKINGS), lambda state: state.yours == misere)


def test_the_formula_for_misere_play_is_proved():
    assert_proved(any_heaps.misere)
    assert check(any_heaps.misere.but(losing="xor(heaps) == 0")).verdict == "refuted"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 2) | st.integers(1, 10**18 - 1), min_size=1, max_size=26).filter(any), st.booleans())
def test_large_heaps_are_played_by_boutons_rule(heaps, misere):
    def is_lost(heaps):
        return reduce(xor, heaps) == (misere and max(heaps) <= 1)

    game = play("nim", start=heaps, misere=misere)._game
    (left,) = game.best(game.start)
    assert game.value(game.start) == (not is_lost(heaps)) == is_lost(left)
    assert [after < before for before, after in zip(heaps, left, strict=True) if after != before] == [True]
