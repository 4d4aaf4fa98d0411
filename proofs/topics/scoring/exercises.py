"""Exercises on scoring Nim. The draws are fixed for good: handed-out sheets depend on them."""

from algebra.games.scoring import solver as scoring_solver
from algebra.terms.text import value_text
from proofs.claims.claim import Claim
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Need, fields, number
from proofs.exercises.formulas import Case, FormulaExercise, Guess
from proofs.exercises.marks import Exercise, Fault
from proofs.library.papers import SHINODA
from proofs.library.scoring.values import one_heap
from proofs.playing.draws import Draws

_SCORING = (
    "Two players take 1 or 2 stones in turn. Each stone is a point, and whoever moves last gains N more points; N may "
    "be negative, or a fraction. The payoff is the mover's final score less the other's, with best play."
)


def scoring_greedy(draws: Draws) -> Exercise:
    m = draws.vary(4, (5, 7, 8, 10, 11))
    one, two = (f"{k} - payoff({m - k}, N)" for k in (1, 2))
    return ExampleExercise(
        question=f"{_SCORING} There are {m} stones. Someone claims that taking 2 is never worse than taking 1. Give a "
        "counterexample.",
        form="a value of N",
        hint="If N is far from 0, the stones hardly matter: only who moves last does.",
        given={"stones": m},
        read=lambda text: {"N": number(*fields(text, "N"))},
        needs=[
            Need(
                "a case where the claim is false",
                f"{one} > {two}",
                lambda at: f"With N = {at('N')}, taking 1 pays {at(one)} and taking 2 pays {at(two)}.",
                "After taking 1, can you make sure of the last move, or of avoiding it? Choose N to reward that.",
            )
        ],
        using=[one_heap((1, 2))],
    )


def scoring_payoff(draws: Draws) -> Exercise:
    m = draws.vary(2, range(3, 8))

    def diagnosis(guess: Guess, case: Case) -> Fault:
        said = guess(bonus := case["N"])
        try:
            best = scoring_solver.solve(m, bonus)
        except ValueError:  # an irrational or very long bonus
            return Fault("the value", f"Your formula gives {value_text(said)}.", "Check where its pieces meet.")
        gives = f"Your formula gives {value_text(said)}, and taking {best.best[0].take} pays {best.payoff}"
        if said < best.payoff:
            return Fault("no move pays more", f"{gives}.", "The mover picks the better move: take the `max` of both.")
        hint = "The opponent plays well too. A move pays its stones, less the opponent's payoff from what is left."
        return Fault("some move pays that much", f"{gives}, which is the most that a move does.", hint)

    return FormulaExercise(
        question=f"{_SCORING} Find the payoff of {m} stones, for every real N.",
        form="a formula in N, such as max(3*N, abs(N - 7))",
        hint="With 1 stone the payoff is 1 + N. Sketch the graph for each heap from those of the two before it.",
        given={"stones": m},
        variables={"N": "real"},
        subjects=("payoff", "f"),
        claim=lambda formula: Claim(f"payoff({m}, N) == {formula}", forall={"N": "real"}, using=[one_heap((1, 2))]),
        diagnosis=diagnosis,
    )


LESSONS = {
    "scoring-greedy": Lesson(scoring_greedy, SHINODA, "a score in place of a winner"),
    "scoring-payoff": Lesson(scoring_payoff, SHINODA, "my best is the worst for you"),
}
