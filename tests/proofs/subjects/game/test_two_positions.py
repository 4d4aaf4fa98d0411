"""Claims that call `losing` or `grundy` with another position."""

import pytest

from proofs import Claim, Game, InputError, Move, check
from tests.counted import is_proved_at_first_level

UP_TO_THREE = Game(position="n", moves=Move(choose="k", when="1 <= k <= 3 and k <= n", to="n - k"))
UP_TO_M = Game(position="n", parameters="m", moves=Move(choose="k", when="1 <= k <= m and k <= n", to="n - k"))


@pytest.mark.parametrize(
    ("game", "true", "near"),
    [
        (UP_TO_THREE, "grundy(n + 4) == grundy", "grundy(n + 3) == grundy"),
        (UP_TO_THREE, "losing(n + 3) == (grundy == 1)", "losing(n + 3) == (grundy == 3)"),
        (UP_TO_THREE, "losing(n - grundy)", "losing(n + grundy)"),
        (UP_TO_THREE, "grundy(grundy(n)) == grundy", "grundy(grundy(n) + 1) == grundy + 1"),
        (UP_TO_THREE, "any(losing(n + k) for k in range(4))", "any(losing(n + k) for k in range(3))"),
        (
            UP_TO_THREE,
            "all(any(grundy(x + k) == 2 for k in range(4)) for x in range(n))",
            "all(any(grundy(x + k) == 2 for k in range(3)) for x in range(n))",
        ),
        (UP_TO_THREE, "all(grundy(n - k) < 4 for k in range(n + 1))", "all(grundy(n - k) < 4 for k in range(n + 2))"),
        (UP_TO_M, "losing(0)", "losing(1)"),
    ],
)
def test_a_true_claim_is_proved_and_its_near_miss_is_not(game, true, near):
    assert check(Claim(true, game=game)).verdict == "proved"
    assert check(Claim(near, game=game)).verdict == "refuted"
    assert not is_proved_at_first_level(Claim(near, game=game))


def test_it_is_undefined_at_an_illegal_position():
    assert "undefined at n = 0" in str(check(Claim("losing(n - 4) == losing", game=UP_TO_THREE)))
    assert check(Claim("losing(n - 4) == losing", assume="n >= 4", game=UP_TO_THREE)).verdict == "proved"


def test_the_parameters_are_not_given():
    with pytest.raises(InputError, match="`losing` takes 1 argument, not 2"):
        Claim("losing(n, m)", game=UP_TO_M)
