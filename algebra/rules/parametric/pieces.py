"""Backward induction with one real parameter left open: at each position, the parameter sweeps its whole range."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from algebra.limits import Deadline
from algebra.rules.backward import Induction, Totals, quotient
from algebra.rules.graph import Position, Rules
from algebra.rules.offers import Label, Offers
from algebra.rules.parametric.functions import Ratio, minus, of_number, value_at
from algebra.rules.parametric.roots import End, sign_at
from algebra.rules.parametric.sweep import Cell, Sweep, Varying, ratio_of
from algebra.terms.evaluate import Point
from algebra.terms.tree import Term


class Found(NamedTuple):
    points: tuple[Ratio, ...]
    best: tuple[Label, ...]


class Stretch(NamedTuple):
    """Values of the parameter for which one position is legal, and has the same functions and the same best moves.

    At an end that it includes, the first of them is still the one that is made, but those of the next stretch may tie.
    """

    low: End
    has_low: bool
    high: End
    has_high: bool
    found: Found


class OverOneReal(Induction[list[Stretch]]):
    """A position's stretches are in rising order. It has none if it is never legal."""

    def __init__(self, rules: Rules, fixed: Point, open: Term, deadline: Deadline) -> None:
        self._sweep = Sweep(deadline.check)
        super().__init__(Offers(rules, {**fixed, open: self._sweep.variable}, deadline, open), rules.players, deadline)
        self._in_cell = _InCell(self.known, self._sweep)

    def step(self, position: Position) -> list[Stretch]:
        stretches = _joined(list(self._sweep.cells(partial(self._found, position))))
        self.afford(sum(_bits(each.found) for each in stretches))
        return stretches

    def _found(self, position: Position) -> Found | None:
        if not self.offers.is_legal(*position):
            return None
        unit, points, best = self.totals(position, self._in_cell)
        return Found(tuple([ratio_of(quotient(self.primes, x, unit)) for x in points]), best)


def _bits(found: Found) -> int:
    """About the room that it takes: a coefficient is an object of 32 bytes or more, and the tuples take 400."""
    return 3200 + sum(256 + x.bit_length() for ratio in found.points for polynomial in ratio for x in polynomial)


class _InCell(Mapping[Position, Totals]):
    """The values that are known, in the cell where the sweep is. That cell then ends no later than they hold."""

    def __init__(self, known: Mapping[Position, list[Stretch]], sweep: Sweep) -> None:
        self._known, self._sweep = known, sweep

    def __getitem__(self, position: Position) -> Totals:
        stretches, sweep = self._known[position], self._sweep
        place = bisect_right(stretches, sweep.low, key=lambda each: each.low) - 1
        if sweep.is_point and not stretches[place].has_low and stretches[place].low == sweep.low:
            place -= 1
        sweep.stop_at(stretches[place].high)
        return 1, tuple([Varying(sweep, ratio) for ratio in stretches[place].found.points]), ()

    def __iter__(self) -> Iterator[Position]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)


def _joined(cells: Sequence[Cell]) -> list[Stretch]:
    """The cells are intervals and points in turn. A point joins a neighbour, if that says all that is true of it."""
    stretches = [Stretch(-math.inf, False, cells[0].high, False, cells[0].found)]
    for point, right in zip(cells[1::2], cells[2::2], strict=True):
        left, x = stretches[-1], point.low
        onward = Stretch(x, False, right.high, False, right.found)
        nearby = {move for side in (left, right) if side.found for move in side.found.best}
        is_plain = point.found is not None and nearby.issuperset(point.found.best)
        if is_plain and _holds_at(left.found, point):
            if left.found == right.found:
                stretches[-1] = left._replace(high=right.high)
            else:
                stretches[-1:] = [left._replace(has_high=True), onward]
        elif is_plain and _holds_at(right.found, point):
            stretches.append(onward._replace(has_low=True))
        else:
            stretches += [Stretch(x, True, x, True, _evaluated(point)), onward]
    return [each for each in stretches if each.found is not None]


def _evaluated(point: Cell) -> Any:
    """What was found, with numbers in place of functions if the point is rational."""
    if point.found is None or not isinstance(point.low, Fraction):
        return point.found
    return point.found._replace(points=tuple(of_number(value_at(ratio, point.low)) for ratio in point.found.points))


def _holds_at(found: Found | None, point: Cell) -> bool:
    if found is None or found.best[:1] != point.found.best[:1] or not set(found.best) <= set(point.found.best):
        return False
    for own, there in zip(found.points, point.found.points, strict=True):
        if own != there and (sign_at(own[1], point.low) == 0 or sign_at(minus(own, there)[0], point.low) != 0):
            return False
    return True
