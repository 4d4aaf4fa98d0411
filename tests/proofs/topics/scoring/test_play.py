"""The machine's play and the values of positions, against a plain search."""

from fractions import Fraction

import pytest

from proofs.playing import play
from tests.proofs.playing.minimax import TAKINGS, assert_perfect, legal


@pytest.mark.parametrize(("start", "take", "bonus"), [(9, None, "-3/2"), ([3, 2], None, 2), (9, "2,3", "1/2")])
def test_scoring(start, take, bonus):
    game = play("scoring", start=start, take=take, bonus=bonus)._game

    def final(state):
        return state.points[0] - state.points[1] + Fraction(bonus) * (-1 if state.yours else 1)

    assert_perfect(game, lambda state: legal(game, state, TAKINGS), final)
