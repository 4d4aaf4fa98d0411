"""A real parameter in normal play."""

from fractions import Fraction

from proofs import Claim, Game, Move, check, discover
from proofs.playing import play

REACH = Game(
    position="n",
    parameters={"x": "real"},
    where="5 < x < 6",
    moves=Move(choose="k", when="1 <= k <= x - 4 and k <= n", to="n - k"),
)


def test_a_claim_is_about_every_value():
    assert check(Claim(losing="n % 2 == 0", game=REACH)).verdict == "proved"


def test_play_starts_with_a_value_that_is_allowed():
    assert play(REACH)._game.start.position[1] == Fraction(11, 2)


def test_discovery_says_that_it_needs_integers():
    (result,) = discover(REACH).results
    assert (result.verdict, result.reason) == (
        "unknown",
        "a formula in a real parameter is sought only in play for points",
    )
