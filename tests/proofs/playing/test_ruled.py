"""The machine's play and the values of positions, against a plain search."""

import pytest

from proofs import Game, Move
from proofs.playing import play
from tests.proofs.playing.minimax import assert_perfect, legal


@pytest.mark.parametrize("kind", ["normal", "misere"])
def test_a_game_from_its_rules(kind):
    take = Move(name="take", choose="k", when="1 <= k <= min(m, n)", to="n - k")
    game = play(Game(position="n", parameters="m", moves=[take], play=kind), start="m=3 n=13")._game
    takes = [f"Take {k}" for k in range(6)]
    assert_perfect(game, lambda state: legal(game, state, takes), lambda state: state.yours == (kind == "misere"))
