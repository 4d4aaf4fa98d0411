"""Conditions that automata decide once they are spelled in another way.

slopes         the automaton that compares x/y with a quadratic irrational, and the proof that it does
quadratics     recognises the comparisons and roundings that come down to such a slope
views          the part of a function of digits, such as `v2(n) % 2`, that an automaton can compute
spelled        a term in another spelling, with the facts that tie it to the first
irrationals    the new spelling of a comparison of quadratic forms or of surds
quotients      a stronger condition in place of one that divides by a variable
spelling       the new spelling of a whole term
proving        the method: automata prove the goal in its new spelling
counts         a goal about counts of digits, such as `v2(n)`, as one about 2 to their power
"""
