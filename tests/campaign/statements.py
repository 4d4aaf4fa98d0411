"""Random statements: true ones, and ones that are false or undefined at few points, often far out."""

import ast
import math
import re
from dataclasses import replace
from fractions import Fraction

from algebra.terms.sorts import BOOL, INT, REAL
from proofs import Definition
from tests.brute.points import first_points
from tests.brute.statements import EXEMPT, TRUE, Statement, Truth
from tests.campaign import laws
from tests.strategies import INTS, SET, WHOLE_LANGUAGE, Grammar, expression

# The two functions that the random expressions call.
DEFINITIONS = [
    Definition("steps", {"n": "0..20"}, "1 if n == 0 else n + steps(n - 2)"),
    Definition("share", {"n": "int"}, "sum(6 // (n - k) for k in range(2)) + 0 // (n - 2)"),
]
_DOMAINS = {
    **dict.fromkeys("nm", ("nat",) * 5 + ("int",) * 4 + ("1..", "-3..", "-6..9", "1..12")),
    **dict.fromkeys("xy", ("real",)),
    **dict.fromkeys("pq", ("bool",)),
    **dict.fromkeys(("xs", "ys"), ("list[int]", "list[nat]")),
    **dict.fromkeys("st", ("set[int]", "set[nat]")),
    "rs": ("list[real]",),
}
_PLAIN = Grammar(
    {
        **WHOLE_LANGUAGE.shapes,
        INT: """I + I; I - I; I + 1; I - 2; -I; 2*I; 3*I; I // 2; I // -3; I % 3; I % -4; I >> 1; abs(I); min(I, I);
            max(I, I); I if B else I""",
        REAL: "R + R; R - R; -R; 2*R; R / 3; R - 0.5; abs(R); max(R, I); R + I",
        BOOL: "I < I; I <= I; I == I; I != I; I % 2 == 0; B and B; B or B; not B",
    }
)
_SORTS = {"A": INT, "B": INT, "C": INT, "X": REAL, "Y": REAL, "P": BOOL, "Q": BOOL}
_SORTS |= {"U": INTS, "V": INTS, "S": SET, "W": SET}
_SIMPLEST = dict(zip("ABCXYPQUVSW", ["n", "m", "n + m", "x", "y", "p", "n < m", "xs", "ys", "s", "t"], strict=True))


def _closed(random, holds, assume="True", **fields):
    """The statement with a domain for each of its variables, in a random order."""
    names = sorted(set(re.findall(r"\b[a-z]+\b", f"{holds} {assume}")) & _DOMAINS.keys())
    forall = {name: random.choice(_DOMAINS[name]) for name in random.sample(names, len(names))}
    return Statement(ast.unparse(ast.parse(holds)), forall | fields.pop("forall", {}), assume, **fields)


def _signed(random, most=7):
    return random.choice([1, 1, -1]) * random.randint(1, most)


def _filled(random, table, **fillings):
    """The assumption and the claim of a random pattern."""
    fillings = {"K": random.randint(1, 7), "M": random.randint(1, 5), "Z": _signed(random)} | fillings
    grammar = WHOLE_LANGUAGE if random.random() < 0.12 else _PLAIN
    for hole, sort in _SORTS.items():
        depth = random.choice([0, 0, 0, 1, 1, 2])
        fillings[hole] = expression(random, sort, depth, grammar=grammar) if depth else _SIMPLEST[hole]
    text = re.sub(r"\b[A-Z]\b", lambda hole: f"({fillings[hole[0]]})", random.choice(laws.patterns(table)))
    assume, _, holds = text.rpartition("=>")
    return ast.unparse(ast.parse(assume.strip() or "True")), holds.strip()


def _seems_true(statement):
    truth = Truth(statement)
    return all(truth.at(point) in (TRUE, EXEMPT) for point in first_points(tuple(statement.forall.values()), 25))


def _mostly_true(random, make, tries=4):
    """A statement that holds near the origin, if one of a few does."""
    for _ in range(random.choice([1, tries, tries])):
        if _seems_true(statement := make()):
            break
    return statement


def _far(random, most=None):
    edges = [2 ** random.choice([8, 16, 31, 32, 53, 63, 64]) + random.randint(-1, 1), 10 ** random.randint(3, 20) + 1]
    return random.randint(20, most) if most else random.choice([*edges, random.randint(30, 10**6)])


