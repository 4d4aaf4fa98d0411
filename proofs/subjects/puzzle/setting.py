"""What claims about a puzzle are read and decided in."""

import itertools
from collections.abc import Callable, Sequence

from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.reachable import always_function, always_text, condition_in
from algebra.terms.definedness import defined
from algebra.terms.domains import NAT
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
from proofs.subjects.puzzle.proving import PuzzleProver
from proofs.subjects.puzzle.searching import STATES_SEEN, States


class PuzzleSetting(Setting):
    """A claim on the state becomes: for any number of steps, it holds after at most that many moves from the start."""

    def __init__(self, board: Coordinates, rules: Rules, start: Sequence[Term]) -> None:
        super().__init__(board.domains, board.where)
        self.board, self.rules, self.start = board, rules, start
        self.legal_start = rules.at(board.where, start)

    def shorthand(self, key: str, read: Callable[[Sort], Term]) -> Term:
        return apply("not", read(BOOL))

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

    def __init__(self, board: Coordinates, rules: Rules, start: Sequence[Term], examined: Examined) -> None:
        super().__init__(board, rules.completed(examined.rules), start)
        self.conditions = examined.theorems
        self._prover = PuzzleProver(self.rules, start, examined.facts, self.framed)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        return self._prover.prove(context, statement, level)

    def needs_own_methods(self, statement: Statement) -> bool:
        return True

    def require_sound_at(self, context: Context, point: Point) -> None:
        """The start may be undefined at values of the parameters that the claim leaves out, but at no others."""
        parameters = {parameter: point[parameter] for parameter in self.board.parameters}
        States(context, self.rules, self.start).require_start(parameters)

    def hunt(self, context: Context, statement: Statement, level: Level) -> Candidate | None:
        """The plain search starts again for each number of steps; this goes through the states once."""
        steps, *others = statement.forall
        way = None if others else self.shortest_way(context, statement, {}, level)
        return Candidate({steps: len(way) - 1}, smallest=True) if way else None

    def shortest_way(
        self, context: Context, statement: Statement, point: Point, level: Level = LEVELS[-1]
    ) -> list[Position] | None:
        states = States(context, self.rules, self.start)
        return states.way_to_failure(condition_of(statement), point, STATES_SEEN[level.depth])

    def explain(self, context: Context, statement: Statement, point: Point) -> list[str]:
        way = self.shortest_way(context, statement, point)
        if way is None:
            return []
        return ["a shortest way: " + " to ".join(position_text(state[: len(self.board.position)]) for state in way)]


def condition_of(statement: Statement) -> Term:
    """What a framed statement claims of each state."""
    return condition_in(statement.holds.data)
