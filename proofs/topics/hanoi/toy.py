"""The book's toy: the shortest solution, beside a binary counter."""

from algebra.games.hanoi_moves import kth_move
from proofs.pages.toys import Data


def build(timeout: float) -> Data:
    return {"toy": {str(n): [vars(kth_move(n, k)) for k in range(1, 2**n)] for n in range(3, 8)}}
