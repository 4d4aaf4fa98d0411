"""Each part of the separate checker gives terms the meaning that the provers' evaluator gives them."""

import math
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, reject

from algebra import laws, reals
from algebra.errors import TooHard, Undefined
from algebra.language.parser import parse
from algebra.terms import folds, tree
from algebra.terms.definedness import sure
from algebra.terms.domains import literal
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import BOOL, INT, REAL
from proofs.certificates.replay import defined, polynomials, second, values
from proofs.certificates.replay.evaluate import Program
from proofs.certificates.replay.laws import TABLE, law
from proofs.certificates.replay.normal import normal
from proofs.certificates.replay.reals import Real
from proofs.certificates.replay.terms import TRUE, Unsettled, const, expand, make
from tests.algebra.test_laws import instances
from tests.proofs.certificates.bridge import carried
from tests.strategies import INTS, SCALE, SCOPE, SET, case, cases, randoms, seeded, value


def closed(sample):
    return tree.substitute(sample.term, {v: literal(x, v.sort) for v, x in sample.point.items()})


def expected(term):
    try:
        evaluator = Evaluator()
        evaluator.allow(3_000)
        return evaluator.value(term)
    except Undefined:
        return "undefined"
    except TooHard:
        assume(False)


def found(term, variables=(), point=()):
    try:
        return Program(term, variables, {}).run(*point)
    except values.Undefined:
        return "undefined"


def same(ours, theirs):
    if isinstance(theirs, tuple):
        return len(ours) == len(theirs) and all(map(same, ours, theirs))
    if isinstance(ours, Real):
        return not isinstance(theirs, str) and ours.centre - ours.radius <= theirs <= ours.centre + ours.radius
    return ours == theirs


@seeded(200)
@given(cases())
def test_evaluation_and_the_normal_form(sample):
    term, *variables = carried(sample.term, *sample.point)
    theirs = expected(closed(sample))
    try:
        assert same(found(term, variables, sample.point.values()), theirs)
        simple = found(normal(term), variables, sample.point.values())
        assert isinstance(theirs, str) or isinstance(simple, str) or same(simple, theirs)
    except (Unsettled, TooHard):
        reject()


@seeded(50)
@given(cases(BOOL))
def test_sure_is_the_condition_that_the_kernel_asks_for(sample):
    term, theirs = carried(sample.term, sure(sample.term))
    assert defined.sure(term) is theirs


@seeded(20)
@given(cases(INT, BOOL, REAL, INTS, SET, deepest=2))
def test_the_second_solver_never_proves_a_wrong_value(sample):
    theirs = expected(closed(sample))
    assume((theirs != "undefined" and not sample.term.sort.mentions("real")) or isinstance(theirs, int | Fraction))
    known = [tree.apply("eq", v, literal(x, v.sort)) for v, x in sample.point.items() if v in sample.term.free]
    wrong = tree.apply("ne", sample.term, literal(theirs, sample.term.sort))
    (goal,) = carried(tree.apply("implies", tree.apply("and", tree.TRUE, *known), wrong))
    assert second.solves(expand(goal), 10) is not True


@pytest.mark.parametrize("text", ["m // n", "m % n", "m / n", "m**3", "floor(m / n)", "ceil(m / n)", "(m / 2) % n"])
def test_the_second_solver_divides_as_the_language_does(text):
    cases = [
        (m, n, Evaluator().value(parse(text.replace("m", f"({m})").replace("n", f"({n})"), SCOPE)))
        for m in (-7, 7)
        for n in (-2, 3)
    ]
    whole = " and ".join(f"implies(m == {m} and n == {n}, {text} == {x})" for m, n, x in cases)
    assert second.solves(*carried(parse(whole, SCOPE)), 10) is True


def test_it_knows_every_law_of_the_kernel():
    assert set(TABLE) >= laws.NAMES


@pytest.mark.parametrize("name", sorted(TABLE))
def test_a_law_is_true_wherever_it_is_defined(name):
    random = Random(name)
    assert instances(name)
    trigonometry = name.partition(".")[0] in ("sin", "cos", "angle", "atan2")
    for theirs, variables in instances(name).items():
        ours, *free = carried(theirs, *variables)
        condition, judged = law(name, free), 0
        for _ in range((2 if trigonometry else 30) * SCALE):
            point = {variable: value(random, variable.sort) for variable in variables}
            with suppress(Unsettled):
                assert found(condition, free, point.values()) is not False, point
                judged += 1
        if not judged:  # intervals cannot show an identity, but it must be the kernel's
            assert second.solves(normal(make("eq", condition, ours)), 10) is True


@pytest.mark.parametrize("name", sorted(folds.LAWS))
def test_a_law_of_folds_is_the_kernels(name):
    random, compared = Random(name), 0
    while compared < 8 * SCALE:
        for node in tree.subterms(
            case(random, random.choice([BOOL] if name in ("instance", "witness") else [INT, INTS, SET]), 3).term
        ):
            if name == "appended" and node.op in tree.FOLDS and node.args[1].sort.name == "list":
                node = folds.over(node, tree.apply("append", *[tree.var(x, node.args[1].sort) for x in ("s'", "t'")]))
            if name == "reordered" and node.op in tree.FOLDS and node.args[1].sort == INTS:
                node = folds.over(node, tree.apply("sorted", tree.var("s'", INTS)))
            args = [node] if name in ("unroll", "witness", "appended", "reordered") else [node, tree.var("n")]
            with suppress(TypeError):
                theirs, *ours = carried(laws.law(name, *args), *args)
                assert second.solves(normal(expand(make("eq", law(name, ours), theirs))), 10) is True
                compared += 1


@seeded(6)
@given(randoms)
def test_an_irrational_number_lies_in_a_small_ball(random):
    x, y = (Fraction(random.randint(-900, 900), random.randint(1, 40)) for _ in range(2))
    for op, args in [("sin", [x]), ("cos", [y]), ("atan2", [y, x or 1]), ("pow", [abs(x) + 1, y / 50])]:
        ours = found(make(op, *map(const, map(Fraction, args))))
        assert same(ours, getattr(reals, {"pow": "power"}.get(op, op))(*args))
        assert math.isclose(getattr(ours, "radius", 0) / max(1, abs(getattr(ours, "centre", 1))), 0, abs_tol=1e-50)


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        ("(x + y)**2 == x*x + 2*x*y + y*y", True),
        ("(x + y)**2 == x*x + y*y", False),
        ("implies(x*y == 1 and y != 0, x == 1/y)", True),
        ("implies(x*y == 0, x == 0)", False),
        ("implies(x*x == 2, x**4 == 4)", True),
        ("implies(x*x == 4, x == 2)", False),
        ("implies(x*x == y*y + 1 and x*y == 2, x**3 == 2*y + x)", True),
        ("implies(x*x == x and 1/x == y and x != 0, y == 1)", True),
        ("x/x == 1", False),
    ],
)
def test_polynomials(text, follows):
    goal = normal(*carried(parse(text, SCOPE)))
    try:
        assert (goal is TRUE or polynomials.follows(goal)) is follows
    except Unsettled:
        assert not follows
