"""With compiled loops and with intervals, the evaluator gives what it gives without them."""

import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.errors import Endless, TooHard, Undefined
from algebra.language.linking import Linker, visible
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import deep_stack
from algebra.oracles import LOOPS
from algebra.rules.native import loops as native
from algebra.rules.native import statements
from algebra.terms import enclosing, loops
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import var
from proofs import Claim, Definition, Sequence, check
from tests.strategies import WHOLE_LANGUAGE, Grammar, expression, seeded

N, M = var("n"), var("m")
EDGES = [0, 1, -1, 2, 7, -5, 40, 2**31, 3037000500, 2**62, 2**63 - 1, -(2**63), 2**64]
WORDS_ONLY = Grammar(
    {
        **WHOLE_LANGUAGE.shapes,
        INT: """I + I; I - I; I*I; I // I; I % I; I ^ I; I*I*I; abs(I); max(I, I); gcd(I, I); isqrt(I); I if B else I;
            floor(I/3 - I/I); ceil(I/I*0.5); sum(I + j for j in range(I % 5) if B); xor(I*j for j in range(I % 4));
            mex(I - j for j in range(I % 6) if B); mex({I, I, 0}); min(I*j for j in range(I % 3));
            max([I - i*j for i in range(2) for j in range(I % 4)] + [I]); n; m; n; m; n; m""",
        BOOL: """I < I; I == I; I/I <= I/2 + 1/I; -(I/I) == I; I/I > 0.25; prime(I % 1000); B and B; B or B; not B;
            any(I == j for j in range(I % 4)); all(j < I for j in range(I % 3))""",
    }
)


def drawn(random, sort, depth):
    text = expression(random, sort, depth, grammar=WORDS_ONLY)
    return re.sub(r"\b[pq]\b", "(n < m)", text)


def outcome(term, point, *, compiled):
    """The value with its type, and whether compiled code gave any part of it."""
    evaluator = Evaluator()
    evaluator.allow(2_000_000)
    limits = {"WARM": 0, "HOT": 0, "_START": 0} if compiled else {"WARM": 10**9, "HOT": 10**9}
    with mock.patch.multiple(loops, **limits), deep_stack():
        try:
            value = evaluator.value(term, point)
        except (Undefined, Endless) as error:
            value = type(error).__name__
    return (value, type(value)), LOOPS in evaluator.oracles.values()


def agrees(term, point):
    plain, was_compiled = outcome(term, point, compiled=False)
    fast, answered = outcome(term, point, compiled=True)
    assert fast == plain and not was_compiled
    return answered


def test_random_folds_agree():
    answers = []

    @seeded(80)
    @given(st.randoms(use_true_random=True), st.sampled_from(["sum", "prod", "xor", "all", "any"]))
    def compare(random, fold):
        body = drawn(random, BOOL if fold in ("all", "any") else INT, random.randint(1, 3))
        kept = random.choice(["True", drawn(random, BOOL, 1)])
        text = f"{fold}(({body}) for n in range(n - 3, n + 9) if ({kept}))"
        term = parse(text, Scope().binding([N, M]))
        for point in [{N: 4, M: 3}, {N: random.choice(EDGES), M: random.choice(EDGES)}]:
            answers.append(agrees(term, point))

    compare()
    assert sum(answers) > len(answers) // 4


def test_random_sequences_agree():
    answers = []

    @seeded(60)
    @given(st.randoms(use_true_random=True), st.sampled_from(["n - 1", "n - 2", "n // 2", "n - 1 - T(n - 1) % 2"]))
    def compare(random, earlier):
        rule = drawn(random, INT, 2)
        step = Definition("step", {"n": "int", "m": "int"}, rule)
        ending = random.choice(["", " % 1009", " % 2**62"])
        sequence = Sequence("T", initial={0: 1, 1: 3}, rule=f"step(n, T({earlier})){ending}", using=[step])
        function = Linker(visible([sequence])).meaning(sequence)
        try:
            answers.append(agrees(function(N), {N: random.choice([-1, 5, 40, 300])}))
        except TooHard:  # its numbers pass the budget
            return

    compare()
    assert sum(answers) > len(answers) // 4


