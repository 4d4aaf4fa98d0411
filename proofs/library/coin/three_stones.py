"""Two players who may take up to three stones. The slides' conclusions carry over, with this game's d and R."""

from proofs import Claim, Instance
from proofs.library.coin.lengths import lengths
from proofs.library.coin.play import STONES, at_options, by_moves, last_mover
from proofs.library.coin.two_players import chain_2, chain_3, closed_2, closed_3
from proofs.library.coin.values import values
from proofs.library.entries import entry
from proofs.library.papers import SHINODA
from proofs.subjects.shinoda import BIAS, without_points

TAKE = (1, 2, 3)
GAME = without_points(TAKE, "normal")
d, R = lengths(GAME)

_shortest = Claim("distance == (m + 2)//3", game=GAME, name="the distance, with up to three stones a move")
_remote = Claim("remoteness == 2*(m // 4) + (m % 4 != 0)", game=GAME, name="the remoteness, with up to three stones")


def _lasts(rule: int, moves: str, last: Claim, chain: Claim) -> Claim:
    return Claim(
        f"length(m, q) == {moves}",
        forall=STONES,
        assume=BIAS,
        using=values(2, rule, TAKE),
        hints=[by_moves(TAKE), *at_options(last, take=TAKE), *[Instance(chain, k=f"length(m - {k}, q)") for k in TAKE]],
        name="how long best play lasts",
    )


last_2, last_3 = last_mover(2, 2, TAKE), last_mover(2, 3, TAKE)
length_2 = _lasts(2, "(m + 2)//3", last_2, chain_2)
length_3 = _lasts(3, "2*(m // 4) + (m % 4 != 0)", last_3, chain_3)

entry(
    "coin.up-to-three-rule2",
    "Two players, rule II, taking up to three: A wins with chance (1 + t**d(m))/2, where d(m) = ceil(m/3)",
    SHINODA.at("Conclusion for rule II, taken to larger moves"),
    Claim(
        "win(m, 0, q) == (1 + t(q)**d(m))/2 and d(m) == ceil(m/3)",
        forall=STONES,
        assume=BIAS,
        using=[d, *values(2, 2, TAKE)],
        hints=[Instance(last_2), Instance(length_2), Instance(_shortest), Instance(closed_2, k="d(m)")],
    ),
    idea="The mover keeps the coin, and his chance falls with every move that remains. So play is as short as can be.",
    near_miss={"holds": "win(m, 0, q) == (1 + t(q)**ceil(m/2))/2"},
)

entry(
    "coin.up-to-three-rule3",
    "Two players, rule III, taking up to three: A wins with chance (1 - (-t)**R(m))/2",
    SHINODA.at("Conclusion for rule III, taken to larger moves"),
    Claim(
        "win(m, 0, q) == (1 - (-t(q))**R(m))/2 and R(m) == 2*(m // 4) + (m % 4 != 0)",
        forall=STONES,
        assume=BIAS,
        using=[R, *values(2, 3, TAKE)],
        hints=[Instance(last_3), Instance(length_3), Instance(_remote), Instance(closed_3, k="R(m)")],
    ),
    idea="The mover passes the coin on, so he leaves a multiple of four if he can, as he would with no coin.",
    near_miss={"holds": "win(m, 0, q) == (1 - (-t(q))**m)/2"},
)
