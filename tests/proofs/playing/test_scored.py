"""Play for points, against plain searches."""

from fractions import Fraction

import pytest

from proofs import Game, InputError, Move
from proofs.playing import play
from tests.proofs.playing.minimax import assert_perfect, legal

AGAIN = Game(
    position="m",
    parameters={"N": "real"},
    where="N > 100",
    play="score",
    moves=Move(
        name="take", choose="k", when="1 <= k <= 2 and k <= m", to="m - k", score="k*N", next="0 if m == 5 else 1"
    ),
)
SAFE = Move(name="safe", when="n > 0", to="n - 1", score="1")
RISK = Move(
    name="risk",
    when="n > 0",
    outcomes=[{"chance": "1/4", "to": "n - 1", "score": "5"}, {"chance": "3/4", "to": "n - 1"}],
)
ALONE = Game(position="n", play="score", players=1, moves=[SAFE, RISK])


def test_moving_again_is_played_perfectly():
    game = play(AGAIN, start="N=100.5 m=7")._game
    assert game.start.position == (7, Fraction(201, 2))
    assert_perfect(game, lambda state: legal(game, state, ["take 1", "k=2"]), lambda end: end.scores[0] - end.scores[1])


def test_a_real_parameter_that_is_not_given_is_legal():
    assert play(AGAIN, start=4).to_json()["start"][0] == "m = 4, N = 101"
    with pytest.raises(InputError, match="not a legal position"):
        play(AGAIN, start="4 1/2")


def test_a_toss_is_judged_before_it_falls():
    ends = set()
    for seed in range(12):
        match = play(ALONE, start=1, seed=seed)
        match.send("risk")
        assert match.to_json()["mistakes"] == 0
        ends.add(match.to_json()["result"])
    assert ends == {"you end with a total of 0", "you end with a total of 5"}
    match = play(ALONE, start=1)
    assert "several moves" in match.send("0")[0]
    match.send("safe")
    assert "After that, you end with a total of 5/4 on average, with best play." in "".join(match.send("why"))
    with pytest.raises(InputError, match="one player"):
        play(ALONE, first="machine")
