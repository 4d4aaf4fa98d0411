"""Identities of sums, by Gosper's and Zeilberger's method.

shifts.py writes terms whose arguments differ by constants in terms of one of them, identities.py proves an equation in
that way, telescoping.py finds and proves a sum's recurrence, and summation.py makes an induction of it.
"""
