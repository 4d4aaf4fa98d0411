"""Mastermind, classic and with one pin changed during the game."""
