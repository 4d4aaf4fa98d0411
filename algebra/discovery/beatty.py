"""Pairs along a line of irrational slope: one number is the integer part of a quadratic surd times another."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from algebra.arrays import Column
from algebra.discovery.samples import Sample
from algebra.discovery.writing import cheapest, quotient, remainder, shifted, weighted
from algebra.terms.logic import conj, disj, equal, negate
from algebra.terms.tree import TRUE, ZERO, Term, apply, const

_RADICANDS = [d for d in range(2, 100) if math.isqrt(d) ** 2 != d]
_DIVISORS = range(1, 7)
_FEWEST_POINTS = 16  # fewer would fit too many slopes
_MOST_EXCEPTIONS = 4
_LARGEST = 1 << 20


def beatty(sample: Sample) -> Term | None:
    """A formula for a condition on two numbers. It may list a few exceptions."""
    if len(sample.coordinates) != 2 or sample.values.dtype != bool or np.abs(sample.points).max() > _LARGEST:
        return None
    true = sample.at(sample.values)
    if not _FEWEST_POINTS <= len(true) <= 4 * sample.points.max():
        return None
    (a, b), columns = sample.coordinates, true.columns()
    least, greatest, gap = apply("min", a, b), apply("max", a, b), weighted([b, a], [1, -1])
    views = [(least, apply("abs", weighted([a, b], [1, -1])), (least, greatest))]
    views += [(x, y, (a, b)) for x, y in ((a, gap), (b, weighted([a, b], [1, -1])), (a, b), (b, a))]
    for x, y, place in views:
        rules = itertools.islice(_rules(x, y, columns[x], columns[y]), 20)
        if formula := cheapest([_with_exceptions(sample, rule, place) for rule in rules]):
            return formula
    return None


def _rules(x: Term, y: Term, xs: Column, ys: Column) -> Iterator[Term]:
    """Formulas for x that fit all but the first pairs. Their y must be an arithmetic progression."""
    ys, xs = np.unique(np.array([ys, xs]), axis=1)[:, _MOST_EXCEPTIONS:]
    if len(ys) < _FEWEST_POINTS - _MOST_EXCEPTIONS or ys[0] < 0:
        return
    step = int(ys[1] - ys[0])
    if step == 0 or (np.diff(ys) != step).any():
        return
    counts, count = ys // step, quotient(y, step)
    slope = (xs[-1] - xs[0]) / (counts[-1] - counts[0])
    if any(_offset(xs, round(slope * q) * counts, q) is not None for q in _DIVISORS):
        return  # a simple fraction does as well
    on_the_line = equal(remainder(y, step), const(int(ys[0]) % step)) if step > 1 else TRUE
    if y.op == "add":
        on_the_line = conj(apply("ge", y, ZERO), on_the_line)
    fitting = None  # the least radicand that fits; a larger one is likely to fit by chance
    for radicand, divisor, sign in itertools.product(_RADICANDS, _DIVISORS, (1, -1)):
        if fitting and radicand > fitting:
            return
        whole = round(slope * divisor - sign * math.sqrt(radicand))
        if abs((whole + sign * math.sqrt(radicand)) / divisor - slope) * (len(ys) - 1) > 1:
            continue
        for shift in (0, 1, -1):
            roots = np.array([math.isqrt(radicand * (n + shift) ** 2) for n in counts.tolist()])
            offset = _offset(xs, whole * counts + sign * roots, divisor)
            if offset is not None:
                fitting, base = radicand, shifted(count, shift)
                square = apply("ipow", base.args[0] if base.op == "abs" else base, const(2))
                total = weighted([count, apply("isqrt", weighted([square], [radicand]))], [whole, sign], offset)
                yield conj(on_the_line, equal(x, quotient(total, divisor)))


def _offset(xs: Column, dividends: Column, divisor: int) -> int | None:
    """The c nearest 0 for which each x is (dividend + c) // divisor."""
    gaps = divisor * xs - dividends
    low, high = int(gaps.max()), int(gaps.min()) + divisor - 1
    return min(max(0, low), high) if low <= high else None


def _with_exceptions(sample: Sample, rule: Term, place: tuple[Term, Term]) -> Term | None:
    wrong = sample.at(sample.misfits(rule)[: 2 * _MOST_EXCEPTIONS + 1])
    columns = wrong.columns()
    exceptions = dict(zip(zip(*[columns[x].tolist() for x in place], strict=True), wrong.values.tolist(), strict=True))
    if len(exceptions) > _MOST_EXCEPTIONS:
        return None
    extra, missing = (
        [conj(*map(equal, place, map(const, pair))) for pair, value in exceptions.items() if value is truth]
        for truth in (True, False)
    )
    return disj(conj(rule, negate(disj(*missing))), *extra)
