"""What the theorems about Sevens count in a suit. X can see all of it.

For `.XX..X.XX...`: strong is 4 and weak 3; own_runs and other_runs are 3; own_pairs is 2 and other_pairs 1;
own_lead is 0 and other_lead 1.
"""

from algebra.games.sevens.cards import SUIT, hidden, hidden_top, own, own_top
from algebra.language.declarations import Definition


def _count(name: str, body: str) -> Definition:
    return Definition(name, {"suit": SUIT}, body, using=[own, hidden, own_top, hidden_top])


def _until_out(name: str, counts: str) -> Definition:
    """How many cards, up to and including X's last, begin a rest of the suit that meets the condition."""
    return _count(name, f"0 if suit == [] or own(suit) == 0 else {name}(suit[1:]) + (1 if {counts} else 0)")


# The opponents' cards before X's last, and those after it: the whole suit, if X has none of it.
strong = _until_out("strong", "hidden_top(suit)")
weak = _count("weak", "hidden(suit) if suit == [] or own(suit) == 0 else weak(suit[1:])")

own_runs = _until_out("own_runs", "own_top(suit) and not own_top(suit[1:])")
other_runs = _until_out("other_runs", "hidden_top(suit) and not hidden_top(suit[1:])")
own_pairs = _until_out("own_pairs", "own_top(suit) and own_top(suit[1:])")
other_pairs = _until_out("other_pairs", "hidden_top(suit) and hidden_top(suit[1:])")
own_lead = _count("own_lead", "1 + own_lead(suit[1:]) if own_top(suit) else 0")
other_lead = _count("other_lead", "1 + other_lead(suit[1:]) if hidden_top(suit) else 0")

FEATURES = (own, hidden, strong, weak, own_runs, other_runs, own_pairs, other_pairs, own_lead, other_lead)

# Whether this opponent has a turn before X's first.
early = Definition("early", {"seat": "int", "first": "int"}, "0 < first <= seat")

# X can hold back its last card of A until its cards of B are gone. `forced`: an opponent must move before X does.
keeps = Definition(
    "keeps",
    {"A": SUIT, "B": SUIT, "forced": "bool"},
    "strong(B) == 0 or own_pairs(A) + (other_lead(A) < own_lead(B) + forced) > other_pairs(B)",
    using=[strong, own_pairs, other_pairs, own_lead, other_lead],
)
