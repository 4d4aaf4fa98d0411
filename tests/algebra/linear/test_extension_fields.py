"""galois against the definition that it stands in for."""

from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.linear.extension_fields import addition_table, field_sum
from proofs import Claim, assert_proved


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.integers(1, 8), st.integers(0, 255))
def test_a_row_of_the_table(width, a):
    a %= 2**width
    row = f"addition_table({width})[{a}] == [field_sum({width}, {a}, b) for b in range({2**width})]"
    assert "galois" in assert_proved(Claim(row, using=[addition_table, field_sum]), timeout=60).rests_on
