"""Ordinary Nim moves on several heaps. The slides only point to a paper on this; these claims come from the rules."""

from proofs import Claim, Formula, Instance
from proofs.library.entries import entry
from proofs.library.papers import SHINODA
from proofs.library.scoring.values import several_heaps
from proofs.subjects import shinoda

POINTER = SHINODA.at("the pointer to Oginuma and Shinoda, Scoring Nim")

# For x >= y.
ordered = Formula(
    "ordered(x, y, N)",
    """-N if x == y <= 1 else 1 + N if x == 1 else x - 1 + abs(1 + N) if y == 0 else x - 1 + abs(N) if y == 1
    else 1 - abs(1 + N) if x == y else x - y + abs(1 - abs(1 + N))""",
)
pair = Formula("pair(x, y, N)", "ordered(x, y, N) if x >= y else ordered(y, x, N)", using=[ordered])

TWO = {"x": "nat", "y": "nat", "N": "real"}


def _taking(heap: str, stones: str) -> dict[str, str]:
    return {"move": f"take from {heap}", "k": stones}


_two = Claim(
    lead="0 if x + y == 0 else pair(x, y, N)",
    game=shinoda.several_heaps(2),
    using=[pair],
    strategy=[
        _taking(heap, f"{heap} - {left}") for heap, other in [("x", "y"), ("y", "x")] for left in ("0", "1", "2", other)
    ],
    name="the lead on two heaps",
)

two_heaps = entry(
    "scoring.two-heaps",
    "The payoff of two heaps, for every size and bonus",
    POINTER,
    Claim("heaps(x, y, N) == pair(x, y, N)", forall=TWO, using=[several_heaps(2)], hints=[Instance(_two)]),
    idea="No move gives more than the formula. One that leaves 0, 1 or 2 stones, or equal heaps, gives just that.",
    near_miss={"holds": "heaps(x, y, N) == pair(x, y, N) + (x == y + 3)"},
)

THREE = shinoda.several_heaps(3)
twins = Formula("twins(x, z, N)", "1 + N if x <= 1 and z == 1 else z - 1 + abs(1 + N)")

_copying = Claim(
    """(x != y or lead == twins(x, z, N)) and (x <= y or lead >= x - y - twins(y, z, N))
    and (y <= x or lead >= y - x - twins(x, z, N))""",
    assume="z >= 1",
    game=THREE,
    using=[twins],
    uses=[_two.but(game=THREE, assume="z == 0", name="the lead on two heaps and an empty one")],
    strategy=[_taking("x", "x - y"), _taking("y", "y - x"), _taking("z", "z"), _taking("z", "z - 1")],
    name="two equal heaps, and what making them equal gives",
)

entry(
    "scoring.three-heaps-two-equal",
    "Three heaps of which two are equal: the payoff is that of the third alone, unless that is one stone",
    POINTER,
    Claim(
        "heaps(x, x, z, N) == twins(x, z, N)",
        forall={"x": "nat", "z": "1..", "N": "real"},
        using=[several_heaps(3)],
        hints=[Instance(_copying, y="x")],
    ),
    idea="""A move on one of the equal heaps is copied on the other, and gains nothing. So the mover takes the third
    heap, or all of it but one stone. With x = 1 these are the heaps 1, 1 and z.""",
    near_miss={"holds": "heaps(x, x, z, N) == heaps(0, 0, z, N)"},
)

SMALL = dict.fromkeys("xyzu", "0..3")
FOUR = [several_heaps(4)]

entry(
    "scoring.heaps-no-bonus",
    "With no bonus, four heaps of up to five stones pay their alternating sum, largest first",
    POINTER,
    Claim(
        "heaps(x, y, z, u, 0) == x - y + z - u",
        forall=dict.fromkeys("xyzu", "0..5"),
        assume="x >= y >= z >= u",
        using=FOUR,
    ),
    idea="By exhaustion. Taking the largest heap attains it.",
    near_miss={"assume": "x >= y >= z"},
)

entry(
    "scoring.heaps-limits",
    "On four heaps of up to three stones, a bonus of 13 gives normal Nim and a penalty of 13 gives misere Nim",
    POINTER,
    Claim(
        """(heaps(x, y, z, u, 13) < 0) == (x ^ y ^ z ^ u == 0)
        and (heaps(x, y, z, u, -13) < 0) == (x ^ y ^ z ^ u == (0 if max(x, y, z, u) > 1 else 1))""",
        forall=SMALL,
        using=FOUR,
    ),
    idea="By exhaustion, against Bouton's rules. A bonus above the number of stones outweighs them all.",
    near_miss={"holds": "(heaps(x, y, z, u, -13) < 0) == (x ^ y ^ z ^ u == 0)"},
)

entry(
    "scoring.heaps-pair-of-ones",
    "Beside one or two heaps of up to three, two single stones change nothing, for N from -4 to 4 in steps of 1/2",
    POINTER,
    Claim(
        "heaps(x, y, 1, 1, n/2) == heaps(x, y, 0, 0, n/2)",
        forall={"x": "1..3", "y": "0..3", "n": "-8..8"},
        using=FOUR,
    ),
    idea="By exhaustion. Whoever is better off answers one of the single stones with the other.",
    near_miss={"holds": "heaps(x, y, 2, 2, n/2) == heaps(x, y, 0, 0, n/2)"},
)
