"""The hint that gives Z3 longer."""

import pytest

from algebra.engines.smt import Z3
from proofs import Claim, Definition, Effort, InputError, check


def test_effort_multiplies_the_limit(monkeypatch):
    efforts, decide = [], Z3.decide
    monkeypatch.setattr(Z3, "decide", lambda self, *args: efforts.append(self.effort) or decide(self, *args))
    claim = Claim("x*x + y*y >= 2*x*y", forall={"x": "real", "y": "real"}, hints=[Effort(7)])
    assert check(claim).verdict == "proved"
    assert efforts
    assert all(effort % 7 == 0 for effort in efforts)


def test_a_model_that_ignores_a_definition_refutes_nothing():
    twice = Definition("twice", {"n": "int"}, "0 if n <= 0 else 2 + twice(n - 1)")
    claim = Claim("twice(n) == 2*n", forall={"n": "nat"}, using=[twice], hints=[Effort(2)])
    assert check(claim).verdict == "proved"
    assert check(claim.but(holds="twice(n) != 6")).counterexample == {"n": 3}


@pytest.mark.parametrize("times", [0, 1001, 1.5, True, "3"])
def test_bad_effort(times):
    with pytest.raises(InputError, match="Effort: an integer from 1 to 1,000"):
        Effort(times)
