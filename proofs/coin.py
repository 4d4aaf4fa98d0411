"""Coin-toss Nim: a biased coin decides whose move it is, and the last move wins.

>>> from proofs import coin
>>> solution = coin.solve(4, tails="1/6", players=3, rule="III")
>>> solution.moves, solution.best
({1: Fraction(433, 1849), 2: Fraction(1, 43)}, (1,))
"""

from proofs.topics.coin.api import Solution, plot, rules, solve, table

__all__ = ["Solution", "plot", "rules", "solve", "table"]
