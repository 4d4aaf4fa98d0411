"""Periods come from the kernel, which refuses all but the least."""

import pytest

from algebra.errors import TooHard
from algebra.heaps.codes import moves_of, octal, subtraction
from algebra.limits import Deadline, deep_stack
from algebra.oracles import SPLIT_HEAPS
from algebra.terms.evaluate import Evaluator
from proofs import InputError, heaps, kernel
from proofs.heaps import proving
from proofs.heaps.periods import cited_period
from proofs.methods.context import Context
from proofs.subjects.game import periodicity as theorems


@pytest.mark.parametrize(
    ("game", "preperiod", "period"),
    [
        ("0.0", 0, 1),
        ("4.0", 1, 2),
        ("0.51", 1, 1),
        ("4.12", 6, 7),
        ("0.137", 52, 34),
        ("0.156", 3479, 349),
        ("0.16", 105_351, 149_459),
        ("4,9,12", 18, 21),
        ([5_000], 0, 10_000),
    ],
)
def test_known_periods(game, preperiod, period):
    found = cited_period(moves_of(game), None, 60)
    assert (found.preperiod, found.period, found.verdict) == (preperiod, period, "proved")
    assert f"start >= {preperiod} and step >= {period}" in found.result.statement


@pytest.mark.parametrize("end", ["s + t + 1", "s + t - 1 + (0 if two == set() else s + p + 3)", "s + t + p + 2"])
def test_the_theorem_fails_with_a_shorter_window(end):
    with deep_stack(), pytest.raises(TooHard):
        theorems.periodicity(Context(Deadline(60), Evaluator()), end)


@pytest.mark.parametrize(("game", "s", "p"), [(octal("0.156"), 3479, 349), (subtraction("2,4,7"), 8, 3)])
def test_only_the_least_are_proved(game, s, p):
    for preperiod, period in [(s - 1, p), (s + 1, p), (s, 2 * p), (s, p + 1), (s, 0), (-1, p)]:
        with pytest.raises(kernel.Fails):
            proving.prove_least("near miss", game, preperiod, period, 0)


def test_only_true_comparisons_are_proved():
    for heap in (518, 520):
        with pytest.raises(kernel.Fails):
            proving.prove_first_difference("near miss", octal("0.161"), octal("0.36"), heap, 0)
    with pytest.raises(kernel.Fails):
        proving.prove_same("near miss", subtraction([1, 2]), subtraction([2, 4, 1, 5, 3, 9]), 0, 3, 0)


def test_the_solver_is_named_just_where_it_is_used():
    assert "sparse-space method" in cited_period(octal("0.156"), None, 60).result.rests_on
    assert heaps.period([1, 3, 4]).result.rests_on == ("exact evaluation", "z3")


def test_sprague_and_grundy_are_cited_unless_the_codes_own_game_is_proved_to_have_its_values(monkeypatch):
    assert SPLIT_HEAPS not in heaps.period("0.77").result.rests_on
    assert SPLIT_HEAPS in cited_period(octal("0.77"), None, 60).result.rests_on
    assert SPLIT_HEAPS in heaps.compare("0.3", f"0.{'0' * 40}7").result.rests_on
    other = proving.game_of("0.6", [set(), {1}, {1}])
    monkeypatch.setattr(proving, "game_of", lambda name, takes: other)
    assert SPLIT_HEAPS in heaps.period("0.4").result.rests_on


def test_the_heaps_that_a_proof_needs_are_enough_and_no_fewer_are():
    needed = heaps.period("0.77").heaps
    assert [heaps.period("0.77", upto=upto).verdict for upto in (needed - 1, needed)] == ["unknown", "proved"]


def test_an_unsolved_game_says_how_far_it_looked():
    found = heaps.period("0.6", upto=2_000)
    assert (found.verdict, found.period, found.heaps, len(found.values())) == ("unknown", None, 2_000, 2_001)
    with pytest.raises(InputError, match="upto"):
        found.values(2_001)
    assert "timeout" in heaps.period("0.007", timeout=1e-9).result.reason


def test_values_go_on_by_the_period():
    values = heaps.period("0.77").values(1_000)
    assert len(values) == 1_001 and values[:150] == heaps.period("0.77", upto=149).values()
    assert values[71:-12] == values[83:]


@pytest.mark.parametrize(
    ("first", "second", "verdict", "difference"),
    [
        ("0.161", "0.36", "proved", 519),
        ("0.3", [1, 3], "proved", None),
        ("0.33", "1,2", "proved", None),
        ("0.05", "0.051", "proved", 3),
        ([1], [1, 700], "proved", 700),
        ([1], [1, 7_000], "checked", None),
    ],
)
def test_comparing(first, second, verdict, difference):
    found = heaps.compare(first, second, upto=1_000)
    assert (found.verdict, found.difference) == (verdict, difference)
