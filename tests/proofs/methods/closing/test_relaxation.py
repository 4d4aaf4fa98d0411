"""Linear goals that mix integers with reals."""

import pytest

from algebra.language.parser import parse
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Formula, Sequence, check
from proofs.methods.closing.relaxation import _relaxed
from proofs.methods.context import LEVELS, Context
from tests.strategies import SCOPE


@pytest.mark.parametrize(
    ("goal", "true"),
    [
        ("ceil(x) - floor(x) in (0, 1)", True),
        ("(x + 4) % 4 == x % 4", True),
        ("implies(3*n < x < 3*n + 3, x // 3 == n)", True),
        ("implies(3*n < x <= 3*n + 3, x // 3 == n)", False),
        ("floor(x + y) == floor(x) + floor(y)", False),
        ("x % -4 >= 0", False),
    ],
)
def test_a_relaxed_goal(goal, true):
    context = Context(deadline := Deadline(60), Evaluator(deadline))
    assert (_relaxed(context, parse(goal, SCOPE), [], LEVELS[0]) is not None) == true


def test_a_users_own_scoring_formula_needs_no_hints():
    rule, first = "max(2 - f(m-2, N), 1 - f(m-1, N))", {1: "1 + N", 2: "1 + abs(1 + N)"}
    f = Sequence("f", index="m", parameters={"N": "real"}, initial=first, rule=rule)
    w = Formula("w(m, N)", "min((abs(N + 1) + m - 1) % 4, (1 - m - abs(N + 1)) % 4)")
    holds = """f(m, N) == (max(2 - m//3 - N, min(w(m, N), m//3 - N)) if m % 3 == 0
        else max(N + 1 - m//3, min(w(m, N), N + 1 + m//3)) if m % 3 == 1 else max(w(m, N), abs(N + 1) + 1 - m//3))"""
    assert check(Claim(holds, forall={"m": "1..", "N": "real"}, using=[f, w])).verdict == "proved"
