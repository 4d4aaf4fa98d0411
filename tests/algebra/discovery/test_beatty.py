"""Formulas for pairs along a line of irrational slope, and lists of exceptions that run to the table's edge."""

from itertools import product
from math import isqrt

import numpy as np
import pytest

from algebra.discovery.beatty import beatty
from algebra.discovery.conjectures import conjecture
from algebra.discovery.edges import runs_to_the_edge
from algebra.discovery.samples import Sample
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.terms.tree import var

a, b = var("a"), var("b")


def _pairs(holds, side):
    points = list(product(range(side), repeat=2))
    return Sample((a, b), np.array(points).T, np.array([holds(*point) for point in points]))


@pytest.mark.parametrize(
    "holds",
    [
        lambda a, b: min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2,
        lambda a, b: (a - b) % 3 == 0 and min(a, b) == (isqrt(13 * ((a - b) // 3) ** 2) - abs(a - b) // 3) // 2,
        lambda a, b: (b == isqrt(3 * a * a) + 1) != ((a, b) == (0, 0)),
    ],
)
def test_a_slope_is_found_that_holds_beyond_the_table(holds):
    assert not len(_pairs(holds, 300).misfits(beatty(_pairs(holds, 160))))


def test_a_rational_slope_is_left_to_the_other_searches():
    assert beatty(_pairs(lambda a, b: b == 3 * a // 2, 100)) is None


def _line(holds, **more):
    return Sample((a,), np.arange(5000)[None], np.array([holds(n) for n in range(5000)]), **more)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a in [3, 9, 27, 81, 243, 729, 2187]", True),
        ("a == 5 or a == 900 or a == 4000", True),
        ("bit_length(a) in [2, 3, 7, 11]", True),
        ("a in [3, 9, 27, 81]", False),
        ("a % 7 + 7*(a % 3) in [1, 12, 20]", False),
    ],
)
def test_a_list_runs_to_the_edge_only_if_the_table_does_not_show_its_end(text, runs):
    formula = parse(text, Scope({"a": a}))
    assert runs_to_the_edge(formula, _line(bool, unending=frozenset([a]))) is runs
    assert not runs_to_the_edge(formula, _line(bool))


def test_a_rule_is_preferred_to_a_list_that_runs_to_the_edge():
    def holds(n):
        return n % 2 == 1 or n in [2 * 4**k for k in range(12)]

    formula = conjecture(_line(holds, unending=frozenset([a])), Deadline())
    far = [8192, 8194, 16384, 32768]
    assert not len(Sample((a,), np.array([far]), np.array(list(map(holds, far)))).misfits(formula))
