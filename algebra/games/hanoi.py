"""The Tower of Hanoi: its rules, and the shortest solution at any move.

A position is the list of the discs' pegs (1, 2 or 3), largest disc first; on each peg the discs lie in order of
size, so that is all there is to know. A move is a pair [from, to].
"""

from algebra.definitions.declarations import Definition

POSITION = "list[1..3]"
MOVES = "list[list[int]]"

tower = Definition(
    "tower", {"n": "nat", "peg": "int"}, "[] if n == 0 else [peg] + tower(n - 1, peg)", returns="list[int]"
)

# The top disc of a peg is the smallest on it. So the largest disc moves only if no other is on its peg.
can_move = Definition(
    "can_move",
    {"pegs": "list[int]", "a": "int", "b": "int"},
    """pegs != [] and a != b and 1 <= b <= 3
    and (can_move(pegs[1:], a, b) if a in pegs[1:] else pegs[0] == a and b not in pegs[1:])""",
)
after = Definition(
    "after",
    {"pegs": "list[int]", "a": "int", "b": "int"},
    "[] if pegs == [] else [pegs[0]] + after(pegs[1:], a, b) if a in pegs[1:] else [b] + pegs[1:]",
    returns="list[int]",
)
leads = Definition(
    "leads",
    {"moves": MOVES, "pegs": "list[int]", "goal": "list[int]"},
    """pegs == goal if moves == [] else
    len(moves[0]) == 2 and can_move(pegs, moves[0][0], moves[0][1])
    and leads(moves[1:], after(pegs, moves[0][0], moves[0][1]), goal)""",
    using=[can_move, after],
)
solves = Definition(
    "solves", {"moves": MOVES, "n": "nat"}, "leads(moves, tower(n, 1), tower(n, 3))", using=[leads, tower]
)
