"""Exercises on Nim and other games of taking stones.

The order and the ranges of the draws in each function are fixed for good: handed-out sheets depend on them.
"""

import re
from collections.abc import Sequence
from typing import Any

from algebra.counts import counted, either
from algebra.errors import InputError
from algebra.language.declarations import Definition
from algebra.terms.text import value_text
from algebra.threads import once
from proofs.claims.claim import Claim
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Lookup, Need, fields, whole
from proofs.exercises.formulas import Case, FormulaExercise, Guess, by_the_argument, positions_in
from proofs.exercises.marks import Exercise, Fault
from proofs.library.papers import NISHIMURA
from proofs.playing.draws import Draws
from proofs.subjects.game.game import Game
from proofs.subjects.moves import Move

_TAKE_SETS = [(1, 3, 4), (1, 4), (1, 4, 5), (2, 3), (2, 5), (2, 3, 5), (1, 2, 6), (2, 4, 5), (1, 5, 6), (3, 4)]


@once
def _game(heaps: str, take: tuple[int, ...] | None, misere: bool = False) -> Game:
    allowed = "1 <= k" if take is None else f"k in {take}"
    moves = [
        Move(choose="k", when=f"{allowed} and k <= {heap}", to=[name + " - k" * (name == heap) for name in heaps])
        for heap in heaps
    ]
    return Game(position=list(heaps), moves=moves, play="misere" if misere else "normal")


def _up_to(most: int) -> tuple[int, ...]:
    return tuple(range(1, most + 1))


def _rules(take: Sequence[int] | None, misere: bool = False) -> str:
    return (
        f"Two players take turns, and a move takes {either(take) if take else 'any number of'} stones from one heap. "
        f"A player who cannot move {'wins' if misere else 'loses'}."
    )


@once
def _lost(most: int) -> Claim:
    """The definition of `lost`, with the lemma that lets claims about it be proved."""
    body = " and ".join(f"(n < {k} or not lost(n - {k}))" for k in _up_to(most))
    lost = Definition("lost", {"n": "nat"}, body, returns="bool")
    return Claim(f"lost(n) == (n % {most + 1} == 0)", forall={"n": "nat"}, using=[lost], name="the losing heaps")


def take_move(draws: Draws) -> Exercise:
    most = draws.vary(3, range(3, 8))
    n = (most + 1) * draws.vary(2, range(2, 5)) + draws.vary(2, _up_to(most))
    reply = f"min(j for j in range(1, {most + 1}) if lost({n} - k - j))"
    return ExampleExercise(
        question=f"{_rules(_up_to(most))} The heap has {n} stones, and it is your move. How many do you take to win?",
        form="a number",
        hint="Who wins with 0 stones left? With 1? With 2? Go on until you see a pattern.",
        given={"most": most, "n": n},
        read=lambda text: {"k": whole(*fields(re.sub("(?i)^take | stones?", "", text), "k"))},
        needs=[
            Need("a legal move", f"1 <= k <= {most}", lambda at: f"A move takes 1 to {most}.", "Read the rules again."),
            Need(
                "a move to a losing position",
                f"lost({n} - k)",
                lambda at: f"That leaves {n - at('k')}, and the opponent wins by taking {at(reply)}.",
                f"Whatever the opponent takes, you can make your two moves add up to {most + 1}.",
            ),
        ],
        using=_lost(most).using,
    )


def _losing(heaps: str, take: tuple[int, ...] | None, hint: str, example: str, misere: bool = False) -> Exercise:
    game = _game(heaps, take, misere)
    sizes = "The heap has n stones" if heaps == "n" else f"The heaps have {either(heaps, 'and')} stones"
    return FormulaExercise(
        question=f"{_rules(take, misere)} {sizes}. Just when does the player to move lose, against best play?",
        form=f"a condition on {either(heaps, 'and')}, such as {example}",
        hint=hint,
        given={"take": take},
        variables=dict.fromkeys(heaps, "nat"),
        subjects=("losing", "lost", "loses", "grundy"),
        condition=True,
        claim=lambda formula: Claim(game=game, losing=formula),
        diagnosis=by_the_argument(game, game.valuation.outcome),
    )


def take_losing(draws: Draws) -> Exercise:
    hint = "List the losing heaps up to 20. `n mod 10` is the remainder when n is divided by 10."
    return _losing("n", _up_to(draws.vary(2, range(3, 9))), hint, "n mod 10 = 9")


def take_strategy(draws: Draws) -> Exercise:
    most = draws.vary(3, range(4, 9))

    def claim(formula: str) -> Claim:
        wins = f"any(k == {formula} and k <= n and lost(n - k) for k in range(1, {most + 1}))"
        return Claim(wins, assume="not lost(n)", forall={"n": "nat"}, uses=[_lost(most)])

    def diagnosis(guess: Guess, case: Case) -> Fault:
        n, k = case["n"], guess(case["n"])
        takes = f"From {counted(n, 'stone')} your formula takes {value_text(k)}"
        if k not in _up_to(min(most, n)):
            return Fault(
                "a legal move", f"{takes}, which the rules do not allow.", f"A remainder stays below {most + 1}."
            )
        hint = "Find the losing heaps first. How far is n above the nearest of them?"
        return Fault("a move to a losing position", f"{takes}. That leaves {n - k}, where the opponent wins.", hint)

    return FormulaExercise(
        question=f"{_rules(_up_to(most))} The heap has n stones, and you can win. How many do you take?",
        form="a formula in n that is a winning move wherever there is one, such as n mod 2 + 1",
        hint="A strategy is a winning move for every winning position. Tabulate the move for n up to 12.",
        given={"most": most},
        variables={"n": "nat"},
        subjects=("k", "take", "lost", "losing"),
        claim=claim,
        diagnosis=diagnosis,
    )


