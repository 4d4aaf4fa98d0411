"""A recursion that ends is never invalid, one that does not is never proved, and the order of claims plays no part."""

import pytest

from proofs import Claim, Definition, Sequence, check, replay, write_certificate


def sequences(rules, first=0):
    return [Sequence(name, initial={first: 1}, rule=rule) for name, rule in rules.items()]


def verdicts(rules, first=0):
    """Each claim is the first to meet a fresh copy of the sequences."""
    claims = [Claim(f"{name}({first + 5}) >= 0", using=sequences(rules, first)) for name in rules]
    return {check(claim, timeout=60).verdict for claim in claims}


ENDING = [
    {"S": "sum(a(k) for k in range(n + 1))", "a": "S(n - 1)"},
    {"a": "sum(S(k) for k in range(n + 1))", "S": "a(n - 1)"},
    {"a": "b((n + 1) // 2) + 1", "b": "a(n - 1) + 1"},
    {"a": "b(n) if n % 2 == 0 else a(n - 1) + 1", "b": "a(n) if n % 2 == 1 else b(n - 1) + 1"},
    {"a": "b(n + 1)", "b": "a(max(0, n - 2)) + 1"},
    {"a": "b(2*n)", "b": "a((n - 1) // 2) + 1"},
    {"a": "max(b(k) for k in range(n + 1))", "b": "c(n // 2) + c(n)", "c": "a(n - 1)"},
    {"a": "b(n)", "b": "c(n - n // 2)", "c": "d(min(n, 7))", "d": "a(n - 1)"},
    {"T": "T(n + 1) if n % 2 == 1 else T(n // 2 - 1) + 1"},
]


@pytest.mark.parametrize("rules", ENDING, ids=lambda rules: "; ".join(rules.values()))
def test_a_measure_is_found_whichever_function_is_met_first(rules):
    assert verdicts(rules) == {"proved"}


def test_a_late_first_index():
    assert verdicts({"S": "sum(a(k) for k in range(500, n + 1))", "a": "S(n - 1)"}, first=500) == {"proved"}


def test_a_parameter_falls_at_the_same_index():
    rule = "P(n - 1, k) + (P(n, k - 1) if k > 0 else 0)"
    paths = Sequence("P", initial={0: 1}, parameters={"k": "nat"}, rule=rule)
    assert check(Claim("P(3, 3) == 20", using=[paths])).verdict == "proved"


def test_definitions_of_different_parameters_and_the_replay_of_a_fitted_measure(tmp_path):
    f = Definition("f", {"n": "nat"}, "0 if n == 0 else g(n - 1, n - 1) + 1")
    g = Definition("g", {"k": "nat", "n": "nat"}, "f(n) if k > 0 else 0")
    result = check(Claim("f(4) == 4 and b(3) == 3", using=[f, g, *sequences(ENDING[4])]), timeout=60)
    assert result.verdict == "proved"
    assert replay(write_certificate(result, tmp_path)).status == "accepted"


@pytest.mark.parametrize(
    "rules",
    [
        {"T": "1 if any(T(k) == 1 for k in range(n + 1)) else 0"},
        {"T": "1 if n == 1 else T(n // 2) + 1 if n % 2 == 0 else T(3*n + 1) + 1"},
        {"F": "n - M(F(n - 1)) + 1", "M": "max(0, n - F(min(n - 1, M(n - 1))))"},
    ],
    ids=["early stop", "Collatz", "nested"],
)
def test_a_recursion_that_is_not_shown_to_end_is_not_invalid(rules):
    assert verdicts(rules) == {"checked"}


def test_a_wrong_decreases_is_no_fault_of_the_function():
    f = Definition("f", {"n": "nat", "m": "nat"}, "m if n == 0 else f(n - 1, m + 1)", decreases="m")
    result = check(Claim("f(2, 0) == 2", using=[f]))
    assert result.verdict == "checked" and "not shown to end" in result.reason


ENDLESS = [
    {"a": "b(n)", "b": "a(n)"},
    {"a": "b(n + 1)", "b": "a(n)"},
    {"T": "T(2*n)"},
    {"T": "T(n + 2) if n % 2 == 1 else T(n - 2)"},
    {"T": "T(n + 1) if n >= 1000 else T(n - 1)"},
    {"T": "T(n - 1) + (T(n) if n == 1000001 else 0)"},
    {"T": "sum(T(k) for k in range(n + 1))"},
    {"a": "b(n) if n % 7 == 0 else a(n - 1)", "b": "a(n) if n % 3 == 0 else b(n - 1)"},
]


@pytest.mark.parametrize("rules", ENDLESS, ids=lambda rules: "; ".join(rules.values()))
def test_a_recursion_with_no_end_is_invalid(rules):
    assert verdicts(rules) == {"invalid"}
