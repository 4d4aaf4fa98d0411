"""One heap, and moves of one or two stones: the payoff for every m and every real N."""

from proofs import Claim, Definition, Formula, Instance
from proofs.claims.borrowed import Borrowed
from proofs.library.entries import entry
from proofs.library.papers import SHINODA
from proofs.library.scoring.values import one_heap
from proofs.subjects import shinoda

PLAIN = SHINODA.at("Normal and misere play")
SCORES = SHINODA.at("Introducing scores")
PAYOFF = SHINODA.at("The payoff function and its recurrence")
REGULARITY = SHINODA.at("Quasi-periodicity of the payoff function")

GAMES = {"m": "1..", "N": "real"}

ANY = {"m": "nat", "N": "real"}

GAME = shinoda.one_heap((1, 2))
payoff, _points = one_heap((1, 2)), Borrowed("points_of", GAME, "points")
# The points of the mover and of the other, who has just taken the bonus if no stone is left.
mine = Definition("mine", ANY, "points_of(0, m, N)", using=[_points])
yours = Definition("yours", ANY, "N if m == 0 else points_of(1, m, N)", using=[_points])

NORMAL, MISERE = (shinoda.without_points((1, 2), play) for play in ("normal", "misere"))
loses = Definition(
    "loses",
    {"m": "nat", "misere": "bool"},
    "loses_misere(m) if misere else loses_normal(m)",
    using=[
        Formula("loses_normal(m)", "in_game(m)", using=[Borrowed("in_game", NORMAL, "losing")]),
        Formula("loses_misere(m)", "in_game(m)", using=[Borrowed("in_game", MISERE, "losing")]),
    ],
)
_normal = Claim(losing="m % 3 == 0", game=NORMAL, name="normal play")
_misere = Claim(losing="m % 3 == 1", game=MISERE, name="misere play")
_total = Claim(
    "points(0) + points(1) == (m + N if m > 0 else 0) and points(0) - points(1) == lead",
    game=GAME,
    name="every point is scored",
)

# It runs between 0 and 2 with slope 1 or -1, and is mirrored at N = -1.
wave = Formula("wave(m, N)", "abs((abs(N + 1) + m + 1) % 4 - 2)")
solved = Formula(
    "solved(m, N)",
    """max(2 - m//3 - N, min(wave(m, N), m//3 - N)) if m % 3 == 0
    else max(N + 1 - m//3, min(wave(m, N), N + 1 + m//3)) if m % 3 == 1
    else max(wave(m, N), abs(N + 1) + 1 - m//3)""",
    using=[wave],
)
# The ends of the wave: the stretch of N on which the payoff lies between 0 and 2.
low = Formula("low(m)", "-(m//3) - m % 3")
high = Formula("high(m)", "m//3 + (m % 3 == 1)")

plain = entry(
    "scoring.without-scores",
    "Without scores, the mover loses just at m % 3 == 0, or in misere play at m % 3 == 1",
    PLAIN,
    Claim(
        "loses(m, misere) == (m % 3 == (1 if misere else 0))",
        forall={"m": "nat", "misere": "bool"},
        using=[loses],
        hints=[Instance(_normal), Instance(_misere)],
    ),
    idea="Whatever one player takes, the other can make it up to three.",
    near_miss={"holds": "loses(m, misere) == (m % 3 == (2 if misere else 0))"},
)

entry(
    "scoring.constant-sum",
    "If each player seeks only his own points, the scores add up to m + N and differ by the payoff",
    PAYOFF,
    Claim(
        """mine(m, N) + yours(m, N) == m + N and mine(m, N) - yours(m, N) == payoff(m, N)
        and mine(m, N) == (0 if m == 0 else max(1 + yours(m - 1, N), 1 + N if m == 1 else 2 + yours(m - 2, N)))""",
        forall=ANY,
        using=[mine, yours, payoff],
        hints=[Instance(_total, m=left) for left in ("m", "m - 1", "m - 2")],
    ),
    idea="""The total is fixed, so the move that leads by most also gains most: the last part says that the mover's
    points are the most that he can get.""",
    near_miss={"holds": "mine(m, N) + yours(m, N) == m"},
)

entry(
    "scoring.two-stones",
    "With two stones left, take both if N > -1 and one if N < -1",
    SHINODA.at("Choosing a move"),
    Claim(
        "(2 + yours(0, N) > 1 + yours(1, N)) == (N > -1) and (2 + yours(0, N) < 1 + yours(1, N)) == (N < -1)",
        forall={"N": "real"},
        using=[mine, yours],
    ),
    idea="Taking both scores 2 + N, and taking one scores 1. They tie at N = -1.",
    near_miss={"holds": "(2 + yours(0, N) > 1 + yours(1, N)) == (N >= -1)"},
)

