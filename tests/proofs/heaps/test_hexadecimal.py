"""Hexadecimal codes: their games against a plain search, and periods with a saltus."""

import itertools
from functools import cache, reduce
from operator import xor

import pytest

from algebra.heaps.codes import octal_or_hexadecimal
from proofs import heaps
from proofs.heaps import hexadecimal


def plain_values(code, count):
    digits = [int(digit, 16) for digit in code.replace(".", "")]

    @cache
    def value(n):
        options = set()
        for (taken, digit), left in itertools.product(enumerate(digits), range(4)):
            for parts in itertools.combinations_with_replacement(range(1, n + 1), left) if digit >> left & 1 else ():
                if sum(parts) + taken == n:
                    options.add(reduce(xor, map(value, parts), 0))
        return next(k for k in itertools.count() if k not in options)

    return [value(n) for n in range(count)]


def test_a_period_with_a_saltus_is_proved_and_goes_on():
    found = heaps.period("0.8")
    assert (found.game, found.verdict, found.preperiod, found.period, found.saltus) == ("0.8", "proved", 1, 3, 1)
    assert found.values(1_000).tolist() == [max(n - 1, 0) // 3 for n in range(1_001)]
    assert found.values(24).tolist() == plain_values("0.8", 25)


def test_the_values_are_those_of_a_plain_search():
    found = heaps.period("4.98", upto=24)
    assert (found.verdict, found.saltus) == ("unknown", None)
    assert found.values().tolist() == plain_values("4.98", 25)


def test_a_false_period_is_not_proved(monkeypatch):
    monkeypatch.setattr(hexadecimal, "_pattern", lambda values: hexadecimal.Pattern(0, 3, 0))
    assert heaps.period("0.8", upto=30).verdict == "unknown"


@pytest.mark.parametrize(("code", "three"), [("8.0", {0}), ("0.789", {2, 3})])
def test_a_digit_from_eight_on_leaves_three_heaps(code, three):
    assert octal_or_hexadecimal(code).takes[3] == three
