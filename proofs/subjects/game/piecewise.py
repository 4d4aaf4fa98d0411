"""The values in a table of a game for points, where one real parameter is left open. This imports SymPy."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from algebra.rules.graph import Position
from algebra.rules.offers import Label
from algebra.rules.parametric.functions import RationalFunction, minus
from algebra.rules.parametric.pieces import Stretch
from algebra.rules.parametric.roots import Root
from algebra.rules.valuations.score import BestMove


class Piece(NamedTuple):
    """The values and the best moves while the parameter is between two ends. An end that is None is infinite.

    At an end that is included, the same move is made, and those of the next piece may tie with it.
    """

    low: Fraction | Root | None
    includes_low: bool
    high: Fraction | Root | None
    includes_high: bool
    lead: RationalFunction | None  # None unless there are two players
    points: tuple[RationalFunction, ...]
    best: tuple[BestMove, ...]  # all that tie; the first is made


class PiecewiseRow(NamedTuple):
    position: Position  # without the open parameter
    pieces: tuple[Piece, ...]  # in rising order; they cover all that `where` allows


class PiecewiseRows:
    def __init__(self, open: str, best: Mapping[tuple[Label, ...], tuple[BestMove, ...]]) -> None:
        self._best, self._open = best, open

    def __call__(self, position: Position, stretches: list[Stretch]) -> PiecewiseRow:
        return PiecewiseRow(position, tuple(map(self._piece, stretches)))

    def _piece(self, stretch: Stretch) -> Piece:
        low, has_low, high, has_high, (points, labels) = stretch
        lead = RationalFunction(self._open, *minus(*points)) if len(points) == 2 else None
        functions = tuple(RationalFunction(self._open, *ratio) for ratio in points)
        low, high = None if low == -math.inf else low, None if high == math.inf else high
        return Piece(low, has_low, high, has_high, lead, functions, self._best[labels])
