"""Mastermind, classic or with one pin changed during the game. Codes are text, in digits or letters.

>>> score("1234", "1122")
(1, 1)
>>> solve(pins=2, colours=3, changes=1).guesses
5
"""

from proofs.topics.mastermind.api import RULES, Advice, Questions, Rejected, Solution, advise, replay, score, solve

__all__ = ["RULES", "Advice", "Questions", "Rejected", "Solution", "advise", "replay", "score", "solve"]