def _tripwire(random, name, far):
    """A condition on the variable that is false or undefined at `far`, and at few other values."""
    v, size = name, abs(far)
    return random.choice(
        [
            f"{v} != {far}",
            f"{v} ^ {far} != 0",
            f"abs({v}) < {size}",
            f"{v} % {size + 9} != {far % (size + 9)}",
            f"{v} % -{size + 9} != {far % -(size + 9)}",
            f"{v}*{v} != {far * far}",
            f"{v} // {far} != 1",
            f"{v} >> 2 != {far >> 2}",
            f"3*{v} + {v} // -2 != {3 * far + far // -2}",
            f"0 * (1 / ({v} - {far})) == 0",
            f"({v} - {far}) // ({v} - {far}) == 1",
            f"1 % ({v} - {far}) == 1 % ({v} - {far})",
            f"isqrt({size - 1} - abs({v})) >= 0",
            f"v2({v} - {far}) >= 0",
            f"0 >> ({size - 1} - abs({v})) == 0",
            f"0**({size - 1} - abs({v})) <= 1",
            f"all(k != {v} for k in range({far}, {far + 2}))",
        ]
    )


def _spoiled(random, statement, most=None):
    """The statement, with a fault at one far value of a variable."""
    names = [name for name, domain in statement.forall.items() if domain in ("nat", "int", "1..", "-3..", "real")]
    if not names:
        return statement
    domain = statement.forall[name := random.choice(names)]
    far = _far(random, most) * (random.choice([1, -1]) if domain == "int" else 1)
    wire = _tripwire(random, name, far)
    if domain == "real":
        far = Fraction(_signed(random, 999), random.choice([7, 1000, 10**9]))
        wire = random.choice([f"{name} != {far}", f"({name} - {far})**2 > 0", f"0 / ({name} - {far}) == 0"])
    holds, assume = statement.holds, statement.assume
    forms = [f"({holds}) and {wire}", f"({holds}) == ({wire})", f"({holds}) if {wire} else False"]
    changes = {"holds": random.choice(forms)} if random.random() < 0.9 else {"assume": f"({wire} or True) and {assume}"}
    return replace(statement, **changes, suspects=(*statement.suspects, {name: far}))


def _slipped(random, statement):
    """The statement with one number or sign changed."""
    slips = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "+": "-", "-": "+", "//": "/"}
    places = list(re.finditer(r"(?<= )(<=?|>=?|[-+]|//)(?= )|(?<![\w.])[0-9]+(?![\w.])", statement.holds))
    if not places or re.search(r"\b(xs|ys|rs|s|t)\b|[\[{]", statement.holds):  # `+` and `-` differ in their sorts
        return statement
    place = random.choice(places)
    new = slips.get(place[0]) or str(abs(int(place[0]) + random.choice([1, -1])))
    return replace(statement, holds=statement.holds[: place.start()] + new + statement.holds[place.end() :])


def _varied(random, statement, most=None):
    if (draw := random.random()) < 0.25:
        return _spoiled(random, statement, most)
    return _slipped(random, statement) if draw < 0.33 else statement


def _from_laws(table, most=None):
    def draw(random):
        statement = _mostly_true(random, lambda: _closed(random, *reversed(_filled(random, table))))
        return _varied(random, statement, most)

    return draw


def _wild(random):
    """Any condition of the language, or one condition as a consequence of another."""

    def make():
        assume = expression(random, BOOL, 1) if random.random() < 0.3 else "True"
        return _closed(random, expression(random, BOOL, random.randint(1, 3)), assume)

    return _mostly_true(random, make, 8)


def _sum_of(random, *terms):
    return " + ".join(f"{_signed(random, 4)}*{term}" for term in terms)


def _function(random):
    """A closed form in `@`."""
    base, shift = random.choice([2, 2, 3, -1, -2, "1/2"]), random.choice([1, 1, 2, 5, -3, -40])
    kinds = ["@", "@**2", "@**3", "1", f"({base})**@", f"@*({base})**@"] * 3
    kinds += [f"1/(@ + {shift})", "factorial(@)", "(@ // 2)", "(@ % 3)", "binomial(@, 2)", "abs(@ - 9)"]
    text = _sum_of(random, *random.sample(kinds, random.choice([1, 1, 2])))
    return lambda index: "(" + text.replace("@", f"({index})") + ")"


