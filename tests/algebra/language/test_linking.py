"""A name inside a formula must not stand in for the parameter whose fall is being proved."""

import pytest

from algebra.language.linking import Linker, visible
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from proofs import Definition, Formula, kernel


@pytest.mark.parametrize(("shift", "ends"), [(1, False), (0, True)])
@pytest.mark.parametrize("helper", [("g(m)", "f(m - 1)"), ("g(x)", "sum(f(m - 1) for m in range(x, x + 1))")])
def test_a_helper_does_not_capture_the_measure(helper, shift, ends):
    f = Definition("f", {"m": "nat"}, f"1 + g(m + {shift}) if m >= 5 else 0")
    function = Linker(visible([f, Formula(*helper)])).meaning(f)
    (m,) = function.parameters
    assert Evaluator(Deadline()).value(kernel.termination({function: (m,)}), {m: 7}) is ends
