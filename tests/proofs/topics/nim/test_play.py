"""The machine's play and the values of positions, against a plain search."""

import pytest

from proofs.playing import play
from tests.proofs.playing.minimax import TAKINGS, assert_perfect, legal


@pytest.mark.parametrize("misere", [False, True])
def test_nim(misere):
    game = play("nim", start=[2, 3, 5], misere=misere)._game
    assert_perfect(game, lambda state: legal(game, state, TAKINGS), lambda state: state.yours == misere)
