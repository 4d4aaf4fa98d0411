"""The machine's play and the values of positions, against a plain search."""

import pytest

from proofs.playing import play
from tests.proofs.playing.minimax import assert_perfect, assert_shortest, legal

LIGHTS = [f"{row} {column}" for row in (1, 2) for column in (1, 2, 3)]


@pytest.mark.parametrize(("start", "pattern"), [("110/010", None), ("101/001", "000/000/101"), ("111/111", "101")])
def test_the_duel(start, pattern):
    game = play("duel", start=start, pattern=pattern)._game
    cut = type(game.start)

    def after(state, move, press=game.after):  # the order of the presses plays no part
        lit, pressed = press(state, move)
        return cut(lit, tuple(sorted(pressed)))

    game.after = after
    assert_perfect(game, lambda state: legal(game, state, LIGHTS), lambda state: len(state.pressed) % 2)


def test_the_puzzle_against_shortest_paths():
    assert_shortest(play("lightsout", start="2x3")._game, LIGHTS)
