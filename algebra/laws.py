"""What the provers may assume about the built-in functions. The tests evaluate each law on random values.

The engines know addition, multiplication, division and comparison. Any other function is a mere name to them, and
these laws are all that they learn of it. A law named after an operator gives plain facts about one use of it;
`<operator>.step` relates it to a smaller one. In a law, `it` is that operator on the first variables.
"""

from collections.abc import Sequence
from functools import cache

from algebra.errors import InputError
from algebra.language.parser import parse
from algebra.language.scope import Meaning, Scope
from algebra.terms import folds
from algebra.terms.logic import conj, equal, implies
from algebra.terms.sorts import BOOL, INT, REAL, Sort, fits
from algebra.terms.tree import ZERO, Term, apply, empty, rebuild, substitute, var

# The first letter of a variable gives its sort; any other letter takes the sort of its argument.
_SORTS = {**dict.fromkeys("ijkmn", INT), **dict.fromkeys("xyz", REAL)}

_POWER = """implies(k == 0, it == 1) and implies(k == 1, it == {b}) and implies({b} == 1, it == 1)
    and implies({b} == 0 and k > 0, it == 0) and implies({b} != 0, it != 0) and implies({b} > 0, it > 0)
    and implies({b} >= 1 and k >= 1, it >= {b}) and implies({b} >= 2 and k >= 0, it >= k + 1)
    and implies(0 <= {b} <= 1 and k >= 1, it <= {b}) and implies(-1 <= {b} <= 1 and k >= 0, -1 <= it <= 1)"""
_SIEVED = "n >= 2 and all(n == j or n % j != 0 for j in [2, 3, 5, 7])"
_X, _Y = "pow(2, -places(x))", "pow(2, -places(y))"  # the worth of the last binary place
_BITS = "implies(m >= 0 and n >= 0, {}) and implies(m == 0, it == {}) and implies(n == 0, it == {})"

