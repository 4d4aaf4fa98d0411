"""Every entry of the library gets the verdict that it expects, and its near miss gets the other one."""

import pytest

from algebra.limits import LIBRARY_SECONDS, Deadline, deep_stack
from proofs import library
from proofs.checking import Checker

ENTRIES = library.select()
each_entry = pytest.mark.parametrize("entry", ENTRIES, ids=[entry.claim.name for entry in ENTRIES])


@pytest.fixture(scope="module")
def checker():
    return Checker(LIBRARY_SECONDS)


@each_entry
def test_verdict(entry, checker):
    result = checker.check(entry.claim)
    assert result.verdict == entry.claim.expect, str(result)


@each_entry
def test_near_miss(entry, checker):
    result = checker.check(entry.near_miss)
    assert result.statement != checker.check(entry.claim).statement
    assert result.verdict in (("proved", "checked") if entry.claim.expect == "refuted" else ("refuted",)), str(result)


@each_entry
def test_the_same_method_refuses_the_near_miss(entry, checker):
    """The search usually refutes a near miss first. Here the proof that worked is tried on it with no search."""
    if checker.check(entry.claim).verdict != "proved" or not (level := checker.deciders[entry.claim].level):
        return  # evaluation or one long Z3 query decided it, and the test above gives that the near miss
    with deep_stack():
        decider = checker.decider(entry.near_miss, Deadline(LIBRARY_SECONDS))
        decider.admit()
        assert decider.attempt_proof(decider.context, level) is None


def test_corrections_lead_from_refuted_entries_to_proved_ones():
    pairs = {(entry.claim.expect, library.find(entry.corrected).claim.expect) for entry in ENTRIES if entry.corrected}
    assert pairs == {("refuted", "proved")}
