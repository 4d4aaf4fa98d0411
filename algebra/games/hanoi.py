"""The Tower of Hanoi: its rules, and the shortest solution at any move.

A position is the list of the discs' pegs (1, 2 or 3), largest disc first; on each peg the discs lie in order of
size, so that is all there is to know. A move is a pair [from, to].
"""

from algebra.language.declarations import Definition
from algebra.language.formulas import Formula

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

# The program of the paper, which takes n discs from peg a to peg b by way of c.
program = Definition(
    "program",
    {"n": "int", "a": "int", "b": "int", "c": "int"},
    "[] if n <= 0 else program(n - 1, a, c, b) + ([[a, b]] + program(n - 1, c, b, a))",
    returns=MOVES,
)
# The discs that it names, one for each move.
named = Definition("named", {"n": "int"}, "[] if n <= 0 else named(n - 1) + ([n] + named(n - 1))", returns="list[int]")
solution = Formula("solution(n)", "program(n, 1, 3, 2)", using=[program])

# Discs are numbered from 1, the smallest. A pile is listed from the bottom up; an empty peg's top disc is 0.
top = Definition(
    "top",
    {"pegs": "list[int]", "p": "int"},
    "0 if pegs == [] else top(pegs[1:], p) if p in pegs[1:] else len(pegs) if pegs[0] == p else 0",
)
pile = Definition(
    "pile",
    {"pegs": "list[int]", "p": "int"},
    "[] if pegs == [] else [len(pegs)] + pile(pegs[1:], p) if pegs[0] == p else pile(pegs[1:], p)",
    returns="list[int]",
)

# The solution, played out: move k, counted from 1; the position after it; and the disc that it moves.
move = Formula("move(n, k)", "solution(n)[k - 1]", using=[solution])
position = Definition(
    "position",
    {"n": "int", "k": "int"},
    "tower(n, 1) if k <= 0 else after(position(n, k - 1), move(n, k)[0], move(n, k)[1])",
    returns="list[int]",
    decreases="k",
    using=[tower, after, move],
)
disc = Formula("disc(n, k)", "top(position(n, k - 1), move(n, k)[0])", using=[top, position, move])
times_moved = Formula("times_moved(n, d, k)", "sum(disc(n, j) == d for j in range(1, k + 1))", using=[disc])
