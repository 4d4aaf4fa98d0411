"""Queens on a square board, of which no two share a row, a column or a diagonal."""

from proofs import Claim, Definition
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

LECTURE_8 = NISHIMURA.at("Table 1, lecture 8")

# Of two queens in the columns c and d, so many rows apart.
attack = Definition("attack", {"c": "int", "d": "int", "rows": "int"}, "c == d or abs(c - d) == rows")

# `placed` has the column of the queen in each row so far, the latest first.
solutions = Definition(
    "solutions",
    {"n": "nat", "placed": "list[int]"},
    """1 if len(placed) >= n else sum(solutions(n, [c] + placed) for c in range(n)
    if not any(attack(c, placed[k], k + 1) for k in range(len(placed))))""",
    decreases="n - len(placed)",
    using=[attack],
)

eight = entry(
    "boards.eight-queens",
    "Eight queens can stand on a chessboard in 92 ways",
    LECTURE_8,
    Claim("solutions(8, []) == 92", using=[solutions]),
    idea="Each row has one queen. Try each column that no earlier queen attacks, and count.",
    near_miss={"holds": "solutions(8, []) == 96"},
)

too_small = entry(
    "boards.too-few-queens",
    "There is no way for two queens, or for three",
    LECTURE_8,
    Claim("solutions(n, []) == 0", forall={"n": "2..3"}, using=[solutions]),
    idea="The same count.",
    near_miss={"forall": {"n": "2..4"}},
)

# On a board of side 2*h, the queens go by knight's moves, in two runs. If h % 3 == 1 these start further in, and wrap.
wrapped = Definition("wrapped", {"h": "int", "r": "int"}, "2*r + h - 1 if 2*r <= h else 2*r - h - 1")
even_column = Definition(
    "even_column",
    {"h": "int", "r": "int"},
    """(2*r + 1 if r < h else 2*(r - h)) if h % 3 != 1
    else wrapped(h, r) if r < h else 2*h - 1 - wrapped(h, 2*h - 1 - r)""",
    using=[wrapped],
)
column = Definition(
    "column", {"n": "int", "r": "int"}, "r if r == 2*(n//2) else even_column(n//2, r)", using=[even_column]
)

queens = entry(
    "boards.queens",
    "For every n from 4 on, n queens can stand on a board of side n",
    LECTURE_8,
    Claim(
        "0 <= column(n, r) < n and (r == s or not attack(column(n, r), column(n, s), s - r))",
        forall={"n": "4..", "r": "nat", "s": "nat"},
        assume="r <= s < n",
        using=[column, attack],
    ),
    idea="""The queen of row r stands in column(n, r). On an even board the queens go by knight's moves, and leave the
    main diagonal free; an odd board has one more, in the corner.""",
    near_miss={"forall": {"n": "3..", "r": "nat", "s": "nat"}},
)
