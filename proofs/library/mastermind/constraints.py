"""Bounds that Z3 closes for unknown guesses, with no search."""

from proofs.library.entries import entry
from proofs.library.mastermind.questions import Questions
from proofs.library.papers import SAKODA_ONO

PROOF = SAKODA_ONO.at("section 3")
_ASK = Questions(4, 6)

entry(
    "mastermind.no-strategy-separates",
    "No two guesses tell the neighbours of 1111 apart, even if the second depends on the first answer",
    PROOF,
    _ASK.neighbours_outlast("1111", 3),
    idea="Each neighbour meets its own second guess, which is the same for two that answered the first alike. Z3 finds "
    "no such guesses. So a third guess may miss, as the search finds in mastermind.1111-needs-four.",
    near_miss={"assume": None},
)
entry(
    "mastermind.largest-class",
    "Every first guess leaves a class of at least 256, by the symmetry of the colours",
    PROOF,
    _large := _ASK.first_guess_leaves(256),
    idea="By induction, exchanging two colours keeps the size of every class. With that, Z3 reduces an unknown guess "
    "to the 15 whose colours first appear in order, and their classes are counted.",
    near_miss={"holds": str(_large.holds).replace(">= 256", ">= 257")},
)
