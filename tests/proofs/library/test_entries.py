"""Every entry of the library gets the verdict that it expects, and its near miss gets the other one."""

import pytest

from algebra.limits import LIBRARY_SECONDS, Deadline, deep_stack
from algebra.oracles import SEARCH
from proofs import library
from proofs.checking.checker import Checker

ENTRIES = library.select()


@pytest.fixture(scope="module", params=ENTRIES, ids=lambda entry: entry.claim.name)
def entry(request):
    """With this scope an entry's tests run together, while its tables and its engines are still warm."""
    return request.param


@pytest.fixture(scope="module")
def near_miss(entry):
    return entry.near_miss


@pytest.fixture(scope="module")
def checker():
    return Checker(LIBRARY_SECONDS)


def test_verdict(entry, checker):
    result = checker.check(entry.claim)
    assert result.verdict == entry.claim.expect, str(result)


def test_near_miss(entry, near_miss, checker):
    result = checker.check(near_miss)
    assert result.statement != checker.check(entry.claim).statement
    assert result.verdict in (("proved", "checked") if entry.claim.expect == "refuted" else ("refuted",)), str(result)


def test_the_same_method_refuses_the_near_miss(entry, near_miss, checker):
    """The search usually refutes a near miss first. Here the proof that worked is tried on it with no search."""
    if checker.check(entry.claim).verdict != "proved" or not (level := checker.deciders[entry.claim].level):
        return  # evaluation or one long Z3 query decided it, and the test above gives that the near miss
    with deep_stack():
        decider = checker.decider(near_miss, Deadline(LIBRARY_SECONDS))
        decider.admit()
        assert decider.attempt_proof(decider.context, level) is None


def test_corrections_lead_from_refuted_entries_to_proved_ones():
    pairs = {(entry.claim.expect, library.find(entry.corrected).claim.expect) for entry in ENTRIES if entry.corrected}
    assert pairs == {("refuted", "proved")}


def test_what_two_entries_rest_on(checker):
    assert SEARCH not in checker.check(library.find("mastermind.at-least-eight").claim).rests_on
    assert "galois" in checker.check(library.find("lightsout.pattern-counts").claim).rests_on
