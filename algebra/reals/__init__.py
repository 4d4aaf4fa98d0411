"""Exact real numbers: rationals, roots, pi and trigonometry, with comparisons that are proved or declined.

An operation with no value raises Undefined. A question that bounded effort does not settle raises TooHard, and
a result past the size budget raises TooLarge.

>>> sqrt(3 + 2 * sqrt(2)) == 1 + sqrt(2)
True
>>> print(1 / (sqrt(5) - 1))
(1 + sqrt(5))/4
"""

from algebra.reals.number import PI, Irrational, Number, atan2, cos, decimal, power, sin, sqrt

__all__ = ["PI", "Irrational", "Number", "atan2", "cos", "decimal", "power", "sin", "sqrt"]
