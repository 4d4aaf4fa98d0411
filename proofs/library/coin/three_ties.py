"""Three players: some biases give a tie between the two moves, and a fair coin gives none that matters."""

from proofs import Claim, Instance, Sequence
from proofs.library.coin.play import movers
from proofs.library.coin.three_players import CHOICE_2
from proofs.library.entries import entry
from proofs.subjects.shinoda import BIAS

_factors = Claim(
    "(c(2, q) - c(3, q))*(1 + q + q**2)**3 == (1 - q)**2*(q**3 + 3*q**2 - 1)",
    forall={"q": "real"},
    assume=BIAS,
    using=movers(3, 3),
    name="the factors of c(2) - c(3)",
)
_vanishes = Claim(
    "(x == 0) == (y == 0)",
    forall=dict.fromkeys("qxy", "real"),
    assume=[BIAS, "x*(1 + q + q**2)**3 == (1 - q)**2*y"],
    name="the other factors are not zero",
)

entry(
    "coin.tie",
    "Three players, rule III: c(2) and c(3) tie just if q**3 + 3*q**2 = 1",
    CHOICE_2,
    _factors.but(
        holds="(c(2, q) == c(3, q)) == (q**3 + 3*q**2 == 1)",
        hints=[Instance(_factors), Instance(_vanishes, x="c(2, q) - c(3, q)", y="q**3 + 3*q**2 - 1")],
    ),
    idea="Their difference factors. The root is near 0.532, so some biases do need a rule for ties.",
    near_miss={"holds": "(c(2, q) == c(3, q)) == (2*q == 1)"},
)

for rule, numeral, own, initial, trace in (2, "II", "a", {0: 3, 1: 8}, 5), (3, "III", "c", {0: 6, 1: -10}, -4):
    e = Sequence("e", index="k", initial=initial, rule=f"{trace}*e(k - 1) - 7*e(k - 2)")
    whole = Claim(
        f"7**(k + 1)*({own}(k, 1/2) - {own}(k + 1, 1/2)) == e(k)",
        forall={"k": "nat"},
        using=[e, *movers(3, rule)],
        name="the difference, times a power of 7, is a whole number",
    )
    no_multiple = whole.but(holds="e(k) % 7 != 0", name="7 does not divide that number")
    entry(
        f"coin.three-rule{rule}-no-tie",
        f"Three players, rule {numeral}: with a fair coin, {own}(k) and {own}(k + 1) never tie",
        CHOICE_2,
        whole.but(holds=f"{own}(k, 1/2) != {own}(k + 1, 1/2)", hints=[Instance(whole), Instance(no_multiple)]),
        idea="Their difference times 7**(k + 1) is a whole number, and by its recurrence never a multiple of 7.",
        near_miss={"holds": f"{own}(k, 1/2) > {own}(k + 1, 1/2)"},
    )
