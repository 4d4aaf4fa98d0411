"""What `proofs.hanoi` offers."""

from algebra.games.hanoi_moves import Step, kth_move
from proofs import hooks
from proofs.topics.hanoi.words import piles

__all__ = ["Step", "kth_move"]


def _summary(step: Step) -> hooks.Summary:
    title = f"Disc {step.disc} goes from peg {step.source} to peg {step.target}"
    return hooks.Summary(title, ["Then, from the bottom up:", *piles(step)])


hooks.display_as(Step, _summary)
