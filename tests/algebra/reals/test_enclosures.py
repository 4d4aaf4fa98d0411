"""An interval operation holds its true result, at precisions low enough for a wrong rounding to show."""

from contextlib import suppress
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.reals.intervals import Imprecise, Interval, around

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
mp = mpmath.mp.clone()
mp.prec = 1000
intervals = st.builds(
    lambda low, width, exponent: Interval(low, low + width, exponent),
    st.integers(-5000, 5000),
    st.integers(0, 40),
    st.integers(-20, 2),
)
precisions = st.integers(4, 24)


def ends(x):
    return mp.ldexp(x.low, x.exponent), mp.ldexp(x.high, x.exponent)


def holds(x, value):
    low, high = ends(x)
    return low <= value <= high


@seeded
@given(intervals, intervals, precisions)
def test_arithmetic(x, y, precision):
    for a in ends(x):
        for b in ends(y):
            assert holds(x.plus(y, precision), a + b)
            assert holds(x.times(y, precision), a * b)
    assert holds(around(Fraction(x.low, 7), precision), mp.mpf(x.low) / 7)


@seeded
@given(intervals, precisions)
def test_functions(x, precision):
    for a in ends(x):
        for name in "sin", "cos", "atan":
            with suppress(Imprecise):
                assert holds(x.gentle(name, precision), getattr(mp, name)(a))
        for name in "exp", "log", "sqrt":
            with suppress(Imprecise):
                assert holds(getattr(x, name)(precision), getattr(mp, name)(a))
        for exponent in -1, 5, Fraction(-3, 2), Fraction(2, 3):
            with suppress(Imprecise):
                assert holds(x.power(exponent, precision), a ** (mp.mpf(exponent.numerator) / exponent.denominator))


def test_no_function_declines_a_plain_interval():
    """The test above lets each of them decline."""
    x = Interval(3, 3, -1)
    for name in "sin", "cos", "atan":
        assert holds(x.gentle(name, 64), getattr(mp, name)(1.5))
    for name in "exp", "log", "sqrt":
        assert holds(getattr(x, name)(64), getattr(mp, name)(1.5))
    for exponent in -1, 5, Fraction(-3, 2), Fraction(2, 3):
        assert holds(x.power(exponent, 64), 1.5 ** (mp.mpf(exponent.numerator) / exponent.denominator))


@pytest.mark.parametrize("exponent", [-302, -301, -300, -299])
def test_the_logarithm_just_above_a_power_of_two(exponent):
    x = Interval(2**300 + 1, 2**300 + 1, exponent)
    for precision in 64, 512:
        assert holds(x.log(precision), mp.log(ends(x)[0]))
