"""Games with a symbolic modulus, with divisors and with squares. Each has its known formula, or a near miss."""

import re

from tests.brute.games import Move, Rules
from tests.campaign.games import GameClaim, far_position, only_at

_RATION = 60_000  # the lemmas on divisors are proved on the way


def _heap(random, x):
    """A rule for taking k from the heap x, with the parameters p and q; and its Grundy value."""
    c, d = random.randint(1, 3), random.randint(0, 3)
    return random.choice(
        [
            (f"1 <= k <= {c}*p + {d}", f"{x} % ({c}*p + {d + 1})"),
            (f"p <= k <= p + q + {d}", f"{x} % (2*p + q + {d}) // p"),
            (f"k >= 1 and k != p + {d}", f"(p + {d})*({x} // (2*p + {2 * d})) + {x} % (p + {d})"),
            (f"k >= 1 and k % (p + {c}) != 0", f"{x} % (p + {c})"),
            (f"k >= 1 and k % (p + {d}) == 0", f"{x} // (p + {d})"),
            (f"k in (p + {d}, 2*p + {2 * d})", f"{x} // (p + {d}) % 3"),
            (f"k >= p + {d}", f"{x} // (p + {d})"),
        ]
    )


def _taking(names, x, when):
    return Move(f"{when} and k <= {x}", tuple(f"{y} - k" if y == x else y for y in names), ("k",), x)


def _heaps(random, names):
    heaps = [_heap(random, x) for x in names]
    moves = tuple(_taking(names, x, when) for x, (when, _) in zip(names, heaps, strict=True))
    value = " ^ ".join(f"({label})" for _, label in heaps)
    parameters = tuple(name for name in "pq" if name in value)
    rules = Rules(tuple(names), moves, parameters, "p >= 1")
    return rules, random.choice([("grundy", value), ("losing", f"({value}) == 0")])


def _misere(random):
    names, most = random.choice(["ab", "abc"]), f"{random.randint(1, 3)}*p + {random.randint(0, 3)}"
    moves = tuple(_taking(names, x, f"1 <= k <= {most}") for x in names)
    labels = [f"{x} % ({most} + 1)" for x in names]
    formula = f"{' ^ '.join(labels)} == (1 if max({', '.join(labels)}) <= 1 else 0)"
    return Rules(tuple(names), moves, ("p",), "p >= 1", misere=True), ("losing", formula)


def _divisors(random):
    least, base = random.randint(0, 30), random.choice([2, 4, 6, 8, 10])
    powers = Move(f"0 <= e and {base}**e <= n", (f"n - {base}**e",), ("e",), "bit_length(n)")
    of_p = Move("0 <= e <= n and p**e <= n", ("n - p**e",), ("e",), "n")
    when, known, where = random.choice(
        [
            ("k >= 1 and n % k == 0", ("grundy", "0 if n == 0 else v2(n) + 1"), "True"),
            ("1 <= k < n and n % k == 0", ("grundy", "v2(n)"), "n >= 1"),
            (f"1 <= k < n - {2 * least} and n % k == 0", ("losing", "n % 2 == 1"), f"n > {2 * least}"),
            (f"1 <= k <= n - {2 * least} and gcd(n, k) == 1", ("losing", "n % 2 == 0"), f"n >= {2 * least}"),
            ("2 <= k < n and n % k == 0", ("losing", "n % 2 == 1 or (n & (n - 1) == 0 and v2(n) % 2 == 1)"), "n >= 1"),
        ]
    )
    value = "2 if n % ({0} + 1) == {0} else n % ({0} + 1) % 2"
    return random.choice(
        [
            *[(Rules(("n",), (_taking("n", "n", when),), where=where), known)] * 4,
            (Rules(("n",), (powers,)), ("grundy", value.format(base))),
            (Rules(("n",), (of_p,), ("p",), f"p >= {base} and p % 2 == 0"), ("grundy", value.format("p"))),
        ]
    )


def _squares(random):
    gap = random.randint(1, 9)
    to_square = Move(f"0 <= k and k*k + {gap} < n", (f"k*k + {gap}",), ("k",), "n")
    within = Move(f"k >= 1 and n - k >= isqrt(n - {gap})**2 + {gap}", ("n - k",), ("k",), "n")
    level = [Move(f"k >= 1 and {y} + k <= {x} - k - {gap - 1}", to, ("k",), x) for x, y, to in _EITHER_WAY]
    return random.choice(
        [
            (Rules(("n",), (to_square,)), ("grundy", f"0 if n <= {gap} else isqrt(n - {gap + 1}) + 1")),
            (Rules(("n",), (within,), where=f"n >= {gap}"), ("grundy", f"n - {gap} - isqrt(n - {gap})**2")),
            (Rules(("a", "b"), tuple(level)), ("losing", f"abs(a - b) <= {gap}")),
        ]
    )


_EITHER_WAY = [("a", "b", ("a - k", "b + k")), ("b", "a", ("a + k", "b - k"))]


def _claim(random, rules, known):
    (name, formula), draw = known, random.random()
    far = far_position(random, rules, very=random.random() < 0.5)
    if draw < 0.25:
        formula = f"({formula}) ^ ({only_at(rules, far)})"
    elif draw < 0.45 and (numbers := list(re.finditer(r"(?<!v)\d+", formula))):
        number = random.choice(numbers)
        formula = f"{formula[: number.start()]}{int(number[0]) + 1}{formula[number.end() :]}"
    return GameClaim(rules, f"{name} == ({formula})", suspects=(far,), known=known, ration=_RATION)


def _family(make):
    return lambda random: _claim(random, *make(random))


FAMILIES = {
    "a symbolic modulus": (_family(lambda random: _heaps(random, "n")), 25),
    "several heaps": (_family(lambda random: _heaps(random, random.choice(["ab", "ab", "abc"]))), 25),
    "misere heaps": (_family(_misere), 8),
    "divisors and powers": (_family(_divisors), 27),
    "squares": (_family(_squares), 15),
}
