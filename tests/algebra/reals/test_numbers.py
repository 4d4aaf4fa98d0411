"""Exact reals through their public face, against mpmath at 150 digits and against known identities."""

import math
import operator
import pickle
import re
from fractions import Fraction
from types import SimpleNamespace

import mpmath
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from algebra import reals
from algebra.errors import TooHard, TooLarge, Undefined
from algebra.reals import PI, Irrational, decimal, power, sqrt
from tests.strategies import SCALE

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40 * SCALE)
mp = mpmath.mp.clone()
mp.dps = 150
reference = SimpleNamespace(PI=+mp.pi, sqrt=mp.sqrt, sin=mp.sin, cos=mp.cos, atan2=mp.atan2, power=mp.power)


class Exact(Fraction):
    """A literal whose powers are exact too."""

    def __pow__(self, other):
        return power(self, other)


def evaluate(source, library=reals, number=Exact):
    """The value of an expression written in this file, or printed by str."""

    names = {name: getattr(library, name) for name in ("sqrt", "sin", "cos", "atan2", "power")}
    names |= {"pi": library.PI, "N": number}
    names["phi"] = (1 + library.sqrt(5)) / 2
    return eval(re.sub(r"\b\d+\b", r"N(\g<0>)", source), names)


def expressions(leaves, shapes):
    def grow(parts):
        return st.builds(str.format, st.sampled_from(shapes), parts, parts)

    return st.recursive(st.sampled_from(leaves), grow, max_leaves=5)


LEAVES = ["2", "(-3)", "(5/7)", "sqrt(2)", "sqrt(6)", "phi", "power(12, 1/3)", "cos(pi/7)", "sin(7*pi/12)"]
SHAPES = ["({} + {})", "({} - {})", "({} * {})", "(1*{} / {})", "sqrt(abs({}))", "({})**(-2)", "({})**3"]
algebraic = expressions(LEAVES, SHAPES)
general = expressions(
    [*LEAVES, "pi", "sin(1)", "atan2(-2, -3)"],
    [*SHAPES, "sin({})", "cos({} + {})", "atan2({}, {})", "power(abs({}), sin({}))", "power(abs({}), -5/3)"],
)


def defined(source):
    try:
        return evaluate(source)
    except (Undefined, ZeroDivisionError, TooHard):
        assume(False)


@settings(seeded, max_examples=125 * SCALE)
@given(general)
def test_values_agree_with_mpmath_and_survive_printing_and_pickling(source):
    x = defined(source)
    expected = evaluate(source, reference, mp.mpf)
    assert abs(mp.mpf(decimal(x, 40)) - expected) < 1e-39
    assert abs(evaluate(str(x), reference, mp.mpf) - expected) < 1e-39
    copy = pickle.loads(pickle.dumps(x))
    assert hash(copy) == hash(x)
    assert copy == x


@seeded
@given(algebraic, st.sampled_from(LEAVES))
def test_field_laws_hold_and_their_near_misses_do_not(first, second):
    x, y = defined(first), evaluate(second)
    for same in (x * y) / y, (x + y) * (x - y) - x * x + y * y + x:
        assert same == x
        assert same - Fraction(1, 10**200) < x < same + Fraction(1, 10**200)


