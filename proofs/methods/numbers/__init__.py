"""Elementary number theory: divisibility by a symbolic modulus, primes, and irrational roots.

It is for whole statements with no hints, and names quotients with SymPy. A game's conditions, and other goals in which
remainders are compared by size, go to closing/divisors.py and closing/products.py, which need only Z3.

branches.py denies a goal and lists the cases. multiples.py refutes a case by finding a quotient, with the lemmas of
lemmas.py, and irrationals.py by infinite descent. divisibility.py adds induction.
"""
