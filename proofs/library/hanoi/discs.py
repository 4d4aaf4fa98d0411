"""Which disc moves when, how often, and where to."""

from algebra.games.hanoi import after, can_move, disc, move, named, times_moved, top
from proofs import Claim, Consider, Definition, Formula, Induction, Instance
from proofs.library.binary.counting import carry, leading, ruler, shifted, thirds
from proofs.library.entries import entry
from proofs.library.hanoi.solution import DISTINCT
from proofs.library.hanoi.stages import (
    BEFORE,
    BY_HALVES,
    CALL,
    FIRST_HALF,
    MIDWAY,
    ONE_TO_THREE,
    SECOND_HALF,
    advances,
    ends,
    joined,
    kth,
    moves_are_pairs,
    stage,
    staged,
    two_pegs,
)
from proofs.library.papers import NISHIMURA

SECTION = NISHIMURA.at("section 3.2")
EACH_MOVE = {"n": "nat", "k": "1.."}
_LATER = "k - 2**(n - 1)"
_FROM = "kth(n, k, a, b, c)[0]"

mover = Claim(
    f"top({BEFORE}, {_FROM}) == v2(k) + 1 <= n",
    forall=CALL,
    assume=[DISTINCT, "1 <= k < 2**n"],
    using=[top, kth, stage],
    hints=[
        BY_HALVES,
        *MIDWAY,
        Instance(two_pegs),
        Instance(ends, k="k - 1"),
        Instance(advances, **FIRST_HALF),
        Instance(advances, **SECOND_HALF),
        Instance(ruler, m="n - 1", k=_LATER),
        Consider(f"len({BEFORE})"),
    ],
    name="the disc that moves at each stage",
)

kth_disc = entry(
    "hanoi.kth-disc",
    "Move k of the shortest solution moves disc v2(k) + 1",
    SECTION,
    Claim(
        "disc(n, k) == v2(k) + 1",
        forall=EACH_MOVE,
        assume="k < 2**n",
        using=[disc],
        hints=[Instance(mover, **ONE_TO_THREE), Instance(staged, k="k - 1"), Instance(moves_are_pairs)],
    ),
    idea="Induction on n. The largest disc makes move 2**(n - 1), and the moves after it repeat the discs of those "
    "before it, as the final zeros of k do.",
    near_miss={"holds": "disc(n, k) == popcount(k)"},
)

ruled = Claim(
    "len(named(n)) == 2**n - 1 and implies(1 <= k < 2**n, named(n)[k - 1] == v2(k) + 1)",
    forall={"n": "nat", "k": "int"},
    using=[named],
    hints=[
        Induction("n", at=[{"n": "n - 1"}, {"n": "n - 1", "k": _LATER}]),
        Instance(
            joined.but(forall={"xs": "list[int]", "ys": "list[int]", "i": "nat"}),
            xs="named(n - 1)",
            ys="[n] + named(n - 1)",
            i="k - 1",
        ),
        Instance(ruler, m="n - 1", k=_LATER),
        Consider("([n] + named(n - 1))[k - 1 - len(named(n - 1))]", "named(n - 1) + ([n] + named(n - 1))"),
    ],
    name="the discs that the program names",
)
entry(
    "hanoi.program-discs",
    "The disc that the program names is the one that moves",
    NISHIMURA.at("section 3.2, the Basic program"),
    Claim(
        "named(n)[k - 1] == disc(n, k)",
        forall=EACH_MOVE,
        assume="k < 2**n",
        hints=[Instance(ruled), Instance(kth_disc)],
    ),
    idea="Both are v2(k) + 1.",
    near_miss={"holds": "named(n)[k - 1] == n + 1 - disc(n, k)"},
)