IDENTITIES = [
    ("sqrt(2)*sqrt(3)", "sqrt(6)"),
    ("sqrt(1009)*sqrt(1013)", "sqrt(1009*1013)"),
    ("1/(sqrt(1009**2*1013) + 1009*sqrt(1013))", "sqrt(1013)/(2*1009*1013)"),
    ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
    ("sqrt((1 - sqrt(2))**2)", "sqrt(2) - 1"),
    ("sqrt(5 + 2*sqrt(6))**101", "(sqrt(2) + sqrt(3))**101"),
    ("(2 + sqrt(5))**(1/3) - (sqrt(5) - 2)**(1/3)", "1"),
    ("(2**(1/3) - 1)**(1/3)", "power(1/9, 1/3) - power(2/9, 1/3) + power(4/9, 1/3)"),
    ("1/(2**(1/3) - 1)", "1 + 2**(1/3) + 4**(1/3)"),
    ("cos(pi/7) - cos(2*pi/7) + cos(3*pi/7)", "1/2"),
    ("4*cos(pi/12)", "sqrt(6) + sqrt(2)"),
    ("2*sin(pi/24)*sqrt(2)*cos(pi/24)", "(sqrt(3) - 1)/2"),
    ("2*cos(pi/5)", "phi"),
    ("2*cos(pi/16)", "sqrt(2 + sqrt(2 + sqrt(2)))"),
    ("sin(3*pi/11)/cos(3*pi/11) + 4*sin(2*pi/11)", "sqrt(11)"),
    ("cos(3*atan2(1, 2) + pi/4)", "-9/(5*sqrt(10))"),
    ("sin(-2*atan2(sqrt(1 + sqrt(2)), -1))", "2*sqrt(1 + sqrt(2))/(2 + sqrt(2))"),
    ("sin(1)**2 + cos(1)**2", "1"),
    ("sin(1 + sqrt(2))", "sin(1)*cos(sqrt(2)) + cos(1)*sin(sqrt(2))"),
    ("sin(1)/cos(1)*cos(1)", "sin(1)"),
    ("(pi**2 - 1)/(pi - 1)", "pi + 1"),
    ("pi*sqrt(3 + 2*sqrt(2))", "pi + pi*sqrt(2)"),
    ("(sqrt(2)**sqrt(2))**sqrt(2)", "2"),
    ("(1/3 + sqrt(2))**1001", "(1/3 + sqrt(2))**1000 * (1/3 + sqrt(2))"),
    ("2**pi * 2**(1 - pi)", "2"),
    ("(1 - sqrt(2))**(sqrt(3 + 2*sqrt(2)) - sqrt(2))", "1 - sqrt(2)"),
]


@pytest.mark.parametrize(("left", "right"), IDENTITIES)
def test_identities_and_near_misses(left, right):
    x, y = evaluate(left), evaluate(right)
    assert x == y
    assert y - Fraction(1, 10**200) < x < y + Fraction(1, 10**200)
    assert math.floor(x - y) == math.ceil(x - y) == 0


@pytest.mark.parametrize(
    "source",
    [
        "(sqrt(3) - sqrt(2))**300",
        "(2**(1/3) - 1)**300",
        "(2*cos(3*pi/7))**300",
        "sqrt(10**200 + 1) + sqrt(10**200 - 1) - 2*10**100 + 1/10**300",
        "1 - cos(pi/10**100)",
        "2**(1/10**100) - 1",
        "1/10**100 - sin(1/10**100)",
    ],
)
def test_tiny_numbers_are_not_zero(source):
    assert 0 < evaluate(source) < Fraction(1, 10**90)


