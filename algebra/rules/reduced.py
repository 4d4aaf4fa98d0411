"""Sums as a player sees them: the order of the parts is nothing, and so is a part in which nobody can move."""

import math

from algebra.rules.graph import SIDES, Position
from algebra.rules.positions import Positions
from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Evaluator


class ReducedPositions(Positions):
    """Its options are `reduced`, so that a player is offered each sum once. A game that does not split is as it was."""

    def __init__(
        self, game: ValuedGame, evaluator: Evaluator, steps: float = math.inf, shown: int | None = None
    ) -> None:
        super().__init__(game, evaluator, steps, shown)
        self._can_move: dict[Position, bool] = {}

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
