"""Formulas in one number: a period after a pre-period, where each is itself made of shorter periods if it can be."""

from collections.abc import Iterator

import numpy as np

from algebra.arrays import Column
from algebra.discovery.writing import among, cheapest, denied, either, quotient, remainder, shifted, weighted
from algebra.terms.logic import conj, disj
from algebra.terms.tree import Term, apply, const

_MOST_LISTED = 400  # numbers in one list
_MOST_STRETCHES = 12
_SHORT_PERIODS = 40  # each is tried for a stretch; a longer one must repeat the stretch's start
_SHORTEST_STRETCH = 6


def period_of(values: Column) -> tuple[int, int] | None:
    """The least pre-period and period, if the period is seen thrice and over the last half of the values."""
    backwards = values[::-1].astype(np.uint8).tobytes()
    period = backwards.find(backwards[: max(1, len(values) // 3)], 1)
    if period < 1:
        return None
    differ = np.flatnonzero(values[period:] != values[:-period])
    start = int(differ[-1]) + 1 if len(differ) else 0
    return (start, period) if len(values) - start >= max(3 * period, len(values) // 2, 4) else None


def endless(x: Term, values: Column, first: int = 0) -> Term | None:
    """A formula for every x from `first` on, whose values begin with these."""
    truths = values.dtype == bool
    found = period_of(values) or (None if truths else period_of(np.diff(values)))
    if found is None:
        return None
    start, period = found
    xs = np.arange(first, first + len(values))
    rise = int(values[start + period]) - int(values[start])
    level = values - rise * (xs // period) if rise else values
    cycle = np.roll(level[start : start + period], first + start)
    late = finite(remainder(x, period), cycle)
    if late and rise:
        late = weighted([quotient(x, period), late], [rise, 1])
    if not truths:
        late = cheapest([_closed(x, values[start:], first + start), late])
    if late is None or not start:
        return late
    early, expected = values[:start], cycle[xs[:start] % period]
    before = finite(x, early, first)
    options = [before and either(_below(x, first, first + start), before, late)]
    if truths and np.count_nonzero(early != expected) <= _MOST_LISTED:
        extra, missing = (xs[:start][wrong].tolist() for wrong in (early & ~expected, expected & ~early))
        options.append(disj(among(x, extra), conj(late, denied(among(x, missing)))))
        if start <= _MOST_LISTED:
            onward = apply("ge", x, const(max(missing, default=first - 1) + 1))
            listed = [n for n in xs[:start][early].tolist() if n in extra or n < onward.args[1].data]
            options.append(disj(among(x, listed), conj(onward, late)))
    return cheapest(options)


def finite(x: Term, values: Column, first: int = 0) -> Term | None:
    """A formula for an x that takes no other values than `first` and the next few."""
    if (values == values[0]).all():
        return const(values[0].item())
    return cheapest([_closed(x, values, first), _listing(x, values, first), _in_stretches(x, values, first)])


def _below(x: Term, first: int, end: int) -> Term:
    return apply("eq", x, const(first)) if end == first + 1 else apply("lt", x, const(end))


def _closed(x: Term, values: Column, first: int) -> Term | None:
    """Numbers that climb by equal steps, perhaps modulo something."""
    steps = np.flatnonzero(np.diff(values)) if values.dtype != bool else np.arange(0)
    if not len(steps):
        return None
    width = int(steps[1] - steps[0]) if len(steps) > 1 else max(int(steps[0]) + 1, len(values) - int(steps[0]) - 1)
    shift, modulus = -(first + int(steps[0]) + 1) % width, int(values.max()) + 1
    stairs = (np.arange(first, first + len(values)) + shift) // width
    for step in dict.fromkeys(int(values[i + 1] - values[i]) for i in steps[:2]):
        rest, stair = values - step * stairs, quotient(shifted(x, shift), width)
        if (rest == rest[0]).all():
            return weighted([stair], [step], int(rest[0]))
        if values.min() >= 0 and (rest % modulus == rest[0] % modulus).all():
            return remainder(weighted([stair], [step % modulus], int(rest[0]) % modulus), modulus)
    return None


def _listing(x: Term, values: Column, first: int) -> Term | None:
    if values.dtype == bool:
        rare = bool(2 * np.count_nonzero(values) <= len(values))
        if np.count_nonzero(values == rare) > _MOST_LISTED:
            return None
        if len(values) <= 2 * _MOST_LISTED:
            return among(x, *[(first + np.flatnonzero(side)).tolist() for side in (values, ~values)])
        listed = among(x, (first + np.flatnonzero(values == rare)).tolist())
        return listed if rare else denied(listed)
    if len(values) > _MOST_LISTED or len(kinds := np.unique(values).tolist()) > _MOST_STRETCHES:
        return None
    places = {kind: (first + np.flatnonzero(values == kind)).tolist() for kind in kinds}
    formula, later = const(kinds[-1]), places[kinds[-1]]
    for kind in kinds[-2::-1]:
        formula, later = either(among(x, places[kind], later), const(kind), formula), later + places[kind]
    return formula


def _in_stretches(x: Term, values: Column, first: int) -> Term | None:
    """Cases on the size of x, each with a short period or a list of its own."""
    cases: list[tuple[Term, Term]] = []
    for start, end, period in _stretches(values):
        part = values[start:end]
        if period:
            formula = finite(remainder(x, period), np.roll(part[:period], first + start))
        else:
            formula = finite(x, part, first + start) if len(part) < len(values) else None
        if len(cases) == _MOST_STRETCHES or not (formula := cheapest([_closed(x, part, first + start), formula])):
            return None
        cases.append((_below(x, first + start, first + end), formula))
    formula = cases.pop()[1]
    for test, value in reversed(cases):
        formula = either(test, value, formula)
    return formula


def _stretches(values: Column) -> Iterator[tuple[int, int, int]]:
    """Each stretch's start, end and period, which is 0 if it has none."""
    data, loose, start = values.astype(np.uint8).tobytes(), 0, 0
    while start < len(values) and start - loose <= _MOST_LISTED:
        longest = (len(values) - start) // 2
        periods, size = set(range(1, min(_SHORT_PERIODS, longest) + 1)), _SHORT_PERIODS
        while size <= longest:
            periods.add(data.find(data[start : start + size], start + 1) - start)
            size *= 2
        reach = {period: _reach(data, start, period) for period in sorted(periods) if 0 < period <= longest}
        period = max(reach, key=lambda period: reach[period] - 2 * period, default=0)
        if period and reach[period] >= max(2 * period + 2, _SHORTEST_STRETCH):
            yield from [(loose, start, 0)] * (loose < start)
            yield start, start + reach[period], period
            loose = start = start + reach[period]
        else:
            start += 1
    yield from [(loose, len(values), 0)] * (loose < len(values))


def _reach(data: bytes, start: int, period: int) -> int:
    """How long the period holds from this start."""
    length, step = 0, 1
    while step:
        here = start + length
        ahead = data[here + period : here + period + step]
        if len(ahead) == step and ahead == data[here : here + step]:
            length, step = length + step, 2 * step
        else:
            step //= 2
    return length + period


def of_one_number(x: Term, column: Column, values: Column) -> Term | None:
    """A formula in x alone, whose own values are `column`, if it determines the values."""
    first = int(column.min())
    if (span := int(column.max()) - first + 1) > 2 * len(column):
        return None
    table, seen = np.zeros(span, values.dtype), np.zeros(span, bool)
    table[column - first], seen[column - first] = values, True
    if (table[column - first] != values).any():
        return None
    if x.op == "mod" and x.args[1].op == "const":
        return finite(x, table, first)
    if 2 * np.count_nonzero(seen) < span:
        return None
    gaps = np.flatnonzero(~seen[span // 2 :])  # near the table's edge, not every value of x is reached
    return endless(x, table[: span // 2 + gaps[0]] if len(gaps) and len(column) > seen.sum() else table, first)