def _sums(random):
    """A known sum, or one that telescopes; some have one wrong or undefined term far out."""
    forall = {"n": random.choice(["nat"] * 5 + ["1..", "int"])}
    if random.random() < 0.35:
        assume, holds = _filled(random, laws.SUMS, N=random.choice(["n", "n", "n + 1", "2*n"]))
        return _varied(random, _closed(random, holds, assume, forall=forall), 120)
    f, low, far = _function(random), random.choice([0, 0, 0, 1, 2, -2]), _far(random, 150)
    high = random.choice(["n", "n + 1", "n + 2", "2*n"])
    fault = random.choice([""] * 7 + [f" + (k == {far})", f" + 0/(k - {far})", f" + k // {far}"])
    holds = f"sum({f('k + 1')} - {f('k')}{fault} for k in range({low}, {high})) == {f(high)} - {f(low)}"
    if random.random() < 0.15:
        holds = f"prod({f('k + 1')} / {f('k')}{fault} for k in range({low}, {high})) == {f(high)} / {f(low)}"
    assume = f"{high} >= {low}" if random.random() < 0.4 else "True"
    return _closed(random, holds, assume, forall=forall, suspects=({"n": far + 1}, {"n": 41}))


def _sequences(random):
    """A recurrence that is made to fit a closed form, or a plain one with a claim that its first terms suggest."""
    first, far = random.choice([0, 0, 0, 1]), _far(random, 150)
    fault = random.choice([""] * 8 + [f" + (n == {far})", f" + 0 // (n - {far})", f" + n // {far}"])
    fields = {"forall": {"n": random.choice([f"{first}.."] * 9 + ["nat", "int"])}, "suspects": ({"n": far},)}
    a, b, c = _signed(random, 3), random.randint(-3, 3), random.randint(-2, 3)
    if random.random() < 0.55:
        f = _function(random)
        calls = random.choice([{"n - 1": a}] * 3 + [{"n - 1": a, "n - 2": b}, {"n - 2": a}, {"n // 2": a}])
        rule = " + ".join([f"{factor}*(T({at}) - {f(at)})" for at, factor in calls.items()] + [f("n")])
        initial = {index: f(index) for index in range(first, first + 1 + ("n - 2" in calls))}
        return _slip_seldom(random, _closed(random, f"T(n) == {f('n')}", sequence=(initial, rule + fault), **fields))
    initial = {first + i: str(random.randint(-1, 4)) for i in range(2)}
    rule = f"{a}*T(n - 1) + {b}*T(n - 2) + {c}"
    rule = random.choice([rule] * 4 + [f"({rule}) % 5", f"T(n - 1) + abs({b}*T(n - 2))", f"T(n // 2) + {abs(c)}"])

    def make():
        m, r, p = random.randint(2, 5), random.randint(0, 3), random.randint(1, 6)
        holds = random.choice(
            [
                f"T(n) % {m} != {r % m}",
                f"T(n + {p}) % {m} == T(n) % {m}",
                f"T(n) >= {r - 2}",
                "T(n + 1) >= T(n)",
                f"abs(T(n)) <= {p} * {m}**n",
                f"T(n) < {10 ** random.randint(1, 30)}",
                f"T(n + 3) == {a * a + b}*T(n + 1) + {a * b}*T(n) + {a * c + c}",
            ]
        )
        return _closed(random, holds, sequence=(initial, rule + fault), **fields)

    return _mostly_true(random, make)


def _slip_seldom(random, statement):
    return _slipped(random, statement) if random.random() < 0.08 else statement


