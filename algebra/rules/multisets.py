"""A fast solver for misere sums. The order of the parts does not matter, nor does a part that has no move."""

import math
from collections.abc import Iterator

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.graph import Position
from algebra.rules.sums import Sums
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.losing import Losing
from algebra.rules.valuations.valuation import by_calling
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function

Sum = tuple[Position, ...]  # in order, and each with a move

_MOST_REMEMBERED = 400_000  # some seconds of work; the number of sums grows as that of partitions


class MisereSums:
    """Play must be known to end."""

    def __init__(self, sums: Sums, quantity: Quantity) -> None:
        self._sums, self._quantity = sums, quantity
        self._ways: dict[Position, list[Sum]] = {}
        self._has_move: dict[Position, bool] = {}
        self._lost: dict[Sum, bool] = {(): False}

    def stands_for(self, function: Function) -> bool:
        rules, quantity = self._sums.rules, self._quantity
        if not (isinstance(quantity, Losing) and quantity.misere) or self._sums.part.measure is None:
            return False
        same = function.parameters == rules.coordinates and function.guard is rules.legal
        return same and function.body is quantity.rule(rules, by_calling({quantity: function}))

    def compute(self, arguments: Position, deadline: Deadline) -> bool:
        evaluator = Evaluator(deadline)
        evaluator.allow(math.inf)
        lost, start = self._lost, self._live(self._sums.apart(arguments), evaluator)
        # Each sum on the path waits for the value of one of its options, which is next on the path.
        path = [] if start in lost else [(start, list(self._options(start, evaluator)))]
        while path:
            deadline.check()
            if len(lost) + len(path) > _MOST_REMEMBERED:
                raise TooHard(f"it needs more than {_MOST_REMEMBERED:,} sums of positions")
            here, options = path[-1]
            while options and lost.get(options[-1]) is False:
                options.pop()  # it leaves the opponent a win
            if options and options[-1] not in lost:
                path.append((options[-1], list(self._options(options[-1], evaluator))))
            else:
                lost[here] = not options  # it had a move, so it is lost unless one of them leaves a loss
                path.pop()
        return lost[start]

    def _options(self, parts: Sum, evaluator: Evaluator) -> Iterator[Sum]:
        for place, part in enumerate(parts):
            if place == 0 or part != parts[place - 1]:
                others = parts[:place] + parts[place + 1 :]
                yield from (tuple(sorted(others + left)) for left in self._left_by(part, evaluator))

    def _left_by(self, part: Position, evaluator: Evaluator) -> list[Sum]:
        if part not in self._ways:
            ways = self._sums.part.ways(part, evaluator)
            self._ways[part] = list(dict.fromkeys(self._live(list(way.parts), evaluator) for way in ways))
        return self._ways[part]

    def _live(self, parts: list[Position], evaluator: Evaluator) -> Sum:
        for part in parts:
            if part not in self._has_move:
                self._has_move[part] = any(True for _ in self._sums.part.ways(part, evaluator))
        return tuple(sorted(part for part in parts if self._has_move[part]))
