"""The values in a table of a game that is played for points."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.backward import MOST_POSITIONS, AtFixedReals, Totals, quotient
from algebra.rules.graph import Move, Position, Rules
from algebra.rules.offers import Label, Offers
from algebra.rules.valuations.score import BestMove, Numbered, ScoreRow
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.tree import Term

RowMaker = Callable[[Position, Any], Any]  # rows are made when they are asked for, from what the solver has kept


def payoffs_within(
    rules: Rules, spans: Mapping[Term, Sequence[Value]], deadline: Deadline
) -> tuple[list[Any], RowMaker]:
    """In lexicographic order, with None where a position is not legal. A real has one value, or else no span."""
    if math.prod(map(len, spans.values())) > MOST_POSITIONS:
        raise TooHard(f"that table is too large; the limit in play for points is {MOST_POSITIONS:,} positions")
    positions = itertools.product(*[span for x, span in spans.items() if x.sort != REAL])
    if (open := open_parameter(rules, spans)) is not None:
        from algebra.rules.parametric.pieces import OverOneReal
        from proofs.subjects.game.piecewise import PiecewiseRows

        stretches = OverOneReal(rules, fixed_reals(spans), open, deadline).value
        return [stretches(position) or None for position in positions], PiecewiseRows(open.data, BestMoves(rules))
    solver = AtFixedReals(Offers(rules, fixed_reals(spans), deadline), rules.players, deadline)
    values = solver.values(positions)
    return values, partial(_score_row, solver.primes, BestMoves(rules))


def fixed_reals(spans: Mapping[Term, Sequence[Value]]) -> dict[Term, Value]:
    return {x: span[0] for x, span in spans.items() if x.sort == REAL}


def open_parameter(rules: Rules, spans: Mapping[Term, Sequence[Value]]) -> Term | None:
    return next((x for x in rules.coordinates if x not in spans), None)


class BestMoves(dict[tuple[Label, ...], tuple[BestMove, ...]]):
    """Names the moves that the solver has numbered. Few sets of them occur, so it keeps each."""

    def __init__(self, rules: Rules) -> None:
        self._moves = [(_name(move), [k.data for k in move.choose]) for move in rules.moves]

    def __missing__(self, labels: tuple[Label, ...]) -> tuple[BestMove, ...]:
        return self.setdefault(labels, tuple(map(self._named, labels)))

    def _named(self, label: Label) -> BestMove:
        name, choices = self._moves[label[0]]
        return BestMove(name, tuple(zip(choices, label[1:], strict=True)))


def _name(move: Move) -> str:
    if not move.does:
        return move.name
    number = Numbered(move.name)
    number.does = move.does
    return number


def _score_row(primes: int, best: BestMoves, position: Position, totals: Totals) -> ScoreRow:
    unit, points, labels = totals
    if len(points) != 2:
        return ScoreRow(position, None, tuple([quotient(primes, x, unit) for x in points]), best[labels])
    own, other = points
    if unit != 1:
        points = quotient(primes, own, unit), quotient(primes, other, unit)
    return ScoreRow(position, quotient(primes, own - other, unit), points, best[labels])
