"""What the book says of the library's topics: their order, and which entries answer which of the papers' questions.

Nothing here is a verdict. An entry is listed as holding, failing or settling a problem only if the run agrees.
"""

from dataclasses import dataclass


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
    doubted: tuple[str, ...] = ()  # statements as a paper prints them; each entry names its own repair
    problems: tuple[OpenProblem, ...] = ()


TOPICS = {
    "binary": Topic("Binary numbers", "Five cards that read your birthday.", ("birthday-cards", "gergonne", "digits")),
    "xor": Topic("XOR", "Addition that forgets to carry.", ("group", "mex", "field-sum")),
    "hanoi": Topic(
        "The Tower of Hanoi",
        "A binary counter knows every move.",
        ("minimum", "kth-disc", "enough", "unique"),
        ("middle-peg",),
    ),
    "nim": Topic(
        "Nim",
        "Win by keeping every column even.",
        ("bouton-any-heaps", "sum-theorem", "bouton", "take-three"),
        ("one-heap-misere", "lemma-3-at-zero", "proposition-4-at-zero", "proposition-4-step"),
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
        ("three-rule2-choice", "three-rule3-choice", "remoteness-odd"),
    ),
    "lightsout": Topic(
        "Lights Out",
        "Some sets of presses change nothing.",
        ("pattern-counts", "all-ones", "grundy-rule", "quiet-patterns"),
        problems=(
            OpenProblem(
                "What is the mathematics behind the states of two-player Lights Out, and behind the reductions of "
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
        (
            "at-least-nine",
            "every-code-like-1111",
            "restart-in-nine",
            "five-next-guesses",
            "no-colour-one",
            "one-colour-after-one-peg",
            "large-classes-as-printed",
            "follow-up-3132",
            "follow-ups-1111-as-printed",
        ),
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
        ("theorem-3b", "theorem-3c", "theorem-4a", "theorem-4b"),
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
