"""A search of the states that a puzzle can reach, nearest first."""

import itertools
from collections.abc import Iterator, Sequence

from algebra.errors import IllPosed, TooHard, Undefined
from algebra.rules.graph import Position, Rules
from algebra.rules.invariants import explore, way_to
from algebra.terms.domains import Domains, points
from algebra.terms.evaluate import Point
from algebra.terms.text import point_text
from algebra.terms.tree import Term
from proofs.methods.context import QUICK_STEPS, Context
from proofs.statement import Statement

STATES_SEEN = {1: 300, 2: 3_000, 3: 200_000}  # from each start, by the level's depth

_STARTS = 12  # are looked at, where a claim is about many
_POINTS_TRIED = 500  # to find those
_OPTION_STEPS = 1_000_000  # of the evaluator, for the moves from one state


def outer_variables(statement: Statement) -> Domains:
    """Those of a claim about a puzzle, but for the first, which counts the moves."""
    return dict(list(statement.forall.items())[1:])


class States:
    def __init__(self, context: Context, rules: Rules, start: Sequence[Term]) -> None:
        self._context, self._rules, self._start = context, rules, start

    def start_at(self, point: Point) -> Position | None:
        start = tuple(self._context.value(part, point) for part in self._start)
        return None if None in start else start

    def require_start(self, parameters: Point) -> None:
        self._context.evaluator.allow(QUICK_STEPS)
        try:
            for part in self._start:
                self._context.evaluator.value(part, parameters)
        except Undefined as error:
            raise IllPosed(f"the start is undefined{point_text(parameters, ' at ')}: {error}", parameters) from None
        except TooHard:
            pass

    def first_points(self, statement: Statement) -> list[Point]:
        """The first few values of the outer variables that meet the claim's assumptions."""
        domains = outer_variables(statement)
        first = itertools.islice(points(list(domains.values())), _POINTS_TRIED)
        everywhere = (dict(zip(domains, values, strict=True)) for values in first)
        return list(itertools.islice((p for p in everywhere if self._context.value(statement.assume, p)), _STARTS))

    def reached(self, start: Position, came_from: dict[Position, Position | None]) -> Iterator[Position]:
        def options(state: Position) -> list[Position]:
            self._context.evaluator.allow(_OPTION_STEPS)
            return self._rules.options(state, self._context.evaluator)

        return explore(start, options, came_from)

    def way_to_failure(self, condition: Term, point: Point, most: int) -> list[Position] | None:
        """A shortest way to a state where the condition fails, among the nearest `most`."""
        start = self.start_at(point)
        if start is None:
            return None
        came_from: dict[Position, Position | None] = {}
        for state in itertools.islice(self.reached(start, came_from), most):
            failing = self._context.fails(condition, {**point, **self._rules.point(state)})
            if failing is None:  # then no later way is known to be the shortest
                return None
            if failing:
                return way_to(state, came_from)
        return None
