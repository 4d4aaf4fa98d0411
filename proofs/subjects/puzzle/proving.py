"""Proving a claim about a puzzle, by an invariant that is given or found."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from algebra.errors import IllPosed
from algebra.rules.graph import Rules
from algebra.rules.invariants import guess_invariants, one_of
from algebra.rules.reachable import condition_in
from algebra.terms.domains import inside
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, implies, negate
from algebra.terms.text import text
from algebra.terms.tree import TRUE, Term, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.definitions import admit
from proofs.methods.direct import directly
from proofs.methods.portfolio import prove
from proofs.methods.recursion import Facts
from proofs.statement import Statement
from proofs.subjects.puzzle.invariants import by_invariant, fewest
from proofs.subjects.puzzle.searching import STATES_SEEN, States, outer_variables

_LONGEST_LIST = 3_000  # states, in an invariant that lists them all
_LONGEST_SHOWN = 200  # nodes, of an invariant that a result writes out


class PuzzleProver:
    """`frame` makes a statement of a claim on the state."""

    def __init__(
        self, rules: Rules, start: Sequence[Term], facts: Facts, frame: Callable[[Statement], Statement]
    ) -> None:
        self._start, self._frame = start, frame
        # Proofs work with other names for the choices, since a claim's own variables may have theirs.
        self._rules = replace(rules, moves=tuple(move.primed() for move in rules.moves))
        renamed = []
        for move, primed, about in zip(rules.moves, self._rules.moves, facts.by_move, strict=True):
            renamed.append([kernel.instantiate(fact, move.chosen(primed.choose)) for fact in about])
        self._facts = Facts(renamed)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        context.tried["invariants"] = None
        if not self._is_met(context, statement, level):
            context.tried["a search for a state that meets the assumption"] = None
            return None
        given = conj(inside(outer_variables(statement)), inline(statement.assume))
        for invariant in self._invariants(context, statement, given, level):
            if theorem := self._by(context, statement, given, invariant, level):
                context.remarks.append(_remark(invariant))
                return theorem
        return None

    def _by(self, context: Context, statement: Statement, given: Term, invariant: Term, level: Level) -> Theorem | None:
        always: Function = statement.holds.data
        at_start = dict(zip(always.parameters, statement.holds.args, strict=True))
        at_first = implies(given, substitute(conj(self._rules.where, invariant), at_start))
        holds_first = prove(context, inline(at_first), level)
        if holds_first is None:
            return None
        general = by_invariant(context, self._rules, self._facts, always, conj(given, invariant), level)
        if general is None:
            return None
        facts = [holds_first, kernel.instantiate(general, at_start)]
        return directly(context, statement.obligation, Level(0, level.effort, False), facts)

    def _is_met(self, context: Context, statement: Statement, level: Level) -> bool:
        """Whether some state that can be reached is seen to meet the assumption. Raises IllPosed if none can."""
        if statement.assumed_within is TRUE:
            return True
        unmet, states = negate(statement.assumed_within), States(context, self._rules, self._start)
        if any(
            states.way_to_failure(unmet, point, STATES_SEEN[level.depth]) for point in states.first_points(statement)
        ):
            return True
        never = self._frame(Statement(unmet, {**self._rules.domains, **outer_variables(statement)}))
        if not admit(context, never.body)[1] and self.prove(replace(context, remarks=[]), never, level):
            raise IllPosed("no state that can be reached meets the assumption; to claim that, write `unreachable`")
        return False

    def _invariants(self, context: Context, statement: Statement, given: Term, level: Level) -> Iterator[Term]:
        """The user's own; then one made of guesses from the states that are seen; then the list of all states."""
        rules, condition, hinted = self._rules, inline(condition_in(statement.holds.data)), context.hints.invariant
        if hinted:
            yield hinted
            yield conj(hinted, condition)
        if level is LEVELS[-1]:
            return
        most, states = STATES_SEEN[level.depth], States(context, rules, self._start)
        starts = dict.fromkeys(filter(None, map(states.start_at, states.first_points(statement))))
        seen = {start: list(itertools.islice(states.reached(start, {}), most + 1)) for start in starts}
        guesses = [hinted, *guess_invariants(rules.coordinates, list(map(inline, self._start)), seen), condition]
        initial = []
        for guess in filter(None, guesses):
            if directly(context, inline(implies(given, rules.at(guess, self._start))), LEVELS[0]):
                initial.append(guess)
        if found := fewest(context, replace(rules, where=conj(rules.where, given)), initial, condition, level):
            yield found
        has_one_start = not any(part.free for part in self._start)
        for reached in seen.values():
            if has_one_start and len(reached) <= min(most, _LONGEST_LIST):
                yield one_of(rules.coordinates, reached)


def _remark(invariant: Term) -> str:
    if invariant is TRUE:
        return "`where` implies it"
    if invariant.op == "or" and invariant.size > _LONGEST_SHOWN:
        return f"every move keeps to a list of {len(invariant.args):,} states"
    return f"every move keeps {text(invariant)}"
