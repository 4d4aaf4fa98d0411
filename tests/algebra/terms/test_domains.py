"""The order of search: complete, without repeats, and smallest first."""

import itertools
import math
from fractions import Fraction

import pytest

from algebra.errors import InputError
from algebra.language.parser import parse
from algebra.terms.domains import has_sort, literal, points, rank, read_domain, size
from tests.strategies import outcome


def first(count, *texts):
    return list(itertools.islice(points([read_domain(text) for text in texts]), count))


def subsets(items):
    return [frozenset(some) for length in range(len(items) + 1) for some in itertools.combinations(items, length)]


def order(point):
    return sum(map(size, point)), [rank(value) for value in point]


def test_ties_go_by_declared_order_then_the_smaller_then_the_positive():
    assert first(9, "int", "int") == [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (0, 2), (0, -2), (1, 1), (1, -1)]


FINITE = {
    "bool": [False, True],
    "-3..2": range(-3, 3),
    "4..6": range(4, 7),
    "-7..-5": range(-7, -4),
    "3..1": [],
    "list[3..1]": [()],
    "set[3..1]": [frozenset()],
    "set[bool]": subsets([False, True]),
    "set[-2..3]": subsets(range(-2, 4)),
    "set[set[1..2]]": subsets(subsets([1, 2])),
}


@pytest.mark.parametrize("other", ["bool", "-3..2", "4..6", "set[bool]"])
@pytest.mark.parametrize("text", FINITE)
def test_finite_domains_are_exhausted_in_order(text, other):
    assert read_domain(text).sizes()[1] < math.inf
    assert first(10**6, text, other) == sorted(itertools.product(FINITE[text], FINITE[other]), key=order)


def test_the_subsets_of_nine_cards_come_quickly():
    assert len(set(first(10**6, "set[1..9]"))) == 512


_LISTS = [items for length in range(6) for items in itertools.product(range(-4, 5), repeat=min(length, 3))]
INFINITE = {
    "nat": range(9),
    "2..": range(2, 9),
    "int": range(-9, 9),
    "real": {Fraction(p, q) for p in range(-9, 9) for q in range(1, 9)},
    "list[int]": set(_LISTS),
    "set[int]": set(map(frozenset, _LISTS)),
    "set[list[0..0]]": subsets([(), (0,), (0, 0), (0, 0, 0)]),
}


@pytest.mark.parametrize("other", ["int", "real"])
@pytest.mark.parametrize("text", INFINITE)
def test_infinite_domains_start_with_every_small_point_in_order(text, other):
    small = [[value for value in INFINITE[name] if size(value) <= 3] for name in (text, other)]
    expected = sorted((point for point in itertools.product(*small) if order(point)[0] <= 3), key=order)
    assert first(len(expected), text, other) == expected
    assert read_domain(text).sizes()[1] == math.inf


@pytest.mark.parametrize("text", [*FINITE, *INFINITE])
def test_each_point_meets_the_condition_of_its_domain(text):
    domain = read_domain(text)
    assert read_domain(str(domain)) == domain
    for (value,) in first(20, text):
        assert has_sort(value, domain.sort)
        assert outcome(domain.contains(literal(value, domain.sort))) is True


def test_a_quantifier_over_finitely_many_sets_ends():
    assert outcome(parse("all(len(s) <= 2 for s in set[bool])")) is True


@pytest.mark.parametrize(("text", "advice"), [("natural", "`nat`"), ("1-5", "1..200"), ("set[real]", "use a list")])
def test_a_bad_domain_gets_advice(text, advice):
    with pytest.raises(InputError, match=advice):
        read_domain(text)
