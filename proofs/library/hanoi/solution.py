"""The recursive program solves the puzzle in 2**n - 1 moves, and nothing else does."""

from algebra.games.hanoi import MOVES, POSITION, after, can_move, leads, program, solution, solves
from proofs import Claim, Consider, Definition, Induction, Instance
from proofs.claims.hints import Hint
from proofs.library.entries import entry
from proofs.library.hanoi.minimum import THEOREM_1, distance, gathered, lower_bound, minimum, one_step, stays, towers
from proofs.library.papers import NISHIMURA

THREE_PEGS = {"a": "1..3", "b": "1..3", "c": "1..3"}
DISTINCT = "a != b and b != c and c != a"
HALVES = [{"n": "n - 1", "b": "c", "c": "b"}, {"n": "n - 1", "a": "c", "c": "a"}]
_FIRST = "moves[0][0], moves[0][1]"
_ALONG_THE_MOVES = Induction("len(moves)", at=[{"moves": "moves[1:]", "pegs": f"after(pegs, {_FIRST})"}])

occupied = Claim(
    "a in pegs",
    forall={"pegs": "list[int]", "a": "int", "b": "int"},
    assume="can_move(pegs, a, b)",
    using=[can_move],
    name="a move starts from a peg with a disc",
)
undisturbed = Claim(
    "leads(moves, [p] + pegs, [p] + goal)",
    forall={"moves": MOVES, "pegs": "list[int]", "goal": "list[int]", "p": "int"},
    assume="leads(moves, pegs, goal)",
    using=[leads, can_move, after],
    uses=[occupied],
    hints=[
        _ALONG_THE_MOVES,
        Consider(f"can_move(pegs, {_FIRST})", f"can_move([p] + pegs, {_FIRST})", f"after([p] + pegs, {_FIRST})"),
        Consider("leads(moves, pegs, goal)"),
    ],
    name="a larger disc is in nobody's way",
)
chained = Claim(
    "leads(moves + more, pegs, goal)",
    forall={"moves": MOVES, "more": MOVES, "pegs": "list[int]", "midway": "list[int]", "goal": "list[int]"},
    assume="leads(moves, pegs, midway) and leads(more, midway, goal)",
    using=[leads, after],
    hints=[
        _ALONG_THE_MOVES,
        Consider("leads(moves, pegs, midway)", "leads(moves + more, pegs, goal)"),
    ],
    name="sequences of moves can be joined",
)
length = Claim(
    "len(program(n, a, b, c)) == 2**n - 1",
    forall={"n": "nat", "a": "int", "b": "int", "c": "int"},
    using=[program],
    hints=[Induction("n", at=HALVES)],
    name="the number of the program's moves",
)

_SECOND_HALF = "[[a, b]] + program(n - 1, c, b, a)"
program_works = entry(
    "hanoi.program",
    "The recursive program takes a tower from any peg to any other",
    NISHIMURA.at("section 3.2, the Basic program"),
    Claim(
        "leads(program(n, a, b, c), tower(n, a), tower(n, b))",
        forall={"n": "nat", **THREE_PEGS},
        assume=DISTINCT,
        using=[program],
        hints=[
            Induction("n", at=HALVES),
            Instance(towers, n="n - 1", p="c"),
            Instance(
                undisturbed, moves="program(n - 1, a, c, b)", pegs="tower(n - 1, a)", goal="tower(n - 1, c)", p="a"
            ),
            Instance(
                undisturbed, moves="program(n - 1, c, b, a)", pegs="tower(n - 1, c)", goal="tower(n - 1, b)", p="b"
            ),
            Instance(
                chained,
                moves="program(n - 1, a, c, b)",
                more=_SECOND_HALF,
                pegs="tower(n, a)",
                midway="[a] + tower(n - 1, c)",
                goal="tower(n, b)",
            ),
            Consider(f"leads({_SECOND_HALF}, [a] + tower(n - 1, c), tower(n, b))"),
            Consider("can_move([a] + tower(n - 1, c), a, b)", "after([a] + tower(n - 1, c), a, b)"),
            Consider("leads(program(n, a, b, c), tower(n, a), tower(n, b))"),
        ],
    ),
    idea="Induction on n: the smaller discs go to the spare peg, the largest moves, and they follow it. The "
    "program's arguments are the number of discs, the start, the goal and the spare peg.",
    near_miss={"holds": "leads(program(n, a, c, b), tower(n, a), tower(n, b))"},
)