RECURSIONS = {
    "deep": ("0 if n <= 0 else f(n - 1, m) + m", (5000, 3), True),
    "a table": ("1 if n <= 0 or m <= 0 else (f(n - 1, m) + f(n, m - 1)) % 1000003", (150, 150), True),
    "nested": ("m + 1 if n == 0 else f(n - 1, 1) if m == 0 else f(n - 1, f(n, m - 1))", (3, 5), True),
    "negative": ("m if n >= 0 else f(n + 1, m) - 1", (-700, -2), True),
    "in a loop": ("1 + sum(f(k, m) for k in range(n)) % 97", (200, 0), True),
    "overflow": ("1 if n <= 0 else 3*f(n - 1, m)", (200, 0), None),
    "undefined far down": ("1 // m if n <= 0 else f(n - 1, m)", (900, 0), False),
    "a cycle": ("f((n + 1) % 300, m)", (0, 0), False),
}


@pytest.mark.parametrize("entries", [2, 1 << 16], ids=["crowded", "roomy"])
@pytest.mark.parametrize(("body", "point", "answers"), RECURSIONS.values(), ids=RECURSIONS)
def test_recursions_agree(body, point, answers, entries, monkeypatch):
    for module in (native, statements):
        monkeypatch.setattr(module, "entries", lambda function: entries)
    monkeypatch.setattr(native, "SLICE", 500)
    monkeypatch.setattr(native, "_MOST_RESTARTS", 256 if entries > 2 else 2)
    definition = Definition("f", {"n": "int", "m": "int"}, body, returns="int")
    function = Linker(visible([definition])).meaning(definition)
    if entries == 2 and body != RECURSIONS["deep"][0]:
        point = (min(point[0], 3), min(point[1], 3))
    answered = agrees(function(N, M), dict(zip((N, M), point, strict=True)))
    assert entries == 2 or answers is None or answered == answers


@pytest.mark.parametrize(
    "text",
    [
        "sum(2**61 + k for k in range(50))",
        "prod(k for k in range(1, 60))",
        "sum(k**9 for k in range(-300, 301) if k % 7 != 0)",
        "sum(1 // (k - 90000) for k in range(100000))",
        "any(k == 70000 or 1 // (k - 70001) > 5 for k in range(10**30))",
        "sum(sum(j % 3 for j in range(k)) for k in range(330000, 330002))",
        "sum(mex(j for j in range(k)) for k in range(70))",
        "sum(prime(k) for k in range(-5, 3000))",
    ],
)
def test_what_compiled_code_cannot_do_is_left_to_the_evaluator(text):
    assert agrees(parse(text), {})


def test_a_long_loop_keeps_to_the_steps_that_are_allowed():
    evaluator = Evaluator()
    evaluator.allow(100_000)
    with pytest.raises(TooHard):
        evaluator.value(parse("sum(k % 3 for k in range(10**15))"))
    assert evaluator.steps < 110_000


def test_a_verdict_names_compiled_code_only_where_it_ran():
    long, short = (check(Claim(f"sum(k % 3 for k in range({3 * n})) == {3 * n}")) for n in (10**6, 10))
    assert (long.verdict, long.rests_on) == ("proved", ("compiled loops", "exact evaluation"))
    assert (short.verdict, short.rests_on) == ("proved", ("exact evaluation",))


SUMMANDS = ["1/sqrt(k)", "sqrt(k - 3)", "1/(k - 4)", "-k/7", "abs(2 - sqrt(k))", "1 + k**(1/3)/9", "sqrt(k*k)/k"]


@seeded(80)
@given(
    st.sampled_from(SUMMANDS),
    st.sampled_from(["sum", "prod"]),
    st.integers(0, 6),
    st.integers(0, 4),
    st.sampled_from(["S < 2", "S <= S", "S < S", "S >= 3", "3 > -S", "S + 1/10**40 > S", "floor(S)", "ceil(2/S)"]),
)
def test_intervals_agree_with_exact_values(summand, fold, low, length, shape):
    term = parse(shape.replace("S", f"{fold}({summand} for k in range({low}, {low + length}))"))
    with mock.patch.object(enclosing, "suits", lambda term: False):
        exact = outcome(term, {}, compiled=False)
    with mock.patch.object(enclosing, "_least_length", lambda fold: 0):
        assert outcome(term, {}, compiled=False) == exact


def test_a_long_sum_of_roots_is_compared_by_intervals():
    evaluator = Evaluator()
    evaluator.allow(100_000)
    assert evaluator.value(parse("floor(sum(1/sqrt(k) for k in range(1, 2501)))")) == 98
