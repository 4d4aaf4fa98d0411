"""The formulas that a claim about a game might be proved from. Each is only a guess."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.rules.graph import LEFT, SIDES, Position, Rules
from algebra.rules.turns import TURN, turn_of
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, implies, negate
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import FALSE, TRUE, Term, apply, rewrite, substitute, subterms
from proofs.methods.context import LEVELS, QUICK_STEPS, Context, Level
from proofs.methods.facts.lookups import by_cases
from proofs.methods.lists.conjectures import usual_formulas
from proofs.statement import Statement
from proofs.subjects.game.digits import respelled
from proofs.subjects.game.regions import carried_over, reached_region
from proofs.subjects.game.special import Aid

_TRIAL_POSITIONS = 150  # they expose nearly every wrong formula, in less time than one question to an engine
_MOST_TOO_HARD = 3  # of those, after which the later ones would be so too
_TABLED_POSITIONS = 1_200  # for a conjecture in passing; `discover` looks at many more
_FEWEST_TABLED, _MOST_VISITED = 300, 20_000  # where few of those are legal, it looks further
_UNSEEN, _UNSEEN_STEP = 300, 7  # later positions, so far apart, which expose a formula that only fits the table
_ORDERS = ("lt", "le", "gt", "ge")
_PARTS_OFFERED = 3  # of a claim's conditions, outermost first, any of which might say who wins


class Guess(NamedTuple):
    formula: Term
    region: Term  # where it is to be proved


def guesses(
    context: Context, game: ValuedGame, statement: Statement, quantity: Quantity, level: Level, aids: Sequence[Aid]
) -> Iterator[Guess]:
    """Each in the spelling that automata can read, if it has one."""
    for formula, region in _as_written(context, game, statement, quantity, level, aids):
        yield Guess(respelled(context, game, formula), region)


def _as_written(
    context: Context, game: ValuedGame, statement: Statement, quantity: Quantity, level: Level, aids: Sequence[Aid]
) -> Iterator[Guess]:
    """The claim's own formulas, for all positions and then under its assumption; and then some from the table."""
    holds, assumed = by_cases(inline(statement.holds)), assumed_of_position(game, statement)
    if TURN in game.rules.domains:
        yield from _for_both_sides(context, game, quantity, holds, assumed, level)
        return
    formulas = _offered(game, game.here(quantity), holds, assumed)
    for aid in aids:
        formulas = list(dict.fromkeys(aid.formulas(context, game, quantity, formulas)))
    for region in dict.fromkeys([TRUE, assumed]):
        for formula in formulas:
            unseen = context.blind and formula is formulas[0]
            if unseen or fits(context, game.rules, game.here(quantity), Guess(formula, region)):
                yield Guess(formula, region)
    claimed = (each for each in formulas if fits(context, game.rules, game.here(quantity), Guess(each, assumed)))
    own = None if assumed is TRUE else next(claimed, None)
    for formula in carried_over(game.rules, own, assumed) if own else ():
        if fits(context, game.rules, game.here(quantity), Guess(formula, TRUE)):
            yield Guess(formula, TRUE)
    if level is not LEVELS[1]:
        return
    yield from _where_play_leads(context, game.rules, game.here(quantity), own, assumed)
    conjecture = _conjecture(context, game.rules, game.here(quantity))
    if conjecture and conjecture not in formulas:
        yield Guess(conjecture, TRUE)
    for aid in aids:
        if found := aid.last_resort(context, game, quantity, holds):
            yield Guess(found, TRUE)


def _where_play_leads(context: Context, rules: Rules, here: Term, own: Term | None, assumed: Term) -> Iterator[Guess]:
    """For a claim about some positions: a formula on all that they reach. It keeps the claim's own, if it has one."""
    region = reached_region(context, rules, assumed)
    if context.glue(implies(inline(rules.legal), region), []):
        return
    within = rules.narrowed(region)
    if own and region is not assumed:
        if fits(context, rules, here, Guess(own, region)):
            yield Guess(own, region)
        elif rest := _conjecture(context, within.narrowed(negate(assumed)), here):
            yield Guess(apply("ite", assumed, own, rest), region)
    if whole := _conjecture(context, within, here):
        yield Guess(whole, region)


