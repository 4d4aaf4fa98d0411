"""Deciding claims about a puzzle."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from algebra.errors import IllPosed
from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.reachable import always_function, explore, guess_invariants, one_of, way_to
from algebra.terms.domains import NAT, inside, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, Note, inline
from algebra.terms.logic import conj, conjuncts, implies, negate
from algebra.terms.sorts import INT
from algebra.terms.text import text
from algebra.terms.tree import TRUE, Term, apply, fresh, substitute
from proofs import kernel
from proofs.claims.subject import Lead, Setting
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.definitions import admit
from proofs.methods.direct import directly
from proofs.methods.portfolio import prove
from proofs.statement import Statement
from proofs.subjects.moves import Board
from proofs.subjects.puzzle.invariants import by_invariant, fewest

_ASSUMPTION = Note[Term]()  # of an `always`: what its claim assumes of the state
_STATES_SEEN = {1: 300, 2: 3_000, 3: 200_000}  # from each start, by the level's depth
_STARTS = 12
_LONGEST_LIST = 3_000  # states, in an invariant that lists them all


class Reaching(Setting):
    """A claim on the state becomes: for any number of steps, it holds after at most that many moves from the start."""

    def __init__(
        self, board: Board, rules: Rules, start: Sequence[Term], facts: Sequence[Sequence[Theorem]] = ()
    ) -> None:
        super().__init__(board.domains, board.where, conditions=tuple(fact for about in facts for fact in about))
        primed = [move.primed() for move in rules.moves]  # a claim's own variables may have the choices' names
        self.board, self.rules, self.start = board, replace(rules, moves=tuple(move for move, _ in primed)), start
        self._facts = [
            [kernel.instantiate(fact, names) for fact in about]
            for about, (_, names) in zip(facts, primed, strict=False)
        ]
        self.legal_start = substitute(board.where, dict(zip(rules.coordinates, start, strict=True)))

    def framed(self, statement: Statement) -> Statement:
        outer = {v: domain for v, domain in statement.forall.items() if v not in self.board.position}
        parts = [part for part in conjuncts(statement.assume) if part not in conjuncts(self.legal)]
        # An assumption on the parameters alone is one of the whole claim, which must then be possible to meet.
        general = list(itertools.takewhile(lambda part: part.free <= outer.keys(), parts))
        local = conj(*parts[len(general) :])
        condition = statement.conclusion if local is TRUE else apply("implies", local, statement.conclusion)
        steps = fresh("steps", INT, list(statement.forall))
        extra = [variable for variable in outer if variable not in self.board.parameters]
        holds = always_function(self.rules, steps, extra, condition)(steps, *self.start, *extra)
        _ASSUMPTION.put(holds.data, local)
        start = ", ".join(map(text, self.start[: len(self.board.position)]))
        state = ", ".join(variable.data for variable in self.board.position)
        words = f"within {steps.data} moves from ({state}) = ({start}), always {text(condition)}"
        assume = conj(self.legal_start if self.board.parameters else TRUE, *general)
        return Statement(holds, {steps: NAT, **outer}, assume, conditions=statement.conditions, names={holds: words})

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        always: Function = statement.holds.data
        context.tried["invariants"] = None
        if not self._is_met(context, statement, level):
            context.tried["a search for a state that meets the assumption"] = None
            return None
        given = conj(
            inside({v: d for v, d in statement.forall.items() if v is not always.parameters[0]}),
            inline(statement.assume),
        )
        at_start = dict(zip(always.parameters, statement.holds.args, strict=True))
        for invariant in filter(None, self._invariants(context, statement, given, level)):
            holds_first = prove(
                context, inline(implies(given, substitute(conj(self.legal, invariant), at_start))), level
            )
            general = holds_first and by_invariant(
                context, self.rules, self._facts, always, conj(given, invariant), level
            )
            if holds_first and general:
                facts = [holds_first, kernel.instantiate(general, at_start)]
                if theorem := directly(context, statement.obligation, Level(0, level.effort, False), facts):
                    listed = invariant.op == "or" and invariant.size > 200
                    kept = f"to a list of {len(invariant.args):,} states" if listed else text(invariant)
                    context.remarks.append("`where` implies it" if invariant is TRUE else f"every move keeps {kept}")
                    return theorem
        return None

    def needs_own_methods(self, statement: Statement) -> bool:
        return True

    def _is_met(self, context: Context, statement: Statement, level: Level) -> bool:
        """Whether some state that can be reached is seen to meet the assumption. Raises IllPosed if none can."""
        if (assumption := _ASSUMPTION.get(statement.holds.data) or TRUE) is TRUE:
            return True
        starts = list(self._starts(context, statement))
        if any(self._way(context, negate(assumption), point, _STATES_SEEN[level.depth]) for point, _ in starts):
            return True
        never = self.framed(
            Statement(negate(assumption), {**self.variables, **dict(list(statement.forall.items())[1:])})
        )
        if not admit(context, never.body)[1] and self.prove(replace(context, remarks=[]), never, level):
            raise IllPosed("no state that can be reached meets the assumption; to claim that, write `unreachable`")
        return False

    def _invariants(self, context: Context, statement: Statement, given: Term, level: Level) -> Iterator[Term | None]:
        condition, coordinates = inline(condition_of(statement)), self.rules.coordinates
        if hinted := context.hints.invariant:
            yield hinted
            yield conj(hinted, condition)
        if level is LEVELS[-1]:
            return
        most = _STATES_SEEN[level.depth]
        starts = dict.fromkeys(start for _, start in self._starts(context, statement))
        seen = {start: list(itertools.islice(self._explore(context, start, {}), most + 1)) for start in starts}
        guesses = [hinted, *guess_invariants(coordinates, [inline(part) for part in self.start], seen), condition]
        at_start = dict(zip(coordinates, self.start, strict=True))
        initial = [
            g for g in guesses if g and directly(context, inline(implies(given, substitute(g, at_start))), LEVELS[0])
        ]
        yield fewest(context, replace(self.rules, legal=conj(self.rules.legal, given)), initial, condition, level)
        if not self.board.parameters and all(len(states) <= min(most, _LONGEST_LIST) for states in seen.values()):
            yield from (one_of(coordinates, states) for states in seen.values())

    def _starts(self, context: Context, statement: Statement) -> Iterator[tuple[Point, Position]]:
        """The first few values of the claim's variables but the steps, each with its start."""
        domains = dict(list(statement.forall.items())[1:])
        everywhere = (dict(zip(domains, p, strict=True)) for p in itertools.islice(points(list(domains.values())), 500))
        for point in itertools.islice((p for p in everywhere if context.value(statement.assume, p)), _STARTS):
            if None not in (start := tuple(context.value(part, point) for part in self.start)):
                yield point, start

    def _explore(
        self, context: Context, start: Position, came_from: dict[Position, Position | None]
    ) -> Iterator[Position]:
        def options(state: Position) -> list[Position]:
            context.evaluator.allow(1_000_000)
            return self.rules.options(state, context.evaluator)

        return explore(start, options, came_from)

    def _way(self, context: Context, condition: Term, point: Point, most: int) -> list[Position] | None:
        """A shortest way to a state where the condition fails, among the nearest `most`."""
        came_from: dict[Position, Position | None] = {}
        start = tuple(context.value(part, point) for part in self.start)
        for state in itertools.islice(self._explore(context, start, came_from), 0 if None in start else most):
            failing = context.fails(condition, {**point, **dict(zip(self.rules.coordinates, state, strict=True))})
            if failing is not False:
                return way_to(state, came_from) if failing else None
        return None

    def hunt(self, context: Context, statement: Statement, level: Level) -> Lead | None:
        """The plain search starts again for each number of steps; this goes through the states once."""
        steps, *others = statement.forall
        way = None if others else self._way(context, condition_of(statement), {}, _STATES_SEEN[level.depth])
        return Lead({steps: len(way) - 1}, smallest=True) if way else None

    def shortest_way(self, context: Context, statement: Statement, point: Point) -> list[Position] | None:
        return self._way(context, condition_of(statement), point, _STATES_SEEN[3])

    def explain(self, context: Context, statement: Statement, point: Point) -> list[str]:
        size = len(self.board.position)
        if not (way := self.shortest_way(context, statement, point)):
            return []
        return ["a shortest way: " + " to ".join(position_text(state[:size]) for state in way)]


def condition_of(statement: Statement) -> Term:
    """What a framed statement claims of each state."""
    always: Function = statement.holds.data
    return always.body.args[0]
