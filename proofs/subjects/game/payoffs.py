"""The values in a table of a game that is played for points."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.backward import MOST_POSITIONS, AtFixedReals, Totals, points_in
from algebra.rules.graph import Position, Rules
from algebra.rules.offers import Label, Offers
from algebra.rules.valuations.score import BestMove, ScoreRow
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.tree import Term


def payoffs_within(rules: Rules, spans: Mapping[Term, Sequence[Value]], deadline: Deadline) -> list[Any]:
    """In lexicographic order, with None where a position is not legal. A real has one value, or else no span."""
    if math.prod(map(len, spans.values())) > MOST_POSITIONS:
        raise TooHard(f"that table is too large; the limit in play for points is {MOST_POSITIONS:,} positions")
    positions = itertools.product(*[span for x, span in spans.items() if x.sort != REAL])
    if (open := open_parameter(rules, spans)) is not None:
        from algebra.rules.parametric.pieces import OverOneReal

        stretches = OverOneReal(rules, fixed_reals(spans), open, deadline).value
        return [stretches(position) or None for position in positions]
    offers = Offers(rules, fixed_reals(spans), deadline)
    value, is_legal = AtFixedReals(offers, rules.players, deadline).value, offers.is_legal
    return [value(position) if is_legal(*position) else None for position in positions]


def fixed_reals(spans: Mapping[Term, Sequence[Value]]) -> dict[Term, Value]:
    return {x: span[0] for x, span in spans.items() if x.sort == REAL}


def open_parameter(rules: Rules, spans: Mapping[Term, Sequence[Value]]) -> Term | None:
    return next((x for x in rules.coordinates if x not in spans), None)


class BestMoves:
    """Names the moves that the solver has numbered."""

    def __init__(self, rules: Rules) -> None:
        self._moves = [(move.name, [k.data for k in move.choose]) for move in rules.moves]
        self._named: dict[Label, BestMove] = {}

    def __call__(self, labels: Sequence[Label]) -> tuple[BestMove, ...]:
        return tuple([self._named.get(label) or self._name(label) for label in labels])

    def _name(self, label: Label) -> BestMove:
        name, choices = self._moves[label[0]]
        return self._named.setdefault(label, BestMove(name, tuple(zip(choices, label[1:], strict=True))))


class ScoreRows:
    """Makes a table's rows, when they are asked for."""

    def __init__(self, rules: Rules) -> None:
        self._best = BestMoves(rules)

    def __call__(self, position: Position, totals: Totals) -> ScoreRow:
        unit, points, labels = totals
        if len(points) != 2:
            return ScoreRow(position, None, points_in(totals), self._best(labels))
        values = points_in((unit, (points[0] - points[1], *points), labels))
        return ScoreRow(position, values[0], values[1:], self._best(labels))
