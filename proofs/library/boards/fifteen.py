"""No sliding swaps two tiles of the 15-puzzle."""

from proofs import Claim, Move, Puzzle
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

# The board is read row by row, and 0 is the gap. The tile at j slides into the gap at i.
FIFTEEN = Puzzle(
    name="The 15-puzzle",
    state={"board": "list[int]"},
    start=[[*range(1, 16), 0]],
    moves=Move(
        name="slide",
        choose="i, j",
        when="0 <= i < 16 and 0 <= j < 16 and abs(i//4 - j//4) + abs(i % 4 - j % 4) == 1 and board[i] == 0",
        to="[board[j] if c == i else 0 if c == j else board[c] for c in range(16)]",
    ),
)

OUT_OF_ORDER = "sum(sum(int(board[a] > board[b]) for b in range(a + 1, 16)) for a in range(16))"
GAP_ON_BLACK = "sum(int(board[c] == 0) for c in [1, 3, 4, 6, 9, 11, 12, 14])"

fifteen = entry(
    "boards.fifteen",
    "In the 15-puzzle, the tiles 14 and 15 cannot be swapped",
    NISHIMURA.at("Table 1, lecture 14"),
    Claim(
        game=FIFTEEN,
        unreachable=f"board == {[*range(1, 14), 15, 14, 0]}",
        invariant=f"({OUT_OF_ORDER} + {GAP_ON_BLACK}) % 2 == 1",
    ),
    idea="""A slide swaps the gap with a tile, which changes the parity of the pairs that are out of order. It also
    takes the gap to the other colour of a chessboard. So the two parities change together.""",
    near_miss={"unreachable": f"board == {[*range(1, 14), 0, 14, 15]}"},
)
