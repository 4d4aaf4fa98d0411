"""The library's game with draws is the real tic-tac-toe, in which a full board ends play."""

from functools import cache

from algebra.limits import Deadline
from algebra.rules.positions import Positions
from algebra.terms.evaluate import Evaluator
from proofs.library.boards.tic_tac_toe import TIC_TAC_TOE
from proofs.methods.context import Context


def has_three(board, mark):
    rows = [board[:3], board[3:6], board[6:]]
    return (mark,) * 3 in [*rows, *zip(*rows, strict=True), board[::4], board[2:7:2]]


def test_every_board_that_play_reaches_has_its_minimax_value():
    values = {}

    @cache
    def minimax(board, mark):
        if has_three(board, 3 - mark):
            values[board] = -1
        else:
            options = [(*board[:i], mark, *board[i + 1 :]) for i in range(9) if not board[i]]
            values[board] = max((-minimax(option, 3 - mark) for option in options), default=0)
        return values[board]

    minimax((0,) * 9, 1)
    evaluator = Evaluator(deadline := Deadline(120))
    positions = Positions(TIC_TAC_TOE.valued(Context(deadline, evaluator)), evaluator)
    assert len(values) == 5_478
    assert {board: positions.worth((board,)) for board in reversed(values)} == values
