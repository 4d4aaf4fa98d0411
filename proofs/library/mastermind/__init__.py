"""Mastermind with one pin change: the bounds of Sakoda and Ono, and the exact value."""
