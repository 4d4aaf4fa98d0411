"""What people type: the corners of the language, and mistakes."""

import re
from fractions import Fraction

import pytest

from algebra.errors import Endless, InputError, TooHard
from algebra.language.parser import parse
from algebra.terms.functions import Function
from algebra.terms.sorts import INT
from algebra.terms.text import text, value_text
from algebra.terms.tree import const, substitute, var
from tests.strategies import SCOPE, UNDEFINED, VARIABLES, outcome


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("1e-3", Fraction(1, 1000)),
        ("0**0", 1),
        ("-2**2", -4),
        ("2**-1", Fraction(1, 2)),
        ("5^3", 6),
        ("7 // -2", -4),
        ("7 % -2", -1),
        ("binomial(-2, 3)", -4),
        ("binomial(3, -1)", 0),
        ("sum(k for k in range(5, 2))", 0),
        ("(1 < 2) + 1", 2),
        ("4/2 in {1, 2}", True),
        ("1/2 in {0.5, 2}", True),
        ("1/2 in {0} | {1}", False),
        ("8**(1/3) == 2", True),
        ("cos(pi/3) + sin(2*atan2(1, 1))", Fraction(3, 2)),
        ("False and 1/0 == 1", False),
        ("any(1/k == 1 for k in (0, 1))", True),
        ("any(k*k == 49 for k in nat)", True),
        *[(written, UNDEFINED) for written in ("0*(1/0)", "0**-1", "v2(0)", "popcount(-1)", "(-8)**(1/3)", "[1][1]")],
        *[(written, UNDEFINED) for written in ("any(1/k == 1 for k in range(2))", "1/2 ^ 1", "1/0 in set()")],
    ],
)
def test_a_corner_of_the_language(written, expected):
    assert outcome(parse(written)) == expected


@pytest.mark.parametrize(
    ("typeset", "typed"),
    [
        ("n² − 2×m ≥ 0", "n**2 - 2*m >= 0"),
        ("2ⁿ⁺¹ ≠ n ÷ 2", "2**(n + 1) != n / 2"),
        ("ｎ ＋ １ ≦ ｍ", "n + 1 <= m"),
        ("¬p ∨ n ∈ s ∧ q", "not p or n in s and q"),
        ("n ⊕ m\n  == π", "n ^ m == pi"),
    ],
)
def test_typeset_signs_are_read(typeset, typed):
    assert parse(typeset, SCOPE) is parse(typed, SCOPE)


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("", "empty"),
        ("n = 1", "column 3: `=` does not compare; write `==`"),
        ("n =< 1", "write `<=`"),
        ("p && q", "write `and`"),
        ("n! > 1", "factorial(n)"),
        ("2n", "write `*` to multiply"),
        ("2(n + 1)", "write `*` to multiply"),
        ("n(n + 1)", "to multiply, write `*`"),
        ("√n", "sqrt(x)"),
        ("open('x')", "`open` is not a function"),
        ("n == 'x", "no quoted text"),
        ("open(n)", "`open` is not a function of the language"),
        ("n.real", "not part of the language"),
        ("lambda: 1", "not part of the language"),
        ("n > 0 # and n < 0", "`#` is not part of the language"),
        ("factoral(n)", "Did you mean `factorial`?"),
        ("N + 1", "Did you mean `n`?"),
        ("n and p", "where a condition is needed"),
        ("steps(1, 2)", "takes 1 argument, not 2"),
        ("steps[1]", "round brackets"),
        ("min(s)", "can only run over a range or a list"),
        ("sum(k for k in range(0, 9, 2))", "for a step"),
        ("1e99999", "at most three digits"),
        ("n\x00", "column"),
        pytest.param("9" * 5000, "4,000 digits", id="digits"),
        pytest.param("0." + "1_" * 5000 + "1", "4,000 digits", id="grouped digits"),
        pytest.param("n + \udce9", "column 5: this is not a character", id="a stray byte"),
        pytest.param("(" * 5000 + "1" + ")" * 5000, "nested too deeply", id="brackets"),
        pytest.param("-" * 5000 + "n", "nested too deeply", id="signs"),
        pytest.param("n**" * 5000 + "n", "nested too deeply", id="powers"),
        pytest.param("n" + " // n" * 2000, "nested", id="quotients"),
        pytest.param("n + " * 30_000 + "n", "too long", id="length"),
    ],
)
def test_a_mistake_is_named(written, advice):
    with pytest.raises(InputError, match=re.escape(advice)) as raised:
        parse(written, SCOPE)
    assert len(str(raised.value)) < 400


@pytest.mark.parametrize(
    "written", ["9**9**9**9", "1 << 10**12", "factorial(10**9)", "binomial(10**9, 10**8)", "all(k >= 0 for k in nat)"]
)
def test_what_is_too_large_is_declined(written):
    with pytest.raises(TooHard):
        outcome(parse(written))


def test_a_long_number_can_be_printed():
    assert len(value_text(10**20_000)) == 20_001


def test_a_fold_does_not_capture_what_is_put_into_it():
    term = substitute(parse("sum(k*n for k in range(3))", SCOPE), {VARIABLES["n"]: var("k")})
    assert text(term) == "sum(k_*k for k_ in range(0, 3))"


def test_deep_recursion_is_evaluated_and_a_loop_is_named():
    deep, loop = (Function(name, [VARIABLES["n"]], INT) for name in ("deep", "loop"))
    scope = SCOPE.naming({"deep": deep, "loop": loop})
    deep.define(parse("0 if n == 0 else deep(n - 1) + 2", scope))
    loop.define(parse("loop(1 - n)", scope))
    assert outcome(deep(const(5000))) == 10_000
    with pytest.raises(Endless):
        outcome(loop(const(0)))