# name: (the variables, the law, how many of them `it` takes)
_TEXTS: dict[str, tuple[str, str, int]] = {
    "ipow": ("n k", f"implies(k >= 0, {_POWER.format(b='n')})", 2),
    "ipow.step": ("n k", "implies(k >= 1, it == n*ipow(n, k - 1))", 2),
    "ipow.sum": ("n k i", "implies(0 <= i <= k, it == ipow(n, i)*ipow(n, k - i))", 2),
    "ipow.parity": (
        "n k",
        "implies(k >= 0, implies(k % 2 == 0, it >= 0) and implies(n == -1, it == 1 - 2*(k % 2)))",
        2,
    ),
    "ipow.grows": ("n k i", "implies(n >= 1 and 0 <= i and i < k, it >= n*ipow(n, i))", 2),
    "ipow.real": ("n k", "implies(k >= 0, it == pow(n, k))", 2),
    "pow": ("x k", f"implies(x != 0 or k >= 0, {_POWER.format(b='x')})", 2),
    "pow.step": ("x k", "implies(x != 0 or k >= 1, it == x*pow(x, k - 1))", 2),
    "pow.sum": ("x k i", "implies(x != 0 or 0 <= i <= k, it == pow(x, i)*pow(x, k - i))", 2),
    "pow.parity": (
        "x k",
        "implies(x != 0 or k >= 0, implies(k % 2 == 0, it >= 0) and implies(x == -1, it == 1 - 2*(k % 2)))",
        2,
    ),
    "pow.grows": (
        "x k i",
        "implies(x > 0 and i < k, implies(x >= 1, it >= x*pow(x, i)) and implies(x <= 1, it <= x*pow(x, i)))",
        2,
    ),
    "pow.positive": ("x y", "implies(x > 0, it > 0) and implies(x == 0 and y > 0, it == 0)", 2),
    "pow.real_sum": ("x y z", "implies(x > 0, it == pow(x, z)*pow(x, y - z))", 2),
    "pow.root": ("x y m n", "implies(x > 0 and y*n == m, pow(it, n) == pow(x, m))", 2),
    "sqrt": ("x", "implies(x >= 0, it >= 0 and it*it == x)", 1),
    "isqrt": ("n", "implies(n >= 0, it >= 0 and it*it <= n < (it + 1)*(it + 1))", 1),
    "factorial": ("n", "implies(n >= 0, it >= 1 and it >= n and implies(n <= 1, it == 1))", 1),
    "factorial.step": ("n", "implies(n >= 1, it == n*factorial(n - 1))", 1),
    "binomial": ("a k", "implies(k < 0, it == 0) and implies(k == 0, it == 1) and implies(k == 1, it == a)", 2),
    "binomial.whole": (
        "n k",
        "implies(n >= 0, implies(k > n, it == 0) and implies(k == n, it == 1) and implies(0 <= k <= n, it >= 1))",
        2,
    ),
    "binomial.step": ("a k", "it == binomial(a - 1, k - 1) + binomial(a - 1, k)", 2),
    "binomial.lower": ("a k", "implies(k >= 1, it == binomial(a, k - 1)*(a - k + 1)/k)", 2),
    "binomial.factorials": ("n k", "implies(0 <= k <= n, it == factorial(n)/(factorial(k)*factorial(n - k)))", 2),
    "gcd": (
        "m n",
        """it == gcd(n, m) and implies(n == 0, it == abs(m)) and implies(m == 0, it == abs(n))
        and implies(m != 0 or n != 0, it >= 1 and m % it == 0 and n % it == 0)
        and implies(m != 0, it <= abs(m)) and implies(n != 0, it <= abs(n))""",
        2,
    ),
    "gcd.step": ("m n", "it == gcd(n, m - n) and it == gcd(m, n - m)", 2),
    "gcd.euclid": ("m n", "implies(n != 0, it == gcd(n, m % n))", 2),
    "lcm": (
        "m n",
        """it >= 0 and it == lcm(n, m) and it*gcd(m, n) == abs(m*n) and (it == 0) == (m == 0 or n == 0)
        and implies(it != 0, it % m == 0 and it % n == 0 and max(abs(m), abs(n)) <= it <= abs(m*n))""",
        2,
    ),
    "prime": ("n", f"implies(it, {_SIEVED}) and implies(n < 121 and {_SIEVED}, it)", 1),
    "prime.step": ("n", "it == (n >= 2 and all(n % j != 0 for j in range(2, n)))", 1),
    "popcount": ("n", "implies(n >= 0, 0 <= it <= n and (it == 0) == (n == 0))", 1),
    "popcount.step": ("n", "implies(n >= 0, it == n % 2 + popcount(n // 2))", 1),
    "bit_length": ("n", "0 <= it <= abs(n) and (it == 0) == (n == 0)", 1),
    "bit_length.step": (
        "n",
        "implies(n >= 1, it == 1 + bit_length(n // 2)) and implies(n < 0, it == bit_length(-n))",
        1,
    ),
    "bit_length.power": ("n k", "implies(k >= 0 and ipow(2, k) <= n, k < it)", 1),
    "v2": ("n", "implies(n != 0, it >= 0 and (it == 0) == (n % 2 == 1))", 1),
    "v2.step": ("n", "implies(n != 0 and n % 2 == 0, it == 1 + v2(n // 2))", 1),
    "places": (
        "x",
        f"it >= -1 and (it == 0) == (x == floor(x)) and implies(it >= 0, 0 < {_X} <= 1 and (it == 0) == ({_X} == 1))",
        1,
    ),
    "places.near": (
        "x",
        f"implies(it >= 0, 0 <= places(x - {_X}) <= max(0, it - 1) and 0 <= places(x + {_X}) <= max(0, it - 1))",
        1,
    ),
    "places.power": ("x m n k", f"implies(k >= 0 and x == m + n/ipow(2, k), it >= 0 and {_X} >= 1/ipow(2, k))", 1),
    "places.apart": ("x y", f"implies(it >= 0 and places(y) >= 0 and x < y, x + min({_X}, {_Y}) <= y)", 1),
    "places.sum": (
        "x y",
        f"implies(it >= 0 and places(y) >= 0, places(x + y) >= 0 and pow(2, -places(x + y)) >= min({_X}, {_Y}))",
        1,
    ),
    "xor": ("m n", _BITS.format("abs(m - n) <= it <= m + n", "n", "m") + " and (it == 0) == (m == n)", 2),
    "xor.step": ("m n", "it == 2*((m // 2) ^ (n // 2)) + (m + n) % 2", 2),
    "bitand": ("m n", _BITS.format("0 <= it <= min(m, n)", "0", "0"), 2),
    "bitand.step": ("m n", "it == 2*((m // 2) & (n // 2)) + min(m % 2, n % 2)", 2),
    "bitor": ("m n", _BITS.format("max(m, n) <= it <= m + n", "n", "m"), 2),
    "bitor.step": ("m n", "it == 2*((m // 2) | (n // 2)) + max(m % 2, n % 2)", 2),
    "shl": ("n k", "implies(k >= 0, it == n*ipow(2, k))", 2),
    "shr": ("n k", "implies(k >= 0, it == n // ipow(2, k))", 2),
    "shr.step": ("n k", "implies(k >= 1, it == (n // 2) >> (k - 1) and it == (n >> (k - 1)) // 2)", 2),
    "mod.range": (
        "m n",
        """implies(n > 0, 0 <= it < n and m == n*(m // n) + it and implies(0 <= m < n, it == m and m // n == 0)
        and implies(m >= 0, 0 <= m // n <= m and it <= m) and implies(m == n, it == 0) and implies(n == 1, it == 0))
        and implies(n < 0, n < it <= 0 and m == n*(m // n) + it)""",
        2,
    ),
    "mod.shift": (
        "m n k",
        """implies(n > 0, all(implies(j*n <= it + k - m < (j + 1)*n, k % n == it + k - m - j*n and k // n == m // n + j)
        for j in range(-2, 3)))""",
        2,
    ),
    "mod.divides": ("m n k", "implies(n != 0 and k != 0 and it == 0 and n % k == 0, m % k == 0)", 2),
    "floor.shift": ("x k", "it == k + floor(x - k)", 1),
    "ceil.shift": ("x k", "it == k + ceil(x - k)", 1),
    "pi": ("", "3.14159265 < it < 3.14159266", 0),
    "sin": ("x", "it*it + cos(x)*cos(x) == 1 and -1 <= it <= 1", 1),
    "cos": ("x", "sin(x)*sin(x) + it*it == 1 and -1 <= it <= 1", 1),
    "angle.sum": (
        "x y",
        "cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y) and sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)",
        0,
    ),
    "angle.negative": ("x", "cos(-x) == cos(x) and sin(-x) == -sin(x)", 0),
    "angle.order": ("x y", "implies(abs(x) <= pi and abs(y) <= pi, (abs(x) < abs(y)) == (cos(x) > cos(y)))", 0),
    "atan2": (
        "y x",
        """implies(x != 0 or y != 0, -pi < it <= pi and (it < 0) == (y < 0)
        and cos(it) == x/sqrt(x*x + y*y) and sin(it) == y/sqrt(x*x + y*y))""",
        2,
    ),
    "len": ("s", "it >= 0 and (it == 0) == (s == nothing)", 1),
    "len.step": ("s", "implies(s != [], it == 1 + len(s[1:]))", 1),
    "len.without": ("s a", "implies(a in s, it == 1 + len(s - {a}))", 1),
    "len.union": ("s t", "len(s | t) + len(s & t) == it + len(t) and implies(s <= t, it <= len(t))", 1),
    "member.step": ("a s", "it == (s != [] and (a == s[0] or a in s[1:]))", 2),
    "index": ("s i", "implies(0 <= i < len(s), it in s)", 2),
    "index.step": ("s i", "implies(0 <= i < len(s), it == (s[0] if i == 0 else s[1:][i - 1]))", 2),
    "index.cut": ("s i", "implies(0 <= i < len(s), s == s[:i] + ([it] + s[i + 1:]))", 2),
    "append": ("s t", "len(it) == len(s) + len(t)", 2),
    "append.step": ("s t", "it == (t if s == [] else [s[0]] + (s[1:] + t))", 2),
    "take": ("s i", "implies(i >= 0, len(it) == min(i, len(s)))", 2),
    "take.step": ("s i", "implies(i >= 0, it == ([] if i == 0 or s == [] else [s[0]] + s[1:][:i - 1]))", 2),
    "drop": ("s i", "implies(i >= 0, len(it) == max(0, len(s) - i))", 2),
    "drop.step": ("s i", "implies(i >= 0, it == (s if i == 0 else s[1:][i - 1:]))", 2),
    "sorted": ("s", "len(it) == len(s)", 1),
    "sorted.order": ("s i j", "implies(0 <= i <= j < len(s), it[i] <= it[j])", 1),
    "sorted.member": ("s n", "(n in it) == (n in s)", 1),
    "mex": ("s", "it >= 0 and it not in s", 1),
    "mex.below": ("s k", "implies(0 <= k < it, k in s)", 1),
    "least": ("s", "implies(s != [], it in s and all(it <= a for a in s))", 1),
    "least.step": ("s", "implies(s != [], it == (s[0] if s[1:] == [] else min(s[0], min(s[1:]))))", 1),
    "greatest": ("s", "implies(s != [], it in s and all(it >= a for a in s))", 1),
    "greatest.step": ("s", "implies(s != [], it == (s[0] if s[1:] == [] else max(s[0], max(s[1:]))))", 1),
}

