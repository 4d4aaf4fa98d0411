"""Identities of sums, by Gosper's and Zeilberger's method.

shifts.py writes terms whose arguments differ by constants in terms of one of them, and identities.py proves an equation
in that way. certificates.py finds and proves a sum's recurrence, and summation.py makes an induction of it. places.py
takes the exceptional cases apart. telescoping.py serves claims that are not identities, and history.py is for
sequences that are defined by a sum.
"""
