"""A game's rules compiled to machine code. Each answer is exact, or it is refused with TooHard."""

from algebra.rules.native.table import Table

__all__ = ["Table"]
