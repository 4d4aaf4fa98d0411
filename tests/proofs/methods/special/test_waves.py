"""Inequalities in sines and cosines that hold together."""

import pytest

from algebra.limits import Deadline, deep_stack
from proofs import Claim
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS
from proofs.methods.special.waves import by_waves


@pytest.mark.parametrize(
    ("holds", "true"),
    [
        ("(cos(k*t) > cos((k + 1)*t)) == (cos(k*t) + 2*sin(k*t) > 0)", True),
        ("(cos((k + 1)*t) <= cos(k*t)) == (2*sin(k*t) >= -cos(k*t))", True),
        ("(cos(k*t) > cos((k + 1)*t)) == (cos(k*t) + 2*sin(k*t) < 0)", False),  # the multiple is negative
        ("(cos(k*t) > cos((k + 1)*t)) == (cos(k*t) + 2.001*sin(k*t) > 0)", False),
        ("(x*cos(k*t) > 0) == (cos(k*t) > 0)", False),  # it may be zero
    ],
)
def test_the_method_alone(holds, true):
    claim = Claim(holds.replace("*t", "*atan2(4, 3)"), forall={"k": "nat", "x": "real"}, assume="x >= 0")
    with deep_stack():
        decider = Checker().decider(claim, Deadline(60))
        assert (by_waves(decider.context, decider.statement.obligation, LEVELS[0]) is not None) == true
