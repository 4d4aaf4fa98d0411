"""Claims that speak of only some positions, in games for which no formula for all of them is found."""

import pytest

from proofs import Claim, Game, Move, check, explain
from tests.counted import is_proved_at_first_level


def bar(least=1, **more):
    """Three rows of Chomp. With `least` 0, the last square can be taken."""
    top = Move(choose="u", when=f"{least} <= u < a", to=["u", "min(b, u)", "min(c, u)"])
    middle = Move(choose="u", when="0 <= u < b", to=["a", "u", "min(c, u)"])
    bottom = Move(choose="u", when="0 <= u < c", to=["a", "b", "u"])
    return Game(position=["a", "b", "c"], where=f"a >= b >= c and a >= {least}", moves=[top, middle, bottom], **more)


def race():
    step = Move(choose="k", when="1 <= k <= m and p + k <= n", to="p + k")
    return Game(position="p", parameters=["n", "m"], where="p <= n and m >= 1", moves=[step])


def test_a_formula_is_found_for_the_positions_that_play_reaches():
    claim = Claim(game=bar(), assume="c == 3", losing="(a == 6 and b == 3) or (a == 7 and b == 4) or a == b == 5")
    result = check(claim, timeout=120)
    assert result.verdict == "proved"
    assert "no move leads out of them" in str(explain(result))


TWINS = {
    "from the start": (
        race,
        "p == 0",
        "losing == (n % (m + 1) == 0)",
        "p == 0",
        "losing == (n % (m + 1) == 0 and n < 900)",
    ),
    "stealing": (bar, "a == b == c", "not losing", "a == b", "not losing"),
    "stealing in misere play": (
        lambda: bar(0, play="misere"),
        "a == b == c >= 1",
        "not losing",
        "a == b >= 1",
        "not losing",
    ),
}


@pytest.mark.parametrize(("game", "assume", "holds", "other", "false"), TWINS.values(), ids=TWINS)
def test_a_claim_is_proved_and_its_false_twin_is_not(game, assume, holds, other, false):
    assert is_proved_at_first_level(Claim(holds, assume=assume, game=game()))
    assert not is_proved_at_first_level(Claim(false, assume=other, game=game()))


def test_a_move_that_ends_misere_play_steals_nothing():
    last = Game(position="n", play="misere", moves=[Move(when="n >= 1", to="0")])
    assert not is_proved_at_first_level(Claim("not losing", assume="n >= 1", game=last))


def test_a_theft_is_explained():
    told = str(explain(check(Claim("not losing", assume="a == b == c", game=bar()), timeout=120)))
    assert "can go to (a, b, c - 1)" in " ".join(told.split())
