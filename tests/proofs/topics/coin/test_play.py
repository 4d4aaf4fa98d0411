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
        following = [game.after(state, move) for move in (legal(game, state, "12") if state.moving else (0, 1))]
        pending += following
        if state.moving:
            best = game.after(state, game.best(state))
            assert game._chance(best, state.seat) == max(game._chance(there, state.seat) for there in following)
        for seat in range(players) if not state.moving else ():
            tails, heads = (game._chance(there, seat) for there in following)
            assert game._chance(state, seat) == q * tails + (1 - q) * heads
    assert len(seen) > 14
