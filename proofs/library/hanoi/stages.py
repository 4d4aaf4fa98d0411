"""Lemmas: every move and position of the shortest solution, found by following the largest disc."""

from algebra.games.hanoi import MOVES, after, can_move, move, position, program, tower
from proofs import Claim, Consider, Definition, Induction, Instance
from proofs.library.hanoi.minimum import towers
from proofs.library.hanoi.solution import DISTINCT, length, occupied

# Move k of the program, and the position after it. The largest disc makes move 2**(n - 1).
_CALL = dict.fromkeys("nkabc", "int")
kth = Definition(
    "kth",
    _CALL,
    """[a, b] if n <= 0 else [a, b] if k == 2**(n - 1) else kth(n - 1, k, a, c, b) if k < 2**(n - 1)
    else kth(n - 1, k - 2**(n - 1), c, b, a)""",
    returns="list[int]",
)
stage = Definition(
    "stage",
    _CALL,
    """[] if n <= 0 else [a] + stage(n - 1, k, a, c, b) if k < 2**(n - 1)
    else [b] + stage(n - 1, k - 2**(n - 1), c, b, a)""",
    returns="list[int]",
)

CALL = {"n": "nat", "k": "nat", "a": "1..3", "b": "1..3", "c": "1..3"}
FIRST_HALF = {"n": "n - 1", "b": "c", "c": "b"}
SECOND_HALF = {"n": "n - 1", "k": "k - 2**(n - 1)", "a": "c", "c": "a"}
BY_HALVES = Induction("n", at=[FIRST_HALF, SECOND_HALF])
ONE_TO_THREE = {"a": "1", "b": "3", "c": "2"}

joined = Claim(
    "(xs + ys)[i] == (xs[i] if i < len(xs) else ys[i - len(xs)])",
    forall={"xs": MOVES, "ys": MOVES, "i": "nat"},
    assume="i < len(xs) + len(ys)",
    hints=[Induction("len(xs)", at=[{"xs": "xs[1:]", "i": "i - 1"}])],
    name="an item of two lists joined",
)
kth_is_printed = Claim(
    "program(n, a, b, c)[k - 1] == kth(n, k, a, b, c)",
    forall=CALL,
    assume="1 <= k < 2**n",
    using=[kth, program],
    hints=[
        BY_HALVES,
        Instance(length),
        Instance(length, **FIRST_HALF),
        Instance(length, n="n - 1", a="c", c="a"),
        Instance(joined, xs="program(n - 1, a, c, b)", ys="[[a, b]] + program(n - 1, c, b, a)", i="k - 1"),
        Consider("([[a, b]] + program(n - 1, c, b, a))[k - 1 - len(program(n - 1, a, c, b))]"),
    ],
    name="the program's k-th move",
)
ends = Claim(
    """len(stage(n, k, a, b, c)) == n and implies(k == 0, stage(n, k, a, b, c) == tower(n, a))
    and implies(k == 2**n - 1, stage(n, k, a, b, c) == tower(n, b))""",
    forall=CALL,
    using=[stage, tower],
    hints=[BY_HALVES],
    name="the first and last stages are towers",
)

_MOVE = "kth(n, k, a, b, c)[0], kth(n, k, a, b, c)[1]"
BEFORE = "stage(n, k - 1, a, b, c)"
# When the largest disc moves, the others are a tower on the spare peg.
MIDWAY = [
    Instance(ends, **FIRST_HALF, k="k - 1"),
    Instance(ends, **SECOND_HALF),
    Instance(towers, n="n - 1", p="c"),
    Instance(occupied, pegs=f"{BEFORE}[1:]", a="kth(n, k, a, b, c)[0]", b="kth(n, k, a, b, c)[1]"),
]
two_pegs = Claim(
    "len(kth(n, k, a, b, c)) == 2 and kth(n, k, a, b, c) != []",
    forall=CALL,
    using=[kth],
    hints=[BY_HALVES, Consider("len([a, b])")],
    name="a move names two pegs",
)
advances = Claim(
    f"can_move({BEFORE}, {_MOVE}) and after({BEFORE}, {_MOVE}) == stage(n, k, a, b, c)",
    forall=CALL,
    assume=[DISTINCT, "1 <= k < 2**n"],
    using=[kth, stage, can_move, after],
    hints=[BY_HALVES, *MIDWAY, Instance(two_pegs), Consider("[a, b][1]")],
    name="each move leads to the next stage",
)
staged = Claim(
    "position(n, k) == stage(n, k, 1, 3, 2)",
    forall={"n": "nat", "k": "nat"},
    assume="k < 2**n",
    using=[position],
    hints=[
        Induction("k", at=[{"k": "k - 1"}]),
        *[Instance(lemma, **ONE_TO_THREE) for lemma in (advances, kth_is_printed, ends)],
    ],
    name="the positions of the solution are its stages",
)
moves_are_pairs = Claim(
    "len(move(n, k)) == 2 and move(n, k) != [] and move(n, k) == kth(n, k, 1, 3, 2)",
    forall={"n": "nat", "k": "1.."},
    assume="k < 2**n",
    using=[move],
    hints=[Instance(lemma, **ONE_TO_THREE) for lemma in (kth_is_printed, two_pegs)],
    name="the moves of the solution are those of its stages",
)
