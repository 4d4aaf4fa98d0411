"""What the book says of the library's topics: their order, and which entries answer which of the papers' questions.

Nothing here is a verdict. An entry is listed as holding, failing or settling a problem only if the run agrees.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class OpenProblem:
    question: str
    answers: tuple[str, ...]
    left: str = ""  # what is still open when all of those are proved


@dataclass(frozen=True)
class Topic:
    """Entries are named without the topic's prefix."""

    title: str
    teaser: str = ""
    main: tuple[str, ...] = ()  # the chapter shows these first, and the front page the first two
    doubted: Mapping[str, str] = field(default_factory=dict)  # statements as a paper prints them, and their repairs
    problems: tuple[OpenProblem, ...] = ()


TOPICS = {
    "binary": Topic("Binary numbers", "Five cards that read your birthday.", ("birthday-cards", "gergonne", "digits")),
    "xor": Topic("XOR", "Addition that forgets to carry.", ("group", "mex", "field-sum")),
    "hanoi": Topic(
        "The Tower of Hanoi",
        "A binary counter knows every move.",
        ("minimum", "kth-disc", "enough", "unique"),
        {"middle-peg": "middle-peg-corrected"},
    ),
    "nim": Topic(
        "Nim",
        "Win by keeping every column even.",
        ("bouton-any-heaps", "sum-theorem", "bouton", "take-three"),
        {
            "one-heap-misere": "one-heap-misere-corrected",
            "lemma-3-at-zero": "lemma-3",
            "proposition-4-at-zero": "proposition-4-corrected",
            "proposition-4-step": "proposition-4-step-corrected",
        },
    ),
    "scoring": Topic(
        "Scoring Nim",
        "Stones are points. What is the last move worth?",
        ("closed-form", "twelve-step", "recurrence"),
    ),
    "coin": Topic(
        "Coin-toss Nim",
        "With three players, the luck goes round.",
        ("two-rule3", "three-rule3-closed-form", "two-rule2"),
        {
            "three-rule2-choice": "three-rule2-choice-corrected",
            "three-rule3-choice": "three-rule3-choice-corrected",
            "remoteness-odd": "remoteness",
        },
    ),
    "lightsout": Topic(
        "Lights Out",
        "Some presses change nothing at all.",
        ("pattern-counts", "all-ones", "grundy-rule", "quiet-patterns"),
        problems=(
            OpenProblem(
                "What is the mathematics behind the values of two-player Lights Out, and behind the reductions of "
                "its patterns?",
                ("grundy-rule", "grundy-rule-converse", "trap"),
                "The values where two unpressed lights have the same effect, and a general account of the reductions.",
            ),
        ),
    ),
    "mastermind": Topic(
        "Mastermind",
        "Change a pin in secret, and lose anyway.",
        ("exactly-eight", "at-most-ten", "at-least-nine", "knuth"),
        {
            "at-least-nine": "exactly-eight",
            "every-code-like-1111": "three-after-three-hits",
            "restart-in-nine": "restart-takes-ten",
            "five-next-guesses": "twelve-next-guesses",
            "no-colour-one": "three-ones",
            "one-colour-after-one-peg": "colours-after-one-peg",
            "large-classes-as-printed": "classes-1234",
            "follow-up-3132": "follow-ups-1122",
            "follow-ups-1111-as-printed": "follow-ups-1111",
        },
        (
            OpenProblem(
                "Do nine guesses always suffice in Mastermind, if the maker may change one pin?",
                ("nine-suffice", "exactly-eight"),
            ),
        ),
    ),
    "sevens": Topic(
        "Sevens",
        "A few cards put a theorem to the test.",
        ("theorem-1", "theorem-2", "theorem-3a", "theorem-3b-corrected"),
        {
            "theorem-3b": "theorem-3b-corrected",
            "theorem-3c": "theorem-3c-corrected",
            "theorem-4a": "theorem-4a-corrected",
            "theorem-4b": "theorem-4b-corrected",
        },
        (
            OpenProblem(
                "What happens in Sevens with more than three players?",
                ("one-suit-rank", "one-suit-wins", "one-suit-never-last"),
                "More players together with more than one suit.",
            ),
            OpenProblem(
                "What happens in Sevens with more than two suits?",
                ("three-suits-never-last", "three-suits-always-last", "three-suits-blocked", "three-suits-wins"),
                "An exact rule for three suits, and anything for four or more.",
            ),
        ),
    ),
}


def topic(name: str) -> Topic:
    return TOPICS.get(name) or Topic(name.replace("_", " ").capitalize())
