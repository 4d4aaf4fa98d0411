"""Exercises on Mastermind. The draws are fixed for good: handed-out sheets depend on them."""

from collections.abc import Callable, Sequence

from algebra.counts import counted
from algebra.games.mastermind import scoring
from algebra.games.mastermind.game import Code, Size, score
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Lookup, Need, Things, fields
from proofs.exercises.marks import Exercise
from proofs.library.papers import SAKODA_ONO
from proofs.playing.draws import Draws

_SIZE = Size(4, 6)
_MASTERMIND = (
    "In Mastermind a code has 4 pins, coloured 1 to 6. A guess is answered with its hits (right colour, right place) "
    "and its blows (other pins of a right colour, each paired with one pin of the secret)."
)


def _said(answer: Sequence[int]) -> str:
    return f"{counted(answer[0], 'hit')}, {counted(answer[1], 'blow')}"


def _code(draws: Draws) -> Code:
    return tuple(1 + draws.below(6) for _ in range(4))


def _codes(*names: str) -> Callable[[str], Things]:
    return lambda text: {name: list(_SIZE.read(part)) for name, part in zip(names, fields(text, *names), strict=True)}


def _replies(guesses: Sequence[Code], secrets: Sequence[Code]) -> str:
    return "\n".join(f"    {_SIZE.spell(g)}: {_said(score(s, g))}" for g, s in zip(guesses, secrets, strict=True))


def _fits(name: str, guess: Code, secret: Code) -> Need:
    answer, said = f"answer({name}, {list(guess)})", score(secret, guess)
    return Need(
        f"the answer to {_SIZE.spell(guess)}",
        f"{answer} == {list(said)}",
        lambda at: f"{_SIZE.spell(at(name))} would give {_said(at(answer))}, and not {_said(said)}.",
        "Hits and blows together count the colours in common. Settle the colours first, and then their places.",
    )


def _one_pin(code: str, other: str) -> Need:
    return Need(
        "one pin changes",
        f"hits({code}, {other}) == 3",
        lambda at: (
            f"{_SIZE.spell(at(code))} and {_SIZE.spell(at(other))} differ in {4 - at(f'hits({code}, {other})')} pins."
        ),
        "Keep three pins as they are, and give the fourth another colour.",
    )


def secret(draws: Draws) -> Exercise:
    code = _code(draws)
    guesses = list(dict.fromkeys(guess for guess in [_code(draws) for _ in range(12)] if guess != code))[:3]
    return ExampleExercise(
        question=f"{_MASTERMIND} Give a secret that fits these answers.\n{_replies(guesses, [code] * 3)}",
        form="a code, such as 1123",
        hint="Begin with the answer that says most, and cross out colours.",
        given={"replies": [[_SIZE.spell(guess), *score(code, guess)] for guess in guesses]},
        read=_codes("secret"),
        needs=[_fits("secret", guess, code) for guess in guesses],
        using=[scoring.answer],
    )


def change(draws: Draws) -> Exercise:
    while True:
        old = _code(draws)
        new, guesses = draws.pick(sorted(_SIZE.neighbours(old))), [_code(draws) for _ in range(4)]
        plays = list(zip(guesses, [old, old, new, new], strict=True))
        said = [score(code, guess) for guess, code in plays]
        unchanged = (all(score(code, g) == a for g, a in zip(guesses, said, strict=True)) for code in _SIZE.codes())
        if (4, 0) not in said and not any(unchanged):
            break
    names = ["before", "before", "after", "after"]
    return ExampleExercise(
        question=f"{_MASTERMIND} No secret fits all four answers below: the maker recoloured one pin after the second. "
        f"Give a secret before and after the change.\n{_replies(guesses, [code for _, code in plays])}",
        form="two codes, such as 1123, 1153",
        hint="Find codes that fit the first two answers, and codes that fit the last two.",
        given={"replies": [[_SIZE.spell(guess), *answer] for guess, answer in zip(guesses, said, strict=True)]},
        read=_codes("before", "after"),
        needs=[_one_pin("before", "after"), *[_fits(name, *play) for name, play in zip(names, plays, strict=True)]],
        using=[scoring.answer, scoring.hits],
    )


def follow_up(draws: Draws) -> Exercise:
    # A pin adds or takes away at most one hit and one colour, and that leaves too few answers for 20 secrets.
    code, guess = _code(draws), _code(draws)
    names = ("first", "second", "third")
    answers = [f"answer({name}, {list(guess)})" for name in names]

    def told_apart(at: Lookup) -> str:
        each = [f"{_SIZE.spell(at(name))} gives {_said(at(said))}" for name, said in zip(names, answers, strict=True)]
        return "; ".join(each) + "."

    return ExampleExercise(
        question=f"{_MASTERMIND} The secret differs from {_SIZE.spell(code)} in just one pin. Someone claims that the "
        f"answer to the guess {_SIZE.spell(guess)} then leaves at most two possible secrets. Give a counterexample.",
        form="three secrets that get the same answer, such as 1111, 2222, 3333",
        hint="There are 20 such secrets. Colours that are not in the guess all behave alike.",
        given={"code": _SIZE.spell(code), "guess": _SIZE.spell(guess)},
        read=_codes(*names),
        needs=[
            Need("three secrets", "first != second != third != first", lambda at: "Two are the same.", "Find a third."),
            *[_one_pin(str(list(code)), name) for name in names],
            Need(
                "a case where the claim is false",
                " == ".join(answers),
                told_apart,
                "Score all 20 secrets against the guess, and sort them by their answers.",
            ),
        ],
        using=[scoring.answer, scoring.hits],
    )


LESSONS = {
    "mastermind-secret": Lesson(secret, SAKODA_ONO, "what hidden information can be"),
    "mastermind-change": Lesson(change, SAKODA_ONO, "a secret that moves"),
    "mastermind-classes": Lesson(follow_up, SAKODA_ONO, "a guess is as good as its worst answer"),
}
