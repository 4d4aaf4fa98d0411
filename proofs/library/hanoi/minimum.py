"""No solution is shorter than 2**n - 1 moves."""

from algebra.games.hanoi import MOVES, POSITION, after, can_move, leads, solves, tower
from proofs import Claim, Definition, Induction, Instance, Sequence
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

THEOREM_1 = NISHIMURA.at("Theorem 1")

T = Sequence("T", index="n", initial={0: 0}, rule="2*T(n-1) + 1")

closed_form = entry(
    "hanoi.closed-form",
    "The recurrence for the number of moves gives 2**n - 1",
    THEOREM_1,
    Claim("T(n) == 2**n - 1", forall={"n": "nat"}, using=[T]),
    idea="Induction on n. This solves the recurrence; that no solution is shorter is hanoi.minimum.",
    near_miss={"holds": "T(n) == 2**n - 1 + n // 100"},
)

# If the largest disc is not on peg t, the others must gather on the third peg, and then follow it.
distance = Definition(
    "distance",
    {"pegs": "list[int]", "t": "int"},
    """0 if pegs == [] else distance(pegs[1:], t) if pegs[0] == t
    else 2**len(pegs[1:]) + distance(pegs[1:], 6 - pegs[0] - t)""",
)

gathered = entry(
    "hanoi.distance-gathered",
    "From a tower on one peg, the distance to another is 2**n - 1",
    THEOREM_1,
    Claim(
        "distance(pegs, t) == (0 if t == p else 2**len(pegs) - 1)",
        forall={"pegs": POSITION, "p": "1..3", "t": "1..3"},
        assume="all(q == p or q not in pegs for q in (1, 2, 3))",
        using=[distance],
    ),
    idea="Induction on the discs: the largest is on p, and the others are a tower too.",
    near_miss={"holds": "distance(pegs, t) == 2**len(pegs) - 1"},
)

stays = entry(
    "hanoi.move-keeps-discs",
    "A move leaves the same discs, on the three pegs",
    THEOREM_1,
    Claim(
        "len(after(pegs, a, b)) == len(pegs) and all(1 <= p <= 3 for p in after(pegs, a, b)) and 1 <= a <= 3",
        forall={"pegs": POSITION, "a": "int", "b": "int"},
        assume="can_move(pegs, a, b)",
        using=[can_move, after],
    ),
    idea="Induction on the discs.",
    near_miss={"assume": "pegs != []"},
)

one_step = entry(
    "hanoi.distance-step",
    "No move lowers the distance by more than 1",
    THEOREM_1,
    Claim(
        "distance(after(pegs, a, b), t) >= distance(pegs, t) - 1",
        forall={"pegs": POSITION, "a": "int", "b": "int", "t": "1..3"},
        assume="can_move(pegs, a, b)",
        uses=[stays, gathered],
        hints=[
            Induction("len(pegs)", at=[{"pegs": "pegs[1:]"}, {"pegs": "pegs[1:]", "t": "6 - pegs[0] - t"}]),
            *[Instance(gathered, pegs="pegs[1:]", p="6 - a - b", t=t) for t in ("t", "6 - a - t", "6 - b - t")],
        ],
    ),
    idea="Induction on the discs. If the largest moves, the others are a tower, whose distances are known.",
    near_miss={"holds": "distance(after(pegs, a, b), t) >= distance(pegs, t)"},
)

towers = entry(
    "hanoi.tower",
    "A tower has n discs, all on its peg",
    THEOREM_1,
    Claim(
        """len(tower(n, p)) == n and all(1 <= q <= 3 for q in tower(n, p))
        and all(q == p or q not in tower(n, p) for q in (1, 2, 3))""",
        forall={"n": "nat", "p": "1..3"},
        using=[tower],
    ),
    idea="Induction on n.",
    near_miss={"forall": {"n": "nat", "p": "0..3"}},
)

lower_bound = entry(
    "hanoi.distance-bound",
    "A sequence of moves is at least as long as the distance that it covers",
    THEOREM_1,
    Claim(
        "len(moves) >= distance(pegs, t) - distance(goal, t)",
        forall={"moves": MOVES, "pegs": POSITION, "goal": "list[int]", "t": "1..3"},
        assume="leads(moves, pegs, goal)",
        using=[leads],
        uses=[one_step, stays],
    ),
    idea="Induction on the moves, each of which gains at most 1.",
    near_miss={"holds": "len(moves) > distance(pegs, t) - distance(goal, t)"},
)

minimum = entry(
    "hanoi.minimum",
    "No solution is shorter than 2**n - 1 moves",
    THEOREM_1,
    Claim(
        "len(moves) >= 2**n - 1",
        forall={"n": "nat", "moves": MOVES},
        assume="solves(moves, n)",
        using=[solves],
        uses=[towers],
        hints=[
            Instance(lower_bound, pegs="tower(n, 1)", goal="tower(n, 3)", t="3"),
            Instance(gathered, pegs="tower(n, 1)", p="1", t="3"),
            Instance(gathered, pegs="tower(n, 3)", p="3", t="3"),
        ],
    ),
    idea="The start is at distance 2**n - 1 from the goal, and no move gains more than 1.",
    near_miss={"holds": "len(moves) >= 2**n"},
)
