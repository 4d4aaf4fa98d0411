"""Every law is true, whatever the undefined terms in it are taken to be."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from algebra import laws
from algebra.errors import TooHard
from algebra.language.parser import parse
from algebra.terms import folds
from algebra.terms.sorts import BOOL, INT, REAL, list_of, set_of
from algebra.terms.tree import FOLDS, apply, const, subterms, var
from tests.algebra.terms.references import total_value
from tests.strategies import INTS, REALS, SCALE, SCOPE, SET, VARIABLES, case, expression, value

_FIXED = {**dict.fromkeys("ijkmn", INT), **dict.fromkeys("xyz", REAL)}
# The sorts to try for the letters that may have any: (a, s and t).
_OPEN = [(INT, INTS), (REAL, REALS), (INT, SET), (BOOL, list_of(BOOL)), (BOOL, set_of(BOOL)), (INTS, list_of(INTS))]


def instances(name):
    found = {}
    for item, items in _OPEN:
        letters = laws._TEXTS[name][0].split()
        variables = [var(f"_{c}", _FIXED.get(c, item if c == "a" else items)) for c in letters]
        with suppress(TypeError):
            found[laws.law(name, *variables)] = variables
    return found


@pytest.mark.parametrize("name", sorted(laws.NAMES))
def test_a_law_of_a_built_in_function_is_true(name):
    random, judged = Random(name), 0
    slow = name.partition(".")[0] in ("sin", "cos", "angle", "atan2", "pi", "sqrt")
    for law, variables in instances(name).items():
        for _ in range((15 if slow else 150) * SCALE):
            point = {variable: value(random, variable.sort) for variable in variables}
            with suppress(TooHard):
                assert total_value(law, point, random.choice([-3, 0, 7])) is True, point
                judged += 1
    assert judged >= 3


@pytest.mark.parametrize("name", sorted(folds.LAWS))
def test_a_law_of_folds_is_true(name):
    random, kinds = Random(name), set()
    for _ in range(200 * SCALE):
        sample = case(random, random.choice([BOOL, BOOL, INT, REAL, INTS, SET]), 3)
        for node in [node for node in subterms(sample.term) if node.op in FOLDS][:3]:
            element = parse(expression(random, INT, random.randrange(2), ("k", "n")), SCOPE.binding([var("k")]))
            if node.args[1].op == "range" and random.random() < 0.5:
                element = node.args[1].args[0]
            if name == "appended" and node.args[1].sort.name == "list" and node.args[1].op not in ("range", "choice"):
                node = folds.over(node, apply("append", node.args[1], var("_more", node.args[1].sort)))
            if name == "reordered" and node.args[1].sort == INTS:
                node = folds.over(node, apply("sorted", var("_more", INTS)))
            try:
                alone = name in ("unroll", "witness", "appended", "reordered")
                law = laws.law(name, *([node] if alone else [node, element]))
            except TypeError:
                continue
            point = {variable: value(random, variable.sort) for variable in sorted(law.free, key=repr)}
            with suppress(TooHard):
                assert total_value(law, point, random.choice([-3, 0, 7])) is True, (node, element, point)
                kinds.add(node.op)
    expected = {"instance": {"all", "any"}, "witness": {"all", "any"}, "gathered": {"joined", "united"}}
    expected["reordered"] = FOLDS - {"choice", "joined"}
    assert kinds == expected.get(name, FOLDS - {"choice"})


@pytest.mark.parametrize("dividend", ["n**3 - n*m", "n*(n // 2) + 2**abs(n)", "-(n + m)*(n % 4)", "n**2*abs(m)"])
def test_a_remainder_of_a_polynomial_depends_only_on_remainders(dividend):
    n, m, k, r = map(var, "nmkr")
    law = laws.law("congruent", parse(f"({dividend}) % k", SCOPE.binding([n, m, k])), n, r)
    random = Random(0)
    assert all(total_value(law, {v: random.randint(-7, 7) for v in (n, m, k, r)}) for _ in range(500))


def test_what_holds_of_a_value_holds_of_an_equal_variable():
    random, n, judged = Random(0), VARIABLES["n"], 0
    for _ in range(100 * SCALE):
        sample = case(random, BOOL, 2)
        with suppress(TooHard):
            law = laws.law("equals", sample.term, n, const(random.choice([0, sample.values["n"]])))
            assert total_value(law, sample.point) is True
            judged += 1
    assert judged > 50 * SCALE


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("factorial", ["x"]),
        ("pow.step", ["x", "y"]),
        ("binomial.whole", ["1.5", "n"]),
        ("len.step", ["s"]),
        ("len.without", ["xs", "n"]),
        ("len.union", ["xs", "ys"]),
        ("unroll", ["sum(k for k in s)"]),
        ("take_out", ["sum(k for k in xs)", "n"]),
        ("instance", ["all(k % 1 == 0 for k in int)", "x"]),
        ("witness", ["sum(k for k in xs)"]),
    ],
)
def test_a_law_refuses_terms_that_it_is_not_about(name, args):
    with pytest.raises(TypeError):
        laws.law(name, *[parse(arg, SCOPE) for arg in args])


def test_the_reference_would_notice_a_law_without_its_condition():
    assert total_value(parse("x/x == 1", SCOPE), {VARIABLES["x"]: Fraction(0)}) is False
