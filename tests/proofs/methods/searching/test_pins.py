"""Claims whose assumptions name their points."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.language.parser import parse
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Game, Move, check, explain, replay, write_certificate

PLACE = Move(
    choose="i",
    when="0 <= i < len(row) - gap and row[i] == row[i + gap] == 0",
    to="[1 if c in (i, i + gap) else row[c] for c in range(len(row))]",
)
PAIRS = Game(position={"row": "list[0..1]"}, parameters="gap", where="gap >= 1", moves=PLACE)
LOSING_ROWS = (0, 1, 5, 9, 15)  # the lengths below 20 of the empty rows that lose with a gap of 1: Dawson's Kayles


def decided(holds, assume):
    return check(Claim(holds, assume=assume, game=PAIRS), timeout=120)


def test_one_far_position_is_proved_by_evaluation(tmp_path):
    result = decided("losing", "row == [0]*9 + [1]*20 and gap == 1")
    assert (result.verdict, result.method) == ("proved", "evaluation")
    assert replay(write_certificate(result, tmp_path)).status == "accepted"
    assert "only particular values" in str(explain(result))


def test_the_smallest_of_a_few_positions_refutes():
    result = decided("not losing", "gap == 1 and row in ([1]*30, [1]*9 + [0]*5, [1]*9 + [0]*4)")
    assert (result.counterexample, result.smallest) == ({"row": (1,) * 9 + (0,) * 5, "gap": 1}, True)


def test_a_pinned_list_may_depend_on_a_bounded_number():
    holds = f"losing == (len(row) in {LOSING_ROWS})"
    rows = Claim(holds, forall={"n": "nat"}, assume="gap == 1 and row == [0]*n and n <= 10", game=PAIRS)
    assert check(rows, timeout=120).verdict == "proved"
    assert decided("losing", "gap == 3 and row == [0]*(2*gap)").counterexample == {"row": (0,) * 6, "gap": 3}


def test_a_variable_that_is_left_free_is_searched():
    assert decided("not losing", "row == [1]*20 + [0]*4").counterexample == {"row": (1,) * 20 + (0,) * 4, "gap": 2}


def test_an_assumption_that_is_undefined_elsewhere_refutes_there():
    result = decided("losing", "row[0] == 1 and row == [1]*20 and gap == 1")
    assert (result.cause, result.counterexample) == ("undefined", {"row": (), "gap": 1})


@pytest.mark.parametrize("assume", ["row == [2]*20 and gap == 1", "row == [1]*20 and gap == 0"])
def test_a_position_that_is_not_legal_proves_nothing(assume):
    assert decided("losing", assume).reason == "nothing meets the assumptions"


ROWS = st.lists(st.integers(0, 3), min_size=6, max_size=9)


@settings(max_examples=25)
@given(st.lists(ROWS, min_size=1, max_size=3), st.sets(st.integers(40, 49), min_size=1, max_size=2), st.integers(2, 5))
def test_the_verdict_is_that_of_a_plain_search(rows, numbers, modulus):
    claim = Claim(
        f"(sum(xs) + n) % {modulus} != 0",
        forall={"xs": "list[0..2]", "n": "nat"},
        assume=f"xs in {rows} and n in {sorted(numbers)}",
    )
    legal = [(xs, n) for xs, n in itertools.product(rows, numbers) if max(xs) <= 2]
    failing = [(len(xs) + sum(xs) + n, -n, len(xs), tuple(xs)) for xs, n in legal if (sum(xs) + n) % modulus == 0]
    result = check(claim, timeout=120)
    assert result.verdict == ("refuted" if failing else "proved" if legal else "invalid")
    if failing:
        assert (result.counterexample, result.smallest) == ({"xs": min(failing)[3], "n": -min(failing)[1]}, True)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=3), st.integers(-2, 4))
def test_a_list_is_repeated_as_in_python(items, count):
    for text in (f"{items} * {count}", f"{count} * {items}"):
        assert Evaluator().value(parse(text)) == tuple(items * count)
