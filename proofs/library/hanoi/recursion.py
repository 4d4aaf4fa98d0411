"""The textbook's proof that 2T(n - 1) + 1 moves are needed: watch the largest disc.

Here `rest` is the position of the other discs. A move is the largest disc's just when none of them is on the peg
that it starts from.
"""

from algebra.games.hanoi import MOVES, POSITION, after, can_move, leads, solution, solves, tower
from proofs import Claim, Consider, Definition, Induction, Instance
from proofs.claims.hints import Hint
from proofs.library.entries import entry
from proofs.library.hanoi.minimum import THEOREM_1, T, closed_form, stays, towers
from proofs.library.hanoi.solution import enough

_PLAY = {"moves": MOVES, "rest": "list[int]"}
_FIRST = "moves[0][0], moves[0][1]"
_ENDED = "len(moves) == 0 or len(moves[0]) != 2"
_SMALL = "moves[0][0] in rest"
_LATER = f"moves[1:], after(rest, {_FIRST})"
_SPARE = "6 - moves[0][0] - moves[0][1]"


def _along(name: str, ended: str, small: str, largest: str, returns: str) -> Definition:
    """Its value with no move left, if a smaller disc moves first, and if the largest does."""
    body = f"{ended} if {_ENDED} else ({small}) if {_SMALL} else ({largest})"
    return Definition(name, _PLAY, body, returns=returns, decreases="len(moves)", using=[after])


largest_moves = _along("largest_moves", "False", f"largest_moves({_LATER})", "True", "bool")
opening = _along("opening", "[]", f"[moves[0]] + opening({_LATER})", "[]", MOVES)
first_spare = _along("first_spare", "0", f"first_spare({_LATER})", _SPARE, "int")
_AGAIN = "largest_moves(moves[1:], rest)"
ending = _along("ending", "[]", f"ending({_LATER})", f"ending(moves[1:], rest) if {_AGAIN} else moves[1:]", MOVES)
last_spare = _along(
    "last_spare", "0", f"last_spare({_LATER})", f"last_spare(moves[1:], rest) if {_AGAIN} else {_SPARE}", "int"
)
_WATCHING = [largest_moves, opening, first_spare, ending, last_spare, leads, can_move, after, tower]

stacked = Claim(
    "rest == tower(len(rest), s)",
    forall={"rest": POSITION, "s": "int"},
    assume="all(q == s or q not in rest for q in (1, 2, 3))",
    using=[tower],
    hints=[Induction("len(rest)", at=[{"rest": "rest[1:]"}])],
    name="discs that share a peg are a tower",
)

cleared = entry(
    "hanoi.largest-needs-room",
    "When the largest disc moves, all the others are a tower on the remaining peg",
    THEOREM_1,
    Claim(
        "a == p and rest == tower(len(rest), 6 - a - b) and after([p] + rest, a, b) == [b] + rest",
        forall={"p": "1..3", "rest": POSITION, "a": "int", "b": "int"},
        assume="can_move([p] + rest, a, b) and a not in rest",
        using=_WATCHING,
        hints=[Instance(stacked, s="6 - a - b"), Consider("can_move([p] + rest, a, b)")],
    ),
    idea="None may lie on it, and none may lie where it goes.",
    near_miss={"assume": "can_move([p] + rest, a, b)"},
)

_WAY = {"moves": MOVES, "p": "1..3", "rest": POSITION, "q": "int", "goal": "list[int]"}
_LEADS = "leads(moves, [p] + rest, [q] + goal)"
_MOVED = "largest_moves(moves, rest)"
_MOVE_BY_MOVE: list[Hint] = [
    Induction(
        "len(moves)",
        at=[{"moves": "moves[1:]", "rest": f"after(rest, {_FIRST})"}, {"moves": "moves[1:]", "p": "moves[0][1]"}],
    ),
    Instance(stays, pegs="rest", a="moves[0][0]", b="moves[0][1]"),
    Instance(cleared, a="moves[0][0]", b="moves[0][1]"),
    Consider(_LEADS, _MOVED, f"can_move([p] + rest, {_FIRST})", f"after([p] + rest, {_FIRST})"),
]

must_move = entry(
    "hanoi.largest-must-move",
    "If the largest disc never moves, it stays on its peg, and the moves are a game of the others alone",
    THEOREM_1,
    Claim(
        "q == p and leads(moves, rest, goal)",
        forall=_WAY,
        assume=[_LEADS, f"not {_MOVED}"],
        using=_WATCHING,
        hints=_MOVE_BY_MOVE,
    ),
    idea="Induction on the moves.",
    near_miss={"assume": _LEADS},
)

