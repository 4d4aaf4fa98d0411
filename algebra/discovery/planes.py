"""Formulas for integers that are piecewise linear in several coordinates, or in a remainder by the parameters."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algebra.arrays import Column
from algebra.discovery.conjectures import WORK, conjecture
from algebra.discovery.samples import Sample
from algebra.discovery.sequences import period_of
from algebra.discovery.writing import by_value, chained, cheapest, cost, either, quotient, remainder, weighted
from algebra.limits import Deadline
from algebra.terms.tree import ZERO, Term, apply, const

_MOST_PIECES = 8
_MOST_SLOPES = 12  # the commonest, for each period
_PERIODS = (1, 2, 3, 4, 5, 6, 8)
_STARTS = (0, 1, 2, 3, 5, 8)  # how many sizes of a heap may come before its period
_MOST_CLASSES = 64
_SHORT = 30  # a formula that costs no more than this is not worth a general search


def piecewise(sample: Sample, deadline: Deadline, work: float = WORK) -> Term | None:
    """The values, and the coordinates too, may be negative."""
    covers = [_cover(sample, _planes(sample, period), deadline) for period in _PERIODS]
    covers += [_cover(sample, _over_modulus(sample, x, modulus), deadline) for x, modulus in _moduli(sample)]
    found = sorted(filter(None, covers), key=lambda pieces: sum(map(cost, pieces)))
    best = cheapest(_by_extremes(sample, pieces) for pieces in found) or _by_classes(sample, deadline)
    if (best and cost(best) <= _SHORT) or sample.points.min() < 0:
        return best
    if found:
        best = cheapest([best, _searched(replace(sample, pieces=tuple(found[0])), deadline, work / 4)])
    return best or _searched(sample, deadline, work)


def zigzag(x: Term, values: Column, deadline: Deadline) -> Term | None:
    """For an x from 0 on, where the values lie on a few lines that meet."""
    sample = Sample((x,), np.arange(len(values))[None, :], values)
    pieces = _cover(sample, _planes(sample, 1), deadline)
    return _by_extremes(sample, pieces) if pieces else None


def _searched(sample: Sample, deadline: Deadline, work: float) -> Term | None:
    """The general search reads natural numbers, unless it is told the pieces."""
    least = 0 if sample.pieces else min(0, int(sample.values.min()))
    formula = conjecture(replace(sample, values=sample.values - least), deadline, work)
    if formula is None or not least:
        return formula
    parts = list(_summands(formula, 1))
    offset = least + sum(sign * term.data for term, sign in parts if term.op == "const")
    kept = [(term, sign) for term, sign in parts if term.op != "const"]
    return weighted([term for term, _ in kept], [sign for _, sign in kept], offset)


def _summands(term: Term, sign: int) -> Iterator[tuple[Term, int]]:
    if term.op in ("add", "neg"):
        for arg in term.args:
            yield from _summands(arg, -sign if term.op == "neg" else sign)
    else:
        yield term, sign


def _planes(sample: Sample, period: int) -> Iterator[Term]:
    """Linear terms, with the slopes that are seen most often over steps of this length."""
    steps = period * np.eye(len(sample.coordinates), dtype=np.int64)
    ahead = np.array([sample.find(sample.points + step[:, None]) for step in steps])
    inner = (ahead >= 0).all(axis=0)
    rises = Counter(map(tuple, (sample.values[ahead[:, inner]] - sample.values[inner]).T.tolist()))
    for rise, _ in rises.most_common(_MOST_SLOPES):
        terms = [quotient(x, period) if r % period else x for x, r in zip(sample.coordinates, rise, strict=True)]
        yield weighted(terms, [r if r % period else r // period for r in rise])


def _moduli(sample: Sample) -> Iterator[tuple[Term, Term]]:
    """A heap and its period, where that is linear in the parameters."""
    fixed = [i for i, x in enumerate(sample.coordinates) if x in sample.parameters]
    if not fixed or len(fixed) != len(sample.coordinates) - 1:
        return
    (heap,) = set(sample.coordinates) - sample.parameters
    settings, places = np.unique(sample.points[fixed], axis=1, return_inverse=True)
    rows, periods = [], []
    for number, setting in enumerate(settings.T.tolist()):
        if (found := period_of(np.diff(sample.values[places.ravel() == number]))) and found[1] > 1:
            rows.append([*setting, 1])
            periods.append(found[1])
    for skipped in (0, len(rows) // 2):  # small parameters may have periods of their own
        if len(rows) - skipped > len(fixed) + 1:
            solved = np.linalg.lstsq(np.array(rows[skipped:]), np.array(periods[skipped:]))[0]
            *weights, offset = np.rint(solved).astype(int).tolist()
            modulus = weighted([sample.coordinates[i] for i in fixed], weights, offset)
            if any(weights) and sample.columns()[modulus].min() > 0:
                yield heap, modulus


def _over_modulus(sample: Sample, x: Term, modulus: Term) -> Iterator[Term]:
    rest, times = apply("mod", x, modulus), apply("floordiv", x, modulus)
    parameters = [each for each in sample.coordinates if each in sample.parameters][:2]
    terms = [*parameters, times, *[apply("mul", each, times) for each in parameters], rest]
    small = sorted(range(-4 // len(parameters), 4 // len(parameters) + 1), key=abs)
    for weights in itertools.product(*[small for _ in parameters], *[(0, 1, -1) for _ in terms[len(parameters) :]]):
        yield weighted(terms, weights)


def _cover(sample: Sample, slopes: Iterator[Term], deadline: Deadline) -> list[Term] | None:
    """A few of these terms, each with a constant added, of which one has the value at each point."""
    columns, left = sample.columns(), np.ones(len(sample), bool)
    pieces: list[Term] = []
    gaps = {term: sample.values - columns[term] for term in slopes}
    while left.any():
        deadline.check()
        if len(pieces) == _MOST_PIECES or not gaps:
            return None
        commonest = {term: _commonest(gap[left]) for term, gap in gaps.items()}
        term = max(commonest, key=lambda term: (commonest[term][1], -cost(term)))
        bare, sign = (term.args[0], -1) if term.op == "neg" else (term, 1)
        pieces.append(weighted([bare], [sign], commonest[term][0]))
        left &= gaps[term] != commonest[term][0]
    return pieces


def _commonest(numbers: Column) -> tuple[int, int]:
    kinds, counts = np.unique(numbers, return_counts=True)
    return int(kinds[counts.argmax()]), int(counts.max())


def _by_extremes(sample: Sample, pieces: Sequence[Term]) -> Term | None:
    """Where linear pieces meet without a jump, the whole is a greatest of some leasts, and also the reverse."""
    columns, forms = sample.columns(), []
    gaps = np.array([columns[piece] - sample.values for piece in pieces])
    for outer, inner, beyond in ("max", "min", gaps >= 0), ("min", "max", gaps <= 0):
        sets = [frozenset(np.flatnonzero(each).tolist()) for each in np.unique(beyond, axis=1).T]
        least = sorted(sorted(each) for each in sets if not any(other < each for other in sets))
        forms.append(chained(outer, [chained(inner, [pieces[i] for i in each]) for each in least]))
    forms += [form for piece in pieces for form in (apply("abs", piece), apply("neg", apply("abs", piece)))]
    return cheapest(form for form in forms if not len(sample.misfits(form)))


def _by_classes(sample: Sample, deadline: Deadline) -> Term | None:
    """A case for each remainder of the heaps; and if there is just one heap, for each of its first sizes."""
    heaps = [x for x in sample.coordinates if x not in sample.parameters]
    for period in [period for period in _PERIODS if heaps and period ** len(heaps) <= _MOST_CLASSES]:
        planes, sizes = list(_planes(sample, period)), sample.columns()[heaps[0]]
        remainders = [remainder(x, period) for x in heaps]
        number = weighted(remainders, [period**i for i in reversed(range(len(heaps)))])
        for start in _STARTS if len(heaps) == 1 else _STARTS[:1]:
            early = sizes < sizes.min() + start
            late = _case_by_case(sample.at(~early), number, planes, deadline)
            if late and not start:
                return late
            if late and (before := _case_by_case(sample.at(early), heaps[0], planes, deadline)):
                return either(apply("lt", heaps[0], const(int(sizes.min()) + start)), before, late)
    return None


def _case_by_case(sample: Sample, number: Term, planes: Sequence[Term], deadline: Deadline) -> Term | None:
    column, cases = sample.columns()[number], {}
    for value in np.unique(column).tolist():
        part = sample.at(column == value)
        pieces = _cover(part, iter([ZERO, *planes]), deadline)
        if not pieces or not (formula := _by_extremes(part, pieces)):
            return None
        cases[value] = formula
    return by_value(number, cases) if cases else None