def take_misere(draws: Draws) -> Exercise:
    hint = "Only the end has changed: the empty heap is now a win. Work upwards from there again."
    return _losing("n", _up_to(draws.vary(3, range(2, 9))), hint, "n mod 10 = 9", misere=True)


def take_set(draws: Draws) -> Exercise:
    hint = "Mark each heap up to 25 as winning or losing, and see after how many steps the marks repeat."
    return _losing("n", draws.vary(_TAKE_SETS[0], _TAKE_SETS[1:]), hint, "n mod 10 in {1, 4, 9}")


def two_heaps(draws: Draws) -> Exercise:
    take = draws.vary(None, [_up_to(most) for most in range(2, 7)])
    return _losing("ab", take, "Fill in a grid for a and b up to 8. When can you copy the opponent?", "a + 1 < 2*b")


def nim_move(draws: Draws) -> Exercise:
    a, b = draws.vary(7, range(3, 8)), draws.vary(8, range(8, 12))
    c = draws.vary(10, [size for size in range(9, 15) if size not in (b, a ^ b)])
    lost = Definition(
        "lost",
        dict.fromkeys("abc", "nat"),
        "all(not lost(k, b, c) for k in range(a)) and all(not lost(a, k, c) for k in range(b)) "
        "and all(not lost(a, b, k) for k in range(c))",
        returns="bool",
        decreases="a + b + c",
    )

    def read(text: str) -> dict[str, Any]:
        if lowered := re.fullmatch(r"(?i)(?:lower )?([0-9]+) ?(?:to|->|→) ?([0-9]+)\.?", text):
            text = f"{max(0, int(lowered[1]) - int(lowered[2]))} from {lowered[1]}"
        if taken := re.fullmatch(r"(?i)(?:take )?([0-9]+) from (?:heap )?([abc]|[0-9]+)\.?", text):
            if re.search(r"(?i)heap [123]\b", text):
                raise InputError("name the heap as A, B or C, since a number may be its place or its size")
            if (heap := {"a": a, "b": b, "c": c}.get(taken[2].lower()) or int(taken[2])) not in (a, b, c):
                raise InputError(f"no heap has {heap} stones")
            return {name: size - int(taken[1]) * (size == heap) for name, size in zip("abc", (a, b, c), strict=True)}
        left = [whole(part) for part in fields(text, "a", "b", "c")]
        for place, size in enumerate(() if re.search("[=:]", text) else (a, b, c)):  # unnamed heaps have no order
            if size in left and left[place] != size and left[other := left.index(size)] != (a, b, c)[other]:
                left[place], left[other] = size, left[place]
        return dict(zip("abc", left, strict=True))

    def answered(at: Lookup) -> str:
        left = (at("a"), at("b"), at("c"))
        reply = positions_in(_game("abc", None)).best(left)
        return f"From {left} the opponent moves to {reply}, and wins."

    return ExampleExercise(
        question=f"{_rules(None)} The heaps have {a}, {b} and {c} stones, and it is your move. Give a winning move.",
        form=f"the three heaps that you leave, such as {a}, 0, {c}",
        hint="Write the three numbers in binary, one above the other.",
        given={"heaps": [a, b, c]},
        read=read,
        needs=[
            Need(
                "a legal move",
                f"0 <= a <= {a} and 0 <= b <= {b} and 0 <= c <= {c} and (a < {a}) + (b < {b}) + (c < {c}) == 1",
                lambda at: "A move makes one heap smaller, and leaves the other two alone.",
                "Give the heaps as they are after your move.",
            ),
            Need(
                "a move to a losing position",
                "lost(a, b, c)",
                answered,
                "Write the heaps in binary. Leave an even number of ones in every column.",
            ),
        ],
        using=[lost],
    )


def grundy(draws: Draws) -> Exercise:
    take = draws.vary((1, 2), _TAKE_SETS)
    game = _game("n", take)
    return FormulaExercise(
        question=f"{_rules(take)} A heap's Grundy value is the least whole number, from 0 on, that is not the value "
        "of a heap that it can move to. Find the value of a heap of n stones.",
        form="a formula in n, such as (n mod 9) // 2, or a table such as [0, 1, 1, 0][n mod 4]",
        hint="Compute the values from n = 0 upwards, until they repeat.",
        given={"take": take},
        variables={"n": "nat"},
        subjects=("grundy", "g", "losing"),
        claim=lambda formula: Claim(game=game, grundy=formula),
        diagnosis=by_the_argument(game, game.valuation.finest),
    )


def three_heaps(draws: Draws) -> Exercise:
    hint = "Write each heap's Grundy value in binary, and count the ones in each column. `a xor b` adds without carry."
    return _losing("abc", draws.vary(None, [_up_to(most) for most in range(2, 6)]), hint, "(a xor b) > c mod 2")


LESSONS = {
    "take-move": Lesson(take_move, NISHIMURA, "work back from the end of a game"),
    "take-losing": Lesson(take_losing, NISHIMURA, "all the losing positions, by a remainder"),
    "take-strategy": Lesson(take_strategy, NISHIMURA, "a strategy is a move for every position"),
    "take-misere": Lesson(take_misere, NISHIMURA, "the last move loses"),
    "take-set": Lesson(take_set, NISHIMURA, "a set of remainders"),
    "two-heaps": Lesson(two_heaps, NISHIMURA, "copy the opponent"),
    "nim-move": Lesson(nim_move, NISHIMURA, "binary columns"),
    "grundy": Lesson(grundy, NISHIMURA, "the least value that no option has"),
    "three-heaps": Lesson(three_heaps, NISHIMURA, "games add by XOR"),
}