@pytest.mark.parametrize("n", [7, 36, 101])
def test_sums_and_products_over_a_regular_polygon(n):
    assert sum(reals.cos(Fraction(2 * k, n) * PI) for k in range(n)) == 0
    assert math.prod(reals.sin(k * PI / n) for k in range(1, n)) == Fraction(n, 2 ** (n - 1))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("cos(100*pi/3)", Fraction(-1, 2)),
        ("pi - pi", 0),
        ("(1 + pi)/(2 + 2*pi)", Fraction(1, 2)),
        ("sqrt((10**500 + 7)**2)", 10**500 + 7),
        ("power((10**500 + 7)**6, 2/3)", (10**500 + 7) ** 4),
        ("power(0, 0)", 1),
        ("power(0, pi)", 0),
        ("power(-1, 10**100 + 1)", -1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_plainly_rational_results_are_int_or_fraction(source, expected):
    value = evaluate(source)
    assert (type(value), value) == (type(expected), expected)


@seeded
@given(st.sampled_from([5, 9, 12, 15, 20]), st.lists(st.integers(0, 40), max_size=5), st.integers(-3, 3))
def test_a_sum_of_cosines_is_zero_only_when_it_is(n, multiples, shift):
    small = Fraction(1, 10**40)
    zero = sum(reals.cos(Fraction(2 * k * n + 3, 3 * n) * PI) for k in range(3))
    x = sum(reals.cos(Fraction(k, n) * PI) for k in multiples) + Fraction(shift, 2)
    expected = sum(mp.cospi(mp.mpf(k) / n) for k in multiples) + mp.mpf(shift) / 2
    assert (zero + small * x == 0) == (abs(expected) < 1e-100)


def test_a_long_sum_of_roots_telescopes():
    assert sum(1 / (sqrt(k) + sqrt(k + 1)) for k in range(1, 300)) == sqrt(300) - 1


def test_closed_forms_of_recurrences():
    a, b = 0, 1
    for _ in range(2000):
        a, b = b, a + b
    assert evaluate("(phi**2000 - (1 - phi)**2000)/sqrt(5)") == a
    assert math.floor(evaluate("phi**2000/sqrt(5) + 1/2")) == a
    a, b = 1, Fraction(7, 6)
    for _ in range(100):
        a, b = b, Fraction(7, 3) * b - Fraction(31, 9) * a
    assert evaluate("(sqrt(31)/3)**100 * cos(100*atan2(sqrt(3)*5/6, 7/6))") == a


@seeded
@given(st.integers(-(10**30), 10**30), st.sampled_from(["phi", "-sqrt(2)/3", "pi", "sqrt(2) - sqrt(3)"]))
def test_floors_and_remainders(n, source):
    assume(n)
    x, near = evaluate(source), evaluate(source, reference, mp.mpf)
    assert math.floor(n * x) == math.ceil(n * x) - 1 == int(mp.floor(n * near))
    assert (n // x, x // n) == (int(mp.floor(n / near)), int(mp.floor(near / n)))
    assert 0 <= n % x / x < 1
    assert 0 <= x % n / n < 1


def test_a_floor_just_below_an_integer():
    assert math.floor(evaluate("cos(1/10**100)")) == 0


@pytest.mark.parametrize("compare", [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge])
def test_comparisons_on_either_side(compare):
    one = evaluate("sqrt(3 + 2*sqrt(2)) - sqrt(2)")
    assert isinstance(one, Irrational)
    for other in 0, 1, Fraction(1), Fraction(3, 2):
        assert (compare(one, other), compare(other, one)) == (compare(1, other), compare(other, 1))


@pytest.mark.parametrize("k", [k for k in range(-11, 13) if k % 2 == 0 or k % 3 == 0])
def test_atan2_knows_multiples_of_a_quarter_and_a_sixth_of_pi(k):
    angle = Fraction(k, 12) * PI
    assert reals.atan2(5 * reals.sin(angle), 5 * reals.cos(angle)) == angle


@pytest.mark.parametrize(
    "source",
    ["sqrt(6)", "(1 + sqrt(5))/2", "sqrt(2) - 1", "2**(1/3)", "cos(2*pi/7)", "-sin(pi/7)", "2**pi", "1/(1 + pi)"],
)
def test_numbers_print_as_written(source):
    assert str(evaluate(source)) == source


def test_long_numbers_print():
    assert str(10**5000 * sqrt(2)) == "1" + "0" * 5000 + "*sqrt(2)"
    assert [decimal(-PI, 4), decimal(Fraction(1, 200), 3), decimal(sqrt(3), 0)] == ["-3.1416", "0.005", "2"]


HIDDEN_ZERO = "(sqrt(3 + 2*sqrt(2)) - sqrt(2) - 1)"


@pytest.mark.parametrize(
    "source",
    ["1/{0}", "{0}/{0}", "0/{0}", "pi % {0}", "{0}**-1", "atan2({0}, 0)", "sqrt(3 - pi)", "(-pi)**(1/3)", "(-pi)**pi"],
)
def test_undefined(source):
    with pytest.raises(Undefined):
        evaluate(source.format(HIDDEN_ZERO))


@pytest.mark.parametrize(
    "source",
    ["phi**(10**9)", "pi**(10**9)", "2**(10**9)", "2**(10**9/3)", "2**(10**9*pi)", "cos(10**6*atan2(3, 4))"],
)
def test_too_large(source):
    with pytest.raises(TooLarge):
        evaluate(source)


def test_nesting_is_limited_before_the_stack_is():
    x = sqrt(2)
    with pytest.raises(TooLarge):
        while pickle.loads(pickle.dumps(x)) < 2 and str(x):
            x = sqrt(2 + x)


def test_an_equality_that_intervals_cannot_show_is_declined():
    with pytest.raises(TooHard):
        evaluate("4*atan2(1, 5) - atan2(1, 239) == pi/4")


def test_a_product_too_long_to_multiply_out_keeps_its_value():
    x = sum(map(sqrt, range(100)))
    assert math.floor(x * x) == int(mp.floor(sum(map(mp.sqrt, range(100))) ** 2))
