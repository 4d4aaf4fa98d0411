"""Guessing the sum of all the players' points, where that does not depend on how they play."""

import itertools
from collections.abc import Sequence
from fractions import Fraction

from algebra.rules.measures import amounts
from algebra.rules.valuations.score import Score, can_move
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.functions import inline
from algebra.terms.logic import total
from algebra.terms.simplify import from_linear, simplify
from algebra.terms.sorts import REAL
from algebra.terms.tree import ONE, ZERO, Term, apply, const
from proofs.methods.context import Context

_TRIED = 3_000  # points, of which few may be legal
_SAMPLES = 25
_MOST_PRODUCTS = 6  # the elimination uses them only where the plain terms do not suffice

Row = list[Fraction]


def each_seat(game: ValuedGame) -> list[Term]:
    assert isinstance(game.valuation, Score)
    function = game.functions[game.valuation.points]
    return [function(const(seat), *game.rules.coordinates) for seat in range(game.rules.players)]


def guessed_total(context: Context, game: ValuedGame) -> Term | None:
    """A sum of multiples of the coordinates, or else of their products too, wherever there is a move."""
    rules, live = game.rules, inline(can_move(game.rules))
    plain = [term for x in rules.coordinates for term in ([x] if x.sort == REAL else amounts(x))]
    products = [simplify(apply("mul", *pair)) for pair in itertools.combinations_with_replacement(plain, 2)]
    features = [ONE, *plain, *products[:_MOST_PRODUCTS]]
    candidates = map(rules.point, itertools.islice(points(list(rules.domains.values())), _TRIED))
    playable = (point for point in candidates if context.value(rules.where, point) and context.value(live, point))
    rows = []
    for point in itertools.islice(playable, _SAMPLES):
        values = [context.value(term, point) for term in (*features, total(each_seat(game)))]
        if not all(isinstance(value, int | Fraction) for value in values):
            return None
        rows.append(list(map(Fraction, values)))
    weights = _fitted(rows, len(features))
    if weights is None:
        return None
    return apply("ite", live, from_linear(dict(zip(features, weights, strict=True))), ZERO)


def _fitted(rows: Sequence[Row], count: int) -> Row | None:
    """Weights of the first `count` columns that give the last, by Gauss and Jordan's elimination."""
    pivots: dict[int, Row] = {}
    for row in rows:
        for column, pivot in pivots.items():
            row = _without(row, pivot, column)
        first = next((column for column, value in enumerate(row) if value), None)
        if first == count:
            return None
        if first is not None:
            row = [value / row[first] for value in row]
            pivots = {column: _without(pivot, row, first) for column, pivot in pivots.items()} | {first: row}
    return [pivots[column][count] if column in pivots else Fraction(0) for column in range(count)]


def _without(row: Row, pivot: Row, column: int) -> Row:
    return [value - row[column] * other for value, other in zip(row, pivot, strict=True)]
