"""Random claims about irrational slopes and about functions of digits: true ones in many spellings, and near misses."""

import math

from tests.brute.games import Move, Rules
from tests.brute.statements import Statement
from tests.campaign.games import GameClaim, taking

_RATION = 40_000  # new terms, for a proof that brings its own lemmas


class OnDigits(Statement):
    """A statement is spelled for automata only at the second level."""

    ration = _RATION


def _integer_part(random, n, whole, radicand, divisor):
    """Of n*(whole + sqrt(radicand))/divisor, for a natural n."""
    return random.choice(
        [
            f"floor({n}*({whole} + sqrt({radicand}))/{divisor})",
            f"(({whole}*{n} + isqrt({radicand}*{n}*{n})) // {divisor})",
            f"(-ceil({n}*({-whole} - sqrt({radicand}))/{divisor}))",
        ]
    )


def _wythoff(random):
    """The amounts taken from both heaps differ by less than t. A near miss has a fraction, or one wrong pair."""
    t = random.choice([1, 1, 2])
    both = Move(f"1 <= k <= a and 1 <= j <= b and abs(k - j) < {t}", ("a - k", "b - j"), ("k", "j"), "max(a, b)")
    rules = Rules(("a", "b"), (taking("ab", [1, 0]), taking("ab", [0, 1]), both if t > 1 else taking("ab", [1, 1])))
    n, far = f"(abs(a - b) // {t})", random.randint(3, 6)
    least = _integer_part(random, n, 2 - t, t * t + 4, 2)
    lower = (far * (2 - t) + math.isqrt((t * t + 4) * far * far)) // 2
    suspects = [(lower, lower + t * far)]
    draw = random.random()
    if draw < 0.25:
        least, suspects = (f"8*{n} // 5", [(20, 33)]) if t == 1 else (f"4*{n} // 3", [(7, 17)])
    formula = f"(a - b) % {t} == 0 and min(a, b) == {least}"
    if 0.25 <= draw < 0.55:
        formula = f"({formula}) != (a == {lower} and b == {lower + t * far})"
    return GameClaim(rules, f"losing == ({formula})", suspects=tuple(suspects), ration=_RATION)


def _halving(random):
    rules = Rules(("n",), (Move("n >= 1", ("n - 1",)), Move("n >= 1", ("n // 2",))))
    far = 2 ** random.randint(3, 6)
    miss = random.choice(["", "", " and v2(n) < 5", f" and n != {far}", f" or n == {3 * far}", " and popcount(n) < 4"])
    odd = random.choice(["v2(n) % 2 == 1", "v2(2*n) % 2 == 0", "v2(3*n) % 4 in (1, 3)"])
    return GameClaim(rules, f"losing == (n == 0 or {odd}{miss})", suspects=((far,), (3 * far,), (32,), (30,)))


def _splitting(random):
    """Throw one heap away and split the other."""
    moves = tuple(Move(f"1 <= k < {x}", ("k", f"{x} - k"), ("k",), x) for x in "ab")
    formula = random.choice(["max(v2(a), v2(b)) == 0", "v2(a) == v2(b) == 0", "v2(a) == v2(b) and v2(a) % 4 == 0"])
    return GameClaim(
        Rules(("a", "b"), moves, where="a >= 1 and b >= 1"), f"losing == ({formula})", suspects=((16, 16),)
    )


def _slopes(random):
    """A fraction from the continued fraction agrees with the root up to about its denominator."""
    d, p, q = random.choice([(2, 99, 70), (2, 239, 169), (3, 97, 56), (5, 161, 72), (5, 38, 17), (13, 119, 33)])
    one, other = (_integer_part(random, "n", 0, d, 1) for _ in range(2))
    following, top = _integer_part(random, "(n + 1)", 0, d, 1), math.isqrt(d)
    holds = random.choice(
        [
            f"{one} == {other}",
            f"{one} == {p}*n // {q}",
            f"{top} <= {following} - {one} <= {top + random.randint(0, 1)}",
            f"(m*m > {d}*n*n) == (m > {other})",
            f"(m*m >= {d}*n*n) == (m > {other})",
            f"(m > n*sqrt({d})) == ({q}*m > {p}*n)",
        ]
    )
    suspects = tuple({"n": k * q, "m": k * p - less} for k in (1, 2, 300, 1000) for less in (0, 1))
    return OnDigits(holds, {"n": "nat", "m": "nat"}, suspects=suspects)


def _recursions(random):
    base = random.choice([2, 3, 3, 4, 5])
    modulus, far = random.choice([base - 1 if base > 2 else 3, 2, 3]), base ** random.randint(3, 7)
    if random.random() < 0.5:
        rule = f"T(n // {base}) + n % {base}"
        claims = [f"T(n) % {modulus} == n % {modulus}", f"T({base}*n + 1) % {modulus} == (T(n) + 1) % {modulus}"]
        claims += [f"(T(n) == 1) == (T({base}*n) == 1)", f"T(n) != 1 or n < {far}"]
    else:
        rule = f"T(n // {base}) + 1 if n % {base} == 0 else 0"
        claims = [f"n == 0 or T(n) == T({base + 1}*n)", f"n == 0 or T(n) == T(n + {far})"]
        claims += [f"T(n) % {modulus} == 0 or T(n + 1) == 0", f"T(n) < 4 or n % {base**4} == 0", "T(n) < 4"]
    return OnDigits(
        random.choice(claims), {"n": "nat"}, sequence=({0: "0"}, rule), suspects=({"n": far}, {"n": base**4})
    )


FAMILIES = {
    "Wythoff's game and its kin": (_wythoff, 25),
    "halving": (_halving, 15),
    "delete and split": (_splitting, 5),
    "integer parts of surds": (_slopes, 28),
    "recursions on digits": (_recursions, 27),
}
