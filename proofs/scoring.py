"""Scoring Nim: each stone taken is a point, and the last move earns a bonus.

>>> from proofs import scoring
>>> solution = scoring.solve(7, bonus="1/2")
>>> solution.payoff, solution.best
(Fraction(1, 2), (Move(heap=1, take=2),))
"""

from algebra.games.scoring.rules import one_heap
from algebra.games.scoring.solver import Move, Piece, Solution, graph, solve
from algebra.games.takeaway import MOST_DEFINED, Take, take_set
from algebra.language.declarations import Definition
from proofs.render.plots import payoff_plot as plot

__all__ = ["Move", "Piece", "Solution", "graph", "plot", "rules", "solve"]


def rules(take: Take = (1, 2)) -> Definition:
    """The definition of `payoff(m, N)` for one heap, for a claim's `using`."""
    return one_heap(take_set(take, MOST_DEFINED))
