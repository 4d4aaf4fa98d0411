"""Tanaka and Takenaga: when a player of Sevens is sure to win, and sure not to be last."""
