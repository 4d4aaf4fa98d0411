"""What claims about a puzzle are read and decided in."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

from algebra.errors import TooHard
from algebra.rules.boards import Board
from algebra.rules.graph import Position, Rules, move_text, position_text
from algebra.rules.reachable import always_function, always_text, condition_in
from algebra.terms.definedness import defined
from algebra.terms.domains import NAT, inside
from algebra.terms.evaluate import Point
from algebra.terms.logic import conj, conjuncts
from algebra.terms.sorts import BOOL, INT, Sort
from algebra.terms.tree import TRUE, Term, apply, fresh
from proofs.claims.subject import Candidate, Setting
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.statement import Statement
from proofs.subjects.examining import Examined
from proofs.subjects.moves import Coordinates
from proofs.subjects.puzzle.proving import Known, PuzzleProver
from proofs.subjects.puzzle.searching import STATES_SEEN, Route, States
from proofs.subjects.puzzle.warnings import wrong_invariant

_STARTS_TRIED = 20_000
_LONGEST_WAY = 600  # characters; of a longer way over boards, the moves say enough


class PuzzleSetting(Setting):
    """A claim on the state becomes: for any number of steps, it holds after at most that many moves from the start."""

    def __init__(self, board: Coordinates, rules: Rules, start: Sequence[Term]) -> None:
        super().__init__(board.domains, board.where)
        self.board, self.rules, self.start = board, rules, start
        state = {variable: board.domains[variable] for variable in board.position}
        self.legal_start = rules.at(conj(inside(state), board.where), start)

    def shorthand(self, key: str, read: Callable[[str, Sort], Term]) -> Term:
        return apply("not", read(key, BOOL))

    def framed(self, statement: Statement) -> Statement:
        state, parameters = self.board.position, self.board.parameters
        outer = {variable: domain for variable, domain in statement.forall.items() if variable not in state}
        parts = [part for part in conjuncts(statement.assume) if part not in conjuncts(self.legal)]
        # An assumption on the parameters alone is one of the whole claim, which must then be possible to meet.
        general = list(itertools.takewhile(lambda part: part.free <= outer.keys(), parts))
        local = conj(*parts[len(general) :])
        condition = statement.conclusion if local is TRUE else apply("implies", local, statement.conclusion)

        steps = fresh("steps", INT, list(statement.forall))
        extra = [variable for variable in outer if variable not in parameters]
        holds = always_function(self.rules, steps, extra, condition)(steps, *self.start, *extra)
        assume = conj(*self._before_the_start(statement), self.legal_start if parameters else TRUE, *general)
        names = {holds: always_text(holds, len(state))}
        return Statement(holds, {steps: NAT, **outer}, assume, names=names, assumed_within=local)

    def _before_the_start(self, statement: Statement) -> list[Term]:
        """If the start may lack a value: the conditions on the parameters alone, wherever they stand."""
        if all(defined(part) is TRUE for part in self.start):
            return []
        parameters = set(self.board.parameters)
        on_parameters = [part for part in conjuncts(statement.assume) if part.free and part.free <= parameters]
        return [part for part in on_parameters if defined(part) is TRUE]


class ExaminedPuzzle(PuzzleSetting):
    """A claim is proved by an invariant, and refuted by a shortest way to a state where it fails."""

    def __init__(
        self, board: Coordinates, rules: Rules, start: Sequence[Term], examined: Examined, cells: Board | None = None
    ) -> None:
        super().__init__(board, rules.completed(examined.rules), start)
        self.conditions, self._cells = examined.theorems, cells
        self._prover = PuzzleProver(self.rules, start, examined.facts, self.framed, cells)
        self._routes: WeakKeyDictionary[Statement, Route] = WeakKeyDictionary()  # those that took long to find

    def states(self, context: Context) -> States:
        return States(context, self.rules, self.start, self._cells)

    def small_start(self, context: Context) -> Position:
        """The start, at small values of any parameters."""
        parameters = self.board.parameters
        small = [(3, 4, 5, 2, 1, 0) if parameter.sort == INT else ((),) for parameter in parameters]
        for values in itertools.islice(itertools.product(*small), _STARTS_TRIED):
            start = self.states(context).start_at(dict(zip(parameters, values, strict=True)))
            if start and context.value(self.rules.legal, self.rules.point(start)):
                return start
        raise TooHard("no small start is legal")

    def admit(self, context: Context, statement: Statement) -> None:
        self._prover.admit(context, statement)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        return self._prover.prove(context, statement, level)

    def by_invariant(self, context: Context, statement: Statement, invariant: Term, known: Known) -> Theorem | None:
        return self._prover.by_known_invariant(context, statement, invariant, known)

    def needs_own_methods(self, statement: Statement) -> bool:
        return True

    def lacks(self, statement: Statement) -> str:
        return (
            "An invariant: a condition that holds at the start, that each move keeps, and that gives the claim. "
            'None was found. `invariant = "..."` could close it.'
        )

    def require_sound_at(self, context: Context, point: Point) -> None:
        """The start may be undefined at values of the parameters that the claim leaves out, but at no others."""
        parameters = {parameter: point[parameter] for parameter in self.board.parameters}
        self.states(context).require_start(parameters)

    def hunt(self, context: Context, statement: Statement, level: Level) -> Candidate | str | None:
        """The plain search starts again for each number of steps; this goes through the states once."""
        steps, *others = statement.forall
        if others:
            return None
        states, condition = self.states(context), condition_of(statement)
        if not self.rules.has_lists:
            way = states.way_to_failure(condition, {}, STATES_SEEN[level.depth])
            return Candidate({steps: len(way) - 1}, smallest=True) if way else None
        route = states.route_to_failure(condition, level)
        if not isinstance(route, Route):
            return route
        self._routes[statement] = route
        lead = Candidate({steps: len(route.states) - 1}, route.is_shortest)
        if route.is_far:
            ways = list(itertools.starmap(states.move_between, itertools.pairwise(route.states)))
            lead.theorems += filter(None, [self._prover.denial(context, statement, route.states[0], ways)])
        return lead

    def route(self, context: Context, statement: Statement, point: Point) -> Route | None:
        """The way behind a counterexample."""
        if statement in self._routes:
            return self._routes[statement]
        way = self.states(context).way_to_failure(condition_of(statement), point, STATES_SEEN[LEVELS[-1].depth])
        return None if way is None else Route(way)

    def explain(self, context: Context, statement: Statement, point: Point) -> list[str]:
        route = self.route(context, statement, point)
        if route is None:
            return []
        way = route.states
        shown = [position_text(state[: len(self.board.position)]) for state in way]
        if self.rules.has_lists and sum(map(len, shown)) > _LONGEST_WAY:
            shown = [shown[0], "...", shown[-1]] if len(shown) > 2 else shown
        lines = [f"{'a shortest way' if route.is_shortest else 'a way'}: {' to '.join(shown)}"]
        if moves := self.moves_along(context, way):
            lines.append("its moves: " + ("; " if any(move.does for move in self.rules.moves) else ", ").join(moves))
        return lines

    def moves_along(self, context: Context, way: Sequence[Position]) -> list[str]:
        """Each move of the way, with its choices. None are given where a few numbers say as much."""
        if all(not move.is_named and not move.choose for move in self.rules.moves) and not self.rules.has_lists:
            return []
        made = itertools.starmap(self.states(context).move_between, itertools.pairwise(way))
        return [move_text(each.move, each.choices, noun="") for each in made]

    def wrong_hints(self, context: Context, statement: Statement, verdict: str) -> Iterator[str]:
        if invariant := context.hints.invariant:
            states, size = self.states(context), len(self.board.position)
            yield from wrong_invariant(context, self.rules, states, statement, invariant, size)


def condition_of(statement: Statement) -> Term:
    """What a framed statement claims of each state."""
    return condition_in(statement.holds.data)
