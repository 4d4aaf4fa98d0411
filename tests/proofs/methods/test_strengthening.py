"""Inductions that need a stronger claim, a lemma or a change of variable, each with a false twin."""

import pytest

from proofs import Claim, Sequence, check, closed_form, explain
from tests.counted import is_proved_at_first_level

N = {"n": "1.."}
HARMONIC = ({0: 0}, "T(n - 1) + 1/n")
MERGES = ({1: 0}, "T(n // 2) + T((n + 1) // 2) + n - 1")

# The claim with a hole, what makes it true, what makes it false, the variables, and a sequence.
TWINS = {
    "squares": ("sum(1/k**2 for k in range(1, n + 1)) < @", "1.65", "1.644", N, None),
    "product": ("prod(1 + 1/3**k for k in range(1, n + 1)) < @", "8/5", "1.564", N, None),
    "from below": ("prod(1 - 1/2**k for k in range(1, n + 1)) > @", "1/4", "0.289", N, None),
    "roots": ("prod((2*k - 1)/(2*k) for k in range(1, n + 1)) < 1/sqrt(@*n)", "3", "3.2", N, None),
    "shifted": ("sum(1/(n + k) for k in range(1, n + 1)) < @", "3/4", "0.69", N, None),
    "fixed point": ("T(n) < @", "1", "0.49", N, ({0: 0}, "T(n - 1)**2 + 1/4")),
    "lower order": ("T(n) <= @*n", "2", "1.99", N, ({1: 1}, "T(n // 2) + T((n + 1) // 2) + 1")),
    "blocks": ("T(2**n) >= 1 + n*@", "1/2", "0.6", N, HARMONIC),
    "one block": ("T(3*n) - T(n) <= @", "2", "1.09", N, HARMONIC),
    "halves": ("T(n) == n*bit_length(n) - 2**bit_length(n@) + 1", "", " - 1", N, MERGES),
    "exponent": ("n >= 2**k or T(n) <= k@", "", " - 1", {**N, "k": "nat"}, ({1: 1}, "T(n // 2) + 1")),
    "tower": ("T(n) == 2**(2**n - 1)@", "", " + (n == 9)", N, ({0: 1}, "2*T(n - 1)**2")),
    "cubes": ("T(n) == 2**3**n@", "", " + (n == 9)", N, ({0: 2}, "T(n - 1)**3")),
    "means": (
        "min(a, b) < @ or (a + b)**n <= 2**(n - 1)*(a**n + b**n)",
        "0",
        "-1",
        {"a": "real", "b": "real", **N},
        None,
    ),
}


def sequence(initial, rule):
    return Sequence("T", initial=initial, rule=rule)


@pytest.mark.parametrize(("holds", "true", "false", "forall", "rule"), TWINS.values(), ids=TWINS)
def test_the_claim_is_proved_and_its_twin_is_not(holds, true, false, forall, rule):
    using = [sequence(*rule)] if rule else []
    assert is_proved_at_first_level(Claim(holds.replace("@", true), forall=forall, using=using))
    assert not is_proved_at_first_level(Claim(holds.replace("@", false), forall=forall, using=using))


def test_the_tighter_bound_is_told():
    result = check(Claim("sum(1/k**2 for k in range(1, n + 1)) < 2", forall=N), timeout=120)
    assert result.explanation == (
        "the induction shows more: sum(1/k**2 for k in range(1, n + 1)) <= 2 - 1/n, from n = 1 on",
    )


def test_a_bound_follows_from_a_closed_form():
    claim = Claim("2**(T(n) - 1) <= n < 2**T(n)", forall=N, using=[sequence({1: 1}, "T(n // 2) + 1")])
    assert check(claim, timeout=120).verdict == "proved"


@pytest.mark.parametrize(
    ("initial", "rule", "formula"),
    [
        (*MERGES, "n*bit_length(n) - 2**bit_length(n) + 1"),
        ({1: 0}, "T((n + 1) // 2) + 1", "bit_length(n - 1)"),
        ({0: 0}, "T(n // 2) + n // 2", "n - popcount(n)"),
        ({0: 3}, "T(n - 1)**2 - 2*T(n - 1) + 2", "2**2**n + 1"),
        ({0: "10/3"}, "T(n - 1)**2 - 2", "3**2**n + 1/3**2**n"),
    ],
)
def test_closed_forms_of_halving_and_squaring(initial, rule, formula):
    result = closed_form(sequence(initial, rule), timeout=120)
    assert (result.verdict, result.formula) == ("proved", formula)


def test_a_square_that_has_no_such_form_gets_none():
    assert closed_form(sequence({0: 1}, "T(n - 1)**2 + 1"), timeout=120).formula is None


@pytest.mark.parametrize(("least", "counterexample"), [(16, None), (17, {"n": 16})])
def test_a_claim_that_exempts_all_but_a_few_points_is_evaluated(least, counterexample):
    composite = "any((n*n + n + 17) % d == 0 for d in range(2, n*n + n + 17))"
    result = check(Claim(f"n >= {least}", assume=composite, forall={"n": "nat"}), timeout=120)
    assert (result.verdict, result.counterexample) == ("refuted" if counterexample else "proved", counterexample)


def test_the_explanation_does_not_say_that_exempt_points_miss_the_assumptions():
    result = check(Claim("n >= 6", assume="not prime(30*n + 7)", forall={"n": "nat"}), timeout=120)
    told = " ".join(explain(result).text().split())
    assert "cannot fail in any other case" in told and "no other case meets" not in told
