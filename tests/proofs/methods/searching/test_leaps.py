"""A search that leaps finds, counts and reports what one does that visits every point."""

from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.terms import loops
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Sequence, check
from proofs.methods.searching.leaps import Leaps
from proofs.methods.searching.search import Search
from tests.strategies import seeded

DOMAINS = st.sampled_from(["-9..9", "0..14", "3..8", "-12..-2", "0..1", "-2..11"])
CLAIMS = ["a*b + c != 29", "a - 2*b != c + 17", "60 // (a + b + c - 16) < 99", "a + b + c < 99", "a != -7 or c < 5"]


def history(statement):
    search = Search(statement, Evaluator())
    found = [(search.run(10**7), search.passed) for _ in range(3)]
    return found, search.example, search.bound()


@seeded(20)
@given(st.tuples(DOMAINS, DOMAINS, DOMAINS), st.sampled_from(CLAIMS), st.sampled_from([None, "a*a > 30", "b % 3 == 1"]))
def test_leaps_change_nothing(domains, holds, assume):
    statement = Claim(holds, forall=dict(zip("abc", domains, strict=True)), assume=assume).draft
    with mock.patch.object(Leaps, "suit", lambda statement: False):
        plain = history(statement)
    with mock.patch.multiple(loops, WARM=0, HOT=0):
        assert history(statement) == plain


def test_the_bound_after_leaps_counts_its_points():
    search = Search(Claim("a*a != 2*b*b", forall={"a": "int", "b": "1.."}).draft, Evaluator())
    assert search.run(300_000) is None
    size = int(search.bound().split(" < ")[1].split()[0])
    assert size > 1000 and (size - 1) ** 2 <= search.passed < size**2


@pytest.mark.parametrize(
    ("rule", "holds"),
    [("T(n - 1) + n + (n == 1000000)", "T(n) == n*(n + 1)/2"), ("(T(n - 1) + 7) % 1000000", "n == 0 or T(n) > 0")],
)
def test_a_sequence_is_refuted_where_it_first_goes_wrong(rule, holds):
    result = check(Claim(holds, forall={"n": "nat"}, using=[Sequence("T", initial={0: 0}, rule=rule)]), timeout=120)
    assert (result.verdict, result.counterexample, result.smallest) == ("refuted", {"n": 1_000_000}, True)
    assert "compiled loops" in result.rests_on


def test_a_large_box_is_exhausted_up_to_its_last_point():
    forall = {"a": "0..999", "b": "1..1000"}
    holds = "popcount(a + b) < 11"
    assert check(Claim(holds, forall=forall), timeout=120).verdict == "proved"
    spoiled = check(Claim("gcd(a + b, 1999) == 1", forall=forall), timeout=120)
    assert spoiled.counterexample == {"a": 999, "b": 1000}
