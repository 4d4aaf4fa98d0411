from proofs import Claim, Game, Move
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
