"""Deciding claims about a puzzle."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from algebra.errors import IllPosed, TooHard, Undefined
from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.invariants import explore, guess_invariants, one_of, way_to
from algebra.rules.reachable import condition_in
from algebra.terms.domains import inside, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, implies, negate
from algebra.terms.text import point_text, text
from algebra.terms.tree import TRUE, Term, substitute
from proofs import kernel
from proofs.claims.subject import Lead
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, QUICK_STEPS, Context, Level
from proofs.methods.definitions import admit
from proofs.methods.direct import directly
from proofs.methods.portfolio import prove
from proofs.methods.recursion import Facts
from proofs.statement import Statement
from proofs.subjects.examining import Examined
from proofs.subjects.moves import Board
from proofs.subjects.puzzle.framing import PuzzleFrame
from proofs.subjects.puzzle.invariants import by_invariant, fewest

_STATES_SEEN = {1: 300, 2: 3_000, 3: 200_000}  # from each start, by the level's depth
_STARTS = 12
_LONGEST_LIST = 3_000  # states, in an invariant that lists them all


class PuzzleSetting(PuzzleFrame):
    """A claim is proved by an invariant, and refuted by a shortest way to a state where it fails."""

    def __init__(self, board: Board, rules: Rules, start: Sequence[Term], examined: Examined) -> None:
        super().__init__(board, rules, start)
        self.conditions = examined.theorems
        # Proofs work with other names for the choices, since a claim's own variables may have theirs.
        self._primed = replace(self.rules, moves=tuple(move.primed() for move in self.rules.moves))
        renamed = []
        for move, primed, facts in zip(self.rules.moves, self._primed.moves, examined.facts.by_move, strict=True):
            renamed.append([kernel.instantiate(fact, move.chosen(primed.choose)) for fact in facts])
        self._facts = Facts(renamed)

    def require_sound_at(self, context: Context, point: Point) -> None:
        """The start may be undefined at values of the parameters that the claim leaves out, but at no others."""
        self.require_start(context, {parameter: point[parameter] for parameter in self.board.parameters})

    def require_start(self, context: Context, parameters: Point) -> None:
        context.evaluator.allow(QUICK_STEPS)
        try:
            for part in self.start:
                context.evaluator.value(part, parameters)
        except Undefined as error:
            raise IllPosed(f"the start is undefined{point_text(parameters, ' at ')}: {error}", parameters) from None
        except TooHard:
            pass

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
                context, self._primed, self._facts, always, conj(given, invariant), level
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
        if (assumption := statement.assumed_within) is TRUE:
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
        yield fewest(context, replace(self._primed, where=conj(self.rules.where, given)), initial, condition, level)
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
    return condition_in(statement.holds.data)
