"""The classes of a family's members, against a plain working out of who wins."""

import json
from pathlib import Path

import pytest

from proofs import Game, Move
from proofs.cli import run
from proofs.sweeps.classes import class_of, classify

FAMILIES = Path(__file__).parents[3] / "examples" / "families"


def taking(numbers, **by):
    return Move(choose="k", when=f"k in {numbers} and k <= n", to="n - k", **by)


def subtraction(left, right, **more):
    return Game(position="n", moves=[taking(left, by="left"), taking(right, by="right")], **more)


def plain_cycle(left, right, misere, heaps=3_000):
    """The least pre-period, and the outcomes that repeat from there."""
    left_wins, right_wins = [], []
    for n in range(heaps):
        for wins, numbers, replies in ((left_wins, left, right_wins), (right_wins, right, left_wins)):
            options = [n - k for k in numbers if k <= n]
            wins.append(any(not replies[m] for m in options) if options else misere)
    names = {(True, True): "N", (True, False): "L", (False, True): "R", (False, False): "P"}
    word = "".join(names[pair] for pair in zip(left_wins, right_wins, strict=True))
    late = word[heaps // 2 :]
    period = next(p for p in range(1, heaps) if late[p:] == late[:-p])
    start = next(s for s in range(heaps) if word[s + period :] == word[s:-period])
    return start, word[start : start + period]


@pytest.mark.parametrize(
    ("left", "right", "play", "name"),
    [
        ([2, 3], [1, 4], "normal", "Left dominates strongly"),
        ([2, 4], [1, 3], "normal", "Right dominates weakly"),
        ([2, 3], [1, 6], "normal", "fair"),
        ([1, 4], [1, 4], "normal", "ultimately impartial"),
        ([1, 3, 4], [2, 5], "misere", "Left dominates strongly"),
    ],
)
def test_a_subtraction_game_has_its_class_and_its_least_period(left, right, play, name):
    fields, (result,) = classify(subtraction(left, right, play=play), 60)
    start, cycle = plain_cycle(left, right, play == "misere")
    assert fields == {"class": name, "preperiod": start, "period": len(cycle), "cycle": cycle}
    assert result.verdict == "proved"


def test_a_cycle_with_other_outcomes_is_no_strong_dominance():
    assert [class_of(cycle) for cycle in ("R", "RN", "RL", "N")] == [
        "Right dominates strongly",
        "Right dominates weakly",
        "fair",
        "ultimately impartial",
    ]


def test_a_cycle_that_stops_past_the_table_is_not_the_class():
    moves = [taking([1], by="left"), taking([1], by="right"), Move(by="right", when="n*n > 10**9", to="n - 2")]
    fields, _ = classify(Game(position="n", moves=moves), 120)
    assert (fields["class"], fields["preperiod"]) == ("Right dominates strongly", 31_624)


def test_only_heaps_that_go_on_for_ever_have_a_class():
    assert classify(subtraction([1, 2], [1, 3], where="n <= 500"), 60).fields == {}
    moves = [Move(by="left", when="n >= 3", to="n - 1"), Move(by="right", when="n >= 4", to="n - 2")]
    fields, _ = classify(Game(position="n", where="n >= 2", moves=moves), 60)
    assert (fields["preperiod"], fields["cycle"]) == (2, "PLN")


@pytest.mark.parametrize(
    ("passing", "play", "fields"),
    [
        ({"when": "n == 3"}, "normal", {"class": "some draws", "drawn_at": {"n": "3"}}),
        ({"when": "n == 4"}, "normal", {"class": "no draws"}),
        ({"when": "n == 4"}, "misere", {"class": "some draws", "drawn_at": {"n": "4"}}),
        ({"when": "n == 3", "by": "left"}, "normal", {"class": "no draws"}),
    ],
)
def test_draws_are_shown_or_ruled_out(passing, play, fields):
    game = Game(position="n", draws=True, play=play, moves=[taking([1, 2]), Move(to="n", **passing)])
    found, (result,) = classify(game, 60)
    assert (found, result.verdict) == (fields, "proved")


def test_a_draw_between_left_and_right_is_shown():
    moves = [taking([2], by="left"), taking([3], by="right"), Move(when="n == 5", to="n")]
    assert classify(Game(position="n", draws=True, moves=moves), 60).fields["drawn_at"] == {"n": "5"}


def test_a_sweep_lists_and_counts_its_classes_also_when_it_resumes(tmp_path, capsys):
    text = (FAMILIES / "left-and-right.toml").read_text(encoding="utf-8")
    (file := tmp_path / "family.toml").write_text(text.replace("1..4", "1..3"))
    assert run(["sweep", str(file), "--jobs", "1"]) == 0
    assert "L = [1, 2], R = [2, 3]  Left dominates weakly: PLNN repeats from 0 on" in capsys.readouterr().out
    assert run(["sweep", str(file), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["resumed"], answer["classes"]["ultimately impartial"]) == (9, 3)
    for line in file.with_suffix(".jsonl").read_text().splitlines()[1:]:
        row = json.loads(line)
        assert (row["preperiod"], row["cycle"]) == plain_cycle(*row["member"].values(), misere=False)
        assert row["formulas"]["left_wins"] == row["formula"]


def test_a_sweep_says_which_members_have_draws(tmp_path, capsys):
    text = (FAMILIES / "passes.toml").read_text(encoding="utf-8")
    (file := tmp_path / "family.toml").write_text(text.replace('"1..6" }', '"2..3" }\ndiscover = "outcome"'))
    assert run(["sweep", str(file), "--jobs", "1"]) == 0
    assert "  m = 2  no draws\n  m = 3  some draws, as at n = 3\n" in capsys.readouterr().out
