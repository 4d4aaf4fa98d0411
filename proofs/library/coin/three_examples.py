"""Three players at q = 1/6: the slides' figures, and how often the best move changes."""

from proofs import Claim, Formula
from proofs.library.coin.three_players import CHOICE_3
from proofs.library.coin.values import against_habit, chance, values
from proofs.library.entries import entry
from proofs.library.papers import SHINODA

FIGURES = SHINODA.at("Comparing the chances")

GAME = values(3, 3)
per_mille = Formula("per_mille(x)", "floor(1000*x + 1/2)")
two = Formula("two(m)", "leaving(m - 2, 1/6)", using=GAME)
one = Formula("one(m)", "leaving(m - 1, 1/6)", using=GAME)

_TABLE = """[[m, per_mille(two(m)), per_mille(one(m))] for m in (4, 5, 6, 8, 10)]
    == [[4, 23, 234], [5, 234, 606], [6, 606, 137], [8, 137, 357], [10, 425, {}]]"""

entry(
    "coin.percentages",
    "Three players, rule III, q = 1/6: the printed chances after taking two and after taking one",
    FIGURES,
    Claim(_TABLE.format(234), using=[per_mille, two, one]),
    idea="Exact fractions from the rules, rounded to a tenth of a per cent. The mover has already thrown heads.",
    near_miss={"holds": _TABLE.format(235)},
)

entry(
    "coin.choice-matters",
    "Three players, rule III, q = 1/6: from 3 to 17 stones, the choice matters just where the slides say",
    FIGURES,
    Claim("[m for m in range(3, 18) if two(m) != one(m)] == [4, 5, 6, 8, 9, 10, 12, 13, 15, 17]", using=[two, one]),
    idea="Exact fractions from the rules. It matters at two stones too, where taking both wins.",
    near_miss={"holds": "[m for m in range(2, 18) if two(m) != one(m)] == [4, 5, 6, 8, 9, 10, 12, 13, 15, 17]"},
)

entry(
    "coin.mistakes-hurt",
    "Three players, rule III, q = 1/6: others who always take two cut the 60.6% at six stones to 23.9%",
    SHINODA.at("Validity of the strategy for three players"),
    Claim(
        "per_mille(two(6)) == 606 and per_mille(reply(4, 2, 1/6, 1)) == 239",
        using=[per_mille, two, against_habit(3, 3)],
    ),
    idea="Taking two relies on the next mover taking one of the four stones that are left, as is best for him.",
    near_miss={"holds": "reply(4, 2, 1/6, 1) >= two(6)"},
)

# From each move to the next, how far the chance falls of the player who has just moved.
fall_2 = Formula("fall2(k)", "turn2(k, 0, 1/6) - turn2(k + 1, 0, 1/6)", using=[chance("turn2", "k", 3, 2, (1,))])
fall_3 = Formula("fall3(k)", "turn3(k, 2, 1/6) - turn3(k + 1, 2, 1/6)", using=[chance("turn3", "k", 3, 3, (1,))])
_SWITCHES = "sum(({0}(k) > 0) != ({0}(k + 1) > 0) for k in range(1, 101))"

entry(
    "coin.switches",
    "Three players, q = 1/6: from k = 1 to 101, the better move switches 70 times under rule III, 4 under rule II",
    CHOICE_3,
    Claim(f"{_SWITCHES.format('fall3')} == 70 and {_SWITCHES.format('fall2')} == 4", using=[fall_2, fall_3]),
    idea="""Exact fractions from the rules. The choice is between leaving k moves and k + 1, so k counts moves and not
    stones. The angle theta is much larger under rule III.""",
    near_miss={"holds": f"{_SWITCHES.format('fall3')} <= {_SWITCHES.format('fall2')}"},
)

entry(
    "coin.no-short-period",
    "Three players, rule III, q = 1/6: whether c(k) > c(k + 1) has no period in k up to 100",
    CHOICE_3,
    Claim(
        "any((fall3(k) > 0) != (fall3(k + period) > 0) for k in range(1, 400))",
        forall={"period": "1..100"},
        using=[fall_3],
    ),
    idea="""The slides call its changes periodic. They follow a rotation by theta, as the corrected condition shows,
    and that need not come back to where it began.""",
    near_miss={"holds": "any((fall3(k) > 0) != (fall3(k + period) > 0) for k in range(1, 6))"},
)
