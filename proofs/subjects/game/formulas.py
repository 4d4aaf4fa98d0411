"""The formulas that a claim about a game might be proved from. Each is only a guess."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.rules.graph import Position
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, negate
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import TRUE, Term, apply, subterms
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.lists.conjectures import usual_formulas
from proofs.methods.lookups import by_cases
from proofs.statement import Statement
from proofs.subjects.game.digit_sums import by_automata
from proofs.subjects.game.special import Aid

_TRIAL_POSITIONS = 150  # they expose nearly every wrong formula, in less time than one question to an engine
_TABLED_POSITIONS = 1_200  # for a conjecture in passing; `discover` looks at many more
_PARTS_OFFERED = 3  # of a claim's conditions, outermost first, any of which might say who wins


class Guess(NamedTuple):
    formula: Term
    region: Term  # where it is to be proved


def guesses(
    context: Context, game: ValuedGame, statement: Statement, quantity: Quantity, level: Level, aids: Sequence[Aid]
) -> Iterator[Guess]:
    """The claim's own formulas, for all positions and then under its assumption; and then some from the table."""
    holds, assumed = by_cases(inline(statement.holds)), _assumed(game, statement)
    formulas = _offered(game, quantity, holds, assumed)
    for aid in aids:
        formulas = list(dict.fromkeys(aid.formulas(context, game, quantity, formulas)))
    for region in dict.fromkeys([TRUE, assumed]):
        for formula in formulas:
            unseen = context.blind and formula is formulas[0]
            if unseen or _fits(context, game, quantity, Guess(formula, region)):
                yield Guess(formula, region)
    if level is not LEVELS[1]:
        return
    conjecture = _conjecture(context, game, quantity)
    if conjecture and conjecture not in formulas:
        yield Guess(by_automata(conjecture), TRUE)
    for aid in aids:
        if found := aid.last_resort(context, game, quantity, holds):
            yield Guess(found, TRUE)


def _assumed(game: ValuedGame, statement: Statement) -> Term:
    """What the claim assumes of the position, beyond that it is legal."""
    given = set(conjuncts(inline(game.rules.where)))
    return conj(*[part for part in conjuncts(inline(statement.assume)) if part not in given and game.is_plain(part)])


def _offered(game: ValuedGame, quantity: Quantity, holds: Term, assumed: Term) -> list[Term]:
    """What the claim compares the quantity with. For a condition, also the claim's own conditions and their denials."""
    here = game.here(quantity)
    sides = [side for node in subterms(holds) if node.op == "eq" and here in node.args for side in node.args]
    if quantity.sort == BOOL:
        parts = [node for node in subterms(holds) if node.sort == BOOL and game.is_plain(node)]
        for part in [assumed, *parts[:_PARTS_OFFERED]]:
            sides += [part, negate(part)]
    elif quantity.sort == INT:
        sides = [side if side.sort == INT else apply("floor", side) for side in sides]
    return [side for side in dict.fromkeys(sides) if game.is_plain(side)]


def _first_positions(game: ValuedGame, count: int) -> Iterator[Position]:
    return itertools.islice(points(list(game.rules.domains.values())), count)


def _fits(context: Context, game: ValuedGame, quantity: Quantity, guess: Guess) -> bool:
    rules = game.rules
    test = apply("implies", conj(rules.where, guess.region), equal(game.here(quantity), guess.formula))
    return all(context.value(test, rules.point(p)) is not False for p in _first_positions(game, _TRIAL_POSITIONS))


def _conjecture(context: Context, game: ValuedGame, quantity: Quantity) -> Term | None:
    """A claim that says less than who wins every position is often easiest to prove from one that does."""
    rules = game.rules
    if rules.has_lists and quantity.sort != REAL:
        usual = [f for items in rules.coordinates if items.sort.inner for f in usual_formulas(items, quantity.sort)]
        return next((formula for formula in usual if _fits(context, game, quantity, Guess(formula, TRUE))), None)
    return from_table(context, game, game.here(quantity))


def from_table(context: Context, game: ValuedGame, here: Term) -> Term | None:
    """A formula that fits a small table of this value, if it and the coordinates are whole numbers."""
    from algebra.discovery.conjectures import quick_conjecture

    rules = game.rules
    if here.sort == REAL or any(x.sort != INT for x in rules.coordinates):
        return None
    legal = [p for p in _first_positions(game, _TABLED_POSITIONS) if context.value(rules.where, rules.point(p))]
    values = {position: context.value(here, rules.point(position)) for position in legal}
    return None if None in values.values() else quick_conjecture(rules, values, context.deadline)
