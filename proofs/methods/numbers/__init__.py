"""Elementary number theory: divisibility by a symbolic modulus, primes, and irrational roots.

branches.py denies a goal and lists the cases. multiples.py refutes a case by finding a quotient, with the lemmas of
lemmas.py, and irrationals.py by infinite descent. divisibility.py adds induction.
"""
