"""The machine's play and the values of positions, against a plain search."""

from proofs.playing import play
from tests.proofs.playing.minimax import assert_shortest


def test_hanoi_against_shortest_paths():
    assert_shortest(play("hanoi", start=4)._game, [f"{a}{b}" for a in "123" for b in "123"])
