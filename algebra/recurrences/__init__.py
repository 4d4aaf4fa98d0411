"""Guesses at the closed form of a sequence, from its first terms. Nothing here is trusted: a guess must be proved."""

from algebra.recurrences.guesses import propose

__all__ = ["propose"]
