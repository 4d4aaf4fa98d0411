"""With best play, tic-tac-toe is a draw."""

from proofs import Claim, Definition, Game, Move
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

LECTURE_6 = NISHIMURA.at("Table 1, lecture 6")

# The board is read row by row. A cell is 0 if it is empty, 1 for X and 2 for O.
LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]

BOARD = {"board": "list[0..2]"}
has_line = Definition(
    "has_line", BOARD, f"any(0 != board[line[0]] == board[line[1]] == board[line[2]] for line in {LINES})"
)
next_mark = Definition("next_mark", BOARD, "1 if sum(int(cell != 0) for cell in board) % 2 == 0 else 2")

# A line leaves the other player without a move, and so wins. On a full board with no line, both pass for ever.
TIC_TAC_TOE = Game(
    name="Tic-tac-toe",
    position=BOARD,
    where="len(board) == 9",
    draws=True,
    moves=[
        Move(
            name="mark",
            choose="i",
            when="0 <= i < 9 and board[i] == 0 and not has_line(board)",
            to="board[:i] + [next_mark(board)] + board[i + 1:]",
        ),
        Move(name="pass", when="0 not in board and not has_line(board)", to="board"),
    ],
    using=[has_line, next_mark],
)

draw = entry(
    "boards.tic-tac-toe",
    "With best play, neither X nor O wins at tic-tac-toe",
    LECTURE_6,
    Claim("drawn", game=TIC_TAC_TOE, assume="board == [0, 0, 0, 0, 0, 0, 0, 0, 0]"),
    idea="""A board is listed row by row, with 0 for an empty cell, 1 for X and 2 for O. A line leaves the other player
    without a move, and on a full board with no line both pass for ever. Play can reach 5,478 boards. Work back from
    those with a line: a board is won if some move leaves a lost one, and lost if every move leaves a won one. The empty
    board is neither.""",
    near_miss={"assume": "board == [1, 2, 0, 0, 0, 0, 0, 0, 0]"},
)

first_move = entry(
    "boards.tic-tac-toe-openings",
    "In tic-tac-toe, every first move draws",
    LECTURE_6,
    Claim("drawn", game=TIC_TAC_TOE, forall={"x": "0..8"}, assume="board == [1 if c == x else 0 for c in range(9)]"),
    idea="The same working back, from each board with one X.",
    near_miss={"holds": "losing if x == 4 else drawn"},
)

corner = entry(
    "boards.tic-tac-toe-corner",
    "If X starts in a corner, O draws by taking the centre, and loses after any other move",
    LECTURE_6,
    Claim(
        "drawn if o == 4 else winning",
        game=TIC_TAC_TOE,
        forall={"x": "0..8", "o": "0..8"},
        assume="x in (0, 2, 6, 8) and o != x and board == [1 if c == x else 2 if c == o else 0 for c in range(9)]",
    ),
    idea="After any reply but the centre, X can force a board that threatens two lines at once.",
    near_miss={"holds": "drawn if o in (4, 8 - x) else winning"},
)
