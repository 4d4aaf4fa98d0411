"""Scoring Nim: each stone taken is a point, and the last move earns a bonus.

>>> from proofs import scoring
>>> solution = scoring.solve(7, bonus="1/2")
>>> solution.payoff, solution.best
(Fraction(1, 2), (Move(heap=1, take=2),))
"""

from proofs.topics.scoring.api import Move, Piece, Solution, graph, plot, rules, solve

__all__ = ["Move", "Piece", "Solution", "graph", "plot", "rules", "solve"]
