"""Exercises that are marked by proof. See docs/exercises.md.

>>> from proofs import exercises
>>> problem = exercises.exercise("take-losing")
>>> problem.mark("n mod 3 = 0").status, problem.mark("n is even").case
('right', 'n = 2, the smallest case')
"""

from proofs.exercises.grading import Graded, grade, write_csv
from proofs.exercises.marks import Exercise, Mark
from proofs.exercises.own import exercise, select
from proofs.exercises.sheets import write_sheets

__all__ = ["Exercise", "Graded", "Mark", "exercise", "grade", "select", "write_csv", "write_sheets"]
