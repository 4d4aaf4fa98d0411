"""Lights Out: the puzzle on any board, and the two-player game."""
