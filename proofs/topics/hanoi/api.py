"""What `proofs.hanoi` offers."""

from algebra.games.hanoi_moves import Step, kth_move

__all__ = ["Step", "kth_move"]
