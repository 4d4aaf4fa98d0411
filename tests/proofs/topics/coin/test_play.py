"""The machine's play and the values of positions, against a plain search."""

from fractions import Fraction

import pytest

from proofs.playing import play
from tests.proofs.playing.minimax import legal


@pytest.mark.parametrize(("players", "rule"), [(2, 1), (2, 2), (2, 3), (3, 2), (3, 3)])
def test_the_coin_obeys_the_equation_of_one_toss(players, rule):
    """Those equations have one solution, so they fix every chance."""
    q = Fraction(1, 6)
    game = play("coin", start=7, players=players, rule=rule, tails=q, first="machine")._game
    seen, pending = set(), [game.start]
    while pending:
        state = pending.pop()._replace(tosses=0)
        if state in seen or game.mover(state) is None:
            continue
        seen.add(state)
        moves = state.tossed.sequels if state.tossed else legal(game, state, "12")
        pending += (following := [game.after(state, move) for move in moves])
        if state.tossed:
            heads, tails = map(game._totals, following)
            assert game._totals(state) == [q * x + (1 - q) * y for x, y in zip(tails, heads, strict=True)]
        else:
            best = game.after(state, game.best(state))
            assert game._totals(best)[state.seat] == max(game._totals(there)[state.seat] for there in following)
            assert game._totals(best) == game._totals(state)
    assert len(seen) > 14
