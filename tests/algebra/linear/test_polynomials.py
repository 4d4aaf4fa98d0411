"""Polynomials over GF(2) against galois."""

import galois
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.errors import OutOfTime
from algebra.limits import Deadline
from algebra.linear.polynomials import gcd, multiply, square

polynomials = st.integers(1, 2**24)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(polynomials, polynomials, polynomials)
def test_agrees_with_galois(first, second, common):
    a, b, c = map(galois.Poly.Int, (first, second, common))
    assert square(first) == int(a * a)
    assert gcd(multiply(first, common), multiply(second, common)) == int(galois.gcd(a * c, b * c))


def test_zero_and_negatives():
    assert (gcd(0, 0), gcd(6, 0), gcd(0, 6), square(0), multiply(0, 6)) == (0, 6, 6, 0, 0)
    with pytest.raises(ValueError, match="non-negative"):
        gcd(-1, 3)


def test_the_deadline_is_watched():
    with pytest.raises(OutOfTime):
        gcd(9, 5, Deadline(0))