entry(
    "scoring.recurrence",
    "The payoff's first values and its recurrence",
    PAYOFF,
    Claim(
        """payoff(0, N) == -N and payoff(1, N) == 1 + N and payoff(2, N) == max(2 + N, -N) == 1 + abs(1 + N)
        and payoff(m + 2, N) == max(2 - payoff(m, N), 1 - payoff(m + 1, N))""",
        forall={"m": "nat", "N": "real"},
        using=[payoff],
    ),
    idea="Unfold the rules. That this is the difference of the two players' scores is scoring.constant-sum.",
    near_miss={"holds": "payoff(m + 2, N) == max(2 - payoff(m + 1, N), 1 - payoff(m, N))"},
)

entry(
    "scoring.period-four",
    "With no bonus the payoff runs 0, 1, 2, 1, and repeats",
    SCORES,
    Claim("payoff(m, 0) == (0 if m % 4 == 0 else 2 if m % 4 == 2 else 1)", forall={"m": "nat"}, using=[payoff]),
    idea="Induction on m, counted from 0.",
    near_miss={"holds": "payoff(m, 0) == m % 4"},
)

entry(
    "scoring.formula-starts",
    "The formula gives 1 + N for one stone, and 1 + |1 + N| for two",
    REGULARITY,
    Claim("solved(1, N) == 1 + N and solved(2, N) == 1 + abs(1 + N)", forall={"N": "real"}, using=[solved]),
    idea="By cases on N. The two tails leave almost nothing of the wave.",
    near_miss={"holds": "solved(2, N) == 2 + N"},
)

entry(
    "scoring.formula-step",
    "The formula obeys the payoff's recurrence",
    REGULARITY,
    Claim("solved(m + 2, N) == max(2 - solved(m, N), 1 - solved(m + 1, N))", forall=GAMES, using=[solved]),
    idea="By cases on the remainders of m, and on the straight piece that N lies on.",
    near_miss={"holds": "solved(m + 2, N) == max(2 - solved(m + 1, N), 1 - solved(m, N))"},
)

closed_form = entry(
    "scoring.closed-form",
    "The payoff is a wave between 0 and 2, with two straight tails",
    REGULARITY,
    Claim("payoff(m, N) == solved(m, N)", forall=GAMES, using=[payoff, solved]),
    idea="Induction on m. The wave obeys the recurrence by itself, and meets each tail at a crest or a trough.",
    near_miss={"forall": {"m": "nat", "N": "real"}},
)

entry(
    "scoring.twelve-step",
    "Twelve more stones move each half of the graph out by 4, and the wave fills the gap",
    REGULARITY,
    Claim(
        "payoff(m + 12, N) == (payoff(m, N - 4) if N >= 3 else payoff(m, N + 4) if N <= -5 else wave(m, N))",
        forall=GAMES,
        uses=[closed_form],
    ),
    idea="""From the closed form. The slides show the regularity in pictures; this is our exact reading. So the first
    twelve graphs determine all the others. It is not a period: payoff(1, 2) is 3, and payoff(13, 2) is 1.""",
    near_miss={"holds": "payoff(m + 12, N) == payoff(m, N)"},
)

entry(
    "scoring.wave-ends",
    "The payoff lies between 0 and 2 just from low(m) to high(m), and there it is the wave",
    REGULARITY,
    Claim(
        "payoff(m, N) == wave(m, N) if low(m) <= N <= high(m) else not 0 <= payoff(m, N) <= 2",
        forall=GAMES,
        using=[low, high],
        hints=[Instance(closed_form)],
    ),
    idea="""From the closed form. Twelve more stones keep the wave and move both ends out by 4, which adds a valley or
    a mountain at each end, as the slides picture it.""",
    near_miss={"holds": "payoff(m, N) == wave(m, N) or not low(m) <= N <= high(m) + 1"},
)

entry(
    "scoring.three-stones",
    "With three stones the graph is 1 - N, which passes 2 at N = -1 and 0 at N = 1",
    REGULARITY,
    Claim("payoff(3, N) == 1 - N", forall={"N": "real"}, using=[payoff]),
    idea="Unfold the rules. The transcription lacks the picture; this graph passes through the two points it names.",
    near_miss={"holds": "payoff(6, N) == 1 - N"},
)

entry(
    "scoring.behind",
    "The mover ends behind just if m = 3k and N > k, or m = 3k + 1 and N < -k - 1",
    SCORES,
    Claim(
        "(payoff(m, N) < 0) == (m % 3 == 0 and N > m//3 or m % 3 == 1 and N < -(m//3) - 1)",
        forall=GAMES,
        hints=[Instance(closed_form)],
    ),
    idea="From the closed form. So no one bonus gives normal or misere play for every m.",
    near_miss={"holds": "(payoff(m, N) < 0) == (m % 3 == 0 and N > 1 or m % 3 == 1 and N < -1)"},
)

entry(
    "scoring.limits",
    "With a bonus large for the heap the winner of normal play ends ahead; with such a penalty, that of misere play",
    SCORES,
    Claim(
        "payoff(m, N) < 0 if loses(m, N < 0) else payoff(m, N) > 0",
        forall=GAMES,
        assume="abs(N) > m//3 + 1",
        hints=[Instance(closed_form), Instance(plain, misere="N < 0")],
    ),
    idea="On the tails, the sign of the payoff depends only on m % 3 and the sign of N.",
    near_miss={"assume": "abs(N) > 2"},
)