NAMES = frozenset(_TEXTS)


class _Operator:
    def __init__(self, op: str) -> None:
        self.op = op

    def applied(self, args: Sequence[Term], scope: Scope) -> Term:
        return apply(self.op, *args)


def law(name: str, *args: Term) -> Term:
    """A true condition about these terms. Raises TypeError if the law is not about terms of their sorts."""
    if name == "equals":  # what holds of a value holds of a variable that equals it
        condition, variable, value = args
        return implies(conj(equal(variable, value), substitute(condition, {variable: value})), condition)
    if name == "congruent":
        return _congruent(*args)
    if name in folds.LAWS:
        return folds.LAWS[name](*args)
    names = _TEXTS[name][0].split()
    sorts = tuple(_SORTS.get(letter, arg.sort) for letter, arg in zip(names, args, strict=True))
    if not all(fits(arg.sort, sort) for arg, sort in zip(args, sorts, strict=True)):
        raise TypeError(f"the law {name} is not about these sorts")
    variables, condition = _general(name, sorts)
    return substitute(condition, dict(zip(variables, args, strict=True)))


def is_polynomial_step(node: Term) -> bool:
    power = node.op == "ipow" and node.args[1].op == "const" and node.args[1].data >= 0
    return node.sort == INT and (power or node.op in ("add", "neg", "mul"))


