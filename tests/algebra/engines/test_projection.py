import itertools

from hypothesis import assume, given
from hypothesis import strategies as st

from algebra.engines.covering import cover
from algebra.engines.projection import Alternative, Values, is_linear, project, without_extremes
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import negate
from algebra.terms.simplify import simplify
from algebra.terms.tree import var

A, B, I, J = VARIABLES = [var(name) for name in "abij"]  # noqa: E741


def read(text):
    return simplify(parse(text, Scope().binding(VARIABLES)))


def value(term, point):
    return Evaluator().value(term, point)


NUMBERS = st.recursive(
    st.sampled_from([*"abij", "0", "1", "5"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *["({} + {})", "({} - {})", "({} - 3*{})", "(2*{} + {})", "min({}, {})", "max({}, {})"],
                *["abs({} - {})", "({} % 3 + {})", "({} // 2 - {})", "({} if i < a else {})"],
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)
CONDITIONS = st.recursive(
    st.builds("{} {} {}".format, NUMBERS, st.sampled_from(["<", "<=", "==", "!=", ">", ">="]), NUMBERS),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["({} and {})", "({} or {})", "implies({}, {})", "(({}) == ({}))", "({} and not {})"]),
        inner,
        inner,
    ),
    max_leaves=5,
).map(read)
POINTS = st.fixed_dictionaries(dict.fromkeys(VARIABLES, st.integers(-6, 9)))


@given(CONDITIONS, POINTS, POINTS)
def test_the_formulas_serve_at_the_point_and_the_part_implies_the_condition(condition, point, other):
    assume(condition.op != "const")
    condition = condition if value(condition, point) else negate(condition)
    assert is_linear(condition)
    part, formulas = project(condition, (I, J), point)
    assert all(formula.free <= {A, B} for formula in formulas)
    assert value(part, point | {k: value(formula, point) for k, formula in zip((I, J), formulas, strict=True)})
    assert value(condition, other) or not value(part, other)


@given(CONDITIONS, POINTS)
def test_values_are_the_evaluators_with_or_without_extremes(condition, point):
    assert Values(point)[condition] == value(condition, point) == value(without_extremes(condition), point)


def test_a_cover_leaves_out_no_point():
    halves = Alternative(read("2*i == a and 0 <= j < b"), (I, J))
    thirds = Alternative(read("(a + i) % 3 == 0 and 0 <= i <= 2 and j == min(a, b)"), (I, J))
    cases = cover(read("a >= 0 and b >= 0"), [halves, thirds], 50, 10**7)
    for a, b in itertools.product(range(12), repeat=2):
        assert any(value(case.region((I, J)), {A: a, B: b}) for case in cases)
    assert cover(read("a >= 0 and b >= 1"), [halves], 50, 10**7) is None
