import itertools
from operator import mul

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import Claim
from proofs.lean import exporting
from proofs.lean.arithmetic.refuting import Refuter
from proofs.lean.routes.direct import directly
from tests.proofs.lean.leaning import accepted, is_refused, needs_lean

INTEGERS = {"a": "int", "b": "int"}
SPAN = range(-3, 4)

inequalities = st.tuples(st.tuples(*[st.integers(-4, 4)] * 3), st.integers(-6, 6))


@pytest.fixture
def as_one_leaf(monkeypatch):
    monkeypatch.setattr(exporting, "ROUTES", (directly,))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(inequalities, min_size=1, max_size=3), min_size=2, max_size=10))
def test_the_search_refutes_just_those_clauses_that_no_point_of_a_box_meets(clauses):
    box = [[(tuple(sign * (i == j) for j in range(3)), -SPAN[-1])] for i in range(3) for sign in (1, -1)]
    refuter = Refuter(3)
    met = [refuter.all_of([refuter.at_most_zero(*each) ^ 1 for each in clause]) ^ 1 for clause in clauses + box]
    is_met = any(
        all(any(sum(map(mul, form, point)) + constant <= 0 for form, constant in clause) for clause in clauses)
        for point in itertools.product(SPAN, repeat=3)
    )
    assert refuter.prove(refuter.all_of(met) ^ 1) != is_met


@needs_lean
@pytest.mark.parametrize(
    ("holds", "assume"),
    [
        ("a * (a + 1) >= 0", "True"),
        ("(a + b) % b == a % b and b < a % b", "b < 0"),
        ("a * a != 3 * b * b", "b != 0"),
        ("any(a < 3 * k + b <= a + 3 for k in range(a + 2))", "a >= 0 and 0 <= b <= a"),
    ],
)
def test_leaves_that_need_a_law_or_a_witness(tmp_path, as_one_leaf, holds, assume):
    accepted(Claim(holds, forall=INTEGERS, assume=assume), tmp_path, "arithmetic")


@needs_lean
def test_a_leaf_with_many_cases_goes_to_the_checker(tmp_path, as_one_leaf):
    spread = "abs(a - b) + abs(b - c) + abs(c - d) + abs(d - a)"
    holds = f"({spread}) % 2 == 0 and ({spread} >= 2 * (max(a, b, c, d) - min(a, b, c, d)) if a != b else b <= a)"
    text = accepted(Claim(holds, forall=dict.fromkeys("abcd", "int")), tmp_path, "arithmetic")
    assert "Linear.packed" in text
    assert is_refused(text.replace(".mulL 2", ".mulL 3"), "≥ 2 *", "≥ 3 *")
