"""The book's toy: three heaps, with their binary digits."""

from proofs.library.nim.few_heaps import THREE_HEAPS
from proofs.pages import boards
from proofs.pages.toys import Data


def build(timeout: float) -> Data:
    board = boards.board(THREE_HEAPS, timeout)
    return {"toy": {"losing": [position for position, worth in board.worth.items() if worth < 0]}, "board": board}
