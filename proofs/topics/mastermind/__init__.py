"""Sakoda and Ono's Mastermind with one pin change."""

from proofs.catalogue import OpenProblem, PlayableGame, PlayOption, Topic
from proofs.hooks import Late

TOPIC = Topic(
    "Mastermind",
    "Change a pin in secret, and lose anyway.",
    emblem="M15 9a6 6 0 1 0 .01 0zM33 9a6 6 0 1 0 .01 0zM15 27a6 6 0 1 0 .01 0zM28 28l10 10M38 28L28 38",
    doubted=(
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
    problems=(
        OpenProblem(
            "Do nine guesses always suffice in Mastermind, if the maker may change one pin?",
            ("nine-suffice", "exactly-eight"),
        ),
    ),
    toy=Late("proofs.topics.mastermind.toy:build"),
    cost=1.0,
    commands=Late("proofs.topics.mastermind.command:app"),
    games={
        "mastermind": PlayableGame(
            "Mastermind, where the maker may change a pin",
            Late("proofs.topics.mastermind.play:Mastermind"),
            (
                PlayOption("pins", int, "P", "4 by default."),
                PlayOption("colours", int, "C", "6 by default.", aliases=("colors",)),
                PlayOption("changes", int, "0|1", "1 by default."),
            ),
        )
    },
    exercises=Late("proofs.topics.mastermind.exercises:LESSONS"),
    built_in={"mastermind_guesses": Late("algebra.games.mastermind.rules:mastermind_guesses")},
)