smallest = entry(
    "hanoi.smallest-disc",
    "In the shortest solution, the smallest disc moves on exactly the odd turns",
    SECTION,
    Claim("(disc(n, k) == 1) == (k % 2 == 1)", forall=EACH_MOVE, assume="k < 2**n", hints=[Instance(kth_disc)]),
    idea="v2(k) is 0 just when k is odd.",
    near_miss={"holds": "(disc(n, k) == 1) == (k % 4 == 1)"},
)

turns = Formula("turns(d, k)", "(k >> d - 1) - (k >> d)")
EACH_DISC = {"n": "nat", "d": "1..", "k": "nat"}

counted = entry(
    "hanoi.times-moved",
    "In the first k moves of the shortest solution, disc d moves (k >> d - 1) - (k >> d) times",
    SECTION,
    Claim(
        "times_moved(n, d, k) == turns(d, k)",
        forall=EACH_DISC,
        assume="k < 2**n",
        using=[times_moved, turns],
        hints=[
            Induction("k", at=[{"k": "k - 1"}]),
            Instance(kth_disc),
            *[Instance(carry, i=i) for i in ("d - 1", "d")],
            *[Instance(leading, m=m) for m in ("d - 1", "d")],
        ],
    ),
    idea="Induction on k: these are the turns that 2**(d - 1) divides and 2**d does not.",
    near_miss={"holds": "times_moved(n, d, k) == k >> d"},
)

entry(
    "hanoi.times-in-all",
    "In the shortest solution, disc d moves 2**(n - d) times in all",
    SECTION,
    Claim(
        "times_moved(n, d, 2**n - 1) == 2**(n - d)",
        forall={"n": "nat", "d": "1.."},
        assume="d <= n",
        hints=[
            Instance(counted, k="2**n - 1"),
            *[Instance(shifted, k="-1", m="n", i=i) for i in ("d - 1", "d")],
            *[Instance(leading, k="-1", m=m) for m in ("d - 1", "d")],
        ],
    ),
    idea="The count of hanoi.times-moved, at the last move.",
    near_miss={"holds": "times_moved(n, d, 2**n - 1) == 2**(d - 1)"},
)

# The same count, by the halves of the solution. It keeps the shifts and the remainders in separate proofs.
tally = Definition(
    "tally",
    {"n": "int", "d": "1..", "k": "int"},
    """0 if n < d else tally(n - 1, d, k) if k < 2**(n - 1) else 1 if n <= d
    else tally(n - 1, d, k - 2**(n - 1)) + 2**(n - 1 - d)""",
)
tallied = Claim(
    "tally(n, d, k) == turns(d, k)",
    forall=EACH_DISC,
    assume="d <= n and k < 2**n",
    using=[tally, turns],
    hints=[
        Induction("n", at=[{"n": "n - 1"}, {"n": "n - 1", "k": _LATER}]),
        *[Instance(shifted, k=_LATER, m="n - 1", i=i) for i in ("d - 1", "d")],
        *[Instance(leading, m=m) for m in ("d - 1", "d")],
        Consider("tally(n - 1, d, k)"),
    ],
    name="the count of a disc's moves, by halves",
)
circling = Formula("circling(steps, a, b, c)", "a if steps % 3 == 0 else b if steps % 3 == 1 else c")
placed = Claim(
    """stage(n, k, a, b, c)[n - d]
    == (circling(tally(n, d, k), a, b, c) if (n - d) % 2 == 0 else circling(tally(n, d, k), a, c, b))""",
    forall={**CALL, "d": "1.."},
    assume="d <= n and k < 2**n",
    using=[stage, circling, tally],
    hints=[BY_HALVES, Instance(ends), Instance(thirds, m="n - 1 - d"), Consider("tally(n - 1, d, k)")],
    name="each disc's peg at each stage",
)