enough = entry(
    "hanoi.enough",
    "2**n - 1 moves suffice",
    THEOREM_1,
    Claim(
        "solves(solution(n), n) and len(solution(n)) == 2**n - 1",
        forall={"n": "nat"},
        using=[solves, solution],
        hints=[Instance(lemma, a="1", b="3", c="2") for lemma in (program_works, length)],
    ),
    idea="The program's moves are legal and end on peg 3, and their number doubles and grows by one with each disc.",
    near_miss={"holds": "solves(solution(n), n) and len(solution(n)) == 2**n"},
)

never_negative = Claim(
    "distance(pegs, t) >= 0", forall={"pegs": "list[int]", "t": "int"}, using=[distance], name="distance is at least 0"
)

best = Definition(
    "best",
    {"pegs": "list[int]", "t": "int"},
    """[] if pegs == [] else best(pegs[1:], t) if pegs[0] == t
    else [pegs[0], t] if distance(pegs[1:], 6 - pegs[0] - t) == 0 else best(pegs[1:], 6 - pegs[0] - t)""",
    returns="list[int]",
    using=[distance],
)

one_way = entry(
    "hanoi.one-best-move",
    "At most one move lowers the distance",
    THEOREM_1,
    Claim(
        "[a, b] == best(pegs, t)",
        forall={"pegs": POSITION, "a": "1..3", "b": "1..3", "t": "1..3"},
        assume="can_move(pegs, a, b) and distance(after(pegs, a, b), t) < distance(pegs, t)",
        using=[best],
        hints=[
            Induction("len(pegs)", at=[{"pegs": "pegs[1:]"}, {"pegs": "pegs[1:]", "t": "6 - pegs[0] - t"}]),
            Consider("can_move(pegs, a, b)", "distance(after(pegs, a, b), t)", "distance(pegs, t)", "len(pegs)"),
            Consider("all(1 <= item <= 3 for item in pegs)"),
            Instance(stays, pegs="pegs[1:]"),
            Instance(never_negative, pegs="after(pegs[1:], a, b)", t="6 - pegs[0] - t"),
            *[Instance(gathered, pegs="pegs[1:]", p="6 - a - b", t=t) for t in ("t", "6 - a - t", "6 - b - t")],
        ],
    ),
    idea="Induction on the discs. Moving the largest helps only if it goes to t, and then the others are already "
    "where they should be.",
    near_miss={"assume": "can_move(pegs, a, b) and distance(after(pegs, a, b), t) <= distance(pegs, t)"},
)

pairs = Claim(
    "m == [m[0], m[1]]",
    forall={"m": "list[int]"},
    assume="len(m) == 2",
    hints=[Consider("len(m)", "len(m[1:])")],
    name="a move is its two pegs",
)

_NEXT = "after(pegs, {0}[0][0], {0}[0][1])"


def _first_move(way: str) -> list[Hint]:
    """The first move of this sequence must gain 1, so it is the best move."""
    return [
        Consider(f"leads({way}, pegs, goal)", f"len({way})", f"can_move(pegs, {way}[0][0], {way}[0][1])"),
        Instance(pairs, m=f"{way}[0]"),
        Instance(lower_bound, moves=f"{way}[1:]", pegs=_NEXT.format(way)),
        *[Instance(lemma, a=f"{way}[0][0]", b=f"{way}[0][1]") for lemma in (stays, one_step, one_way)],
    ]


straight = Claim(
    "moves == others",
    forall={"moves": MOVES, "others": MOVES, "pegs": POSITION, "goal": "list[int]", "t": "1..3"},
    assume=[
        "leads(moves, pegs, goal) and leads(others, pegs, goal)",
        "len(moves) == len(others) == distance(pegs, t) - distance(goal, t)",
    ],
    hints=[
        Induction("len(moves)", at=[{"moves": "moves[1:]", "others": "others[1:]", "pegs": _NEXT.format("moves")}]),
        *_first_move("moves"),
        *_first_move("others"),
    ],
    name="only one sequence of moves gains at every step",
)

unique = entry(
    "hanoi.unique",
    "The program's solution is the only shortest one",
    NISHIMURA.at("section 3.2"),
    Claim(
        "moves == solution(n)",
        forall={"n": "nat", "moves": MOVES},
        assume="solves(moves, n) and len(moves) <= 2**n - 1",
        hints=[
            Instance(enough),
            Instance(minimum),
            Instance(straight, others="solution(n)", pegs="tower(n, 1)", goal="tower(n, 3)", t="3"),
            *[Instance(towers, p=p) for p in "13"],
            *[Instance(gathered, pegs=f"tower(n, {p})", p=p, t="3") for p in "13"],
        ],
    ),
    idea="Every move of a shortest solution must lower the distance, and only one move does. The paper states "
    "this for four discs; it holds for every n.",
    near_miss={"assume": "len(moves) <= 2**n - 1"},
)
