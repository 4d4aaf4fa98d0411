"""Exercises on Sevens. The draws are fixed for good: handed-out sheets depend on them."""

import re

from algebra.counts import either
from algebra.errors import InputError
from algebra.games.sevens import advice, cards, features, rules
from algebra.games.sevens.positions import Position, read_position
from algebra.threads import once
from proofs.claims.claim import Claim
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Lookup, Need, Things, fields
from proofs.exercises.formulas import Case, FormulaExercise
from proofs.exercises.marks import Exercise, Fault
from proofs.library.papers import TANAKA_TAKENAGA
from proofs.playing.draws import Draws
from proofs.subjects.sevens.subject import Sevens

_SEVENS = (
    "In Sevens each suit is played in order, and a player who holds a next card must play one, or else passes. X sees "
    "only its own cards. The opponents see everything and work together."
)


@once
def _one_suit(players: int) -> Sevens:
    return Sevens(players=players, suits=1, cards=9, samples=0)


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


LESSONS = {
    "sevens-one-suit": Lesson(one_suit, TANAKA_TAKENAGA, "one plan for every deal"),
    "sevens-two-suits": Lesson(two_suits, TANAKA_TAKENAGA, "a forced move breaks a plan"),
}
