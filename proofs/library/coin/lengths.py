"""How long the game without a coin lasts: at the least, and when the winner hurries and the loser delays."""

from algebra.games.coin.rules import distance, remoteness
from proofs import Claim
from proofs.library.entries import entry
from proofs.library.papers import SHINODA

VALUES = SHINODA.at("The values d and R of a game")

shortest = entry(
    "coin.distance",
    "The shortest game has ceil(m/2) moves",
    VALUES,
    Claim("d(m) == ceil(m/2)", forall={"m": "nat"}, using=[distance]),
    idea="Induction on m.",
    near_miss={"holds": "d(m) == m // 2"},
)

_REMOTENESS = Claim("R(m) == 2*(m // 3) + (m % 3 != 0)", forall={"m": "nat"}, using=[remoteness(parity=0)])

remote = entry(
    "coin.remoteness",
    "The remoteness is 2k at 3k stones, and 2k + 1 at 3k + 1 and 3k + 2",
    SHINODA.at("Conclusion for rule III"),
    _REMOTENESS,
    idea="Induction on m, with the standard remoteness: the mover hurries if some option's remoteness is even.",
    near_miss={"holds": "R(m) == 2*(m // 3) + m % 3"},
)

entry(
    "coin.remoteness-odd",
    "The same values follow if the mover hurries when some option's remoteness is odd",
    VALUES,
    _REMOTENESS.but(using=[remoteness(parity=1)], expect="refuted"),
    idea="""The transcription has lost the formula for R, and keeps only its condition, that some option is odd. We
    read it as 1 more than the least odd option, or else than the greatest. With even for odd it is coin.remoteness.""",
    near_miss={"forall": {"m": "0..1"}},
    corrected="coin.remoteness",
)
