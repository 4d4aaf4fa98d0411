"""What is printed in the notation of paper reads back with the same value."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.language import paper
from algebra.language.paper_text import paper_text
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.functions import Function
from algebra.terms.sorts import INT
from algebra.terms.tree import apply, var
from tests.strategies import outcome, seeded

VARIABLES = {name: var(name) for name in ("k", "n", "e", "x", "total")}
F = Function("F", [VARIABLES["k"]], INT).define(apply("mul", VARIABLES["k"], VARIABLES["k"]))
SCOPE = Scope({**VARIABLES, "F": F})


def filled(shapes, *parts):
    return st.builds(lambda shape, *args: f"({shape.format(*args)})", st.sampled_from(shapes), *parts)


COMPARED = ["{} == {}", "{} != {}", "{} < {}", "{} >= {}", "{0} < {1} <= n", "{} % {} == 0", "{} % {} != 0"]
COMPARED += ["{} == {} % 3", "{} % 3 == {} % 3", "{} % 7 in (0, 1)", "{} in (-1, 2, 3)"]
COMBINED = ["{} + {}", "{} - {}", "{} * {}", "{} * {}", "2*{} * {}", "{} % {}", "{} // {}", "-{}", "{} ^ {}"]
COMBINED += ["{} & {}", "{} | {}", "{}**2", "2**abs({} % 5)", "factorial({} % 4)", "F({})", "min({}, {})"]
COMBINED += [
    "sum(i*{} for i in range({} % 3, 4))",
    "prod({} - i for i in range(1, {} % 3 + 1))",
    "1 + {} if n > 1 else {}",
]
integers = st.recursive(
    st.sampled_from([*VARIABLES, "0", "1", "2", "12", "-3"]), lambda inner: filled(COMBINED, inner, inner), max_leaves=8
)
numbers = integers | filled(["{}/{}", "{}/{}*k", "k/({}*{})", "1/2*{} - {}", "{} - 2/3*{}"], integers, integers)
conditions = st.recursive(
    filled(COMPARED, integers, integers),
    lambda inner: filled(["{} and {}", "{} or {}", "not {}", "{} == {}", "implies({}, {})"], inner, inner),
    max_leaves=3,
)


@seeded(500)
@given(numbers | conditions, st.fixed_dictionaries({v: st.integers(-3, 7) for v in VARIABLES.values()}))
def test_it_reads_back(source, point):
    term = parse(source, SCOPE, None)
    back = parse(paper.statement(paper_text(term), VARIABLES, ["F", "factorial"]), SCOPE, None)
    assert outcome(back, point) == outcome(term, point)


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("k*(k + 1)*(2*k + 1)/6", "k(k+1)(2k+1)/6"),
        ("2**(k + 1)", "2^(k+1)"),
        ("sum(i**2 for i in range(1, k + 2))", "sum(i=1..k+1) i^2"),
        ("factorial(n) > F(n - 1)", "n! > F(n-1)"),
        ("x % 6 == 0", "6 divides x"),
        ("n % 7 in (0, 1)", "n mod 7 is 0 or 1"),
    ],
)
def test_it_is_as_on_paper(source, printed):
    assert paper_text(parse(source, SCOPE, None)) == printed
