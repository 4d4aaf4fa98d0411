"""Closing a goal in arithmetic that no engine decides as it stands. `direct.py` and the games choose among these.

polynomial          equations, by normal forms
samples             typical points, at which to guess what holds throughout
products            division by an unknown, and products of integers
divisors            the same, with lemmas on gcds, powers and factors 2
squares             comparisons of squares and triangular numbers
quotients           several divisions by constants
relaxation          linear goals that mix integers with reals
residues            cases on the first values of an integer, and on its remainders
on_reals            one such case, as a goal on the reals
order_statistics    items of a short sorted list
"""
