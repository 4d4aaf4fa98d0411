"""Games that split as an octal code does, and formulas with a remainder of `popcount`."""

import pytest

from algebra.heaps.codes import octal
from algebra.limits import deep_stack
from algebra.terms.tree import var
from proofs import Claim, Game, Move, check
from proofs.subjects.game import octal as recognising
from proofs.subjects.game import periodicity
from tests.counted import is_proved_at_first_level


def heap(*moves, **rules):
    return Game(position="n", moves=list(moves), **rules)


def split(taken, least=0):
    return Move(choose="k", when=f"{least} <= k <= n - {taken} - {least}", into=["k", f"n - {taken} - k"])


KAYLES = heap(Move(choose="t, k", when="1 <= t <= 2 and 0 <= k <= n - t", into=["k", "n - t - k"]))
SPELT_OUT = heap(
    Move(when="n <= 2", into=[]),
    Move(choose="t", when="t in (1, 2) and t < n", to="n - t"),
    split(1, least=1),
    split(2, least=1),
    where="n >= 1",
)
DAWSONS = heap(split(2))
TAIL = "[4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][n % 12]"
TURTLES = heap(
    Move(into=[]),
    Move(choose="i", when="0 <= i < n", to="i"),
    Move(choose="i, j", when="0 <= i < j < n", into=["i", "j"]),
)


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        (KAYLES, {"assume": "n > 70", "holds": "grundy(n + 12) == grundy"}),
        (SPELT_OUT, {"holds": "1 <= grundy <= 8"}),
        (DAWSONS, {"losing": "n in (0, 1, 15, 35) or n % 34 in (5, 9, 21, 25, 29)"}),
        (TURTLES, {"grundy": "2*n if popcount(n) & 1 == 1 else 2*n + 1"}),
        (heap(Move(when="n > 0", to="n & (n - 1)")), {"holds": "grundy + grundy(2*n + 1) == 1"}),
    ],
)
def test_proved(game, claim):
    assert check(Claim(game=game, **claim)).verdict == "proved"


@pytest.mark.parametrize(
    ("game", "true", "false"),
    [
        (KAYLES, {"assume": "n >= 71", "grundy": TAIL}, {"assume": "n >= 70", "grundy": TAIL}),
        (TURTLES, {"grundy": "2*n + 1 - popcount(n) % 2"}, {"grundy": "2*n + 1 - popcount(n) % 4"}),
    ],
)
def test_a_near_miss_is_not_forced_through(game, true, false):
    assert is_proved_at_first_level(Claim(game=game, **true))
    assert not is_proved_at_first_level(Claim(game=game, **false))


def test_a_game_that_is_octal_only_at_first_is_not_taken_for_its_code(monkeypatch):
    game = heap(*KAYLES.given_moves, Move(when="n == 1000", to="996"))
    monkeypatch.setattr(recognising, "code_of", lambda context, rules: octal("0.77"))
    assert not is_proved_at_first_level(Claim(game=game, assume="n >= 71", grundy=TAIL))


@pytest.mark.parametrize(
    ("game", "code"),
    [(SPELT_OUT, "0.77"), (DAWSONS, "0.07"), (heap(split(0, least=1), split(3)), "4.007"), (TURTLES, None)],
)
def test_the_code_is_read_off_the_moves(game, code):
    context = periodicity.own_context()
    with deep_stack():
        assert recognising.code_of(context, game.valued(context).rules) == (code and octal(code))


def test_a_wrong_period_gets_no_theorem():
    context, n = periodicity.own_context(), var("n")
    with deep_stack():
        found = recognising.periodic(context, KAYLES.valued(context).rules, 500)
        assert (found.preperiod, found.period) == (71, 12)
        assert recognising.closed_form(context, n, found._replace(preperiod=70)) is None
