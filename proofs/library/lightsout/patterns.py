"""The 3 by 3 flip patterns: how they are numbered, and how many there are of each kind."""

from algebra.games.lightsout.rules import classes, operations, rank
from proofs import Claim
from proofs.library.entries import entry
from proofs.library.papers import SATO_MAEYAMA

SECTION_4, SECTION_5 = SATO_MAEYAMA.at("Section 4"), SATO_MAEYAMA.at("Section 5")

entry(
    "lightsout.pattern-counts",
    "Up to rotation there are 140 patterns; 99 have nine different operations, and 44 of those have rank 9",
    SECTION_5,
    Claim(
        """len(classes()) == 140 and sum(len(set(operations(p))) == 9 for p in classes()) == 99
        and sum(len(set(operations(p))) == 9 and rank(effects(pattern(p), 3, 3), 2) == 9 for p in classes()) == 44""",
        using=[classes, operations, rank],
    ),
    idea="Each class is listed by its least rotation. A pattern is centred on the pressed light and cut off at the "
    "edge; the empty pattern counts. The ranks are over GF(2).",
    near_miss={"holds": "sum(len(set(operations(p)) - {0}) == 9 for p in classes()) == 99"},
)
