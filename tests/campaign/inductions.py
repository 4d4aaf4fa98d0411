"""Claims whose induction needs help: bounds, sums by blocks, halving, squaring, and few exceptions.

About half are false. A false bound lies just inside the value at some later n, so that it holds at first.
"""

import math
from fractions import Fraction

from tests.brute.statements import Statement


class Inductive(Statement):
    """Its proof brings lemmas of its own, and so gets a larger ration."""


def _near(random, values, is_upper):
    """A constant beyond the last of these rising or falling values, or one that a late value passes; and where."""
    late = random.randint(6, 40)
    if random.random() < 0.5:
        edge = values[-1] * (1 + random.choice([0.02, 0.1, 0.5]) * (1 if is_upper else -1))
        return Fraction(round(edge * 1000), 1000), ()
    rounded = (math.floor if is_upper else math.ceil)(values[late] * 10**9)
    return Fraction(rounded, 10**9), ({"n": late + 2},)


def _bounds(random):
    a, b = random.randint(1, 3), random.randint(2, 4)
    term = random.choice([f"{a}/k**{b}", f"1/(k*k + {a})", f"{a}/{b}**k", f"1/(2*k + {a})**2", "1/factorial(k)"])
    fold, sign = random.choice([("sum", ""), ("sum", ""), ("prod", "1 + "), ("prod", "1 - 1/4*"), ("sequence", "")])
    values = [1.0 if fold == "prod" else 0.0]
    for k in range(1, 150):
        part = eval(sign + term, {"k": k, "factorial": math.factorial})
        values.append(values[-1] * part if fold == "prod" else values[-1] + part)
    bound, suspects = _near(random, values, is_upper := "-" not in sign)
    sequence = ({0: "0"}, f"T(n - 1) + {term.replace('k', 'n')}") if fold == "sequence" else None
    side = "T(n)" if sequence else f"{fold}({sign}{term} for k in range(1, n + 1))"
    return Inductive(f"{side} {'<' if is_upper else '>'} {bound}", {"n": "1.."}, sequence=sequence, suspects=suspects)


def _windows(random):
    width = random.choice([1, 2])
    values = [sum(1 / (n + k) for k in range(1, width * n + 1)) for n in range(300)]
    bound, suspects = _near(random, values, is_upper=True)
    shifted, plain = f"1/(n + k) for k in range(1, {width}*n + 1)", f"1/k for k in range(n + 1, {width + 1}*n + 1)"
    return Inductive(f"sum({random.choice([shifted, plain])}) < {bound}", {"n": "1.."}, suspects=suspects)


def _blocks(random):
    base = random.choice([2, 2, 3])
    slope = random.choice([f">= 1 + n*{Fraction(base - 1, base)}", f"<= 1 + {base - 1}*n"] * 2)
    slope = random.choice([slope, slope, f">= n*{round(math.log(base) + 0.15, 2)}", f"<= 2 + n*{base / 5}"])
    if random.random() < 0.5:
        return Inductive(f"T({base}**n) {slope}", {"n": "nat"}, sequence=_HARMONIC)
    return Inductive(f"sum(1/k for k in range(1, {base}**n + 1)) {slope}", {"n": "nat"})


_HARMONIC = ({0: "0"}, "T(n - 1) + 1/n")


def _fault(random, most):
    far = random.randint(most // 4, most)
    return random.choice([("", ()), (f" + (n == {far})", ({"n": far},))])


def _halving(random):
    a, c, (fault, suspects) = random.randint(1, 3), random.randint(0, 3), _fault(random, 120)
    rule, holds = random.choice(
        [
            (f"T(n // 2) + T((n + 1) // 2) + {a}*(n - 1)", f"== {c}*n + {a}*(n*bit_length(n) - 2**bit_length(n) + 1)"),
            (f"T(n // 2) + T((n + 1) // 2) + {a}", f"<= {a + c}*n"),
            (f"4*T(n // 2) + {a}*n", f"<= {2 * a + c}*n**2"),
        ]
    )
    fault = fault and f"{fault}*{10**6}"
    return Inductive(f"T(n) {holds}", {"n": "1.."}, sequence=({1: str(c)}, rule + fault), suspects=suspects)


def _powers_of_two(random):
    a, b, (fault, suspects) = random.randint(-2, 2), random.randint(1, 3), _fault(random, 31)
    points = tuple(
        {"m": point["n"].bit_length() - 1, "r": point["n"] % 2 ** (point["n"].bit_length() - 1)} for point in suspects
    )
    sequence = ({1: str(a)}, f"2*T(n // 2) + {b}*(n % 2) - {a}{fault}")
    return Inductive(
        f"T(2**m + r) == {b}*r + {a}", {"m": "nat", "r": "nat"}, "r < 2**m", sequence=sequence, suspects=points
    )


def _squaring(random):
    x, s, (fault, suspects) = random.randint(2, 5), random.randint(-2, 2), _fault(random, 6)
    first, rule, formula = random.choice(
        [
            (x + s, f"(T(n - 1) - {s})**2 + {s}", f"{x}**2**n + {s}"),
            (x, "T(n - 1)**3", f"{x}**3**n"),
            (f"{x} + 1/{x}", "T(n - 1)**2 - 2", f"{x}**2**n + 1/{x}**2**n"),
        ]
    )
    return Inductive(f"T(n) == {formula}", {"n": "nat"}, sequence=({0: str(first)}, rule + fault), suspects=suspects)


def _exceptions(random):
    """The first n at which a polynomial is composite, or one more."""
    polynomial = random.choice(["30*n + 7", "n*n + n + 41", "n*n + n + 17", "2*n*n + 29", "210*n + 199", "6*n + 5"])
    values = (eval(polynomial, {"n": n}) for n in range(100))
    first = next(n for n, value in enumerate(values) if any(value % d == 0 for d in range(2, value)))
    composite, late = (
        f"any(({polynomial}) % d == 0 for d in range(2, {polynomial}))",
        f"n >= {first + random.randint(0, 1)}",
    )
    holds, assume = random.choice([(late, composite), (f"{late} or not {composite}", "True")])
    return Inductive(holds, {"n": "nat"}, assume)


FAMILIES = {
    "bounds": (_bounds, 5),
    "windows": (_windows, 1),
    "blocks": (_blocks, 2),
    "halving": (_halving, 3),
    "powers of two": (_powers_of_two, 1),
    "squaring": (_squaring, 2),
    "exceptions": (_exceptions, 2),
}
