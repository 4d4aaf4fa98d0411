"""A game's values in a box of positions, as the tables for guesses need them."""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from algebra.errors import OutOfTime, TooHard
from algebra.rules.graph import SIDES
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.draws import Draws
from algebra.rules.valuations.sides import Partizan
from algebra.rules.valued import ValuedGame
from algebra.terms.tree import Term, apply, const
from proofs.methods.context import Context
from proofs.subjects.game.sides import entries
from proofs.subjects.game.tables import Span, results_within, values_within

ILLEGAL, UNDECIDED = -1, -2
TIMEOUT = "timeout; a longer --timeout may help"

_TABLE_SHARE = 0.2  # of the time that is left
_STEPS_A_POSITION = 100  # of the evaluator, where play need not end; they reach some way beyond the box


class Boxes:
    """Called with the extent of a box and a quantity, it gives the values in lexicographic order.

    A position has ILLEGAL or UNDECIDED if it has no value. Raises TooHard if a smaller box will have to do. With
    draws, a proved formula for the `results` takes the place of exploring.
    """

    def __init__(self, context: Context, game: ValuedGame, results: Term | None = None) -> None:
        self._context, self._game, self._results = context, game, results
        self._rows = lru_cache(1)(self._entries)

    def __call__(self, extent: Sequence[int], quantity: Quantity) -> Sequence[int]:
        valuation, spans = self._game.valuation, tuple(map(range, extent))
        try:
            with self._context.deadline.shortened(_TABLE_SHARE):
                if not isinstance(valuation, Partizan | Draws):
                    return values_within(self._context, self._game, spans, quantity)
                rows = self._rows(spans)
        except OutOfTime:
            raise TooHard(TIMEOUT) from None

        def value(entry: Any) -> int:
            if entry == ILLEGAL:
                return ILLEGAL
            truth = getattr(valuation.row((), entry), quantity.name)
            return UNDECIDED if truth is None else int(truth)

        values = {entry: value(entry) for entry in set(rows)}
        return [values[entry] for entry in rows]

    def _entries(self, spans: Sequence[Span]) -> Sequence[entries.Entry | None]:
        """What the valuation makes rows from. Canonical forms are slow, so only sums are solved by them."""
        context, game, played = self._context, self._game, self._game.in_play
        if game.sums:
            of_sums = entries.with_values if game.compared else entries.of_misere_sums
            return of_sums(context, game, itertools.product(*spans))
        spans = [*spans, range(len(SIDES))] if game.in_turns else spans
        outcomes: Sequence[int | None]
        if self._results is not None:
            entry = apply("ite", played.rules.legal, self._results, const(ILLEGAL))
            outcomes = [context.value(entry, played.rules.point(position)) for position in itertools.product(*spans)]
        elif played.retrograde:
            outcomes = results_within(context, played, spans, _STEPS_A_POSITION)
        else:
            outcomes = values_within(context, played, spans, played.valuation.outcome)
        return entries.from_turns(played.valuation, outcomes) if game.in_turns else outcomes