peg = Formula("peg(n, d, k)", "1 + (turns(d, k) if (n - d) % 2 == 1 else -turns(d, k)) % 3", using=[turns])
where = entry(
    "hanoi.position",
    "The peg of every disc after every move of the shortest solution",
    SECTION,
    Claim(
        "position(n, k)[n - d] == peg(n, d, k)",
        forall=EACH_DISC,
        assume="d <= n and k < 2**n",
        using=[peg],
        hints=[Instance(staged), Instance(tallied), *[Instance(lemma, **ONE_TO_THREE) for lemma in (placed, ends)]],
    ),
    idea="Induction on n, following the largest disc. Each disc circles the pegs in one direction, so the number of "
    "its moves tells its peg. The paper mentions a general formula, but does not print it.",
    near_miss={"holds": "position(n, k)[n - d] == 1 + turns(d, k) % 3"},
)

_PLACE = "len(pegs) - top(pegs, a)"
carried = Claim(
    f"1 <= top(pegs, a) <= len(pegs) and pegs[{_PLACE}] == a and after(pegs, a, b)[{_PLACE}] == b",
    forall={"pegs": "list[int]", "a": "int", "b": "int"},
    assume="can_move(pegs, a, b)",
    using=[top, after, can_move],
    hints=[
        Induction("len(pegs)", at=[{"pegs": "pegs[1:]"}]),
        Consider("can_move(pegs, a, b)", "len(after(pegs, a, b))"),
    ],
    name="a move carries the top disc from one of its pegs to the other",
)

kth_move = entry(
    "hanoi.kth-move",
    "The two pegs of every move of the shortest solution",
    SECTION,
    Claim(
        "move(n, k)[0] == peg(n, v2(k) + 1, k - 1) and move(n, k)[1] == peg(n, v2(k) + 1, k)",
        forall=EACH_MOVE,
        assume="k < 2**n",
        using=[move],
        hints=[
            Instance(moves_are_pairs),
            *[Instance(lemma, **ONE_TO_THREE) for lemma in (advances, mover)],
            Instance(ends, k="k - 1", **ONE_TO_THREE),
            Instance(carried, pegs="position(n, k - 1)", a="move(n, k)[0]", b="move(n, k)[1]"),
            *[Instance(staged, k=k) for k in ("k - 1", "k")],
            *[Instance(where, d="v2(k) + 1", k=k) for k in ("k - 1", "k")],
        ],
    ),
    idea="They are the pegs of disc v2(k) + 1 before the move and after it.",
    near_miss={"holds": "move(n, k)[0] == peg(n, 1, k - 1) and move(n, k)[1] == peg(n, 1, k)"},
)

direction = entry(
    "hanoi.direction",
    "In the shortest solution, disc d goes round 1, 2, 3 if n - d is odd, and round 1, 3, 2 if it is even",
    SECTION,
    Claim(
        "move(n, k)[1] == 1 + (move(n, k)[0] if (n - disc(n, k)) % 2 == 1 else move(n, k)[0] + 1) % 3",
        forall=EACH_MOVE,
        assume="k < 2**n",
        hints=[Instance(kth_move), Instance(kth_disc), *[Instance(carry, i=i) for i in ("v2(k)", "v2(k) + 1")]],
    ),
    idea="Its count of moves goes up by one, and its peg is that count, or minus that count, modulo 3.",
    near_miss={"holds": "move(n, k)[1] == 1 + (move(n, k)[0] if disc(n, k) % 2 == 1 else move(n, k)[0] + 1) % 3"},
)

entry(
    "hanoi.direction-even",
    "With an even number of discs, the odd discs go round 1, 2, 3 and the even ones round 1, 3, 2",
    NISHIMURA.at("Table 3"),
    Claim(
        "move(n, k)[1] == 1 + (move(n, k)[0] if disc(n, k) % 2 == 1 else move(n, k)[0] + 1) % 3",
        forall=EACH_MOVE,
        assume="k < 2**n and n % 2 == 0",
        hints=[Instance(direction)],
    ),
    idea="The rule that the class saw for four discs. As the paper goes on to say, odd n reverses it.",
    near_miss={"assume": "k < 2**n"},
)
