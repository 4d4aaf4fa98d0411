"""Quadratic comparisons that automata on Zeckendorf digits decide."""

from itertools import product
from random import Random

import pytest

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import var
from proofs import Claim, check
from proofs.methods.special.golden import on_digits

a, b = var("a"), var("b")
SCOPE = Scope({"a": a, "b": b})


@pytest.mark.parametrize("sign", ["<", "<=", "==", "!=", ">=", ">"])
def test_the_form_on_digits_means_the_same(sign):
    random, evaluator = Random(sign), Evaluator()
    for shape in ("{0}**2 - {0}*{1} - {1}**2", "15*{1}*{1} - 3*{0}*{0}"):
        x, y = random.choice(["(a + 1)", "(2*a - b)", "min(a, b)"]), random.choice(["(b - 2)", "abs(a - b + 3)"])
        term = parse(f"{shape.format(x, y)} {sign} 0", SCOPE)
        same = on_digits(term)
        for values in product(range(-6, 9), repeat=2):
            point = dict(zip((a, b), values, strict=True))
            assert evaluator.value(same, point) == evaluator.value(term, point)


@pytest.mark.parametrize("text", ["a*a > 2*b*b", "a*a > 5*b*b + 1", "a*a + 5*b*b > 0", "a*b > 0", "a**3 > 5*b*b"])
def test_other_polynomials_are_declined(text):
    assert on_digits(parse(text, SCOPE)) is None


def test_the_square_root_of_five_is_irrational():
    result = check(Claim("a*a != 5*b*b", forall={"a": "int", "b": "int"}, assume="b != 0"))
    assert result.verdict == "proved" and "automata" in result.rests_on
