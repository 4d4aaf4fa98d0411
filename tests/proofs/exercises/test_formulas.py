import pytest

from proofs import Claim, Game, InputError, Move
from proofs.checking.checker import Checker
from proofs.exercises.formulas import FormulaExercise, by_the_argument


def test_a_wrong_formula_for_a_game_that_splits_is_shown_the_sums():
    game = Game(position="n", moves=Move(choose="k", when="1 <= k < n", into=["k", "n - k"]))
    exercise = FormulaExercise(
        id="split",
        question="Split a heap in two. What is its Grundy value?",
        form="a formula",
        hint="Count the moves that are left.",
        given={},
        variables={"n": "nat"},
        subjects=("grundy",),
        claim=lambda formula: Claim(game=game, grundy=formula),
        diagnosis=by_the_argument(game, game.valuation.finest),
    )
    assert "1 + 1 has value 0" in str(exercise._marked("0", Checker()))


def test_a_game_for_points_is_refused_by_name():
    game = Game(position="n", play="score", moves=Move(when="n > 0", to="n - 1", score="1"))
    with pytest.raises(InputError, match="`lead` is not supported in score play"):
        by_the_argument(game, game.valuation.finest)
