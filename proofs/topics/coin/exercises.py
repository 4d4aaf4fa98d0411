"""Exercises on coin-toss Nim. The draws are fixed for good: handed-out sheets depend on them."""

from typing import Any

from algebra.games.coin import solver as coin_solver
from algebra.terms.text import value_text
from proofs.claims.claim import Claim
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Need, at_most, fields, number, whole
from proofs.exercises.formulas import Case, FormulaExercise, Guess
from proofs.exercises.marks import Exercise, Fault
from proofs.library.coin.values import values
from proofs.library.papers import SHINODA
from proofs.playing.draws import Draws
from proofs.subjects.shinoda import BIAS


def _coin(players: int) -> str:
    return (
        f"{players} players sit in a circle with a coin that shows tails with chance q, where 0 < q < 1. In turn, each "
        "tosses it, takes 1 or 2 stones on heads and none on tails, and passes it on. The last stone wins."
    )


def coin_chance(draws: Draws) -> Exercise:
    players, seat = draws.vary((2, 0), [(count, seat) for count in (3, 4, 5) for seat in range(count)])

    def claim(formula: str) -> Claim:
        rules = list(values(players, 3))
        return Claim(f"win(1, {seat}, q) == {formula}", forall={"q": "real"}, assume=BIAS, using=rules)

    def diagnosis(guess: Guess, case: Case) -> Fault:
        said = guess(q := case["q"])
        gives = f"Your formula gives {value_text(said)}"
        if not 0 <= said <= 1:
            return Fault("a chance", f"{gives}, which is not between 0 and 1.", "The players' chances add up to 1.")
        hint = f"After {players} tails the game starts afresh. Call the chance x, and write an equation for x."
        try:
            true = coin_solver.solve(1, q, players=players).chances[seat]
        except ValueError:  # an irrational or very long bias
            return Fault("one round of tosses", f"{gives}.", hint)
        return Fault("one round of tosses", f"{gives}, and the chance is {true}.", hint)

    return FormulaExercise(
        question=f"{_coin(players)} One stone is left, and you toss "
        f"{('first', 'second', 'third', 'fourth', 'fifth')[seat]}. What is your chance to win?",
        form="a formula in q, such as q/(2 + q**2)",
        hint="What must happen for you to win in the first round? And for the first round to decide nothing?",
        given={"players": players, "seat": seat},
        variables={"q": "real"},
        subjects=("win", "chance", "p", "x"),
        claim=claim,
        diagnosis=diagnosis,
    )


def coin_greedy(draws: Draws) -> Exercise:
    players, least = draws.vary(3, (3, 4)), draws.vary(3, range(3, 8))
    one, two = (f"leaving(m - {k}, q)" for k in (1, 2))

    def read(text: str) -> dict[str, Any]:
        stones, tails = fields(text, "m", "q")
        return {"m": at_most("m", whole(stones), 20), "q": number(tails)}

    return ExampleExercise(
        question=f"{_coin(players)} Each plays for their own best chance. You have thrown heads, and m >= {least} "
        "stones are left. Someone claims that taking 2 never gives you a smaller chance than taking 1. Give a "
        "counterexample.",
        form="m, at most 20, and q, such as m = 2, q = 2/3",
        hint="If q is small, the coin hardly matters: the players just move in turn.",
        given={"players": players, "least": least},
        read=read,
        needs=[
            Need(
                "the assumptions",
                f"{least} <= m and 0 < q < 1",
                lambda at: f"m must be at least {least}, and q strictly between 0 and 1.",
                "A counterexample must be one of the cases that the claim speaks of.",
            ),
            Need(
                "a case where the claim is false",
                f"{one} > {two}",
                lambda at: f"Taking 1 gives you {float(at(one)):.4%}, and taking 2 gives you {float(at(two)):.4%}.",
                "Take q small, and count the moves that are left after yours. Whose turn is the last of them?",
            ),
        ],
        using=values(players, 3),
    )


LESSONS = {
    "coin-chance": Lesson(coin_chance, SHINODA, "a chance that obeys an equation"),
    "coin-greedy": Lesson(coin_greedy, SHINODA, "three players or more"),
}
