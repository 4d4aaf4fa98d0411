"""The routes that have Lean compute.

points.py     where a claim is evaluated, and the calls that this makes
tables.py     a table of values, checked by Lean's kernel if it is small, and else by compiled code
functions.py  a statement, with tables for its recursive functions
options.py    the list of a position's options, and the proof that it is right
games.py      a claim about a game, with a table of the positions that it reaches
distant.py    a counterexample too far out for that, by a proved formula
ways.py       a way through a puzzle
periods.py    the period of a heap game
"""
