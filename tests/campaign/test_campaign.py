"""A small share of the campaign, and that it can fail."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from algebra.engines.answer import Answer
from algebra.engines.smt import Z3
from proofs import check
from tests.brute import scores
from tests.brute.draws import DrawsPlay
from tests.brute.games import Cycle, Move, Rules
from tests.brute.meaning import python_value
from tests.brute.sides import SidesPlay
from tests.brute.statements import Statement
from tests.brute.surds import Beyond
from tests.campaign.__main__ import main
from tests.campaign.games import GameClaim
from tests.campaign.judging import survey
from tests.campaign.outcomes import KeyedClaim
from tests.campaign.trials import claim_of, draw, trial
from tests.strategies import SCALE

TAKE = Rules(("n",), (Move("1 <= k <= 2 and k <= n", ("n - k",), ("k",), "3"),))
SPLIT = Rules(("n",), (Move("1 <= k < n", choose=("k",), reach="n", into=(("k",), ("n - k",))),))
SPARE = Rules(("n",), (Move("n >= 1", ("n - 1",), by="left"),))
PASS = replace(TAKE, moves=(*TAKE.moves, Move("n == 30", ("n",))), draws=True)


@pytest.mark.parametrize(
    ("kind", "count"),
    {
        "statements": 48,
        "games": 12,
        "puzzles": 3,
        "splits": 2,
        "boards": 2,
        "scores": 4,
        "sides": 12,
        "draws": 12,
        "inductions": 4,
        "moduli": 4,
        "reaches": 4,
        "textbook": 8,
        "symmetric": 3,
    }.items(),
)
def test_no_verdict_disagrees_with_brute_force(kind, count):
    verdicts = Counter()
    for number in range(1, 1 + count * SCALE):
        _, case = draw(kind, 1, number)
        record = trial(case, number, slowness=10)
        assert not record["faults"], case
        verdicts[record["verdict"]] += 1
    assert min(verdicts["proved"], verdicts["refuted"]) >= count * SCALE // 6


@pytest.mark.parametrize(
    "case",
    [
        Statement("n != 10**9", {"n": "nat"}, suspects=({"n": 10**9},)),
        Statement("n != 3", {"n": "nat"}),  # the search refutes it, so only forcing it through shows the fault
        GameClaim(TAKE, "losing == (n % 3 == 0 or n == 200)", suspects=((200,),)),
        GameClaim(SPLIT, "losing == (n % 2 == 1 and n != 9 or n == 0)"),
        KeyedClaim(SPARE, {"number": "min(n, 30)"}),
        KeyedClaim(SPARE, {"left_wins": "0 < n < 30"}),
        KeyedClaim(PASS, {"losing": "n % 3 == 0"}),
    ],
)
def test_an_engine_that_accepts_anything_is_caught(case, monkeypatch):
    monkeypatch.setattr(Z3, "decide", lambda *_: Answer("valid"))
    assert "prove" in trial(case, 1, slowness=10)["faults"][0]


def test_brute_force_solves_a_toss_and_settles_ties():
    """The first of three to throw heads wins; and a mover who cannot win picks who does."""
    toss = scores.Move("m == 1", (scores.Outcome(("0",), "1", chance="1/2"), scores.Outcome(("m",), chance="1/2")))
    pick = scores.Move("m >= 1 and 1 <= k <= 2", (scores.Outcome(("m - 1",), "int(m == 1)", "k"),), ("k",), "2")
    tossing, picking = (scores.Rules({"m": "nat"}, (move,), 3, {}) for move in (toss, pick))
    assert scores.Play(tossing).points((1,)) == (Fraction(4, 7), Fraction(2, 7), Fraction(1, 7))
    assert [scores.Play(picking, last).points((2,)) for last in (False, True)] == [(0, 1, 0), (0, 0, 1)]


def test_brute_force_tells_values_by_playing_the_difference():
    """The positions are 0, 1, 1/2, *, up, 1*, -1, the switch {1 | -1}, and {1/2 + 1/2 |}, which is 2."""
    lefts, rights = {1: 0, 2: 0, 3: 0, 4: 0, 5: 1, 7: 1}, {2: 1, 3: 0, 4: 3, 5: 1, 6: 0, 7: 6}
    moves = [Move("n == 8", into=(("2",), ("2",)), by="left")]
    for by, options in {"left": lefts, "right": rights}.items():
        moves += [Move(f"n == {n}", (str(option),), by=by) for n, option in options.items()]
    play = SidesPlay(Rules(("n",), tuple(moves)))
    tried = [(Fraction(twelfths, 12), nimber) for twelfths in range(-36, 37) for nimber in range(3)]
    found = [[value for value in tried if play.equals((n,), *value)] for n in range(9)]
    assert found == [[(0, 0)], [(1, 0)], [(Fraction(1, 2), 0)], [(0, 1)], [], [(1, 1)], [(-1, 0)], [], [(2, 0)]]


def test_brute_force_sees_a_cycle_that_players_in_turn_cannot_follow():
    with pytest.raises(Cycle):
        SidesPlay(Rules(("n",), (Move("n == 1", ("n",), by="left"),))).left_wins((1,))


def test_brute_force_knows_which_draws_it_cannot_judge():
    """At 3 play stays, and from 4 on it may climb. That this goes on for ever cannot be seen."""
    moves = (Move("n in (1, 2, 4)", ("n - 1",)), Move("n == 3", ("n",)), Move("n >= 4", ("n + 1",)))
    play = DrawsPlay(Rules(("n",), moves, draws=True))
    assert [play.losing((n,)) for n in range(5)] == [True, False, True, False, False]
    assert [play.drawn((n,)) for n in range(4)] == [False, False, False, True]
    with pytest.raises(Beyond):
        play.winning((4,))


def test_a_game_on_a_list_is_judged():
    """Most take seconds to decide, so this is one that does not."""
    _, case = draw("lists", 0, 11)
    record = trial(case, 11, slowness=30)
    assert (record["verdict"], record["faults"]) == ("proved", [])


@pytest.mark.parametrize(
    "changes",
    [
        {"counterexample": {"n": 4}},
        {"counterexample": {"n": -5}},
        {"cause": "undefined"},
        {"verdict": "checked", "bound": "abs(n) < 6 (11 points)"},
        {"verdict": "invalid"},
    ],
)
def test_each_part_of_a_result_is_judged(changes):
    case = Statement("n*n < 25", {"n": "int"})
    result = check(claim_of(case))
    assert not list(survey(case).faults(result))
    assert list(survey(case).faults(replace(result, **changes)))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(sqrt(2) + sqrt(3))**2 - sqrt(24)", 5),
        ("(sqrt(6) + sqrt(10) + 1) * (sqrt(6) + sqrt(10) + 1)**-1", 1),
        ("floor(10**20 * sqrt(2))", 141421356237309504880),
        ("sin(pi/12) * cos(-pi/12)", Fraction(1, 4)),
        ("cos(2 * atan2(1, 2))", Fraction(3, 5)),
    ],
)
def test_brute_force_knows_square_roots(text, value):
    assert python_value(text, {}) == value


def test_a_run_goes_on_from_its_log(tmp_path, capsys):
    log = tmp_path / "log.jsonl"
    assert [main(["--statements", count, "--log", str(log)]) for count in ("2", "3", "0")] == [0, 0, 0]
    assert len(log.read_text().splitlines()) == 3
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines() if line.startswith("statem")] == [*"233"]
