"""Binomial sums, divisibility, primes and roots: identities with random constants, and near misses of them.

A near miss has a range, an assumption or a constant changed a little, or is spoiled at one far point.
"""

import re

from tests.brute.statements import Statement

_RATION = 60_000  # Fermat's little theorem is proved on the way

# variables | assumption | claim. C is `binomial`. A and B are constants from 1 to 3, and R one from 2 to 12.
_SUMS = """
n | | sum(C(n, k)*A**k*(-B)**(n - k) for k in range(n + 1)) == (A - B)**n
n m | | sum(C(m + A, k)*C(B, n - k) for k in range(n + 1)) == C(m + A + B, n)
n | n >= A | sum(C(n, k)*C(k, A) for k in range(n + 1)) == C(n, A)*2**(n - A)
n | n > A | sum((-1)**k*k**A*C(n, k) for k in range(n + 1)) == 0
n | | sum(C(n, k)*C(n + A, k) for k in range(n + 1)) == C(2*n + A, n)
n m | m <= n | sum(C(k + A, m + A) for k in range(m, n + 1)) == C(n + A + 1, m + A + 1)
n | | sum(C(n, k)*A**(k + 1)/(k + 1) for k in range(n + 1)) == ((A + 1)**(n + 1) - 1)/(n + 1)
n | | sum(C(n - k, k)*A**(n - 2*k)*B**k for k in range(n // 2 + 1)) == T(n + 1)
n | | sum(A**k/(factorial(k)*factorial(n - k)) for k in range(n + 1)) == (A + 1)**n/factorial(n)
n | n >= 1 | 2*sum(C(n, k)*A**k for k in range(n + 1) if k % 2 == 0) == (1 + A)**n + (1 - A)**n
"""
_DIVISIBILITY = """
n m | m >= 1 | ((m + A)**n - A**n) % m == 0
n m | m >= 1 | ((A*m + 1)**n - A*m*n - 1) % m**2 == 0
n m | m >= 1 and n % 2 == 1 | (m**n + A**n) % (m + A) == 0
n m | m >= 1 | (R**(m*n) - 1) % (R**m - 1) == 0
n m | m >= 1 | T(m*n) % T(m) == 0
n m | 1 <= m <= n + A | factorial(n + A) % m == 0
n m | m >= 1 and gcd(R, m) == 1 and R*n % m == 0 | n % m == 0
"""
_PRIMES = """
n m | prime(m) and n**(A + 1) % m == 0 | n % m == 0
n m | m >= 2 and all(m % d != 0 for d in range(2, m)) and (n*n - A*A) % m == 0 | (n - A) % m == 0 or (n + A) % m == 0
n m | m >= 2 and all(m % d != 0 for d in range(2, isqrt(m) + 1)) | (n**(m + A) - n**(1 + A)) % m == 0
n m | prime(m) and 1 <= n <= m - 1 | C(m, n) % m == 0
"""
_ROOTS = """
n m | m >= 1 | n**(A + 1) != R*m**(A + 1)
n m | m >= 1 | A + sqrt(R) != n/m
n m | (n - A)*sqrt(R) == m - B | n == A
"""


def _changed(random, text):
    """With one integer or one comparison changed."""
    place = random.choice(list(re.finditer(r"\b\d+\b|[<>]=?|prime\(m\)", text)))
    if place[0].isdigit():
        new = str(max(0, int(place[0]) + random.choice([-1, 1])))
    else:
        new = {"<": "<=", ">": ">=", "<=": "<", ">=": "!="}.get(place[0], "m >= 2")
    return text[: place.start()] + new + text[place.end() :]


def _from(table):
    def draw(random):
        constants = {"A": random.randint(1, 3), "B": random.randint(1, 3), "R": random.randint(2, 12)}
        names, _, text = random.choice(table.strip().splitlines()).partition("|")
        text = re.sub(r"\b[ABR]\b", lambda name: str(constants[name[0]]), text).replace("C(", "binomial(")
        kind, suspects = random.choice(["true", "true", "changed", "changed", "far"]), ()
        assume, holds = (part.strip() for part in (_changed(random, text) if kind == "changed" else text).split("|"))
        if kind == "far" and " == " in holds:
            suspects = ({"n": (far := random.randint(25, 60))},)
            holds += f" + (1 if n == {far} else 0)"
        sequence = ({0: "0", 1: "1"}, "{A}*T(n - 1) + {B}*T(n - 2)".format(**constants)) if "T(" in holds else None
        forall = dict.fromkeys(names.split(), "nat")
        return Statement(holds, forall, assume or "True", sequence=sequence, suspects=suspects, ration=_RATION)

    return draw


FAMILIES = {
    "binomial sums": (_from(_SUMS), 10),
    "divisibility": (_from(_DIVISIBILITY), 6),
    "primes": (_from(_PRIMES), 4),
    "roots": (_from(_ROOTS), 3),
}
