"""Fitting a short formula to a table of values. A formula that fits is a guess, worth nothing until it is proved."""