_GATHERS = "leads(opening(moves, rest), rest, tower(len(rest), {}))"
before = entry(
    "hanoi.before-largest",
    "Before the largest disc first moves, the others are carried to a tower on another peg",
    THEOREM_1,
    Claim(
        f"{_GATHERS.format('s')} and 1 <= s <= 3 and s != p",
        forall={**_WAY, "s": "int"},
        assume=[_LEADS, _MOVED, "s == first_spare(moves, rest)"],
        using=_WATCHING,
        hints=[*_MOVE_BY_MOVE, Consider("opening(moves, rest)", "first_spare(moves, rest)", _GATHERS.format("s"))],
    ),
    idea="Induction on the moves, up to the largest disc's first. There hanoi.largest-needs-room applies.",
    near_miss={"holds": f"{_GATHERS.format('s')} and s == q"},
)

_FOLLOWS = "leads(ending(moves, rest), tower(len(rest), {}), goal)"
afterwards = entry(
    "hanoi.after-largest",
    "After the largest disc last moves, the others start as a tower on another peg, and are carried to their goal",
    THEOREM_1,
    Claim(
        f"{_FOLLOWS.format('s')} and 1 <= s <= 3 and s != q",
        forall={**_WAY, "s": "int"},
        assume=[_LEADS, _MOVED, "s == last_spare(moves, rest)"],
        using=_WATCHING,
        hints=[
            *_MOVE_BY_MOVE,
            Instance(must_move, moves="moves[1:]", p="moves[0][1]"),
            Consider("ending(moves, rest)", "last_spare(moves, rest)"),
        ],
    ),
    idea="Induction on the moves, up to the largest disc's last. There hanoi.largest-needs-room applies.",
    near_miss={"holds": _FOLLOWS.format("q")},
)

_PARTS = "len(opening(moves, rest)) + 1 + len(ending(moves, rest))"
apart = entry(
    "hanoi.three-parts",
    "The moves before the largest disc's first, that move, and those after its last do not overlap",
    THEOREM_1,
    Claim(
        f"len(moves) >= {_PARTS}",
        forall=_PLAY,
        assume=_MOVED,
        using=_WATCHING,
        hints=[
            Induction(
                "len(moves)", at=[{"moves": "moves[1:]", "rest": f"after(rest, {_FIRST})"}, {"moves": "moves[1:]"}]
            ),
            Consider(_MOVED, "opening(moves, rest)", "ending(moves, rest)"),
        ],
    ),
    idea="Induction on the moves.",
    near_miss={"holds": f"len(moves) > {_PARTS}"},
)

_OTHERS = {"p": "a", "rest": "tower(n - 1, a)", "q": "b", "goal": "tower(n - 1, b)"}
_SPARE_1, _SPARE_2 = "first_spare(moves, tower(n - 1, a))", "last_spare(moves, tower(n - 1, a))"
needed = entry(
    "hanoi.needed",
    "To carry a tower of n discs to another peg takes at least T(n) = 2T(n - 1) + 1 moves",
    THEOREM_1,
    Claim(
        "len(moves) >= T(n)",
        forall={"n": "nat", "moves": MOVES, "a": "1..3", "b": "1..3"},
        assume="a != b and leads(moves, tower(n, a), tower(n, b))",
        using=[T, *_WATCHING],
        hints=[
            Induction(
                "n",
                at=[
                    {"n": "n - 1", "moves": "opening(moves, tower(n - 1, a))", "b": _SPARE_1},
                    {"n": "n - 1", "moves": "ending(moves, tower(n - 1, a))", "a": _SPARE_2},
                ],
            ),
            Instance(towers, n="n - 1", p="a"),
            Instance(must_move, **_OTHERS),
            Instance(before, **_OTHERS, s=_SPARE_1),
            Instance(afterwards, **_OTHERS, s=_SPARE_2),
            Instance(apart, rest="tower(n - 1, a)"),
            Consider("tower(n, a)", "tower(n, b)"),
        ],
    ),
    idea="Induction on n. The others are carried once before the largest first moves, and again after it last does.",
    near_miss={"holds": "len(moves) > T(n)"},
)

entry(
    "hanoi.fewest-moves",
    "The tower of n discs can be moved in 2**n - 1 moves, and in no fewer",
    THEOREM_1,
    Claim(
        "solves(solution(n), n) and len(solution(n)) == 2**n - 1 and implies(solves(moves, n), len(moves) >= 2**n - 1)",
        forall={"n": "nat", "moves": MOVES},
        using=[solves, solution],
        hints=[Instance(enough), Instance(needed, a="1", b="3"), Instance(closed_form)],
    ),
    idea="T(n) moves are needed and are enough, and T(n) is 2**n - 1.",
    near_miss={"holds": "implies(solves(moves, n), len(moves) >= 2**n)"},
)
