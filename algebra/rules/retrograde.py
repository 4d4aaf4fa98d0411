"""Who wins, if play need not end: explore from a position, and work back from where play stops.

What is found to be won or lost is so, whatever lies beyond the explored part. A position is called drawn only once
all that it reaches is explored.
"""

import heapq
import itertools
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from algebra.errors import TooHard
from algebra.limits import Deadline, holding
from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.valuations.draws import DRAWN, LOST, WON, Forced
from algebra.rules.valuations.valuation import Functions, by_calling
from algebra.terms.evaluate import Evaluator, OutOfSteps
from algebra.terms.functions import Function
from algebra.threads import new_lock

Graph = Mapping[Position, Sequence[Position]]

_FIRST_STEPS = 2_000  # of the evaluator, before working back for the first time; then four times as many each time
_MOST_STEPS = 8_192_000  # for one question: some seconds
_STEPS_A_POSITION = 12  # for keeping it and working back, and one more for each option
_MOST_REMEMBERED = 3_000_000


class End(NamedTuple):
    is_won: bool  # for the player to move; otherwise it is lost
    moves: int  # the winner can end play within so many, and has a move that lowers this


class Retrograde:
    def __init__(self, rules: Rules, misere: bool) -> None:
        self.rules, self.misere = rules, misere
        self.ends: dict[Position, End] = {}
        self._closed: set[Position] = set()  # all that these reach was explored
        self._tried: dict[Position, float] = {}  # these stayed undecided, with so many steps
        self._steps, self._lock = _MOST_STEPS, new_lock()

    def known(self, position: Position) -> int | None:
        """Its result, if that was found."""
        is_closed = position in self._closed  # asked first, since another thread may enter it in both meanwhile
        if position in self.ends:
            return WON if self.ends[position].is_won else LOST
        return DRAWN if is_closed else None

    def result(self, position: Position, asker: Evaluator) -> int:
        """Raises OutOfSteps if the asker has too few left, and TooHard if it stays undecided all the same.

        After the latter, questions get less work, since most would end so too.
        """
        steps = min(self._steps, asker.steps_left)
        is_cut_short = steps < self._steps
        if self.known(position) is None and self._tried.get(position, 0) < steps:
            evaluator = Evaluator(asker.deadline)
            explored = self._explore([position], evaluator, steps)
            asker.steps += evaluator.steps
            if self.known(position) is None:
                self._tried.update(dict.fromkeys([position, *explored[: len(explored) // 4]], steps))
                self._steps = self._steps if is_cut_short else max(self._steps // 16, _FIRST_STEPS)
        if (result := self.known(position)) is None:
            reason = f"no win was found from {position_text(position)}, and it reaches too many positions to see"
            raise OutOfSteps(reason) if is_cut_short else TooHard(reason)
        return result

    def cover(self, starts: Collection[Position], deadline: Deadline, steps_each: int | None = None) -> None:
        """Explore from many legal positions, with as many more steps as it takes to see their own moves."""
        steps, count = _MOST_STEPS if steps_each is None else 4 * _FIRST_STEPS + steps_each * len(starts), 0
        while len(explored := set(self.explore(starts, deadline, steps))) != count:
            if all(start in explored or self.known(start) is not None for start in starts):
                return
            steps, count = 4 * steps, len(explored)

    def explore(self, starts: Iterable[Position], deadline: Deadline, steps: float = _MOST_STEPS) -> list[Position]:
        """Until these legal positions are decided, or the steps are spent. Gives those explored, the nearest first."""
        return self._explore(starts, Evaluator(deadline), steps)

    def _explore(self, starts: Iterable[Position], evaluator: Evaluator, steps: float) -> list[Position]:
        wanted = [start for start in dict.fromkeys(starts) if self.known(start) is None]
        graph: dict[Position, list[Position]] = {}
        pending, seen, allowed = deque(wanted), set(wanted), _FIRST_STEPS / 4
        is_spent = False
        while pending and not is_spent and any(self.known(start) is None for start in wanted):
            allowed = min(4 * allowed, steps)
            is_spent = allowed == steps or len(seen) + len(self._closed) >= _MOST_REMEMBERED
            while pending and evaluator.steps < allowed and len(seen) + len(self._closed) < _MOST_REMEMBERED:
                position = pending.popleft()
                evaluator.allow(steps)
                try:
                    graph[position] = self.rules.options(position, evaluator)
                except TooHard:
                    continue  # it stays unexplored
                new = [option for option in graph[position] if option not in seen and option not in self._closed]
                seen.update(new)
                pending += new
                evaluator.steps += _STEPS_A_POSITION + len(graph[position])
            with holding(self._lock):
                self._work_back(graph, evaluator.deadline)
        return list(graph)

    def _work_back(self, graph: Graph, deadline: Deadline) -> None:
        sources = defaultdict(list)
        for position, options in graph.items():
            for option in options:
                sources[option].append(position)
            if not options:
                self.ends.setdefault(position, End(self.misere, 0))
        deadline.check()
        ends, order = self.ends, itertools.count()
        waiting = {position: len(options) for position, options in graph.items()}  # for options to be found won
        found = sorted((ends[position].moves, next(order), position) for position in sources if position in ends)
        while found:
            moves, _, option = heapq.heappop(found)
            for position in sources.get(option, ()):
                waiting[position] -= 1
                if position not in ends and not (ends[option].is_won and waiting[position]):
                    ends[position] = End(not ends[option].is_won, moves + 1)
                    heapq.heappush(found, (moves + 1, next(order), position))

        reach_more = [option for option in sources if option not in graph and option not in self._closed]
        unclosed = set(reach_more)
        while reach_more:
            new = [position for position in sources.get(reach_more.pop(), ()) if position not in unclosed]
            unclosed.update(new)
            reach_more += new
        self._closed.update(graph.keys() - unclosed)


class WorkedBack:
    """The solver of `winning` or of `losing`. The functions of the game are entered after it is made."""

    def __init__(self, retrograde: Retrograde, quantity: Forced, functions: Functions) -> None:
        self._retrograde, self._quantity, self._functions = retrograde, quantity, functions

    def stands_for(self, function: Function) -> bool:
        rules, functions, valuation = self._retrograde.rules, self._functions, self._quantity.valuation
        if function is not functions[self._quantity] or valuation.misere != self._retrograde.misere:
            return False
        return all(
            functions[each].parameters == (*each.index, *rules.coordinates)
            and functions[each].guard is each.guard(rules)
            and functions[each].body is each.rule(rules, by_calling(functions))
            for each in (self._quantity, valuation.wins_within, valuation.loses_within)
        )

    def compute(self, position: Position, asker: Evaluator) -> bool:
        wanted = WON if self._quantity is self._quantity.valuation.winning else LOST
        return self._retrograde.result(position, asker) == wanted
