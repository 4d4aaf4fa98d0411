"""Discovery of who wins, for Left and Right and with draws."""

import itertools
import json

import pytest

from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from proofs import Game, InputError, Move, check_file, discover
from proofs.cli import run
from proofs.discovery.boxes import Boxes
from proofs.discovery.sampling import Tabler
from proofs.methods.context import Context
from proofs.subjects.game.setting import ExaminedGame

SIDES = """
[game]
position = ["n"]
play = "misere"
parameters = ["a", "b"]
where = "a >= 1 and b >= 1"
moves = [{ by = "left", when = "a <= n", to = ["n - a"] }, { by = "right", when = "b <= n", to = ["n - b"] }]
"""
DRAWS = """
[game]
position = ["n"]
draws = true
moves = [{ when = "n >= 2", to = ["n - 2"] }, { when = "n % 2 == 1", to = ["n"] }]
"""
BOTH = """
[game]
position = ["n"]
parameters = ["m"]
where = "n <= m"
draws = true
moves = [{ by = "left", when = "0 < n < m", to = ["n + 1"] }, { by = "right", when = "0 < n < m", to = ["n - 1"] }]
"""
HALVING = """
[game]
position = ["n"]
moves = [{ by = "left", when = "n >= 1", to = ["n // 2"] }, { by = "right", when = "n >= 1", to = ["n - 1"] }]
"""


def discovered(rules, tmp_path, capsys, *options):
    """The answer in JSON, once its claim has been pasted into the file and proved there."""
    (file := tmp_path / "game.toml").write_text(rules)
    assert run(["discover", str(file), "--json", "--timeout", "200", *options]) == 0
    answer = json.loads(capsys.readouterr().out)
    file.write_text(rules + answer["claim"])
    assert [result.verdict for result in check_file(file, timeout=120)] == ["proved"]
    return answer


@pytest.mark.parametrize(
    ("rules", "formulas"),
    [
        (SIDES, {"left_wins": "n % (a + b) < a", "right_wins": "n % (a + b) < b"}),
        (DRAWS, {"losing": "n % 4 == 0", "winning": "n % 4 == 2", "drawn": "n % 2 == 1"}),
    ],
    ids=["sides", "draws"],
)
def test_the_printed_claim_gives_every_formula(rules, formulas, tmp_path, capsys):
    answer = discovered(rules, tmp_path, capsys)
    assert (answer["formulas"], answer["formula"]) == (formulas, next(iter(formulas.values())))
    assert [result["verdict"] for result in answer["results"]] == ["proved"]


def test_sides_and_draws_combine(tmp_path, capsys):
    formulas = discovered(BOTH, tmp_path, capsys)["formulas"]
    for n, m in itertools.combinations_with_replacement(range(8), 2):
        wins = [eval(formula, {"n": n, "m": m}) for formula in formulas.values()]
        assert wins == [0 < n == m - 1, 1 == n < m]


def test_one_automaton_serves_left_and_right(tmp_path, capsys):
    answer = discovered(HALVING, tmp_path, capsys, "--draw", str(tmp_path / "halving.svg"))
    assert (answer["formula"], set(answer["automaton"]["values"])) == (None, {0, 1, 2, 3})
    assert (tmp_path / "halving.svg").exists()


def test_the_first_item_of_a_list_can_decide():
    cuts = [
        Move(by=side, choose="i", when=f"0 <= i < len(s) and s[i] == {colour}", to="s[:i]")
        for colour, side in enumerate(["right", "left"])
    ]
    found = discover(Game(position={"s": "list[0..1]"}, moves=cuts))
    assert (found.formula, found.proved) == ("len(s) != 0 and s[0] == 1", True)


def test_a_number_beyond_any_table_is_a_parameter():
    moves = [Move(by="left", when="n >= 1", to="n - 1"), Move(by="right", when="n >= 10**9", to="n - 10**9")]
    found = discover(Game(position="n", moves=moves), timeout=200)
    assert (found.formulas["right_wins"], found.proved) == ("n % 1000000001 == 1000000000", True)
    moves = [Move(choose="k", when="1 <= k <= min(n, 2)", to="n - k"), Move(when="n == 3*10**9", to="n")]
    found = discover(Game(position="n", moves=moves, draws=True), timeout=200)
    assert (found.formulas["drawn"], found.proved) == ("n >= 3000000000", True)


def test_a_formula_for_one_side_alone_is_not_the_whole_answer():
    moves = [Move(by="right", when="n >= 1 and prime(n)", to="n - 1")]
    found = discover(Game(position="n", moves=moves), timeout=30)
    assert (found.formulas, found.proved) == ({"left_wins": "False"}, False)
    assert [(each.id, each.verdict) for each in found.results] == [("left_wins", "proved"), ("right_wins", "unknown")]
    assert "conjecture" not in str(found)


def climbing():
    """From b = 3 on, either player can put off the end for ever, and no search sees all that follows."""
    moves = [Move(when="a >= 1", to=["a - 1", "b"]), Move(when="b >= 3", to=["a", "b + 1"])]
    return Game(position="a, b", moves=moves, draws=True)


def test_undecided_rows_are_left_out_and_are_no_edge_of_the_board():
    game, deadline = climbing(), Deadline(200)
    context = Context(deadline, Evaluator(deadline))
    valued = game.valued(context)
    tabler = Tabler(valued.rules, game.valuation, game.valuation.drawn, Boxes(context, valued))
    assert tabler.has_undecided
    assert (tabler.sample.points[1].max(), tabler.sample.values.any()) == (2, False)


def test_draws_that_climb_for_ever_are_found_by_proof():
    found = discover(climbing(), timeout=200)
    assert (found.formulas["drawn"], found.proved) == ("b >= 3", True)


def test_no_conjecture_rests_on_a_table_with_undecided_rows(monkeypatch):
    monkeypatch.setattr(ExaminedGame, "proved_results", lambda *_: None)
    monkeypatch.setattr(ExaminedGame, "prove", lambda *_: None)
    found = discover(climbing(), timeout=30)
    assert (found.formulas, found.results[0].verdict) == ({}, "unknown")
    assert "could be decided" in found.results[0].reason


@pytest.mark.parametrize(("rules", "cause"), [(HALVING, "Left and Right"), (DRAWS, "with draws")])
def test_there_are_no_grundy_values(rules, cause, tmp_path):
    (file := tmp_path / "game.toml").write_text(rules)
    with pytest.raises(InputError, match=cause):
        discover(file, grundy=True)
