"""Exercises on the Tower of Hanoi. The draws are fixed for good: handed-out sheets depend on them."""

import re

from algebra.games import hanoi
from algebra.language import declarations
from algebra.terms.text import value_text
from algebra.threads import once
from proofs.claims.claim import Claim
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Need, at_most, fields, whole
from proofs.exercises.formulas import Case, Diagnosis, FormulaExercise, Guess
from proofs.exercises.marks import Exercise, Fault
from proofs.library.papers import NISHIMURA
from proofs.playing.draws import Draws


@once
def _moves(times: int, plus: int) -> declarations.Sequence:
    return declarations.Sequence("T", initial={0: 0}, rule=f"{times}*T(n - 1) + {plus}")


def _tower(times: int, copies: int) -> str:
    discs = "n discs" if copies == 1 else f"n sizes of disc, {copies} discs of each size"
    row = " Discs may move only between neighbouring pegs, and go from one end to the other." * (times == 3)
    return (
        f"The Tower of Hanoi has {discs}.{row} Moving the tower takes T(n) moves, where T(0) = 0 and "
        f"T(n) = {times}*T(n - 1) + {copies * (times - 1)}."
    )


def hanoi_moves(draws: Draws) -> Exercise:
    copies, n = draws.vary(1, range(1, 6)), draws.vary(6, range(5, 10))
    return ExampleExercise(
        question=f"{_tower(2, copies)} What is T({n})?",
        form="a number",
        hint="Make a table: T(0), then T(1) from it, and so on.",
        given={"times": 2, "plus": copies, "n": n},
        read=lambda text: {"moves": whole(re.sub("(?i) moves", "", text), ["T"])},
        needs=[
            Need(
                "the rule",
                f"T({n}) == moves",
                lambda at: f"Following the rule {n} times from T(0) does not give {at('moves')}.",
                f"T(1) is {copies} and T(2) is {3 * copies}. Go on one step at a time, and count the steps.",
            )
        ],
        using=[_moves(2, copies)],
    )


def hanoi_growth(draws: Draws) -> Exercise:
    factor, least = draws.vary(1, range(2, 41)), draws.vary(1, range(1, 4))
    bound = f"{factor}*n**2".removeprefix("1*")
    return ExampleExercise(
        question=f"{_tower(2, 1)} Someone tries a few cases and claims that T(n) <= {bound} for every n >= {least}. "
        "Give a counterexample.",
        form="a value of n, at most 1000",
        hint="One case where it fails is enough, and it need not be the first.",
        given={"factor": factor, "least": least},
        read=lambda text: {"n": at_most("n", whole(*fields(text, "n")), 1000)},
        needs=[
            Need(
                "the assumption",
                f"{least} <= n",
                lambda at: f"n must be at least {least}.",
                "A counterexample must be one of the cases that the claim speaks of.",
            ),
            Need(
                "a case where the claim is false",
                f"T(n) > {bound}",
                lambda at: f"T({at('n')}) is {at('T(n)')} and {bound} is {at(bound)}, so the claim holds there.",
                "T doubles at each step, and a square grows more slowly than that. Look further on.",
            ),
        ],
        using=[_moves(2, 1)],
    )


def _by_induction(times: int, plus: int) -> Diagnosis:
    """For T(0) = 0 and T(n) = times*T(n - 1) + plus."""

    def diagnosis(guess: Guess, case: Case) -> Fault:
        n, said = case["n"], value_text(guess(case["n"]))
        if n == 0:
            hint = "No discs need no moves. Put n = 0 into your formula, and see what must be added or taken away."
            return Fault("the base case", f"T(0) is 0, and your formula gives {said}.", hint)
        before = value_text(guess(n - 1))
        return Fault(
            "the inductive step",
            f"Your formula gives {before} at n = {n - 1}, so by the rule it must give {times}*{before} + {plus} at "
            f"n = {n}. It gives {said}.",
            f"Find a constant c such that T(n) + c is just {times} times T(n - 1) + c. What is T(n) + c then?",
        )

    return diagnosis


def hanoi_formula(draws: Draws) -> Exercise:
    times, copies = draws.vary(2, (2, 3)), draws.vary(1, range(2, 8))
    plus = copies * (times - 1)
    return FormulaExercise(
        question=f"{_tower(times, copies)} Find a formula for T(n).",
        form="a formula in n, such as 5**n + 4*n",
        hint=f"Write out T(0) to T(4), and compare them with the powers of {times}.",
        given={"times": times, "plus": plus},
        variables={"n": "nat"},
        subjects=("T", "T_n", "Tn"),
        claim=lambda formula: Claim(f"T(n) == {formula}", forall={"n": "nat"}, using=[_moves(times, plus)]),
        diagnosis=_by_induction(times, plus),
    )


def hanoi_disc(draws: Draws) -> Exercise:
    disc, later = draws.vary(3, range(2, 5)), draws.vary(30, range(17, 50))
    return ExampleExercise(
        question=f"The shortest solution for 6 discs has 63 moves, and disc 1 is the smallest. Give a move after "
        f"move {later} at which disc {disc} moves.",
        form="the number of a move",
        hint="Write down which disc moves at each of the seven moves for 3 discs, beside the move's number in binary.",
        given={"disc": disc, "after": later},
        read=lambda text: {"k": whole(*fields(re.sub("(?i)^move ", "", text), "k"))},
        needs=[
            Need("the range", f"{later} < k <= 63", lambda at: f"It must be from {later + 1} to 63.", "Count on."),
            Need(
                "the disc",
                f"disc(6, k) == {disc}",
                lambda at: f"Move {at('k')}, which is {at('k'):b} in binary, moves disc {at('disc(6, k)')}.",
                "Count the zeros at the end of the move's number in binary.",
            ),
        ],
        using=[hanoi.disc],
    )


LESSONS = {
    "hanoi-moves": Lesson(hanoi_moves, NISHIMURA, "a recurrence"),
    "hanoi-growth": Lesson(hanoi_growth, NISHIMURA, "one counterexample refutes a claim"),
    "hanoi-formula": Lesson(hanoi_formula, NISHIMURA, "induction: a base case and a step"),
    "hanoi-disc": Lesson(hanoi_disc, NISHIMURA, "the tower counts in binary"),
}
