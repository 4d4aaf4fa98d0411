"""Fast solvers for a user's game: its rules compiled, or a search over a Python function of its options."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from algebra.errors import Endless, TooHard
from algebra.limits import Deadline
from algebra.rules.graph import Position, Rules
from algebra.rules.valuations.valuation import OfOptions, by_calling
from algebra.terms.functions import Function
from algebra.terms.sorts import BOOL

if TYPE_CHECKING:
    from algebra.rules.native import Table

_SMALL = 1_500  # positions in the box below a position; the evaluator then follows the rules themselves
_TINY = 100  # likewise, once the table is compiled
_FAR = 200_000_000  # a sum of coordinates that no table reaches
_MOST_REMEMBERED = 3_000_000


class Compiled:
    """The table of one quantity, compiled when it is first needed."""

    def __init__(self, rules: Rules, quantity: OfOptions) -> None:
        self._rules, self._quantity = rules, quantity
        self._table: Table | None = None
        self._reach = _FAR if rules.on_naturals else 0
        # Where moves split, the evaluator cannot skip a choice, and each looks at several positions.
        self._loops = max(len(move.choose) for move in rules.moves) if rules.splits else 0

    def stands_for(self, function: Function) -> bool:
        rules = self._rules
        if function.parameters != rules.coordinates or function.guard is not rules.legal:
            return False
        return function.body is self._quantity.rule(rules, by_calling({self._quantity: function}))

    def table(self) -> "Table | None":
        if self._table is None and self._reach:
            from algebra.rules.native import Table

            try:
                self._table = Table(self._rules, self._quantity)
            except TooHard:
                self._reach = 0
        return self._table

    def compute(self, position: Position, deadline: Deadline) -> int | None:
        if not self._reach:
            return None
        work = math.prod(x + 1 for x in position) * (max(position) + 1) ** self._loops
        small = work <= (_TINY if self._table else _SMALL)
        if small or sum(position) >= self._reach or not (table := self.table()):
            return None
        try:
            value = table.value(position, deadline)
        except TooHard:
            self._reach = sum(position) // 2  # or the evaluator would ask again at every option
            return None
        return bool(value) if self._quantity.sort == BOOL else value


class Searched:
    """The values of a game that is known only by a function from a position to its options."""

    def __init__(self, options: Callable[[Position], Iterable[Position]], quantity: OfOptions) -> None:
        self._options, self._quantity = options, quantity
        self._values: dict[Position, int] = {}

    def stands_for(self, function: Function) -> bool:
        return function.body.op == "undefined"  # where there is a definition, no program may overrule it

    def compute(self, position: Position, deadline: Deadline) -> int:
        values = self._values
        path: dict[Position, tuple[Iterator[Position], list[Position]]] = {}
        following: Position | None = position
        while position not in values:
            if following is not None:
                deadline.check()
                if following in path:
                    loop = [*itertools.dropwhile(following.__ne__, path), following]
                    raise Endless([(self._quantity.name, step) for step in loop])
                if len(values) + len(path) > _MOST_REMEMBERED:
                    raise TooHard(f"it needs more than {_MOST_REMEMBERED:,} positions")
                options = list(self._options(following))
                path[following] = iter(options), options
            here = next(reversed(path))
            unseen, options = path[here]
            following = next((option for option in unseen if option not in values), None)
            if following is None:
                values[here] = self._quantity.from_options([values[option] for option in options])
                del path[here]
        return values[position]
