"""Formulas for exact values along one integer, which may be functions of a real: a case for each remainder."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from algebra.discovery.planes import zigzag
from algebra.discovery.samples import LARGEST
from algebra.discovery.sequences import endless, period_of
from algebra.discovery.writing import by_value, cheapest, cost, either, quotient, remainder, scaled_sum
from algebra.limits import Deadline
from algebra.terms.tree import ONE, Term, apply, const, substitute, subterms

_LONGEST_PERIOD = 400
_MOST_EARLY = 400  # values before the period sets in
_MOST_EARLY_PIECES = 60  # if they are functions of a real
_LEAST_SEEN = 4  # values with each remainder: two fix a line, and two more bear it out
_LONGEST_CURVED_PERIOD = 8  # each remainder is a question to SymPy
_IRRATIONAL = {"sqrt", "cos", "sin"}


class Piece(NamedTuple):
    """A rational function of the real, up to some value of it. A plain number is one piece, with one coefficient."""

    top: tuple[Fraction, ...]  # the coefficients, with rising powers
    bottom: tuple[int, ...] = (1,)
    end: Fraction | None = None  # None for the last piece
    has_end: bool = True


Pieces = tuple[Piece, ...]
# From an index, its first value, and the functions from there on: a closed form, and the index from which it fits.
ClosedForm = Callable[[Term, int, Sequence[Piece]], tuple[Term, int] | None]


class Line:
    """The `values` are those at the legal x from some first one on. If it is `whole`, there are no others.

    A closed form is fitted only past `settled`.
    """

    def __init__(self, x: Term, real: Term | None, values: Mapping[int, Pieces], whole: bool, settled: float) -> None:
        self._x, self._real, self._values, self._whole = x, real, values, whole
        self._first, self._last, self._settled = min(values), max(values), settled

    def formula(self, closed_form: ClosedForm, deadline: Deadline) -> Term | None:
        if straight := cheapest([self._straight(deadline), self._of_integers(deadline)]):
            return straight
        if self._whole:
            return self._after(self._last, self._written(self._values[self._last]))
        curved = None
        for period in range(1, _LONGEST_CURVED_PERIOD + 1):
            found = self._by_remainders(period, closed_form)
            if found and not any(node.op in _IRRATIONAL for node in subterms(found)):
                return found
            curved = curved or found  # a longer period may make the roots rational, which is easier to prove
        return curved

    def _of_integers(self, deadline: Deadline) -> Term | None:
        """The forms that are tried for Grundy values, and a period of any length that has a few straight stretches."""
        numbers = [pieces[0].top[0] for pieces in self._values.values()]
        if self._real or len(numbers) != self._last - self._first + 1:
            return None
        if any(number.denominator != 1 or abs(number) > LARGEST for number in numbers):
            return None
        values, shaped = np.array(list(map(int, numbers))), None
        if found := period_of(values):
            start, period = found
            cycle = np.roll(values[start : start + period], self._first + start)
            if late := zigzag(self._x, cycle, deadline):
                shaped = self._after(self._first + start, substitute(late, {self._x: remainder(self._x, period)}))
        return cheapest([endless(self._x, values, self._first), shaped])

    def _straight(self, deadline: Deadline) -> Term | None:
        for period in range(1, min(_LONGEST_PERIOD, len(self._values) // _LEAST_SEEN) + 1):
            deadline.check()
            if found := self._by_remainders(period, None):
                return found
        return None

    def _by_remainders(self, period: int, closed_form: ClosedForm | None) -> Term | None:
        cases, start = {}, self._first
        for rest in range(period):
            xs = range(self._last - (self._last - rest) % period, self._first - 1, -period)
            run = list(itertools.takewhile(self._values.__contains__, xs))[::-1]
            if run:
                if (found := self._of_class(period, run, closed_form)) is None:
                    return None
                cases[rest], since = found
                start = max(start, since - period + 1)
            elif any(2 * x > self._first + self._last and x in self._values for x in xs):
                return None
            else:
                start = max([start, *[x + 1 for x in xs if x in self._values]])
        if 2 * start > self._first + self._last:
            return None
        return self._after(start, by_value(remainder(self._x, period), cases))

    def _after(self, start: int, late: Term) -> Term | None:
        early = {x: pieces for x, pieces in self._values.items() if x < start}
        if not early:
            return late
        if sum(map(len, early.values())) > (_MOST_EARLY_PIECES if self._real else _MOST_EARLY):
            return None
        test = apply("eq", self._x, const(start - 1)) if len(early) == 1 and start - 1 in early else None
        before = by_value(self._x, {x: self._written(pieces) for x, pieces in early.items()})
        return either(test or apply("lt", self._x, const(start)), before, late)

    def _of_class(self, period: int, xs: Sequence[int], closed_form: ClosedForm | None) -> tuple[Term, int] | None:
        """A formula for the last of these x, which have one remainder, and the first of them that it fits."""
        last = [piece.has_end for piece in self._values[xs[-1]]]
        count = len(list(itertools.takewhile(lambda x: [p.has_end for p in self._values[x]] == last, xs[::-1])))
        xs, parts, since = xs[-count:], [], 0
        for column in zip(*[self._values[x] for x in xs], strict=True):
            end = self._linear(period, xs, [Piece((piece.end or Fraction(0),)) for piece in column])
            value = self._linear(period, xs, column)
            if end and not value and closed_form:
                skipped = sum(x <= self._settled for x in xs)
                found = closed_form(quotient(self._x, period), xs[0] // period + skipped, column[skipped:])
                value = found and (found[0], found[1] - xs[0] // period)
            if not end or not value or max(end[1], value[1]) >= len(xs):
                return None
            parts.append((value[0], end[0], column[-1].has_end))
            since = max(since, end[1], value[1])
        return self._joined(parts), xs[since]

    def _linear(self, period: int, xs: Sequence[int], column: Sequence[Piece]) -> tuple[Term, int] | None:
        """A formula that is linear in x, and how many of the first values it misses."""
        if len(column) < _LEAST_SEEN:
            return None
        steps, since = _steps(column[-2], column[-1]), len(column) - 2
        while steps is not None and since and _steps(column[since - 1], column[since]) == steps:
            since -= 1
        if steps is None or len(column) - since < max(_LEAST_SEEN, len(column) // 2):
            return None
        slopes, forms = _padded(steps, column[-1].top), []
        for index, at, scale in (quotient(self._x, period), xs[-1] // period, 1), (self._x, xs[-1], period):
            weights = [step / scale for step in slopes]
            levels = [c - weight * at for c, weight in zip(_padded(column[-1].top, slopes), weights, strict=True)]
            forms.append(self._ratio([*self._monomials(weights, index), *self._monomials(levels)], column[-1].bottom))
        return min(forms, key=cost), since

    def _monomials(self, coefficients: Sequence[Fraction | int], factor: Term = ONE) -> Iterator[tuple[Term, Fraction]]:
        for degree, coefficient in enumerate(coefficients):
            factors = [] if factor is ONE else [factor]
            if degree and self._real:
                factors.append(apply("pow", self._real, const(degree)) if degree > 1 else self._real)
            yield apply("mul", *factors) if factors[1:] else next(iter(factors), ONE), Fraction(coefficient)

    def _ratio(self, top: Sequence[tuple[Term, Fraction]], bottom: Sequence[int]) -> Term:
        if len(bottom) == 1:
            return scaled_sum(top)
        return apply("div", scaled_sum(top), scaled_sum(list(self._monomials(bottom))))

    def _written(self, pieces: Pieces) -> Term:
        values = [self._ratio(list(self._monomials(piece.top)), piece.bottom) for piece in pieces]
        return self._joined([(v, const(p.end or 0), p.has_end) for v, p in zip(values, pieces, strict=True)])

    def _joined(self, parts: Sequence[tuple[Term, Term, bool]]) -> Term:
        formula = parts[-1][0]
        for value, end, has_end in reversed(parts[:-1]):
            assert self._real is not None
            formula = apply("ite", apply("le" if has_end else "lt", self._real, end), value, formula)
        return formula


def _padded(numbers: Sequence[Fraction], like: Sequence[Fraction]) -> list[Fraction]:
    return [*numbers, *[Fraction(0) for _ in like[len(numbers) :]]]


def _steps(before: Piece, after: Piece) -> list[Fraction] | None:
    """The change in each coefficient, without zeros at the end. None if the denominators differ."""
    if before.bottom != after.bottom:
        return None
    steps = [b - a for a, b in itertools.zip_longest(before.top, after.top, fillvalue=Fraction(0))]
    while steps and not steps[-1]:
        steps.pop()
    return steps
