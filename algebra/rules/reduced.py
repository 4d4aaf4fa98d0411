"""Sums as a player sees them: the order of the parts is nothing, and so is a part in which nobody can move."""

import math

from algebra.limits import Deadline
from algebra.rules.canonical import CanonicalForms, SumsInTurns
from algebra.rules.graph import LEFT, SIDES, Position
from algebra.rules.positions import Positions
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Evaluator
from algebra.terms.primitives import Value


class ReducedPositions(Positions):
    """Its options are `reduced`, so that a player is offered each sum once. A game that does not split is as it was.

    Who wins a sum of Left and Right is found as in tables, and not from the definitions, which search every order.
    """

    def __init__(
        self,
        game: ValuedGame,
        deadline: Deadline,
        evaluator: Evaluator,
        steps: float = math.inf,
        shown: int | None = None,
    ) -> None:
        super().__init__(game, evaluator, steps, shown)
        self._can_move: dict[Position, bool] = {}
        self.forms = CanonicalForms(game.rules, deadline) if game.compared else None
        self._searched = SumsInTurns(game.rules, not game.compared, deadline) if self.has_sides and self.sums else None

    def value(self, position: Position, quantity: Quantity) -> Value:
        if self._searched is None or quantity is not self.valuation.outcome:
            return super().value(position, quantity)
        parts, side = self.parts(position), self.side(position)
        if form := self.forms and self.forms.of_sum(parts):
            return not (form.left_wins if side == LEFT else form.right_wins)
        return not self._searched.wins(tuple(parts), SIDES.index(side))

    def reduced(self, position: Position) -> Position:
        if self.sums is None:
            return position
        return self.joined(sorted(filter(self._has_move, self.parts(position))), self.side(position))

    def options(self, position: Position) -> list[Position]:
        return list(dict.fromkeys(map(self.reduced, super().options(position))))

    def _has_move(self, part: Position) -> bool:
        if part not in self._can_move:
            self._can_move[part] = any(self.evaluate(self.rules.can_move, self.alone(part, side)) for side in SIDES)
        return self._can_move[part]
