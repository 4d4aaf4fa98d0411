"""The decision procedure against the exact evaluator."""

from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from algebra.errors import TooHard
from tests.algebra.automata.random_terms import check_point, check_smallest, condition
from tests.strategies import SCALE


@pytest.mark.parametrize("check", [check_smallest, check_point])
@settings(derandomize=True, deadline=None, database=None, max_examples=60 * SCALE)
@given(seed=st.integers(0, 2**32), depth=st.integers(0, 2))
def test_a_random_condition_means_what_the_evaluator_says(check, seed, depth):
    random = Random(seed)
    try:
        check(random, condition(random, depth), 30_000)
    except TooHard:
        reject()
