"""Exercises on Mastermind and Sevens. The draws are fixed for good: handed-out sheets depend on them."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from algebra.counts import counted, either
from algebra.errors import InputError
from algebra.games.mastermind import scoring
from algebra.games.mastermind.game import Code, Size, score
from algebra.games.sevens import advice, cards, features, rules
from algebra.games.sevens.positions import Position, read_position
from proofs.claims.claim import Claim
from proofs.exercises.examples import ExampleExercise, Lookup, Need, Things, fields
from proofs.exercises.formulas import Case, FormulaExercise
from proofs.exercises.marks import Exercise, Fault
from proofs.playing.draws import Draws
from proofs.subjects.sevens.subject import Sevens

_SIZE = Size(4, 6)
_MASTERMIND = (
    "In Mastermind a code has 4 pins, coloured 1 to 6. A guess is answered with its hits (right colour, right place) "
    "and its blows (other pins of a right colour, each paired with one pin of the secret)."
)
_SEVENS = (
    "In Sevens each suit is played in order, and a player who holds a next card must play one, or else passes. X sees "
    "only its own cards. The opponents see everything and work together."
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


@cache
def _one_suit(players: int) -> Sevens:
    return Sevens(players=players, suits=1, cards=9, samples=0, symbolic=0)


def one_suit(draws: Draws) -> Exercise:
    players = draws.vary(3, (3, 4, 5))
    hands = ["y", "z", "h3", "h4"][: players - 1]

    def diagnosis(_: object, case: Case) -> Fault:
        found = advice.ranking(read_position(case["suits"], case["hands"], case["first"]))
        if found.deal is None:
            hint = "Your condition asks too much. To be out first, an opponent needs all its cards before X's last."
            return Fault("X wins only if it holds", "Your condition is false here, but X wins with every deal.", hint)
        deal, line = advice.deal_text(found.deal), advice.line_text(found.line)
        return Fault(
            "X wins if it holds",
            f"Your condition is true here. But if the cards, in order, are with the seats {deal}, then an opponent is "
            f"out before X: {line}.",
            "Your condition asks too little. Could any one opponent hold only cards that come before X's last?",
        )

    return FormulaExercise(
        question=f"{_SEVENS} There is one suit, and the opponents hold {either(hands, 'and')} cards. Of all these, a_s "
        "come before X's last card and a_w after it. Just when is X sure to be out first?",
        form=f"a condition on a_s, a_w, {either(hands, 'and')}, such as a_w + 1 > 2*y",
        hint="With one suit nobody has a choice. Which deal is worst for X?",
        given={"players": players},
        variables=dict.fromkeys(["a_s", "a_w", *hands], "nat"),
        subjects=("wins", "rank", "never_last", "secures"),
        condition=True,
        claim=lambda formula: Claim(f"wins == {formula}", game=_one_suit(players)),
        diagnosis=diagnosis,
    )


def two_suits(draws: Draws) -> Exercise:
    size = draws.vary(4, range(5, 10))

    def read(text: str) -> Things:
        parts = text.split("|") if "|" in text else fields(text, "suits", "hands", "first")
        if len(parts) != 3:
            raise InputError("it needs three parts: the suits, the hands and the first seat")
        position = read_position(re.sub("(?i)^ ?suits ?=|,", " ", parts[0]), parts[1], parts[2])
        return {"suits": list(map(list, position.suits)), "hands": list(position.hands), "first": position.first}

    def escape(at: Lookup) -> str:
        found = advice.ranking(Position(at("suits"), at("hands"), at("first")))
        how = f", by playing in {'AB'[found.order[0]]} whenever it can" if found.order else ""
        return f"There X can be sure of place {found.rank}{how}."

    return ExampleExercise(
        question=f"{_SEVENS} There are two opponents and two suits. Someone claims that X need never be last if it "
        "holds a card of the first suit, and an opponent holds that suit's last card. "
        f"Give a counterexample with {size} cards.",
        form="suits | hands of seats 1 and 2 | first seat, such as .X XX. | 1,1 | 0, where X is X's card, a dot is an "
        "opponent's, and X is seat 0",
        hint="X wants to hold back its card of the first suit. Can the rules force it to play that card?",
        given={"cards": size},
        read=read,
        needs=[
            Need(
                "the size",
                f"len(suits) == len(hands) == 2 and len(suits[0] + suits[1]) == {size} "
                "and is_position(suits, hands, first)",
                lambda at: f"It needs two suits, two opponents, and {size} cards in all.",
                "Count X's cards too.",
            ),
            Need(
                "the assumptions",
                "own(suits[0]) > 0 and weak(suits[0]) > 0",
                lambda at: "The first suit needs an X in it, and a dot at its end.",
                "A counterexample must be one of the cases that the claim speaks of.",
            ),
            Need(
                "a case where the claim is false",
                "not secures(suits, hands, first, 2)",
                escape,
                "Put X's other cards behind the opponents' in the second suit, so that it must open the first.",
            ),
        ],
        using=[rules.secures, cards.is_position, cards.own, features.weak],
    )
