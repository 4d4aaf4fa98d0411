"""Claims about play for points. Each has a false twin, which the provers must refuse with no search before them."""

import pytest

from proofs import Claim, Definition, Game, Move, check, explain, replay, write_certificate
from tests.counted import is_proved_at_first_level


def scored(moves, position="m", **more):
    return Game(position=position, moves=moves, play="score", **more)


def take(when, score="k"):
    return Move(choose="k", when=when, to="m - k", score=score)


def outcome(chance, to, **more):
    return {"chance": chance, "to": to, **more}


REAL = {"parameters": {"p": "real"}, "where": "0 < p < 1"}
UP_TO_S = scored(take("1 <= k <= s and k <= m"), parameters="s", where="s >= 1")
ONE_OR_TWO = take("1 <= k <= 2 and k <= m")
ANY_BONUS = scored(take("1 <= k <= m", "k + (N if k == m else 0)"), parameters={"N": "real"})
COIN = scored(
    [
        Move(when="m >= 1 and up == 0", outcomes=[outcome("1 - p", ["m", 1], next=0), outcome("p", ["m", 0])]),
        Move(choose="k", when="up == 1 and 1 <= k <= 2 and k <= m", to=["m - k", 0], score="int(k == m)", next=0),
    ],
    position={"m": "nat", "up": "0..1"},
    **REAL,
)
DUEL = scored(Move(when="m >= 1", outcomes=[outcome("p", 0, score=1), outcome("1 - p", "m")]), players=3, **REAL)
DRAW = [outcome("r/(r + b)", ["r - 1", "b"], score="int(r + b == 1)"), outcome("b/(r + b)", ["r", "b - 1"])]
URN = scored(Move(when="r + b >= 1", outcomes=DRAW), position="r, b", players=1)
ENDS = [
    Move(when="row != []", to="row[1:]", score="row[0]"),
    Move(when="row != []", to="row[:len(row) - 1]", score="row[len(row) - 1]"),
]
ROW = scored(ENDS, position={"row": "list[nat]"})

# The game, the assumption, the claim with a gap, and what makes it true and false.
TWINS = {
    "a period": (scored(ONE_OR_TWO), None, "lead == [0, 1, 2, {}][m % 4]", 1, 0),
    "any range of choices": (UP_TO_S, None, "lead == min(m % (2*s), {} - m % (2*s))", "2*s", "2*s + 1"),
    "exceptions with a parameter": (ANY_BONUS, "m >= 2", "lead == m - 1 + abs({} + N)", 1, 2),
    "a sum": (UP_TO_S, None, "points(0) + points(1) == {}", "m", "m + int(m == 10**6)"),
    "a bound for each seat": (scored(ONE_OR_TWO, players=3), None, "points(2) >= {}", 0, "int(m == 1)"),
    "powers": (COIN, "m >= 1 and up == 0", "lead == ((1 - p)/(1 + p))**({}//2)", "(m + 1)", "m"),
    "a toss that goes round": (DUEL, "m >= 1", "points(1) == p*(1 - p)/(1 - (1 - p)**{})", 3, 2),
    "an outcome with no chance": (URN, "r + b >= 1", "points(0) == {}/(r + b)", "r", "b"),
    "a list": (ROW, None, "points(0) + points(1) == sum(row){}", "", " + len(row) // 5"),
}


@pytest.mark.parametrize(("game", "assume", "holds", "right", "wrong"), TWINS.values(), ids=TWINS)
def test_the_true_twin_is_proved_and_the_false_one_is_not(game, assume, holds, right, wrong):
    assert is_proved_at_first_level(Claim(holds.format(right), game=game, assume=assume))
    assert not is_proved_at_first_level(Claim(holds.format(wrong), game=game, assume=assume))


def test_a_wave_in_a_real_parameter_is_taken_by_whole_periods():
    game = scored(
        Move(when="m >= 1", to="m - 1", score="floor(N + m/2) - floor(N + (m - 1)/2)", next=0), parameters={"N": "real"}
    )
    assert is_proved_at_first_level(Claim(game=game, lead="floor(N + m/2) - floor(N)"))
    assert not is_proved_at_first_level(Claim(game=game, lead="floor(m/2)"))


def test_a_tie_goes_to_the_first_move_and_then_to_the_least_choices():
    """The mover gets nothing, and picks who takes the point: the seat k after, or the last by the second move."""
    collect = Move(when="m == 1", to=0, score=1)
    for when, seat in ("m >= 2 and 1 <= k <= 2", 1), ("m >= 2 and 2 <= k <= m and k <= 3", 2), ("m >= 9 and k == 1", 3):
        moves = [collect, Move(choose="k", when=when, to=1, next="k"), Move(when="m >= 2", to=1, next=-1)]
        claim = Claim(f"points({seat}) == 1", game=scored(moves, players=4), assume="m == 5")
        assert check(claim).verdict == "proved"


def test_a_counterexample_names_the_best_move():
    result = check(Claim(game=scored(ONE_OR_TWO), lead="m % 3"))
    assert (result.counterexample, result.smallest) == ({"m": 3}, True)
    assert "at 3 the lead is 1; the best move is to m - k with k = 2" in result.explanation


def test_a_counterexample_beyond_the_search_is_found_by_the_rule():
    game = scored(take("1 <= k <= 2 and k <= m", "k + int(m == 100001)"))
    assert check(Claim(game=game, lead="[0, 1, 2, 1][m % 4]")).counterexample == {"m": 100001}


@pytest.mark.parametrize("name", ["any range of choices", "a toss that goes round"])
def test_a_proof_replays(name, tmp_path):
    game, assume, holds, right, _ = TWINS[name]
    result = check(Claim(holds.format(right), game=game, assume=assume))
    assert replay(write_certificate(result, tmp_path)).status == "accepted"


def test_one_seats_formula_follows_from_those_that_the_table_gives_for_all():
    game = scored(take("1 <= k <= 3 and k <= m", "int(k == m)"), players=4)
    assert check(Claim("points(0) == (m + 2) // 3 % 2", game=game)).verdict == "proved"
    late = check(Claim("points(0) == (m + 2) // 3 % 2 + m // 10**6", game=game))
    assert (late.counterexample, late.smallest) == ({"m": 10**6}, True)


@pytest.mark.parametrize("holds", ["points(1) == 0", "remoteness < 2"])
def test_small_cases_come_before_the_definitions_are_admitted(holds, monkeypatch, tmp_path):
    monkeypatch.setattr("proofs.checking.deciding.Decider.admit", None)
    result = check(Claim(holds, game=scored(ONE_OR_TWO)))
    assert (result.counterexample, result.smallest) == ({"m": 3}, True)
    assert replay(write_certificate(result, tmp_path)).status == "accepted"
    assert "The counterexample" in str(explain(result))


def test_a_definition_that_does_not_end_is_invalid_before_any_search():
    endless = Definition("f", {"n": "nat"}, "f(n) + 1", decreases="n")
    assert check(Claim("lead == 1 and f(m) == 0", game=scored(ONE_OR_TWO), using=[endless])).verdict == "invalid"
