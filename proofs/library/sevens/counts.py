"""How the counts of a suit are related."""

from algebra.games.sevens.cards import SUIT
from algebra.games.sevens.features import FEATURES
from proofs import Claim, Induction, Instance
from proofs.library.entries import entry
from proofs.library.papers import TANAKA_TAKENAGA
from proofs.subjects.sevens.proving import any_game

_BY_CARDS = Induction("len(A)", at=[{"A": "A[1:]"}])

parts = entry(
    "sevens.counts",
    "The opponents' cards of a suit lie before X's last card or after it",
    TANAKA_TAKENAGA.at("Section 4"),
    Claim(
        """len(A) == own(A) + hidden(A) and hidden(A) == strong(A) + weak(A) and min(own(A), strong(A), weak(A)) >= 0
        and implies(own(A) == 0, strong(A) == 0) and own(A) >= own_top(A) and hidden(A) >= hidden_top(A)
        and implies(own(A) > 0, strong(A) >= hidden_top(A))""",
        forall={"A": SUIT},
        using=FEATURES,
        hints=[_BY_CARDS],
    ),
    idea="Induction on the suit.",
    near_miss={"holds": "hidden(A) == strong(A)"},
    serves=any_game,
)

runs = entry(
    "sevens.runs",
    "Each card before X's last ends a run or begins a pair, and the first run leads the suit",
    TANAKA_TAKENAGA.at("Section 4"),
    Claim(
        """own_runs(A) + own_pairs(A) == own(A) and other_runs(A) + other_pairs(A) == strong(A)
        and min(own_pairs(A), other_pairs(A), other_runs(A), own_lead(A), other_lead(A)) >= 0
        and (own_lead(A) > 0) == own_top(A) and (other_lead(A) > 0) == hidden_top(A)
        and own_runs(A) == other_runs(A) + own_top(A) and (other_runs(A) == 0) == (strong(A) == 0)
        and own_lead(A) <= own_pairs(A) + 1 and (own_lead(A) == own(A)) == (strong(A) == 0) and own_lead(A) <= own(A)
        and (other_lead(A) == hidden(A) if own(A) == 0 else other_lead(A) <= min(strong(A), other_pairs(A) + 1))""",
        forall={"A": SUIT},
        hints=[_BY_CARDS, Instance(parts), Instance(parts, A="A[1:]"), Instance(parts, A="A[1:][1:]")],
    ),
    idea="Induction on the suit.",
    near_miss={"holds": "own_runs(A) == other_runs(A)"},
    serves=any_game,
)
