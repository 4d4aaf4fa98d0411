"""Discovery in play for points."""

from fractions import Fraction

import pytest

from proofs import Game, InputError, Move, discover
from proofs.cli import run

RULES = '[game]\nposition = ["m"]\nplay = "score"\n[[game.moves]]\nwhen = "m >= 1"\nto = ["m - 1"]\nscore = "1"\n'


def taking(when="1 <= k <= 2", score="k", **rest):
    move = Move(choose="k", when=f"{when} and k <= m", to="m - k", score=score)
    return Game(position="m", play="score", moves=move, **rest)


def tossing(chance, **rest):
    outcomes = [{"chance": chance, "to": "m - 1", "score": "int(m == 1)"}, {"chance": f"1 - {chance}", "to": "m"}]
    return Game(position="m", play="score", moves=Move(when="m >= 1", outcomes=outcomes), **rest)


def two_heaps():
    moves = [
        Move(choose="k", when=f"1 <= k <= {x}", to=to, score="k")
        for x, to in [("a", ["a - k", "b"]), ("b", ["a", "b - k"])]
    ]
    return Game(position="a, b", play="score", moves=moves)


@pytest.mark.parametrize(
    ("game", "formula"),
    [
        (taking(score="k/2"), "[0, 1/2, 1, 1/2][m % 4]"),
        (taking("1 <= k <= 30"), "min(m % 60, 60 - m % 60)"),
        (two_heaps(), "abs(b - a)"),
        (
            taking(score="N if k == m else 0", parameters={"N": "int"}),
            "0 if m < 1 else -N if m % 3 == 0 else N if m % 3 == 1 else abs(N)",
        ),
        (
            taking(score="N if k == m else 0", parameters={"N": "real"}),
            "0 if m == 0 else -N if m % 3 == 0 else N if m % 3 == 1 else -N if N <= 0 else N",
        ),
    ],
)
def test_a_lead_is_found_and_proved(game, formula):
    found = discover(game)
    assert (found.formula, found.proved) == (formula, True)


def test_a_chance_gets_a_closed_form_in_an_open_parameter():
    found = discover(tossing("q", parameters={"q": "real"}, where="0 < q < 1"))
    assert found.proved
    assert eval(found.formula, {"m": 2, "q": Fraction(1, 2)}) == Fraction(-1, 9)


def test_a_small_coordinate_gets_cases():
    first = Move(when="up == 0 and m >= 1", to=["m", "1"], score=3)
    moves = [first, Move(when="up == 1 and m >= 1", to=["m - 1", "0"], score=1)]
    found = discover(Game(position={"m": "nat", "up": "0..1"}, play="score", moves=moves))
    assert found.proved
    assert [eval(found.formula, {"m": 5, "up": up}) for up in (0, 1)] == [10, -7]


def test_the_printed_claim_is_proved(tmp_path, capsys):
    (path := tmp_path / "game.toml").write_text(RULES)
    assert run(["discover", "--points", "1", str(path)]) == 0
    claim = "[[claims]]" + capsys.readouterr().out.partition("[[claims]]")[2]
    assert 'holds = "points(1) == (m // 2)"' in claim
    path.write_text(RULES + claim)
    assert run(["check", str(path)]) == 0


@pytest.mark.parametrize(
    ("game", "asked", "message"),
    [
        (taking(players=3), {"lead": True}, "two players"),
        (taking(), {"points": 2}, "from 0 to 1"),
        (taking(), {"points": 0, "lead": True}, "only one of"),
        (Game(position="n", moves=Move(when="n > 0", to="n - 1")), {"points": 0}, "no expected totals in normal play"),
    ],
)
def test_what_the_game_lacks_is_refused(game, asked, message):
    with pytest.raises(InputError, match=message):
        discover(game, **asked)


def test_it_says_where_it_does_not_look():
    (result,) = discover(taking(score="x + k*y", parameters={"x": "real", "y": "real"})).results
    assert result.verdict == "unknown" and "real parameter" in result.reason
