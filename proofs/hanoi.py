"""The Tower of Hanoi: any move of the shortest solution, and the position after it.

>>> from proofs import hanoi
>>> step = hanoi.kth_move(10, 666)
>>> step.disc, step.source, step.target
(2, 3, 2)
"""

from proofs.topics.hanoi.api import Step, kth_move

__all__ = ["Step", "kth_move"]
