"""Subtraction games and octal games: their Grundy values, and the periods of those."""
