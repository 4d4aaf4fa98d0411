"""`prime` in the evaluator and in the replay, where a quick test stands for the definition."""

import math

import pytest

from algebra.errors import TooLarge
from algebra.terms.primitives import PRIMITIVES
from proofs.certificates.replay.terms import Unsettled
from proofs.certificates.replay.values import OPERATIONS

TESTS = pytest.mark.parametrize("prime", [PRIMITIVES["prime"], OPERATIONS["prime"]])


@TESTS
def test_prime_agrees_with_trial_division(prime):
    for n in range(-5, 5_000):
        assert prime(n) is (n >= 2 and all(n % d for d in range(2, math.isqrt(n) + 1)))


@TESTS
def test_composites_that_pass_for_many_bases_are_seen_through(prime):
    for factors in [(151, 751, 28351), (149491, 747451, 34233211), (399165290221, 798330580441)]:
        assert all(map(prime, factors))
        assert not prime(math.prod(factors))


@TESTS
def test_the_first_composite_that_passes_for_all_bases_is_not_judged(prime):
    with pytest.raises((TooLarge, Unsettled)):
        prime(1287836182261 * 2575672364521)
    assert not prime(10**40)