def _congruent(remainder: Term, unknown: Term, value: Term) -> Term:
    """The remainder of an integer polynomial depends only on the remainders of its unknowns."""
    if remainder.op != "mod" or {remainder.sort, unknown.sort, value.sort} != {INT} or unknown.op == "const":
        raise TypeError("the law congruent is about remainders of integers")

    def at_value(node: Term) -> Term:
        return (
            value if node is unknown else rebuild(node, map(at_value, node.args)) if is_polynomial_step(node) else node
        )

    dividend, modulus = remainder.args
    same = conj(apply("ne", modulus, ZERO), equal(apply("mod", unknown, modulus), apply("mod", value, modulus)))
    return implies(same, equal(remainder, apply("mod", at_value(dividend), modulus)))


@cache
def _general(name: str, sorts: tuple[Sort, ...]) -> tuple[list[Term], Term]:
    letters, text, count = _TEXTS[name]
    variables = [var(letter, sort) for letter, sort in zip(letters.split(), sorts, strict=True)]
    names: dict[str, Meaning] = {op: _Operator(op) for op in ("ipow", "pow", "places")}
    if (op := name.partition(".")[0]) != "angle":
        names["it"] = apply(op, *variables[:count])
    if sorts and sorts[0].inner:
        names["nothing"] = empty(sorts[0])
    try:
        return variables, parse(text, Scope(names).binding(variables), BOOL)
    except InputError as error:
        raise TypeError(f"the law {name} is not about these sorts") from error
