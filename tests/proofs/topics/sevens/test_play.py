"""The machine's play and the values of positions, against a plain search."""

import pytest

from algebra.games.sevens import reference
from algebra.games.sevens.positions import read_position
from proofs.playing import play
from tests.proofs.playing.minimax import assert_perfect


@pytest.mark.parametrize(
    ("suits", "hands", "first"), [("X. X..", "1,2", 0), ("XX... X.X", "2,2", 1), ("X. .X X.", "1,1,1", 0)]
)
def test_sevens(suits, hands, first):
    game = play("sevens", start=suits, hands=hands, first=first)._game
    value = assert_perfect(game, game._views.moves, lambda state: -1 - state.hands.count(0))
    assert value == -reference.rank(read_position(suits, hands, first))
