"""Shinoda's scoring Nim."""

from proofs.catalogue import PlayableGame, PlayOption, Topic
from proofs.hooks import Late

TOPIC = Topic(
    "Scoring Nim",
    "Stones are points. What is the last move worth?",
    emblem="M4 8l12 22 8-12 8 12L44 8M4 40h40",
    toy=Late("proofs.topics.scoring.toy:build"),
    commands=Late("proofs.topics.scoring.command:app"),
    games={
        "scoring": PlayableGame(
            "scoring Nim: a point a stone, and a bonus for the last move",
            Late("proofs.topics.scoring.play:Scoring"),
            (
                PlayOption("take", str, "1,3,4", "the moves."),
                PlayOption("bonus", str, "N", "what the last move earns."),
            ),
        )
    },
    exercises=Late("proofs.topics.scoring.exercises:LESSONS"),
)
