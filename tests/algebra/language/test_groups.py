"""The sorts of recursive functions are inferred. Each value is compared with what Python makes of the same text."""

from fractions import Fraction
from functools import cache
from itertools import count

import pytest

from algebra.language.linking import Linker, visible
from algebra.language.scope import Scope
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Definition, Formula, InputError, Sequence

RULES = [
    ("1", "1 + max(T(k) for k in range(n))"),
    ("1", "min(2*T(k) + 2**(n - k) - 1 for k in range(n))"),
    ("1", "max([0] + [T(k) + k for k in range(n)])"),
    ("1", "n + max({T(k) for k in range(n)})"),
    ("1", "n + min(set(T(k) for k in range(n)) | {5})"),
    ("1", "max(T(k) > 0 for k in range(n)) + n"),
    ("0", "T(n-1) - n if T(n-1) - n > 0 and T(n-1) - n not in [T(k) for k in range(n)] else T(n-1) + n"),
    ("0", "mex([T(j) for j in range(n)] + [T(j) + j for j in range(n)])"),
    ("0", "mex({T(j) for j in range(n)} | {T(j) + j for j in range(n)})"),
    ("0", "mex({T(j) ^ T(n - 1 - j) for j in range(n)} - {2})"),
    ("0", "mex([n % 2 == 0] + [T(j) for j in range(n)])"),
    ("1", "len({T(k) % 3 for k in range(n)}) + [T(k) for k in range(n)][-1]"),
    ("1", "sum([1] + [T(k)/2 for k in range(n)])"),
    ("1", "max([k for k in range(n)] + [T(k)/2 + 1 for k in range(n)])"),
    ("1", "T(n-1)/2 if T(n-1)/2 not in {T(k) for k in range(n)} else 3"),
    ("1", "2**T(n-1) % 7 + mex({T(k) for k in range(n)})"),
    ("1", "n if [T(k) for k in range(n)] == [1] else 1 + (1 in [T(k) > 1 for k in range(n)])"),
    ("True", "1 + max(T(k) for k in range(n))"),
    ("False", "not all([T(k) for k in range(n)])"),
    ("[1]", "T(n-1) + [sum(T(n-1))]"),
    ("[1]", "[a/2 for a in T(n-1)] + [1]"),
    ("[]", "T(n-1) + [[n]]"),
    ("[]", "[len(T(k)) > 1 for k in range(n)]"),
    ("set()", "T(n-1) | {mex(T(n-1)) + n}"),
]


def in_python(first, rule):
    def mex(values):
        return next(k for k in count() if k not in values)

    scope = {"mex": mex, "Fraction": Fraction}
    scope["T"] = cache(eval(f"lambda n: {first} if n == 0 else {rule.replace('/2', '/Fraction(2)')}", scope))
    return frozen(scope["T"](6))


def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def value(text, *using):
    return Evaluator().value(Linker(visible(using)).read("value", text, Scope(), None))


@pytest.mark.parametrize(("first", "rule"), RULES)
def test_a_recurrence_in_each_form(first, rule):
    expected = in_python(first, rule)
    assert value("T(6)", Sequence("T", initial={0: first}, rule=rule)) == expected
    assert value("T(6)", Sequence("T", initial={0: first}, rule="step(n)"), Formula("step(n)", rule)) == expected
    assert value("T(6)", Definition("T", {"n": "nat"}, f"{first} if n == 0 else {rule}")) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("1 + max([0] + [f(k) for k in range(n)])", 5),
        ("mex([f(k) for k in range(n)] + [f(k) + k for k in range(n)])", 6),
        ("any(not f(k) for k in range(max(0, n - 2), n))", True),
        ("[n] + [x for k in range(max(0, n - 1), n) for x in f(k)]", (4, 3, 2, 1, 0)),
        ("{n} | {2*x for k in range(n) for x in f(k) if x == 3}", {4, 6}),
    ],
)
def test_a_definition_with_no_case_of_its_own_for_the_start(body, expected):
    assert value("f(4)", Definition("f", {"n": "nat"}, body)) == expected


def test_a_group_of_several_sorts():
    seen = Sequence("seen", initial={0: "{0}"}, rule="seen(n - 1) | {R(n)}")
    back = Sequence("back", initial={0: False}, rule="R(n - 1) > n and R(n - 1) - n not in seen(n - 1)")
    recaman = Sequence("R", initial={0: 0}, rule="R(n - 1) - n if back(n) else R(n - 1) + n")
    assert value("[R(k) for k in range(8)]", seen, back, recaman) == (0, 1, 3, 6, 2, 7, 13, 20)


@pytest.mark.parametrize(
    ("rule", "words"),
    [("max(T(k) for k in range(m))", "`m` is not declared"), ("[T(n - 1)]", "where a number is needed")],
)
def test_a_mistake_is_not_hidden_by_the_guesses(rule, words):
    with pytest.raises(InputError, match=words):
        Claim("T(1) == T(1)", using=[Sequence("T", initial={0: 1}, rule=rule)])
