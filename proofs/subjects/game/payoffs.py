"""The values in a table of a game that is played for points."""

import itertools
import math
from collections.abc import Sequence

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.backward import MOST_POSITIONS, AtFixedReals, Totals, points_in
from algebra.rules.graph import Position, Rules
from algebra.rules.offers import Label, Offers
from algebra.rules.valuations.score import BestMove, ScoreRow
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL


def totals_within(rules: Rules, spans: Sequence[Sequence[Value]], deadline: Deadline) -> list[Totals | None]:
    """In lexicographic order, with None where a position is not legal. The span of a real has just one value."""
    by_coordinate = dict(zip(rules.coordinates, spans, strict=True))
    offers = Offers(rules, {x: span[0] for x, span in by_coordinate.items() if x.sort == REAL}, deadline)
    if math.prod(map(len, spans)) > MOST_POSITIONS:
        raise TooHard(f"that table is too large; the limit in play for points is {MOST_POSITIONS:,} positions")
    value, is_legal = AtFixedReals(offers, rules.players, deadline).value, offers.is_legal
    positions = itertools.product(*[by_coordinate[x] for x in offers.counted])
    return [value(position) if is_legal(*position) else None for position in positions]


class ScoreRows:
    """Makes a table's rows, when they are asked for."""

    def __init__(self, rules: Rules) -> None:
        self._moves = [(move.name, [k.data for k in move.choose]) for move in rules.moves]
        self._made: dict[Label, BestMove] = {}

    def __call__(self, position: Position, totals: Totals) -> ScoreRow:
        unit, points, labels = totals
        best = tuple([self._made.get(label) or self._move(label) for label in labels])
        if len(points) != 2:
            return ScoreRow(position, None, points_in(totals), best)
        values = points_in((unit, (points[0] - points[1], *points), labels))
        return ScoreRow(position, values[0], values[1:], best)

    def _move(self, label: Label) -> BestMove:
        name, choices = self._moves[label[0]]
        return self._made.setdefault(label, BestMove(name, tuple(zip(choices, label[1:], strict=True))))
