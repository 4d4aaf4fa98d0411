"""Evaluation on arrays agrees with the exact evaluator, or declines."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, reject

from algebra.arrays import Columns
from algebra.errors import TooHard, Undefined
from algebra.language.parser import parse
from algebra.terms.evaluate import Evaluator
from tests.strategies import SCOPE, VARIABLES, randoms, seeded

POINTS = [{VARIABLES["n"]: n, VARIABLES["m"]: m} for n, m in product(range(-3, 5), repeat=2)]
NUMBERS = [
    *("I + I", "I - I", "I*I", "I // I", "I % I", "I ^ I", "I & I", "I | I", "min(I, I)", "max(I, I, I)"),
    *("-I", "~I", "abs(I)", "I**2", "popcount(I)", "v2(I)", "bit_length(I)", "isqrt(I)", "I if B else I"),
]
CONDITIONS = ["I < I", "I <= I", "I > I", "I >= I", "I == I", "I != I", "I in [0, 3]", "B == B", "B if B else B"]
CONDITIONS += ["not B", "B and B", "B or B or B", "implies(B, B)"]


def columns():
    return Columns(len(POINTS), {v: np.array([point[v] for point in POINTS]) for v in POINTS[0]})


def exactly(term):
    return [Evaluator().value(term, point) for point in POINTS]


def grown(random, hole, depth):
    if depth == 0:
        return random.choice(["n", "m", "n + 4", "2", "-3"] if hole == "I" else ["n > 0", "m != 0"])
    shape = random.choice(NUMBERS if hole == "I" else CONDITIONS)
    return "".join(f"({grown(random, c, random.randrange(depth))})" if c in "IB" else c for c in shape)


@seeded(150)
@given(randoms)
def test_a_random_term_has_its_exact_values(random):
    term = parse(grown(random, random.choice("IB"), 3), SCOPE)
    try:
        found = columns()[term].tolist()
    except Undefined:
        reject()
    assert found == exactly(term)


@pytest.mark.parametrize("text", ["m != 0 and n % m == 1", "implies(n > 0, v2(n) == 1)", "isqrt(n) if n >= 0 else m"])
def test_a_guarded_part_is_evaluated_only_where_it_is_needed(text):
    term = parse(text, SCOPE)
    assert columns()[term].tolist() == exactly(term)


@pytest.mark.parametrize(
    ("text", "refusal"), [("n // m", Undefined), ("isqrt(n)", Undefined), ("n in [1, m]", TooHard), ("n / 2", TooHard)]
)
def test_what_it_cannot_evaluate_everywhere_is_refused(text, refusal):
    with pytest.raises(refusal):
        columns()[parse(text, SCOPE)]
