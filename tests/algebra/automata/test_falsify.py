"""Known theorems and near misses, the edges of the fragment, and the budget."""

import subprocess
import sys

import pytest

from algebra.automata import falsify, supports
from algebra.errors import TooHard
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.logic import conj, disj, equal, implies, negate, quantify
from algebra.terms.sorts import BOOL, REAL
from algebra.terms.tree import apply, const, substitute, subterms, var

a, b, c, d, k, v = map(var, "abcdkv")
p = var("p", BOOL)
SCOPE = Scope().binding([a, b, c, d, k, v, p, var("r", REAL)])


def read(text):
    return parse(text, SCOPE)


@pytest.mark.parametrize(
    "text",
    [
        "a + b == (a ^ b) + 2 * (a & b)",
        "a < 0 or b < 0 or abs(a - b) <= a ^ b <= a + b",
        "a == -7 * (a // -7) + a % -7 and -7 < a % -7 <= 0",
        "a >> 70 << 70 <= a",
        "(a >> 70 == -1) == (-1180591620717411303424 <= a < 0)",
        "a % 18446744073709551616 == a & 18446744073709551615",
        "a % 3 in (0, 1, 2)",
        "(a if p else b) >= min(a, b)",
        "any(k % 5 == 0 for k in range(a, a + 5))",
        "any(k == 3 for k in range(k)) == (k > 3)",
        "a % 101 < b or b <= 100",
    ],
)
def test_truths(text):
    assert falsify(read(text)) is None


@pytest.mark.parametrize(
    ("text", "smallest"),
    [
        ("a < 0 or a ^ 18446744073709551616 == a + 18446744073709551616", (2**64, 0)),
        ("a <= 0 or (a & -a) % 3 != 2 or (a & -a) & 699050 != 0", (2**21, 0)),
        ("min(a, b) < 0 or 3 * (a ^ b) == 3 * a ^ 3 * b", (1, 2)),
        ("abs(a) != 4", (4, 0)),
        ("a != -4 and a != 5", (-4, 0)),
        ("abs(a) + abs(b) != 3", (0, 3)),
        ("a + b != -3", (0, -3)),
        ("a + b != 0 or a == 0", (1, -1)),
        ("not (a == 7 and b == 7 or a == 8 and b == 0)", (8, 0)),
        ("a % 7 != 5 or b % 5 != 3", (-2, -2)),
        ("a % 101 + b < 150 or b > 60", (-1, 50)),
    ],
)
def test_smallest_counterexamples(text, smallest):
    assert falsify(read(text), (a, b)) == dict(zip((a, b), smallest, strict=True))


def test_the_order_settles_ties_and_ignores_other_variables():
    assert falsify(read("a + b != 3"), (b, a)) == {a: 3, b: 0}
    assert falsify(read("a + b != 1000"), (a,)) == {a: 0, b: 1000}


def test_every_variable_gets_a_value_of_its_sort():
    unused = var("value")
    point = falsify(read("not p or b >= a % 101 or b < 5 or c != c"), (unused, p, a, b))
    assert point == {unused: 0, p: True, a: -1, b: 5, c: 0}
    assert point[p] is True


@pytest.mark.parametrize(
    "text", ["k > a", "k < a", "k == 1000 * a - 77777", "k == -123456789", "k >> 9 == a", "k ^ a < -5000"]
)
def test_a_witness_may_be_longer_than_the_other_variables(text):
    assert falsify(quantify("any", [k], read(text))) is None
    assert falsify(quantify("all", [k], negate(read(text))), (a,)) == {a: 0}


def test_the_order_of_quantifiers_matters():
    assert falsify(quantify("all", [a], quantify("any", [b], read("a < b")))) is None
    assert falsify(quantify("any", [b], quantify("all", [a], read("a < b")))) == {}


def test_the_largest_amount_that_two_coins_cannot_pay():
    payable = quantify("any", [b, c], read("b >= 0 and c >= 0 and a == 7 * b + 11 * c"))
    above = quantify("all", [a], implies(read("a > k"), payable))
    assert falsify(negate(above), (k,)) == {k: 59}


@pytest.mark.parametrize(
    ("grundy", "most", "heaps"), [("a ^ b ^ c ^ d", "k", (a, b, c, d)), ("a % 101", "100", (a,)), ("a % 3", "2", (a,))]
)
def test_grundy_values(grundy, most, heaps):
    value, legal = read(grundy), conj(*[read(f"{heap.data} >= 0") for heap in heaps])
    moves = [
        (read(f"1 <= k <= {heap.data} and k <= {most}"), substitute(value, {heap: read(f"{heap.data} - k")}))
        for heap in heaps
    ]
    assert falsify(conj(*[implies(conj(legal, when), apply("ne", after, value)) for when, after in moves])) is None
    reached = disj(*[quantify("any", [k], conj(when, equal(after, v))) for when, after in moves])
    assert falsify(implies(conj(legal, read(f"0 <= v < {grundy}")), reached)) is None
    assert falsify(implies(conj(legal, read(f"0 <= v <= {grundy}")), reached)) is not None


def test_unrelated_variables_do_not_share_an_alphabet():
    flags = [var(f"p{n}", BOOL) for n in range(40)]
    assert falsify(disj(*flags), flags) == dict.fromkeys(flags, False)


@pytest.mark.parametrize(
    "text",
    [
        "a * b == 1",
        "a % b == 1",
        "a // 0 == 1",
        "a << b == 1",
        "a >> -1 == 1",
        "r < 1",
        "a / 2 == 1",
        "a < 0.5",
        "popcount(a) == 1",
        "sum(k for k in range(a)) == 1",
    ],
)
def test_terms_outside_the_fragment_are_declined(text):
    assert not all(map(supports, subterms(read(text))))
    with pytest.raises(TooHard, match="cannot read"):
        falsify(read(text))


@pytest.mark.parametrize("text", ["a == 1000003 * b", "a >> 40 != b", "a << 1000000000000 != b"])
def test_the_budget_ends_the_work(text):
    with pytest.raises(TooHard):
        falsify(read(text), states=2_000)


def test_too_many_tracks_are_declined():
    with pytest.raises(TooHard):
        falsify(equal(apply("add", *[var(f"x{n}") for n in range(40)]), const(0)), states=20_000)


def test_supports_does_not_load_numpy():
    script = "import sys, algebra.automata; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