def _exists(random):
    a, b, c, far = random.randint(2, 7), _signed(random), random.randint(0, 30), _far(random, 400)
    domain, term = random.choice(["nat", "int", "int", "1..", f"0..{a}"]), expression(random, INT, 1, grammar=_PLAIN)
    size = f"abs({term}) + 40"
    holds, exists, reach = random.choice(
        [
            (f"{a}*k <= {term} < {a}*k + {a - random.choice([0, 0, 1])}", {"k": domain}, size),
            (f"({term}) == {b}*k + j", {"k": domain, "j": f"0..{abs(b) - random.choice([1, 1, 0])}"}, size),
            (f"{a}*k + {abs(b)}*j == n + {c}", {"k": "nat", "j": "nat"}, f"abs(n) + {c}"),
            (f"(({term}) + {b}*k) % {a} == 0", {"k": domain}, "8"),
            (f"k // {b} == ({term})", {"k": domain}, f"7 * ({size})"),
            (f"k > ({term}) and k % {a} == 1", {"k": domain}, size),
            (f"({term}) < k < {far}", {"k": domain}, f"{size} + {far}"),
            (f"k ^ ({term}) == {c}", {"k": domain}, f"2 * ({size})"),
            (f"k*k <= ({term}) < (k + 1)**2", {"k": domain}, size),
            (f"{a} // (k - ({term})) == {random.choice([0, a, a + 1])}", {"k": domain}, size),
            (f"k * (n - {far}) == 1 or (n - {far}) / (n - {far}) == k", {"k": domain}, "1"),
        ]
    )
    return _closed(random, holds, exists=exists, reach=reach, suspects=({"n": far, "m": far},))


def _rare(random):
    """An assumption that few points meet, or none."""
    far, (a, b) = _far(random), random.sample([4, 6, 7, 9, 64, 101, 1000], 2)
    miss = random.choice([0, 0, 0, 1])
    assume = random.choice(
        [
            f"{a}*n == {a * far + miss}",
            f"{far - 1 + miss} < n < {far + 1}",
            f"n % {a} == {far % a} and n % {b} == {(far + miss) % b} and n > {far // 2}",
            f"n*n == {far * far + miss}",
            f"n ^ {a} == {far ^ a} and n % 2 == {(far + miss) % 2}",
            f"n // -{a} == {far // -a} and n % -{a} == {far % -a + a * miss}",
            f"n + m == {far + a} and n - m == {far - a + miss}",
        ]
    )
    holds = random.choice([f"n % {b} == {far % b}", f"n != {far}", f"n >= {far}", "n % 2 == 0", "n < n", "1 / n > 0"])
    return _closed(random, holds, assume, suspects=({"n": far, "m": a},))


def _close_calls(random):
    """Irrational numbers against rationals that agree with them to many places, and polynomials that touch zero."""
    scale, (a, b) = 10 ** random.choice([1, 5, 15, 16, 17, 40, 120]), random.sample([2, 3, 5, 6, 7, 8, 12], 2)
    near = f"{math.isqrt(a * scale**2) + math.isqrt(b * scale**2) + random.randint(0, 2)}/{scale}"
    root, relation = Fraction(_signed(random, 99), random.randint(1, 50)), random.choice(["<", "<=", ">", ">=", "!="])
    p, q = 1, 1
    for _ in range(random.randint(1, 90)):
        p, q = p + 2 * q, p + q
    holds = random.choice(
        [
            f"sqrt({a}) + sqrt({b}) {relation} {near}",
            f"floor(sqrt({a}) + sqrt({b}) - {near}) == 0",
            f"{q}*sqrt(2) {relation} {p}",
            f"cos(pi/4) {relation} {p}/{2 * q}",
            f"(sqrt({a}) + sqrt({b}))**2 == {a + b} + 2*sqrt({a * b}) + {random.randint(0, 1)}/{scale}",
            f"1/(sqrt({a}) - sqrt({b})) == (sqrt({a}) + sqrt({b}))/{a - b}",
            f"x*x - {2 * root}*x + {root * root} {random.choice(['>', '>='])} {random.randint(-1, 1)}/{scale}",
            f"implies(x >= {near}, x > sqrt({a}) + sqrt({b}))",
            f"abs(x - {root}) + (y - x)**2 > {random.randint(-1, 0)}/{scale}",
        ]
    )
    return _closed(random, holds, suspects=({"x": root, "y": root}, {"x": Fraction(near)}))


# Each family, with its share of the statements.
FAMILIES = {
    "arithmetic": (_from_laws(laws.ARITHMETIC), 26),
    "digits": (_from_laws(laws.DIGITS), 12),
    "functions": (_from_laws(laws.FUNCTIONS, 200), 10),
    "reals": (_from_laws(laws.REALS, 200), 9),
    "collections": (_from_laws(laws.COLLECTIONS, 200), 5),
    "wild": (_wild, 10),
    "sums": (_sums, 7),
    "sequences": (_sequences, 7),
    "exists": (_exists, 5),
    "rare": (_rare, 5),
    "close calls": (_close_calls, 4),
}
