"""A game whose losing positions have a proved formula, so that it is played at any size with no table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from algebra.rules.bounds import guessed_bounds
from algebra.rules.graph import Move, Position, Rules
from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import Function, inline
from algebra.terms.tree import Term, ground
from proofs.claims.claim import Claim
from proofs.subjects.game.game import Game

_SHORT_RANGE = 32  # every choice in it is tried, as every place in a list of heaps must be
_NEAR_AN_END = 2  # choices at each end of a longer range: misere play turns on leaving one stone or none


def bounded(rules: Rules) -> Rules:
    """Rules that are known to be well formed, made ready for play without the proofs of that."""
    moves = [replace(move, bounds=guessed_bounds(inline(move.when), move.choose)) for move in rules.moves]
    assert not rules.splits and all(len(move.bounds) == len(move.choose) for move in moves)
    return replace(rules, moves=tuple(moves))


def solved_game(claim: Claim) -> ValuedGame:
    """From a claim that gives `losing` at every position. Nothing is proved here.

    Its `options` are only some of the game's: where a choice has a long range, those that are likely to win.
    """
    assert isinstance(claim.game, Game) and claim.conclusion_key == claim.game.valuation.outcome.name
    assert claim.assume is None
    rules, valuation = claim.game.rules, claim.game.valuation
    formula, outcome = inline(claim.draft.holds.args[1]), valuation.outcome
    losing = Function(outcome.name, rules.coordinates, outcome.sort, transparent=True).define(formula)
    moves = bounded(rules).moves
    xors = [node for node in ground(formula) if node.op in ("xor", "xored")]

    def options(position: Position, evaluator: Evaluator) -> list[Position]:
        point = rules.point(position)
        return [option for move in moves for option in _likely_options(move, move.choose, point, xors, evaluator)]

    return ValuedGame(rules, valuation, {outcome: losing}, options)


def _likely_options(
    move: Move, unmade: tuple[Term, ...], point: Point, xors: list[Term], evaluator: Evaluator
) -> Iterator[Position]:
    if not unmade:
        if evaluator.value(move.when, point):
            yield tuple(evaluator.value(term, point) for term in move.to)
        return
    low, high = (evaluator.value(end, point) for end in move.bounds[-len(unmade)])
    for k in _likely_choices(low, high, [evaluator.value(xor, point) for xor in xors]):
        yield from _likely_options(move, unmade[1:], {**point, unmade[0]: k}, xors, evaluator)


def _likely_choices(low: int, high: int, xors: list[int]) -> Iterable[int]:
    """Of a long range: the ends, and what cancels one of the formula's XORs when it takes the place of `high`."""
    if high - low <= _SHORT_RANGE:
        return range(low, high)
    ends = [*range(low, low + _NEAR_AN_END), *range(high - _NEAR_AN_END, high)]
    return sorted({*ends, *[high ^ xor for xor in xors if low <= high ^ xor < high]})
