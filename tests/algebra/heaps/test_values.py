"""The sparse-space method and the search for a period, against the rules written plainly."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.errors import InputError, TooLarge
from algebra.heaps import sparse, values
from algebra.heaps.codes import Moves, moves_of, octal, subtraction
from algebra.heaps.values import Values
from algebra.limits import Deadline
from tests.strategies import seeded

CODES = st.builds("{}.{}".format, st.sampled_from("04"), st.text("01234567", max_size=5))


def plainly(code, heaps):
    digits, found = [int(digit) for digit in code.replace(".", "")], np.zeros(heaps, int)
    for n in range(1, heaps):
        options = np.zeros(1024, bool)
        for k, digit in enumerate(digits):
            options[0] |= bool(digit & 1 and k == n)
            if digit & 2 and k < n:
                options[found[n - k]] = True
            if digit & 4 and k < n:
                options[found[1 : n - k] ^ found[1 : n - k][::-1]] = True
        found[n] = options.argmin()
    return found.tolist()


def computed(code, *stages, compiled=True):
    table = Values(octal(code))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(values, "_UNCOMPILED_WORK", 0 if compiled else math.inf)
        for heaps in stages:
            table.extend(heaps, Deadline())
    return table


@seeded(30)
@given(CODES, st.lists(st.integers(1, 300), max_size=3), st.booleans())
def test_values_follow_the_rules(code, stages, compiled):
    assert computed(code, *stages, 300, compiled=compiled).between(0, 300).tolist() == plainly(code, 300)


@pytest.mark.parametrize(("code", "alternates"), [("0.16", 0), ("0.56", 0), ("0.354", 0), ("0.127", 1), ("0.104", 1)])
def test_a_sparse_space_is_found_and_changes_no_value(code, alternates):
    table = computed(code, 5_000)
    assert table._sieve._mask and table._sieve._alternates == alternates
    assert table.between(0, 5_000).tolist() == plainly(code, 5_000)


def test_a_value_past_the_limit_stops_the_table(monkeypatch):
    monkeypatch.setattr(sparse, "_VALUES", 8)
    with pytest.raises(TooLarge, match="heap of 27 "):
        computed("0.77", 100)


@seeded(30)
@given(CODES, st.integers(1, 200))
def test_a_period_is_least_and_lasts(code, heaps):
    table = computed(code, 600)
    found, far = table.period(heaps), table.between(0, 600)
    provable = [
        (s, p)
        for p in range(1, heaps)
        if far[heaps : 600 - p] == far[heaps + p :]
        for s in [max([0, *[n + 1 for n in range(heaps) if far[n] != far[n + p]]])]
        if values.window_end(table.moves, s, p) + p <= heaps
    ]
    assert found == next(iter(provable), None)


@pytest.mark.parametrize("written", ["0.137", ".137", "0·137", "·137", "０．１３７", " 0.137000 ", "00.137"])
def test_a_code_as_people_write_it(written):
    assert moves_of(written) == Moves(frozenset({1, 2, 3}), frozenset({2, 3}), frozenset({3}))
    assert octal(written).name == "0.137"


def test_a_subtraction_set_is_a_code_of_threes():
    assert subtraction("{4, 1..2}") == moves_of([1, 2, 4]) == octal("0.3303")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("0.18", "digit 8"),
        ("2.1", "0 or 4"),
        ("7", "needs its point"),
        ("137", "not an octal code"),
        ("", "not an octal code"),
        (".", "not an octal code"),
        ("0.333...", "endless"),
        ("1,3,4", "--subtract"),
        ("0." + "7" * 501, "500 digits"),
        (0.77, "in quotes"),
    ],
)
def test_a_bad_code_is_refused(written, cause):
    with pytest.raises(InputError, match=cause):
        octal(written)
