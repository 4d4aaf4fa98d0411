"""A search of the states that a puzzle can reach, nearest first."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from algebra.counts import counted
from algebra.errors import IllPosed, OutOfTime, TooHard, Undefined
from algebra.rules.boards import Board
from algebra.rules.graph import Position, Rules, Way
from algebra.rules.invariants import explore, explore_greedily, shortfall, way_to
from algebra.terms.domains import Domains, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import negate
from algebra.terms.primitives import Value
from algebra.terms.text import point_text
from algebra.terms.tree import Term
from proofs.methods.context import LEVELS, QUICK_STEPS, Context, Level
from proofs.statement import Statement

STATES_SEEN = {1: 300, 2: 3_000, 3: 200_000}  # from each start, by the level's depth

_BOARDS_SEEN = {1: 2_000, 2: 20_000, 3: 400_000}  # whose moves are listed, and so ten times as quick

_GREEDY_STATES = 30_000  # a second or two
_NEAREST_SHARE = 0.4  # of the time that is left, for a shortest way, when a longer one is in hand
_LONGEST_WORD = 2_000  # a move that doubles a word would soon fill the memory
_NEAR = 100  # states; to evaluate a claim that fails within so few is quicker than to prove that it fails
_STARTS = 12  # are looked at, where a claim is about many
_POINTS_TRIED = 500  # to find those
_OPTION_STEPS = 1_000_000  # of the evaluator, for the moves from one state


class Route(NamedTuple):
    """From the start to a state where a condition fails."""

    states: list[Position]
    is_shortest: bool = True
    is_far: bool = False  # whether many other states are as near


def outer_variables(statement: Statement) -> Domains:
    """Those of a claim about a puzzle, but for the first, which counts the moves."""
    return dict(list(statement.forall.items())[1:])


class States:
    def __init__(self, context: Context, rules: Rules, start: Sequence[Term], board: Board | None = None) -> None:
        self._context, self._rules, self._start, self._board = context, rules, start, board
        self._passed: Position | None = None  # the last state at which a search saw its condition hold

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
        return explore(start, self.options, came_from)

    def nearest(self, start: Position, most: int) -> list[Position]:
        """So many states, or all, or those before the first that is too large to follow."""
        found: list[Position] = []
        with suppress(TooHard):
            found.extend(itertools.islice(self.reached(start, {}), most))
        return found

    def options(self, state: Position) -> list[Position]:
        if any(isinstance(value, tuple) and len(value) > _LONGEST_WORD for value in state):
            raise TooHard(f"a state has a list of more than {_LONGEST_WORD:,} items")
        self._context.deadline.check()
        self._context.evaluator.allow(_OPTION_STEPS)
        return (self._board or self._rules).options(state, self._context.evaluator)

    def ways(self, state: Position) -> list[Way]:
        self._context.evaluator.allow(_OPTION_STEPS)
        return list(self._rules.ways(state, self._context.evaluator))

    def move_between(self, before: Position, after: Position) -> Way:
        return next(way for way in self.ways(before) if way.option == after)

    def way_to_failure(self, condition: Term, point: Point, most: int) -> list[Position] | None:
        """A shortest way to a state where the condition fails, among the nearest `most`."""
        start = self.start_at(point)
        if start is None:
            return None
        came_from: dict[Position, Position | None] = {}
        end = self._first_failure(condition, point, itertools.islice(self.reached(start, came_from), most))
        return None if end is None else way_to(end, came_from)

    def _first_failure(self, condition: Term, point: Point, states: Iterable[Position]) -> Position | None:
        for state in states:
            failing = self._context.fails(condition, {**point, **self._rules.point(state)})
            if failing is None:  # then no later way is known to be the shortest
                return None
            if failing:
                return state
            self._passed = state
        return None

    def route_to_failure(self, condition: Term, level: Level) -> Route | str | None:
        """For a puzzle with one start: a way, or in words how far there is none. A board may get a longer way."""
        start = self.start_at({})
        if start is None:
            return None
        longer = self.any_way(start, condition) if level is LEVELS[1] and self._board else None
        most = (_BOARDS_SEEN if self._board else STATES_SEEN)[LEVELS[-1].depth if longer else level.depth]
        came_from: dict[Position, Position | None] = {}
        self._passed = None
        with suppress(OutOfTime, TooHard), self._context.deadline.shortened(_NEAREST_SHARE if longer else 1):
            end = self._first_failure(condition, {}, itertools.islice(self.reached(start, came_from), most))
            if end is not None:
                return Route(way_to(end, came_from), is_far=len(came_from) > _NEAR)
        if longer:
            return Route(longer, is_shortest=False, is_far=True)
        if self._passed is None:
            return None
        passed = list(came_from).index(self._passed) + 1
        return f"steps < {max(1, len(way_to(self._passed, came_from)) - 1)} ({counted(passed, 'state')})"

    def any_way(self, start: Position, condition: Term) -> list[Position] | None:
        """A way to where the condition fails, by going on each time from the state that comes closest to that."""
        wanted = negate(inline(condition))
        gap = shortfall(self._board.layout.on_cells(wanted) if self._board else wanted)

        def distance(state: Position) -> Value:
            layout = self._board.layout if self._board else None
            point = dict(zip(layout.cells, layout.cells_of(state), strict=True)) if layout else self._rules.point(state)
            return self._context.value(gap, point) or 0

        came_from: dict[Position, Position | None] = {}
        states = explore_greedily(start, self.options, distance, came_from)
        end = self._first_failure(condition, {}, itertools.takewhile(lambda _: len(came_from) < _GREEDY_STATES, states))
        return None if end is None else way_to(end, came_from)
