"""A formula that fails only where play ends, or at a few small positions, is mended there and then argued."""

import itertools

from algebra.rules.valuations import Quantity
from algebra.rules.valuations.score import can_move
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const
from proofs.methods.context import Context
from proofs.subjects.game.special import Aid

_POSITIONS = 150  # of which the exceptions must lie in the first half
_MOST_EXCEPTIONS = 8  # each is a case of every condition


class Exceptions(Aid):
    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        ended = [apply("ite", inline(can_move(game.rules)), formula, ZERO) for formula in offered]
        mended = [_mended(context, game, quantity, formula) for formula in offered]
        return [*offered, *ended, *filter(None, mended)]


def _mended(context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Term | None:
    rules, mended, count = game.rules, formula, 0
    if any(coordinate.sort != INT for coordinate in rules.coordinates):
        return None
    for place, position in enumerate(itertools.islice(points(list(rules.domains.values())), _POSITIONS)):
        point = rules.point(position)
        value = context.value(game.here(quantity), point)
        if value is not None and context.value(formula, point) != value:
            count += 1
            if count > _MOST_EXCEPTIONS or 2 * place > _POSITIONS:
                return None
            mended = apply("ite", conj(*[equal(x, const(n)) for x, n in point.items()]), const(value), mended)
    return mended
