"""Four players, which the slides do not treat: the chances turn about 1/4, and a part of them shrinks as for two."""

from typing import Any

from proofs import Claim, Formula, Instance, Sequence
from proofs.library.coin.play import STONES, last_mover
from proofs.library.coin.two_players import FROM_0, t
from proofs.library.coin.values import values
from proofs.library.entries import entry
from proofs.library.papers import SHINODA
from proofs.subjects.shinoda import BIAS

BEYOND = SHINODA.at("Extension to three players, taken one player further")

r = Formula("r(q)", "(1 - q)/sqrt(1 + q**2)")


def _opposite_seats(rule: int, own: int, ratio: str, x: str, y: str) -> tuple[Claim, Claim]:
    """Their sums go as two players' chances do. Their differences are a point (u, v), which a move multiplies by
    x + iy and by (1 - q)/(1 + q**2).
    """
    given: dict[str, Any] = {"index": "k", "parameters": {"q": "real"}}
    u = Sequence("u", initial={0: 1}, rule=f"({x}*u(k - 1, q) - {y}*v(k - 1, q))*(1 - q)/(1 + q**2)", **given)
    v = Sequence("v", initial={0: 0}, rule=f"({y}*u(k - 1, q) + {x}*v(k - 1, q))*(1 - q)/(1 + q**2)", **given)
    a, b, c, d = (f"turn(k, {(own + j) % 4}, q)" for j in range(4))
    sums = Claim(
        f"{a} + {b} + {c} + {d} == 1 and {a} - {b} + {c} - {d} == {ratio}**k",
        forall=FROM_0,
        assume=BIAS,
        using=[t, u, v, *values(4, rule)],
        name="the sums of opposite seats",
    )
    return sums, sums.but(holds=f"{a} - {c} == u(k, q) and {b} - {d} == v(k, q)", name="the differences")


for rule, numeral, own, ratio, x, y in (2, "II", 0, "t(q)", "1", "q"), (3, "III", 3, "(-t(q))", "(-q)", "1"):
    theta = Formula("theta(q)", f"atan2({y}, {x})")
    wave = Formula("wave(k, q)", f"(1 + {ratio}**k + 2*r(q)**k*cos(k*theta(q)))/4", using=[t, r, theta])
    sums, gaps = _opposite_seats(rule, own, ratio, x, y)
    turns = sums.but(holds="u(k, q) == r(q)**k*cos(k*theta(q))", using=[*sums.using, wave], name="the point turns")
    closed = entry(
        f"coin.four-rule{rule}-closed-form",
        f"Four players, rule {numeral}: the chance of whoever has just moved to make the k-th move, in closed form",
        BEYOND,
        Claim(
            f"turn(k, {own}, q) == wave(k, q)",
            forall=FROM_0,
            assume=BIAS,
            hints=[Instance(sums), Instance(gaps), Instance(turns)],
        ),
        idea="""Opposite seats together are like one of two players. A move turns their differences by theta, and
        shrinks them by r.""",
        near_miss={"holds": f"turn(1, {own}, q) == wave(2, q)", "assume": "q == 1/2"},
    )
    entry(
        f"coin.four-rule{rule}",
        f"Four players, rule {numeral}: the chance after a move is that closed form, at the length of the game left",
        BEYOND,
        Claim(
            "leaving(m, q) == wave(length(m, q), q)",
            forall=STONES,
            assume=BIAS,
            hints=[Instance(last_mover(4, rule)), Instance(closed, k="length(m, q)")],
        ),
        idea="The length of the game does not depend on the tosses, and whoever makes the last move wins.",
        near_miss={"holds": "leaving(3, 1/2) == wave(3, 1/2)"},
    )
