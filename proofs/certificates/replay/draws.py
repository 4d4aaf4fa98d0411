"""Play that need not end: winning within some moves, and the search that tells whether any number of moves will do."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache

from .evaluate import Program
from .graphs import Graph, Move
from .logic import both, deny, either, plus
from .terms import FALSE, ONE, TRUE, ZERO, Clock, Function, Term, Unsettled, leaf, make, require, var
from .values import Undefined, Value

STEPS = var("steps'")

Position = tuple[Value, ...]

_MOST_POSITIONS = 1 << 20


def within_rule(graph: Graph, wins: bool, misere: bool, opposite: Function) -> Term:
    """The player to move wins, or else loses, with fewer than STEPS moves to come."""
    require(STEPS not in graph.variables, "a variable has a name that draws need")
    onward = [move.over("any" if wins else "all", opposite(plus(STEPS, -1), *move.to)) for move in graph.moves]
    can_move = either(*[move.over("any", TRUE) for move in graph.moves])
    decided = (
        either(deny(can_move) if misere else FALSE, *onward) if wins else both(can_move if misere else TRUE, *onward)
    )
    return make("and", make("ge", STEPS, ONE), decided)


def forced_rule(graph: Graph, within: Function) -> Term:
    return make("any", STEPS, leaf("everything", "int"), make("ge", STEPS, ZERO), within(STEPS, *graph.coordinates))


class Search:
    """Gives the value of `forced_rule`, for wins or for losses."""

    def __init__(self, graph: Graph, wins: bool, misere: bool) -> None:
        self._graph, self._wins, self._misere = graph, wins, misere
        self._program = cache(lambda term, variables: Program(term, variables, {}))
        self._is_won: dict[Position, bool | None] = {}  # None for a draw

    def __call__(self, *start: Value) -> bool:
        options: dict[Position, set[Position]] = {}
        pending, most = deque([start]), 16
        while start not in self._is_won:
            if (most := 4 * most) > _MOST_POSITIONS:
                raise Unsettled("a position reaches too many others to tell who wins it")
            while pending and len(options) < most:
                if (position := pending.popleft()) not in options and position not in self._is_won:
                    options[position] = self._options(position)
                    pending += options[position]
            self._work_back(options)
            if not pending:  # every option is explored or known, so no more can be won or lost
                self._is_won |= {position: None for position in options if position not in self._is_won}
        return self._is_won[start] is self._wins

    def _work_back(self, options: dict[Position, set[Position]]) -> None:
        is_won, sources = self._is_won, defaultdict(list)
        for position, reached in options.items():
            if not reached:
                is_won[position] = self._misere
            for option in reached:
                sources[option].append(position)
        not_won = {position: len(reached) for position, reached in options.items()}
        decided = [option for option in sources if is_won.get(option) is not None]
        for option in decided:
            for position in sources.get(option, ()):
                not_won[position] -= bool(is_won[option])
                if position not in is_won and not (is_won[option] and not_won[position]):
                    is_won[position] = not is_won[option]
                    decided.append(position)

    def _options(self, position: Position) -> set[Position]:
        """Where the rules have no value, the definition may have none, and this search must not give it one."""
        try:
            if self._program(self._graph.legal, tuple(self._graph.coordinates)).run(*position):
                return {option for move in self._graph.moves for option in self._made(move, position)}
        except Undefined:
            pass
        raise Unsettled("a move is undefined, or leads to no position")

    def _made(self, move: Move, values: Position) -> Iterator[Position]:
        """`values` are those of the coordinates, and of the choices so far."""
        Clock.check()
        variables = (*self._graph.coordinates, *move.choose)[: len(values)]

        def value(term: Term) -> Value:
            return self._program(term, variables).run(*values)

        if bounds := move.bounds[len(values) - len(self._graph.coordinates) :]:
            for choice in range(*map(value, bounds[0])):
                yield from self._made(move, (*values, choice))
        elif value(move.when):
            yield tuple(map(value, move.to))
