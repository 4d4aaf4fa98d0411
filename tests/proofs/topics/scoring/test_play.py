"""The machine's play and the values of positions, against a plain search."""

from fractions import Fraction

import pytest

from proofs.playing import play
from tests.proofs.playing.minimax import TAKINGS, assert_perfect, legal


@pytest.mark.parametrize(("start", "take", "bonus"), [(9, None, "-3/2"), ([3, 2], None, 2), (9, "2,3", "1/2")])
def test_scoring(start, take, bonus):
    game = play("scoring", start=start, take=take, bonus=bonus)._game

    def final(state):
        return state.scores[0] - state.scores[1]

    assert game.start.position[-1] == Fraction(bonus)
    assert_perfect(game, lambda state: legal(game, state, TAKINGS), final)
