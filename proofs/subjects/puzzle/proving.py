"""Proving a claim about a puzzle, by an invariant that is given or found."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.counts import counted
from algebra.engines.smt import Z3
from algebra.errors import IllPosed
from algebra.rules.boards import Board
from algebra.rules.graph import Position, Rules, Way
from algebra.rules.invariants import guess_invariants, guess_remainders, letter_counts, one_of
from algebra.rules.reachable import condition_in
from algebra.terms.domains import inside
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, implies, negate
from algebra.terms.sorts import INT, list_of
from algebra.terms.text import text
from algebra.terms.tree import TRUE, Term, apply, const, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.admitted import ADMITTED
from proofs.methods.context import LEVELS, LINEAR, Context, Level
from proofs.methods.definitions import admit, define_by
from proofs.methods.direct import directly
from proofs.methods.parts import by_elements, by_parts
from proofs.methods.portfolio import prove
from proofs.methods.recursion import Facts
from proofs.statement import Statement
from proofs.subjects.puzzle.cells import ByCells
from proofs.subjects.puzzle.colourings import Colourings
from proofs.subjects.puzzle.invariants import by_colouring, by_invariant, by_listing, fewest, likely
from proofs.subjects.puzzle.searching import STATES_SEEN, States, outer_variables
from proofs.subjects.puzzle.ways import denial_along

_LONGEST_LIST = 3_000  # states, in an invariant that lists them all
_BOARDS_SAMPLED = 100  # to see which values the cells have
_START_STEPS = 5_000_000  # to evaluate an invariant at the start, which may count the pairs on a board
_LONGEST_SHOWN = 200  # nodes, of an invariant that a result writes out


class Known(NamedTuple):
    """What is proved of an invariant."""

    at_first: Theorem
    kept: Theorem  # by every move, with the choices under their own names
    enough: Theorem  # for the claim


class PuzzleProver:
    """`frame` makes a statement of a claim on the state."""

    def __init__(
        self,
        rules: Rules,
        start: Sequence[Term],
        facts: Facts,
        frame: Callable[[Statement], Statement],
        board: Board | None,
    ) -> None:
        self._start, self._frame, self._board = start, frame, board
        self._choices = [move.choose for move in rules.moves]
        # Proofs work with other names for the choices, since a claim's own variables may have theirs.
        self._rules = replace(rules, moves=tuple(move.primed() for move in rules.moves))
        renamed = []
        for move, primed, about in zip(rules.moves, self._rules.moves, facts.by_move, strict=True):
            renamed.append([kernel.instantiate(fact, move.chosen(primed.choose)) for fact in about])
        self._facts = Facts(renamed)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        if not self._is_met(context, statement, level):
            return None
        given = conj(inside(outer_variables(statement)), inline(statement.assume))
        for invariant in self._invariants(context, statement, given, level):
            if theorem := self._by(context, statement, given, invariant, level):
                context.remarks.append(_remark(invariant))
                return theorem
        return self._by_all_states(context, statement, level) if self._rules.has_lists else None

    def _by_all_states(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        """Where there is one start and few states, evaluation shows that no move leaves them."""
        states = States(context, self._rules, self._start, self._board)
        if len(statement.forall) > 1 or level is LEVELS[-1] or (start := states.start_at({})) is None:
            return None
        most = STATES_SEEN[level.depth]
        reached = states.nearest(start, most + 1)
        theorem = by_listing(context, self._rules, self._facts, statement, reached) if len(reached) <= most else None
        if theorem:
            context.remarks.append(f"every move keeps to a list of {counted(len(reached), 'state')}")
        return theorem

    def admit(self, context: Context, statement: Statement) -> None:
        """That moves among lists stay legal is hard to show, and was shown when the rules were examined."""
        always: Function = statement.holds.data
        if (
            not self._rules.has_lists
            or ADMITTED.get(always)
            or admit(context, condition_in(always), self._rules.legal)[1]
        ):
            return
        if admit(context, *[term for move in self._rules.moves for term in move.terms])[1]:
            return

        def by_some_move(goal: Term, choices: Sequence[Term]) -> Theorem | None:
            known = [
                kernel.instantiate(fact, move.chosen([*choices, *move.choose[len(choices) :]]))
                for move, facts in zip(self._rules.moves, self._facts.by_move, strict=True)
                for fact in facts
                if len(choices) <= len(move.choose)
            ]
            if theorem := context.close(goal, known, Z3(LINEAR, LEVELS[-1].effort, eliminating=True)):
                return theorem
            if self._board:
                return ByCells(context, self._board, LEVELS[0]).prove(goal)
            return directly(context, goal, LEVELS[0], known)

        measures = {always: always.measure}
        ends = by_parts(context, kernel.termination(measures), lambda goal: context.glue(goal, []))
        # Choices are primed twice in that condition, and the variables of other folds once.
        safe = by_elements(context, kernel.safety(measures), by_some_move, lambda fold: "''" in fold.args[0].data)
        if ends and safe:
            define_by(context, measures, ends, safe=safe)

    def denial(self, context: Context, statement: Statement, start: Position, ways: Sequence[Way]) -> Theorem | None:
        return denial_along(context, self._rules, self._facts, statement, start, ways)

    def by_known_invariant(
        self, context: Context, statement: Statement, invariant: Term, known: Known
    ) -> Theorem | None:
        if not self._is_met(context, statement, LEVELS[1]):
            return None
        given = conj(inside(outer_variables(statement)), inline(statement.assume))
        return self._by(context, statement, given, invariant, LEVELS[0], known)

    def _by(
        self,
        context: Context,
        statement: Statement,
        given: Term,
        invariant: Term,
        level: Level,
        known: Known | None = None,
    ) -> Theorem | None:
        always: Function = statement.holds.data
        at_start = dict(zip(always.parameters, statement.holds.args, strict=True))
        has_lists = self._rules.has_lists
        legal = self._rules.legal if has_lists else self._rules.where
        at_first = inline(implies(given, substitute(conj(legal, invariant), at_start)))
        if has_lists and not at_first.free:
            holds_first = context.evaluate(at_first, _START_STEPS)
        else:
            holds_first = (
                directly(context, at_first, level, [known.at_first]) if known else prove(context, at_first, level)
            )
        if holds_first is None:
            return None
        proved = None
        if known:
            pairs = zip(self._choices, self._rules.moves, strict=True)
            proved = (
                [kernel.instantiate(known.kept, dict(zip(own, move.choose, strict=True))) for own, move in pairs],
                known.enough,
            )
        general = by_invariant(
            context, self._rules, self._facts, always, conj(given, invariant), level, self._board, proved
        )
        if general is None:
            return None
        facts = [holds_first, kernel.instantiate(general, at_start)]
        if has_lists and (theorem := context.glue(statement.obligation, facts)):
            return theorem
        return directly(context, statement.obligation, Level(0, level.effort, False), facts)

    def _is_met(self, context: Context, statement: Statement, level: Level) -> bool:
        """Whether some state that can be reached is seen to meet the assumption. Raises IllPosed if none can."""
        if statement.assumed_within is TRUE:
            return True
        unmet, states = negate(statement.assumed_within), States(context, self._rules, self._start, self._board)
        if any(
            states.way_to_failure(unmet, point, STATES_SEEN[level.depth]) for point in states.first_points(statement)
        ):
            return True
        never = self._frame(Statement(unmet, {**self._rules.domains, **outer_variables(statement)}))
        self.admit(context, never)
        if not admit(context, never.body)[1] and self.prove(replace(context, remarks=[]), never, level):
            raise IllPosed("no state that can be reached meets the assumption; to claim that, write `unreachable`")
        return False

    def _invariants(self, context: Context, statement: Statement, given: Term, level: Level) -> Iterator[Term]:
        """The user's own; then one made of guesses from the states that are seen; then the list of all states."""
        rules, condition, hinted = self._rules, inline(condition_in(statement.holds.data)), context.hints.invariant
        if self._board:
            yield from _on_board(
                context, self._board, States(context, rules, self._start, self._board), given, condition, level
            )
            return
        if hinted:
            yield hinted
            yield conj(hinted, condition)
        if level is LEVELS[-1]:
            return
        most, states = STATES_SEEN[level.depth], States(context, rules, self._start)
        starts = dict.fromkeys(filter(None, map(states.start_at, states.first_points(statement))))
        seen = {start: states.nearest(start, most + 1) for start in starts}
        amounts, first, measured = self._amounts(context, seen)
        everywhere = [state for reached in measured.values() for state in reached]

        def holds_first(guess: Term) -> bool:
            goal = inline(implies(given, rules.at(guess, self._start)))
            if rules.has_lists and not goal.free:
                return bool(context.value(goal))
            return directly(context, goal, LEVELS[0]) is not None

        initial: list[Term] = []
        sums = [*filter(None, [hinted]), *guess_invariants(amounts, first, measured), condition]
        remainders = guess_remainders(amounts, everywhere)
        if rules.has_lists:
            yield from likely(
                context, conj(rules.legal, given), list(filter(holds_first, sums + remainders)), condition
            )
            return
        for guesses in (sums, remainders):
            more = list(filter(holds_first, guesses))
            initial += more
            within = replace(rules, where=conj(rules.where, given))
            if (more or guesses is sums) and (found := fewest(context, within, initial, condition, level)):
                yield found
        has_one_start = not any(part.free for part in self._start)
        for reached in seen.values():
            if has_one_start and len(reached) <= min(most, _LONGEST_LIST):
                yield one_of(rules.coordinates, reached)

    def _amounts(
        self, context: Context, seen: Mapping[Position, Sequence[Position]]
    ) -> tuple[list[Term], list[Term], dict[Position, list[Position]]]:
        """The numbers that a state has; their terms at the start; and their values in the states that were seen."""
        rules, amounts = self._rules, []
        for number, coordinate in enumerate(rules.coordinates):
            if coordinate.sort == list_of(INT):
                amounts += letter_counts(coordinate, [state[number] for reached in seen.values() for state in reached])
            else:
                amounts.append(coordinate if coordinate.sort == INT else apply("len", coordinate))
        first = [inline(rules.at(amount, self._start)) for amount in amounts]
        if not rules.has_lists:
            return amounts, first, {start: list(reached) for start, reached in seen.items()}

        def measured(state: Position) -> Position:
            return tuple(context.value(amount, rules.point(state), _START_STEPS) for amount in amounts)

        first = [term if term.free else const(context.value(term, {}, _START_STEPS) or 0) for term in first]
        return amounts, first, {measured(start): list(map(measured, reached)) for start, reached in seen.items()}


def _on_board(
    context: Context, board: Board, states: States, given: Term, condition: Term, level: Level
) -> Iterator[Term]:
    """The user's own, which may need it said that the tiles differ; then colourings, which no later level improves."""
    hinted = context.hints.invariant
    if hinted is None and level is not LEVELS[0]:
        return
    nearest = states.nearest(board.layout.position_of(board.start), _BOARDS_SAMPLED)
    colourings = Colourings(board, list(map(board.layout.cells_of, nearest)), context.evaluator, context.deadline)
    if hinted:
        different = colourings.different()
        yield from dict.fromkeys([conj(hinted, different), conj(hinted, different, condition)])
    if level is LEVELS[0] and (found := by_colouring(context, board, colourings, given, condition)):
        yield found


def _remark(invariant: Term) -> str:
    if invariant is TRUE:
        return "`where` implies it"
    if invariant.op == "or" and invariant.size > _LONGEST_SHOWN:
        return f"every move keeps to a list of {len(invariant.args):,} states"
    return f"every move keeps {text(invariant)}"
