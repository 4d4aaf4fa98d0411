"""A formula that fails only where play ends, or at a few small positions, is mended there and then argued."""

import itertools

from algebra.rules import best
from algebra.rules.graph import Rules
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.score import can_move
from algebra.rules.valuations.valuation import by_formula
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, substitute
from proofs.methods.context import Context
from proofs.subjects.game.special import Aid

_POINTS = 300  # that are compared with the formula
_MOST_EXCEPTIONS = 8  # each is a case of every condition
_MOST_WAYS = 24  # to move from one of them
_LARGEST_VALUE = 300  # nodes, in the parameters


class Exceptions(Aid):
    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        if quantity is not game.valuation.finest:
            return offered
        ended = [apply("ite", inline(can_move(game.rules)), formula, ZERO) for formula in offered]
        mended = [_mended(context, game, quantity, formula) for formula in offered]
        return [*offered, *ended, *filter(None, mended)]


def _mended(context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Term | None:
    """At each exception, the smallest first, it gets the value that the rules give from the others."""
    rules = game.rules
    parts = [part for move in rules.moves for part in move.parts]
    moving = [x for i, x in enumerate(rules.coordinates) if any(part[i] is not x for part in parts)]
    if any(x.sort != INT for x in moving):
        return None
    exceptions: dict[tuple[int, ...], list[int]] = {}  # each with its measure
    for point in map(rules.point, itertools.islice(points(list(rules.domains.values())), _POINTS)):
        value = context.value(game.here(quantity), point)
        if value is not None and context.value(formula, point) != value:
            exceptions[tuple(point[x] for x in moving)] = [context.value(term, point) for term in rules.measure or ()]
            if len(exceptions) > _MOST_EXCEPTIONS:
                return None
    for position in sorted(exceptions, key=exceptions.__getitem__):
        at = dict(zip(moving, map(const, position), strict=True))
        there = _by_the_rules(rules, quantity, formula, at)
        if there is None or there.size > _LARGEST_VALUE:
            return None
        formula = apply("ite", conj(*itertools.starmap(equal, at.items())), there, formula)
    return formula


def _by_the_rules(rules: Rules, quantity: Quantity, formula: Term, at: dict[Term, Term]) -> Term | None:
    (contest,) = quantity.contests(rules, by_formula(rules, formula))
    offers = []
    for move in rules.moves:
        ends = [[simplify(substitute(inline(end), at)) for end in ends] for ends in move.bounds]
        if any(end.op != "const" for pair in ends for end in pair):
            return None
        for choices in itertools.product(*[range(low.data, high.data)[: _MOST_WAYS + 1] for low, high in ends]):
            values = {**at, **move.chosen(list(map(const, choices)))}
            offers.append((substitute(move.when, values), substitute(contest.worth(move), values)))
    return simplify(inline(best.greatest(offers))) if len(offers) <= _MOST_WAYS else None
