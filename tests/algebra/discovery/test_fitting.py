"""Fitting formulas to tables that plain Python functions give."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.discovery.conjectures import conjecture
from algebra.discovery.samples import Sample
from algebra.discovery.sequences import endless, period_of
from algebra.discovery.shapes import shape_of
from algebra.discovery.vocabulary import vocabulary
from algebra.discovery.writing import written
from algebra.errors import Undefined
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import var
from tests.strategies import seeded

N = var("n")


def sample_of(names, extent, function, parameters=""):
    points = list(itertools.product(*map(range, extent)))
    values = np.array([function(*point) for point in points])
    return Sample(tuple(map(var, names)), np.array(points).T, values, frozenset(map(var, parameters)))


def read(term, coordinates):
    return parse(written(term), Scope().binding(coordinates))


@seeded(20)
@given(st.lists(st.integers(0, 2), max_size=9), st.lists(st.integers(0, 2), min_size=1, max_size=7))
def test_the_period_and_the_pre_period_are_least(early, cycle):
    values = early + cycle * 60
    plain = next(
        (start, period)
        for period in range(1, 8)
        for start in range(10)
        if values[start:-period] == values[start + period :]
    )
    assert period_of(np.array(values)) == plain


runs = st.lists(st.tuples(st.lists(st.integers(0, 3), min_size=1, max_size=3), st.integers(1, 6)), max_size=3)


@seeded(30)
@given(runs, runs.filter(bool), st.integers(0, 3), st.sampled_from(["truths", "numbers", "rising"]))
def test_a_sequences_formula_holds_beyond_its_table(early, cycle, first, kind):
    early, cycle = ([value for pattern, times in part for value in pattern * times] for part in (early, cycle))
    values = np.array(early + [value + turn * (kind == "rising") for turn in range(400) for value in cycle])
    values = values == 0 if kind == "truths" else values
    formula = read(endless(N, values[: 3 * len(early) + 8 * len(cycle) + 8], first), [N])
    places = [*range(len(early) + len(cycle)), *range(len(values) - len(cycle), len(values))]
    assert [Evaluator().value(formula, {N: first + i}) for i in places] == values[places].tolist()


def test_columns_and_their_text_agree_with_the_evaluator():
    sample = sample_of("abm", (30, 30, 12), lambda a, b, m: (a + b) % 3 == 0, "m")
    far = sample.at(np.flatnonzero(sample.points.min(axis=0) > 1)[::2_999])
    columns, compared = far.columns(), 0
    for quantity in vocabulary(sample, shape_of(sample)):
        try:
            column = columns[quantity.term].tolist()
        except Undefined:
            continue
        term, compared = read(quantity.term, far.coordinates), compared + 1
        points = [dict(zip(far.coordinates, point, strict=True)) for point in far.points.T.tolist()]
        assert [Evaluator().value(term, point) for point in points] == column, written(term)
    assert compared > 500


@pytest.mark.parametrize(
    ("names", "extent", "function", "formula"),
    [
        ("n", [9_000], lambda n: n % 2_001 % 2 == 0 and n % 2_001 < 2_000, "n % 2001 < 2000 and n % 2001 % 2 == 0"),
        ("n", [2_000], lambda n: n & (n + 1) == 0, "n & (n + 1) == 0"),
        ("n", [500], lambda n: n // 3 % 4, "n // 3 % 4"),
        ("xy", [40, 40], lambda x, y: x % 2 == y % 2 == 0, "x % 2 == 0 and y % 2 == 0"),
        ("ab", [40, 40], lambda a, b: a + b == 1 or a == b >= 2, "a + b == 1 or (a == b and a >= 2)"),
        ("ab", [40, 40], lambda a, b: (a % 3) ^ (b % 4), "(a % 3) ^ (b % 4)"),
        ("abc", [16] * 3, lambda a, b, c: a ^ b == c, "a ^ b ^ c == 0"),
        ("nm", [200, 20], lambda n, m: n % (2 * m + 1) < m, "n % (2*m + 1) < m"),
    ],
)
def test_the_formula_is_the_one_that_a_person_would_write(names, extent, function, formula):
    assert written(conjecture(sample_of(names, extent, function, "m"), Deadline())) == formula


@pytest.mark.parametrize(
    ("names", "extent", "function"),
    [
        ("np", [300, 2], lambda n, p: n % 7 in (0, 2) if p else n == 1 or (n > 20 and n % 5 == 3)),
        ("abc", [14] * 3, lambda *xs: any(xs[i] == 0 and xs[i - 1] == 2 * xs[i - 2] for i in range(3))),
        ("abcd", [8] * 4, lambda *xs: all(sum(x >> k & 1 for x in xs) % 3 == 0 for k in range(9))),
        ("ab", [40, 40], lambda a, b: a + 1 if a < b else b % 3),
    ],
)
def test_a_compound_formula_holds_on_a_larger_table(names, extent, function):
    formula = conjecture(sample_of(names, extent, function), Deadline())
    larger = sample_of(names, [end * 3 // 2 if end > 2 else end for end in extent], function)
    assert len(written(formula)) < 150
    assert not len(larger.misfits(formula))


def test_noise_has_no_formula():
    draw = np.random.default_rng(1)
    assert conjecture(sample_of("ab", (40, 40), lambda a, b: draw.random() < 0.3), Deadline(), work=1e8) is None
