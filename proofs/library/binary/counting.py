"""How the binary digits change as one counts. The analysis of the Tower of Hanoi rests on these."""

from proofs import Claim, Consider, Induction
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

SECTION = NISHIMURA.at("section 3.2")

ruler = entry(
    "binary.ruler",
    "2**m ends in m zeros, and adding it to a smaller positive number leaves that number's final zeros",
    SECTION,
    Claim(
        "v2(k + 2**m) == (m if k == 0 else v2(k))",
        forall={"m": "nat", "k": "nat"},
        assume="k < 2**m",
        hints=[Induction("m", at=[{"m": "m - 1", "k": "k // 2"}]), Consider("v2(k)")],
    ),
    idea="Induction on m, halving k.",
    near_miss={"assume": "k <= 2**m"},
)

carry = entry(
    "binary.carry",
    "Counting up to k carries into digit i just when k ends in at least i zeros",
    SECTION,
    Claim(
        "(k >> i) - (k - 1 >> i) == (v2(k) >= i)",
        forall={"k": "1..", "i": "nat"},
        hints=[Induction("i", at=[{"i": "i - 1", "k": "k // 2"}])],
    ),
    idea="Induction on i, halving k.",
    near_miss={"holds": "(k >> i) - (k - 1 >> i) == (v2(k) == i)"},
)

shifted = Claim(
    "k + 2**m >> i == (k >> i) + 2**(m - i)",
    forall={"k": "int", "m": "nat", "i": "nat"},
    assume="i <= m",
    hints=[Induction("i", at=[{"i": "i - 1"}])],
    name="a power of two, shifted",
)
leading = Claim(
    "implies(0 <= k < 2**m, k >> m == 0) and implies(2**m <= k < 2*2**m, k >> m == 1)",
    forall={"k": "int", "m": "nat"},
    hints=[Induction("m", at=[{"m": "m - 1", "k": "k // 2"}])],
    name="the leading digit",
)
thirds = entry(
    "binary.powers-modulo-three",
    "2**m is (-1)**m modulo 3",
    SECTION,
    Claim("2**m % 3 == 1 + m % 2", forall={"m": "nat"}, hints=[Induction("m", at=[{"m": "m - 1"}])]),
    idea="Doubling exchanges 1 and 2 modulo 3.",
    near_miss={"holds": "2**m % 3 == 2 - m % 2"},
)
