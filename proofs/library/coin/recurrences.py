"""Two players: the printed recurrences for a(k) and b(k), the chances that A and that B makes the k-th move."""

from proofs import Claim, Formula, Sequence
from proofs.library.entries import entry
from proofs.library.papers import SHINODA

t = Formula("t(q)", "(1 - q)/(1 + q)")


def _system(a: str, b: str) -> list[Sequence]:
    return [
        Sequence(name, index="k", parameters={"q": "real"}, initial={1: first}, rule=rule)
        for name, first, rule in [("a", "1/(1 + q)", a), ("b", "q/(1 + q)", b)]
    ]


STAY, PASS = "(a(k-1, q) + q*b(k-1, q))/(1 + q)", "(b(k-1, q) + q*a(k-1, q))/(1 + q)"

entry(
    "coin.two-rule2-closed-form",
    "Rule II, two players: the recurrences give (1 + t**k)/2 and (1 - t**k)/2",
    SHINODA.at("Analysis of rule II"),
    Claim(
        "a(k, q) == (1 + t(q)**k)/2 and b(k, q) == (1 - t(q)**k)/2",
        forall={"k": "1..", "q": "real"},
        assume="0 < q < 1",
        using=[t, *_system(STAY, PASS)],
    ),
    idea="Induction on k. The step is an identity of polynomials in q and t**k.",
    near_miss={"holds": "a(k, q) == (1 - t(q)**k)/2"},
)

entry(
    "coin.two-rule3-closed-form",
    "Rule III, two players: the recurrences give (1 - (-t)**k)/2 and (1 + (-t)**k)/2",
    SHINODA.at("Analysis of rule III"),
    Claim(
        "a(k, q) == (1 - (-t(q))**k)/2 and b(k, q) == (1 + (-t(q))**k)/2",
        forall={"k": "1..", "q": "real"},
        assume="0 < q < 1",
        using=[t, *_system(PASS, STAY)],
    ),
    idea="Induction on k. The step is an identity of polynomials in q and (-t)**k.",
    near_miss={"holds": "a(k, q) == (1 + t(q)**k)/2"},
)