def _for_both_sides(
    context: Context, game: ValuedGame, quantity: Quantity, holds: Term, assumed: Term, level: Level
) -> Iterator[Guess]:
    """Where positions say who is to move. If a claim gives one side's formula, the table gives the other's."""
    board = dataclasses.replace(game.rules, domains={x: d for x, d in game.rules.domains.items() if x is not TURN})
    values = [substitute(game.here(quantity), {TURN: turn_of(side)}) for side in SIDES]
    reached = reached_region(context, game.rules, assumed)
    for region in dict.fromkeys([TRUE, reached]):
        choices = []
        for value in values:
            offered = _offered(game, value, holds, assumed)
            offered += [*[_mirrored(each) for each in offered], TRUE, FALSE]
            choices.append(
                [each for each in dict.fromkeys(offered) if fits(context, board, value, Guess(each, region))]
            )
        if any(choices) or level is LEVELS[1]:
            for value, formulas in zip(values, choices, strict=True):
                found = (
                    _conjecture(context, board.narrowed(region), value) if not formulas or level is LEVELS[1] else None
                )
                if found and found not in formulas:
                    formulas.append(found)
        for left, right in itertools.product(*[formulas[:_PARTS_OFFERED] for formulas in choices]):
            yield Guess(apply("ite", equal(TURN, turn_of(LEFT)), left, right), region)


def _mirrored(formula: Term) -> Term:
    """With each comparison turned round, as the other side would have it."""
    return rewrite(formula, lambda node: apply(node.op, *reversed(node.args)) if node.op in _ORDERS else node)


def assumed_of_position(game: ValuedGame, statement: Statement) -> Term:
    """What the claim assumes of the position, beyond that it is legal."""
    given = set(conjuncts(inline(game.rules.where)))
    return conj(*[part for part in conjuncts(inline(statement.assume)) if part not in given and game.is_plain(part)])


def _offered(game: ValuedGame, here: Term, holds: Term, assumed: Term) -> list[Term]:
    """What the claim compares this value with. For a condition, also the claim's own conditions and their denials."""
    sides = [side for node in subterms(holds) if node.op == "eq" and here in node.args for side in node.args]
    if here.sort == BOOL:
        denials = [node for node in subterms(holds) if node.op == "eq" and negate(here) in node.args]
        sides += [negate(side) for node in denials for side in node.args]
        parts = [node for node in subterms(holds) if node.sort == BOOL and game.is_plain(node)]
        for part in [assumed, *parts[:_PARTS_OFFERED]]:
            sides += [part, negate(part)]
    elif here.sort == INT:
        sides = [side if side.sort == INT else apply("floor", side) for side in sides]
    return [side for side in dict.fromkeys(sides) if game.is_plain(side)]


def _first_positions(rules: Rules, count: int) -> Iterator[Position]:
    return itertools.islice(points(list(rules.domains.values())), count)


def holds_at_first(context: Context, rules: Rules, condition: Term, region: Term = TRUE) -> bool:
    """Whether none of the smallest positions is seen to break it."""
    test = apply("implies", conj(rules.where, region), condition)
    too_hard = 0
    for position in _first_positions(rules, _TRIAL_POSITIONS):
        start = context.evaluator.steps
        if context.fails(test, rules.point(position)):
            return False
        too_hard += context.evaluator.steps - start >= QUICK_STEPS
        if too_hard == _MOST_TOO_HARD:
            break
    return True


def fits(context: Context, rules: Rules, here: Term, guess: Guess) -> bool:
    return holds_at_first(context, rules, equal(here, guess.formula), guess.region)


def _conjecture(context: Context, rules: Rules, here: Term) -> Term | None:
    """A claim that says less than who wins every position is often easiest to prove from one that does."""
    if rules.has_lists and here.sort != REAL:
        usual = [f for items in rules.coordinates if items.sort.inner for f in usual_formulas(items, here.sort)]
        return next((formula for formula in usual if fits(context, rules, here, Guess(formula, TRUE))), None)
    return from_table(context, rules, here)


def from_table(context: Context, rules: Rules, here: Term) -> Term | None:
    """A formula that fits a small table of this value, if it and the coordinates are whole numbers."""
    from algebra.discovery.conjectures import quick_conjecture

    if here.sort == REAL or any(x.sort != INT for x in rules.coordinates):
        return None
    legal: list[Position] = []
    positions = _first_positions(rules, _MOST_VISITED)
    for count, position in enumerate(positions):
        if count >= _TABLED_POSITIONS and len(legal) >= _FEWEST_TABLED:
            break
        legal += [position] if context.value(rules.where, rules.point(position)) else []
    values = {position: context.value(here, rules.point(position)) for position in legal}
    formula = None if None in values.values() else quick_conjecture(rules, values, context.deadline)
    if formula is None:
        return None
    fitting = apply("implies", rules.where, equal(here, formula))
    unseen = itertools.islice(positions, 0, _UNSEEN * _UNSEEN_STEP, _UNSEEN_STEP)
    failures = (context.fails(fitting, rules.point(position)) for position in unseen)
    return None if any(itertools.takewhile(lambda fails: fails is not None, failures)) else formula
