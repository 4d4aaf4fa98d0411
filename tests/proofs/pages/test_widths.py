import pytest

from proofs import Move, Puzzle
from proofs.pages.boards import walk

TURN = "[1 - b[c] if c in (i, j) else b[c] for c in range(12)]"


@pytest.mark.parametrize(
    ("pair", "width"),
    [
        ("j == i + 1", None),
        ("j == i + 4", 4),
        ("j == i + 3 or (j == i + 1 and i not in (2, 5, 8))", 3),
        ("abs(i//4 - j//4) == 1 and abs(i % 4 - j % 4) == 2", 4),
        ("j == i + 5", None),
    ],
)
def test_a_board_is_as_wide_as_its_moves_say(pair, width):
    move = Move(choose="i, j", when=f"0 <= i < j < 12 and b[i] == 0 and b[j] == 0 and ({pair})", to=TURN)
    assert walk(Puzzle(state={"b": "list[0..1]"}, start=[[0] * 12], moves=move), 60)["toy"]["widths"] == [width]
