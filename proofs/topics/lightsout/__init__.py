"""Lights Out, and Sato and Maeyama's game for two."""

from proofs.catalogue import OpenProblem, PlayableGame, PlayOption, Topic
from proofs.hooks import Late

_OPTIONS = (
    PlayOption("pattern", str, "BOARD", "what a press flips."),
    PlayOption("torus", bool, None, "patterns wrap round."),
)

TOPIC = Topic(
    "Lights Out",
    "Some sets of presses change nothing.",
    emblem="M18 6h12v36H18zM6 18h36v12H6z",
    problems=(
        OpenProblem(
            "What is the mathematics behind the states of two-player Lights Out, and behind the reductions of "
            "its patterns?",
            ("grundy-rule", "grundy-rule-converse", "trap"),
            "The values where two unpressed lights have the same effect, and a general account of the reductions.",
        ),
    ),
    toy=Late("proofs.topics.lightsout.toy:build"),
    cost=0.3,
    commands=Late("proofs.topics.lightsout.command:app"),
    games={
        "lightsout": PlayableGame(
            "Lights Out, in the fewest presses", Late("proofs.topics.lightsout.play:LightsOut"), _OPTIONS
        ),
        "duel": PlayableGame("two-player Lights Out", Late("proofs.topics.lightsout.play:Duel"), _OPTIONS),
    },
    exercises=Late("proofs.topics.lightsout.exercises:LESSONS"),
    built_in={"nullity": Late("algebra.games.lightsout.rules:nullity")},
)
