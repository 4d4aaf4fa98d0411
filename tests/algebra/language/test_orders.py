import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.errors import InputError
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import FOLDS, subterms, var
from proofs import Claim, Formula, check

VARIABLES = [var(name) for name in "abcd"]
SCOPE = Scope().binding(VARIABLES)


def rotations(*items):
    return [[*items[i:], *items[:i]] for i in range(len(items))]


PYTHON = {
    "rotations": rotations,
    "rotations_and_reflections": lambda *items: rotations(*items) + rotations(*reversed(items)),
    "permutations": lambda *items: map(list, itertools.permutations(items)),
    "prod": math.prod,
}


@pytest.mark.parametrize("kind", ["rotations", "rotations_and_reflections", "permutations"])
@pytest.mark.parametrize(
    "text",
    [
        "any(w < x == y <= z for w, x, y, z in KIND(a, b, c, d))",
        "all(a + b >= c for a, b, c, d in KIND(b, a, c + 1, d) if d != 0 if a // d < 2)",
        "sum(p[0]*p[1] - p[-1]**2 for p in KIND(a, b, c, d))",
        "sum(p[0] < p[2] for p in KIND(a, b, c, d) if p[1] != 0)",
        "prod(1 + max(p[0], *[p[1], 2]) for p in KIND(a, b, c))",
        "min(x - 2*y for x, y, z in KIND(a, b, c))",
        "max(min(*q) - p[0] for p in KIND(a, b, c) for q in KIND(p[1], d))",
        "len({x - y for x, y, z, w in KIND(a, b, c, d) if z <= w})",
        "sum([p[0] for p in KIND(a, b, c) if p[1] > 1])",
    ],
)
@given(values=st.lists(st.integers(0, 3), min_size=4, max_size=4))
def test_a_loop_over_orders_has_pythons_value(kind, text, values):
    text = text.replace("KIND", kind)
    expected = eval(text, PYTHON | dict(zip("abcd", values, strict=True)))
    assert Evaluator().value(parse(text, SCOPE), dict(zip(VARIABLES, values, strict=True))) == expected


def test_it_is_read_as_if_written_out():
    assert parse("any(x < y for x, y, z in rotations(a, b, c))", SCOPE) is parse("a < b or b < c or c < a", SCOPE)
    assert not any(node.op in FOLDS for node in subterms(parse("xor(p[0] for p in permutations(a, b, c))", SCOPE)))


@pytest.mark.parametrize(
    "text",
    [
        "any(x == 1 for x, y in rotations(1, 1 // n))",
        "any(p[0] == 1 for p in permutations(1, f(n)))",
        "sum(x for x, y, z in rotations(1, 2, 1 // n) if y == 2) <= 2",
        "len([1 for p in rotations(n, [1, 2][min(n, 1) - 1])]) == 2",
    ],
)
def test_a_loop_is_undefined_where_a_value_that_it_skips_is(text):
    using = [Formula("f(n)", "1 // n")]
    result = check(Claim(text, forall={"n": "nat"}, using=using))
    assert (result.verdict, result.cause, result.counterexample) == ("refuted", "undefined", {"n": 0})
    assert check(Claim(text, forall={"n": "2.."}, using=using)).verdict == "proved"


def test_an_inner_loop_captures_no_value():
    term = parse("sum(p[0] for p in rotations(a, b) for a in range(3))", SCOPE)
    assert Evaluator().value(term, dict.fromkeys(VARIABLES, 10)) == 60


def test_functions_may_use_orders_and_may_take_their_names():
    middle = Formula("middle(a, b, c)", "max(min(x, y) for x, y, z in rotations(a, b, c))")
    assert check(Claim("middle(a, b, b) == b", forall={"a": "int", "b": "int"}, using=[middle])).verdict == "proved"
    own = Formula("permutations(n)", "[factorial(n)]")
    assert check(Claim("all(x == 6 for x in permutations(3))", using=[own])).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("any(p[0] > 0 for p in permutations(a, b, c, d, a, b, c))", "the limit is 1,000"),
        (f"any(p[0] > 0 for p in permutations({'a, ' * 500}a))", "the limit is 1,000"),
        ("any(True for p in permutations(a, b, c, d, 1) for q in permutations(*p))", "the limit is 1,000"),
        ("any(x > 0 for x, y in rotations(a, b, c))", "one name here, or 3 different ones"),
        ("any(x > 0 for x, x in rotations(a, b))", "one name here, or 2 different ones"),
        ("any(p[0] > 0 for p in rotations([a, b]))", "two or more values"),
        ("len(rotations(a, b))", "can only follow `for ... in`"),
        ("any(p[0] > 0 for p in rotation(a, b))", "Did you mean `rotations`"),
        ("max(*a)", "needs a list that is written out"),
    ],
)
def test_mistakes_are_named(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse(text, SCOPE)
