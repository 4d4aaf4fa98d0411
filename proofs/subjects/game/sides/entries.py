"""What the table of a game of Left and Right holds: the fields of each row, or -1 where a position is not legal."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from algebra.errors import TooHard
from algebra.rules.canonical import CanonicalForms, SumsInTurns
from algebra.rules.forms import Form
from algebra.rules.graph import SIDES, Position
from algebra.rules.turns import with_turn
from algebra.rules.valuations import Valuation
from algebra.rules.valuations.impartial import LOSS, WIN
from algebra.rules.valued import ValuedGame
from proofs.methods.context import Context

Entry = tuple[Any, ...] | int

# By who wins if Left starts, and who if Right does. D is a draw. Any other pair keeps both letters.
_OUTCOMES = {"LL": "L", "RR": "R", "LR": "N", "RL": "P", "DD": "D"}


def _outcome(left_first: int, right_first: int) -> str:
    """From what the position is worth to each, moving first: -1, 0 or 1."""
    winners = "RDL"[left_first + 1] + "LDR"[right_first + 1]
    return _OUTCOMES.get(winners, winners)


@cache
def _who_wins(left: bool, right: bool) -> tuple[bool, bool, str]:
    return left, right, _outcome(*[(WIN if wins else LOSS).worth for wins in (left, right)])


def from_turns(played: Valuation, outcomes: Sequence[int | None]) -> list[Entry]:
    """From the table of the game whose positions end in who is to move."""

    @cache
    def entry(*pair: int | None) -> Entry:
        if pair[0] == -1:
            return -1
        left, right = standings = [None if outcome is None else played.standing(outcome) for outcome in pair]
        wins = [standing and standing.worth == WIN.worth for standing in standings]
        outcome = left and right and _outcome(left.worth, right.worth)
        nouns = [] if played.must_end else [standing and standing.noun for standing in standings]
        return (*wins, outcome, *nouns)

    return list(map(entry, outcomes[::2], outcomes[1::2]))


def of_misere_sums(context: Context, game: ValuedGame, positions: Iterable[Position]) -> list[Entry]:
    sums = SumsInTurns(game.rules, True, context.deadline)
    return [_searched(sums, position) if sums.is_legal(position) else -1 for position in positions]


def _searched(sums: SumsInTurns, position: Position) -> Entry:
    try:
        return _who_wins(sums.wins((position,), 0), sums.wins((position,), 1))
    except RecursionError:
        raise TooHard("play is too long to search") from None


def with_values(context: Context, game: ValuedGame, positions: Iterable[Position]) -> list[Entry]:
    """In normal play. Where a canonical form is past the limit, who wins is found without it."""
    forms, sums = CanonicalForms(game.rules, context.deadline), SumsInTurns(game.rules, False, context.deadline)
    losing = game.in_play.here(game.in_play.valuation.outcome)
    context.evaluator.allow(math.inf)

    @cache
    def described(form: Form) -> Entry:
        context.deadline.check()
        return (*_who_wins(form.left_wins, form.right_wins), form.text, *(form.heat or ()))

    def entry(position: Position) -> Entry:
        if form := forms.at(position):
            return described(form)
        if game.sums:
            return _searched(sums, position)
        points = [game.in_play.rules.point(with_turn(position, side)) for side in SIDES]
        return _who_wins(*[not context.evaluator.value(losing, point) for point in points])

    return [entry(position) if forms.is_legal(position) else -1 for position in positions]
