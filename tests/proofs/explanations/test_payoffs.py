"""What is told of games for points."""

import pytest

from proofs import Claim, Game, Move, check, explain

TAKE = Move(name="take", choose="k", when="1 <= k <= 2 and k <= m", to="m - k", score="k")
STONES = Game(position="m", play="score", moves=TAKE)
TOSS = [{"chance": "1/3", "to": "n - 1", "score": "1"}, {"chance": "2/3", "to": "n"}]
WAITING = Game(position="n", play="score", moves=Move(name="toss", when="n >= 1", outcomes=TOSS))


def told(claim):
    explanation = explain(check(claim))
    assert all(render() for render in (explanation.html, explanation.latex, explanation.markdown))
    return " ".join(explanation.text().split())


def test_a_formula_is_argued_by_best_moves():
    text = told(Claim(lead="[0, 1, 2, 1][m % 4]", game=STONES))
    assert "score k and go to m - k" in text and "No move gives more than the label." in text
    assert "cannot move loses" not in text


def test_an_induction_along_the_play_tells_the_toss():
    text = told(Claim("points(0) + points(1) == n", game=WAITING))
    assert "with chance 1/3, score 1 and go to n - 1; or with chance 2/3, go to n." in text
    assert "it is 9/5 and 6/5" in text and "Every move that changes the position lowers n" in text
    assert "The sum of all points." in text
    assert "points(i) is the total" in text and "assume the statement, if it applies, at n - 1" in text


def test_a_counterexample_has_the_best_move_and_both_values():
    text = told(Claim(lead="m % 3", game=STONES))
    assert "The best move is `take` with k = 2. So at 3, lead is 1." in text and "divided by 3 is 0" in text


@pytest.mark.parametrize(("holds", "is_wrong"), [("lead == [0, 1, 2, 1][m % 4]", True), ("lead >= -1", False)])
def test_a_strategy_is_wrong_only_if_it_gives_too_little(holds, is_wrong):
    warnings = check(Claim(holds, game=STONES, strategy={"k": "1"})).warnings
    wrong = "the `strategy` is wrong at m = 2, where a best move gives 2: take (k = 1) gives 0"
    assert list(warnings) == ([wrong] if is_wrong else [])


def test_a_notebook_shows_the_rules_and_the_table():
    page = WAITING._repr_html_()
    assert "with chance" in page and "3/5" in page
