"""Conditions in a spelling that automata can read."""

from itertools import product
from random import Random

import pytest

from algebra.automata import falsify, numeration_of
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conj, equal, implies
from algebra.terms.tree import const, var
from proofs.methods.context import Context
from proofs.methods.digits.slopes import slope_of
from proofs.methods.digits.spelling import numeration_needed, on_digits
from proofs.methods.direct import for_automata

a, b = var("a"), var("b")
SCOPE = Scope({"a": a, "b": b})


def _context():
    return Context(Deadline(), Evaluator())


@pytest.mark.parametrize("sign", ["<", "<=", "==", "!=", ">=", ">"])
def test_a_comparison_with_a_slope_keeps_its_meaning(sign):
    random, context = Random(sign), _context()
    shapes = ("{0}**2 - {0}*{1} - {1}**2", "15*{1}*{1} - 3*{0}*{0}", "{0}**2 - 8*{1}**2", "{0} - {1}/(1 - sqrt(3))")
    for shape in shapes:
        x, y = random.choice(["(a + 1)", "(2*a - b)"]), random.choice(["(b - 2)", "(a - b + 3)"])
        term = parse(f"{shape.format(x, y)} {sign} 0", SCOPE)
        same = on_digits(context, term).term
        assert for_automata(same)
        for values in product(range(-6, 9), repeat=2):
            point = dict(zip((a, b), values, strict=True))
            assert context.value(same, point) == context.value(term, point), (shape, point)


@pytest.mark.parametrize(
    "text",
    [
        "min(a, b)**2 > 2*(a - b)**2",
        "a == isqrt(2*(min(a, 3) - b + 1)**2) - b",
        "a == (b + isqrt(5*b*b)) // 2",
        "a < isqrt(b**2 // 2)",
        "a == ceil(abs(b)*sqrt(3))",
        "a == b*(1 + sqrt(5)) // 2",
    ],
)
def test_a_rounding_keeps_its_meaning(text):
    context, term = _context(), parse(text, SCOPE)
    spelled = on_digits(context, term)
    points = [{a: x, b: y} for x, y in product(range(-2, 7), range(-3, 5))]
    for truth in (True, False):
        there = [conj(*[equal(v, const(x)) for v, x in p.items()]) for p in points if context.value(term, p) is truth]
        some = conj(*[implies(p, equal(spelled.term, const(truth))) for p in there])
        assert there and falsify(some, numeration=numeration_of(spelled.term)) is None
    assert context.glue(equal(term, spelled.term), spelled.facts())


@pytest.mark.parametrize(
    "text",
    [
        "popcount(a) % 3 == 1",
        "(2*popcount(a + 1) - popcount(b)) % 4 == 1",
        "popcount(a) & 1 == 1",
        "popcount(a) <= 2",
        "v2(a) == v2(b) + 1",
        "v2(a - 2*b) % 2 == 0",
        "v2(a) < min(v2(b), 2)",
        "bit_length(a) > bit_length(b)",
    ],
)
def test_a_view_of_a_count_keeps_its_meaning(text):
    context, term = _context(), parse(text, SCOPE)
    same = on_digits(context, term).term
    assert for_automata(same)
    for values in product(range(1, 40), range(1, 20)):
        point = dict(zip((a, b), values, strict=True))
        assert context.value(term, point) in (None, context.value(same, point)), point


@pytest.mark.parametrize(
    "text",
    [
        *("a*a > 4*b*b", "a*a > 5*b*b + 1", "a*a + 5*b*b > 0", "a*b > 0", "a**3 > 5*b*b", "a == isqrt(b)"),
        *("a < b*sqrt(2) + sqrt(3)", "a < b*sqrt(2) and a > b*sqrt(3)", "a < b*sqrt(2) and a ^ b == 1"),
        *("v2(a) == b", "v2(a) % 2 == 0 and a*a > 2*b*b", "a < b*sqrt(9949)"),
    ],
)
def test_other_conditions_are_declined(text):
    assert numeration_needed(_context(), parse(text, SCOPE)) is None


def test_a_view_that_no_automaton_computes_is_declined():
    assert on_digits(_context(), parse("popcount(a) == popcount(b)", SCOPE)) is None


@pytest.mark.parametrize(
    ("radicand", "numeration"), [(2, "ostrowski 2"), (3, "ostrowski 2 1"), (5, "zeckendorf"), (7, "ostrowski 4 1 1 1")]
)
def test_the_automaton_of_a_slope_is_proved(radicand, numeration):
    slope = slope_of(radicand)
    assert slope.numeration == numeration and slope.by_gap(_context(), a, b)
