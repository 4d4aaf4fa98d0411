"""Rational functions and SymPy's normal forms, against the exact evaluator."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given, reject

from algebra.engines.polynomials import SymPy, divisors
from algebra.engines.rational import Formulas
from algebra.errors import TooHard
from algebra.language.parser import parse
from algebra.limits import Deadline
from algebra.terms.logic import conj, equal, implies
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import apply, const, substitute
from tests.strategies import SCOPE, UNDEFINED, VARIABLES, cases, outcome, randoms, seeded, value


def rational_function(random, depth):
    if depth == 0:
        return random.choice(["x", "y", "n", "x", "y", "0", "1", "2", "abs(x)"])
    shape = random.choice(["{} + {}", "{} - {}", "{} * {}", "{} / {}", "{}**2", "{}**-1", "{}**0", "-{}"])
    return shape.format(*[f"({rational_function(random, random.randrange(depth))})" for _ in range(2)])


def formula_value(formula, unknowns):
    if not isinstance(formula, tuple):
        return unknowns[formula[0]] if isinstance(formula, list) else formula
    if formula[0] == "pow":
        return formula_value(formula[1], unknowns) ** formula[2]
    parts = [formula_value(part, unknowns) for part in formula[1:]]
    meanings = {"add": sum, "mul": math.prod, "neg": lambda p: -p[0], "div": lambda p: p[0] / p[1]}
    return meanings[formula[0]](parts)


def follows(given, wanted):
    answer = SymPy().decide(implies(conj(*given, *divisors([*given, wanted])), wanted), Deadline(60))
    assert "failed" not in answer.reason
    return answer.status == "valid"


@seeded(100)
@given(cases(INT, REAL, REAL))
def test_a_formula_has_the_value_of_its_term(case):
    formulas = Formulas()
    formula = formulas.of(case.term)
    try:
        expected = outcome(case.term, case.point)
        assume(expected is not UNDEFINED)
        unknowns = [Fraction(1) * outcome(term, case.point) for term in formulas.unknowns]
        assert formula_value(formula, unknowns) == expected
    except TooHard:
        reject()


@seeded(125)
@given(randoms)
def test_what_fails_at_a_point_does_not_follow_from_what_holds_there(random):
    point = {VARIABLES[name]: value(random, VARIABLES[name].sort) for name in "xyn"}
    terms = [parse(rational_function(random, 3), SCOPE) for _ in range(random.randint(1, 4))]
    values = [outcome(term, point) for term in terms]
    assume(UNDEFINED not in values)
    wanted, *given = [equal(term, const(found)) for term, found in zip(terms, values, strict=True)]
    others = [const(other) for other in (0, 1, values[0] + 1) if other != values[0]]
    assert not follows(given, equal(wanted.args[0], random.choice(others)))


@seeded(60)
@given(randoms)
def test_a_square_lowers_the_degree_and_keeps_both_roots(random):
    x, y = VARIABLES["x"], VARIABLES["y"]
    radicand, term = parse(f"(y + {random.randint(-2, 2)})**2", SCOPE), parse(rational_function(random, 3), SCOPE)
    square, root = equal(apply("mul", x, x), radicand), radicand.args[0]
    values = [outcome(term, {x: sign * outcome(root, {y: 7}), y: 7, VARIABLES["n"]: 3}) for sign in (1, -1)]
    assume(UNDEFINED not in values)
    assert follows([square], equal(apply("mul", x, x, term), apply("mul", radicand, term)))
    if values[0] != values[1]:
        assert not follows([square], equal(term, substitute(term, {x: root})))


@seeded(30)
@given(randoms)
def test_an_identity_of_rational_functions_is_valid(random):
    a, b, c = (rational_function(random, 2) for _ in range(3))
    identity = parse(f"(({a}) + ({b}))*({c}) == ({c})*({b}) + ({a})*({c})", SCOPE)
    assume(outcome(identity, {VARIABLES["x"]: 101, VARIABLES["y"]: 37, VARIABLES["n"]: 11}) is True)
    assert follows([], identity)
    assert follows([], equal(identity.args[0], simplify(identity.args[1])))
    assert not follows([], equal(identity.args[0], apply("add", identity.args[1], const(1))))


@pytest.mark.parametrize(
    ("goal", "valid"),
    [
        ("x/x == 1", False),
        ("x*x**-1 == 1", False),
        ("implies(x != 0, x/x == 1)", True),
        ("implies(y != 0, x/x == 1)", False),
        ("implies(1/x != 0, 1/(1/x) == x)", False),
        ("implies(x*y == x, y == 1)", False),
        ("implies(x*y == x and x != 0, y/x == 1/x)", True),
        ("implies(x*x == y*y, x == y)", False),
        ("implies(x*x == x + 1, x**5 == 5*x + 3)", True),
        ("implies(x == 1 or y == 1, x == 1)", False),
        ("sqrt(x)**2 == x", False),
        ("binomial(2*n, n) == 2*binomial(2*n - 1, n)", False),
        ("factorial(n) == n*factorial(n - 1)", False),
        ("2*(n // 2) == n", False),
        ("x >= x", False),
    ],
)
def test_poles_and_generic_points_are_not_passed_over(goal, valid):
    assert (SymPy().decide(parse(goal, SCOPE), Deadline(60)).status == "valid") == valid
