"""Compiled terms give the exact evaluator's value, are undefined where it is, or refuse for want of bits."""

import itertools
import math
from collections.abc import Callable

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.errors import TooHard, Undefined
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.rules.native.code import Code
from algebra.rules.native.expressions import Expressions
from algebra.rules.native.layout import WORDS, Status, words
from algebra.rules.native.machine import Compiled
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term, apply, var
from tests.strategies import SCALE

A, B = var("a"), var("b")
SCOPE = Scope().binding([A, B])
SMALL = [-7, -3, -2, -1, 0, 1, 2, 3, 6, 20]
LARGE = [21, 62, 63, 64, 2**31, 3037000499, 3037000500, 3037000499**2 - 1, 3037000499**2, 2**62, 2**63 - 1]
EDGES = [*SMALL, *LARGE, *[-n for n in LARGE], -(2**63)]


def compiled(term: Term) -> Callable[[int, int], int | str]:
    code = Code("test")
    known = dict(zip((A, B), code.words(code.field(1), 2), strict=True))
    terms = Expressions(code, code.field(0), Status.UNDEFINED_MOVE, Status.BEYOND)
    code.store(code.field(3), terms.value(term, known))
    code.finish(0)
    function = Compiled(code)

    def run(a: int, b: int) -> int | str:
        state = words([0, a, b, 0])
        status = function(state)
        return {0: state[3], Status.UNDEFINED_MOVE: "undefined", Status.BEYOND: "beyond"}[status]

    return run


def exact(term: Term, a: int, b: int) -> int | str:
    evaluator = Evaluator()
    evaluator.allow(10_000)
    try:
        value = int(evaluator.value(term, {A: a, B: b}))
    except Undefined:
        return "undefined"
    except TooHard:
        return "beyond"
    return value if value in WORDS else "beyond"


TIGHT = [
    *[f"a {op} b" for op in ("+", "-", "*", "//", "^", "&", "|", ">>", "==", "!=", "<", "<=", ">", ">=")],
    *[f"{name}(a)" for name in ("-", "~", "abs", "isqrt", "popcount", "bit_length", "v2", "floor", "ceil")],
    *[f"{name}(a, b)" for name in ("min", "max", "gcd", "mex")],
    *["a // 3", "a % 3", "a % -3", "a // -4", "a % 8", "a in (1, b, -3)", "a in {0, 6}", "mex(0, a, 1, b)"],
    *["floor(a / b)", "ceil(a / b)", "(a / b) | 0", "a == 0 or b % a == 0 if a != -1 else False"],
]
LOOSE = ["a % b", "a << b", "binomial(a, b % 70 - 3)", "factorial(a % 30 - 2)"]


@pytest.mark.parametrize("term", [*[parse(text, SCOPE) for text in TIGHT], apply("ipow", A, B)], ids=[*TIGHT, "ipow"])
def test_an_operator_refuses_only_what_does_not_fit(term: Term) -> None:
    run = compiled(term)
    for a, b in itertools.product(EDGES, EDGES):
        assert run(a, b) == exact(term, a, b), (a, b)


@pytest.mark.parametrize("text", LOOSE)
def test_an_operator_with_a_wide_step_is_exact_or_refuses(text: str) -> None:
    term = parse(text, SCOPE)
    run = compiled(term)
    for a, b in itertools.product(EDGES, EDGES):
        result = run(a, b)
        if result != "beyond" or (abs(a) < 4 and 0 <= b < 7 and a >= 0):
            assert result == exact(term, a, b), (a, b)


def test_isqrt_beside_large_squares() -> None:
    run = compiled(parse("isqrt(a)", SCOPE))
    for root, offset in itertools.product(range(2**26, 3037000499, 9999991), (-1, 0, 1)):
        assert run(root * root + offset, 0) == math.isqrt(root * root + offset)


@st.composite
def numbers(draw: st.DrawFn, depth: int = 3, names: str = "ab") -> str:
    if depth == 0:
        return draw(st.sampled_from([*names, *names, "0", "1", "2", "(-3)"]))
    x, y, z = (draw(numbers(draw(st.integers(0, depth - 1)), names)) for _ in range(3))
    name = draw(st.sampled_from("ak"))  # `a` hides the outer variable
    inner, source = draw(numbers(depth - 1, names + name)), f"for {name} in range({x} % 5 - 2, {y} % 7)"
    forms = [
        *[f"{x} {op} {y}" for op in ("+", "-", "*", "//", "%", "^", ">>")],
        f"({x} if {y} > 0 else {z}) + {x}",
        f"int({x} > 0 and {y} != 1 and {z} < 2) + {y}",
        f"int({x} > 0 or not {y} < {z}) + {z}",
        f"int(implies({x} != 0, {y} // {x} > {z}))",
        f"{x} + sum({inner} {source} if {name} != {z})",
        f"prod({inner} {source}) + {x}",
        f"int(all({inner} > 0 {source}))",
        f"int(any({inner} == 1 {source} if {name} % 2 == 0))",
    ]
    return f"({draw(st.sampled_from(forms))})"


@settings(derandomize=True, deadline=None, max_examples=18 * SCALE, database=None)
@given(numbers())
def test_random_terms_agree_with_the_evaluator(text: str) -> None:
    term = parse(text, SCOPE)
    run = compiled(term)
    for a, b in itertools.product([-3, -1, 0, 1, 2, 5, 2**62, -(2**63)], repeat=2):
        result = run(a, b)
        if result != "beyond" or max(abs(a), abs(b)) <= 2:
            assert result == exact(term, a, b), (a, b)


def test_a_named_expression_evaluates_its_arguments_and_its_guard() -> None:
    one = Function("one", [B], INT, parse("b >= 0", SCOPE), transparent=True).define(ONE)
    run = compiled(parse("one(6 // a) + b", SCOPE.naming({"one": one})))
    assert [run(a, 4) for a in (2, 0, -2)] == [5, "undefined", "undefined"]


def test_a_long_fold_is_refused() -> None:
    run = compiled(parse("sum(k % 2 for k in range(0, a))", SCOPE))
    assert [run(a, 0) for a in (1000, 2**60)] == [500, "beyond"]


@pytest.mark.parametrize("text", ["a / 2 > b", "floor(sqrt(a))", "a + 9223372036854775808", "len([a, b])"])
def test_what_cannot_be_compiled_is_refused(text: str) -> None:
    with pytest.raises(TooHard):
        compiled(parse(text, SCOPE))
