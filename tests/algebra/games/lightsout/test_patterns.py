"""The classification of the 3 by 3 patterns."""

from collections import Counter

import pytest

from algebra.errors import InputError
from algebra.games.lightsout.patterns import class_of, classify, pattern_of
from algebra.games.lightsout.puzzles import CROSS


@pytest.mark.parametrize(
    ("size", "torus", "distinct", "invertible"),
    [(3, False, 99, 44), (3, True, 130, 21), (4, False, 121, 75), (4, True, 133, 70), (5, True, 139, 53)],
)
def test_counts(size, torus, distinct, invertible):
    table = classify(size, torus)
    assert len(table) == 140
    assert (sum(row.distinct for row in table), sum(row.invertible for row in table)) == (distinct, invertible)


def test_galois_gives_the_same_ranks():
    table = classify(engine="galois")
    assert Counter(row.rank for row in table) == {0: 1, 4: 3, 6: 48, 7: 26, 8: 18, 9: 44}
    assert all(row.engine == "galois" and len(row.kernel()) == row.nullity for row in table)


def test_where_the_parity_rule_applies():
    assert [sum(row.rule_applies for row in classify(*board)) for board in [(3,), (3, True), (6,)]] == [105, 131, 128]


def test_numbers():
    assert pattern_of(186) == CROSS
    assert {class_of(number) for number in (1, 4, 64, 256)} == {1}


def test_limits():
    with pytest.raises(InputError, match="511"):
        pattern_of(512)
    with pytest.raises(InputError, match="from 1 to 100"):
        classify(101)
