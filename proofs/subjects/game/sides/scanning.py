"""Counterexamples that canonical forms point to. The evaluator, or a proof, must then show that the claim fails."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from algebra.oracles import FORMS
from algebra.rules.valuations.sides import EQUALS
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import literal
from algebra.terms.evaluate import Point
from algebra.terms.functions import reachable
from algebra.terms.logic import negate
from algebra.terms.text import point_text
from algebra.terms.tree import substitute
from proofs import kernel
from proofs.claims.subject import Candidate
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import Search
from proofs.statement import Statement
from proofs.subjects.game.sides.computed import ByForms
from proofs.subjects.game.sides.proving import SidesProver

# A million moves or steps take a second or so.
_WORK = {1: 200_000, 2: 1_000_000, 3: 2_500_000}  # by the level's depth: moves, and as many steps for the claim
_FIRST_REPLAY_STEPS, _LAST_REPLAY_STEPS = 300_000, 12_000_000


class FormsScan:
    """For the claims about one game in normal play that its compiled table cannot search."""

    def __init__(self, game: ValuedGame, prover: SidesProver) -> None:
        self._game, self._prover = game, prover
        self._unconfirmed = WeakKeyDictionary[Statement, Point]()

    def serves(self, statement: Statement) -> bool:
        game = self._game
        if game.compared is None or any(x.sort.mentions("real") for x in statement.forall):
            return False
        slow = game.functions.values() if game.rules.splits else [game.functions[EQUALS]]
        return not set(slow).isdisjoint(reachable(statement.body))

    def run(self, context: Context, statement: Statement, level: Level) -> Candidate | str | None:
        """A counterexample, or else in words how far there is none."""
        if statement in self._unconfirmed:
            return None
        if distant := self._distant(context, statement):
            return distant
        search = Search(statement, ByForms(self._game, context.deadline, _WORK[level.depth]))
        point = search.run(_WORK[level.depth])
        if point is not None or search.passed:
            context.consulted.add(FORMS)
        if point is not None:
            self._prover.false.add(statement)
            if found := self._confirmed(context, statement, Candidate(point, smallest=not search.skipped), level):
                return found
        return search.bound() if search.passed else None

    def _confirmed(self, context: Context, statement: Statement, suspect: Candidate, level: Level) -> Candidate | None:
        """Where moves split, the evaluator plays out whole sums. A formula for all values may be quicker to prove."""
        if context.fails(statement.body, suspect.point, _FIRST_REPLAY_STEPS):
            return suspect
        if level is LEVELS[0]:
            return None
        self._unconfirmed[statement] = suspect.point
        if denial := self._denial(context, statement, suspect.point):
            return replace(suspect, theorems=[denial])
        return suspect if context.fails(statement.body, suspect.point, _LAST_REPLAY_STEPS) else None

    def _distant(self, context: Context, statement: Statement) -> Candidate | None:
        """If the values have a proved formula, it is the claim about that which has to fail."""
        plain = self._prover.restated(statement)
        if plain is None or not isinstance(point := (hunt := Hunt(context, plain)).ask(LEVELS[0]), dict):
            return None
        *_, point = point, *hunt.shrink(point)
        denial = self._denial(context, statement, point)
        is_smallest = hunt.ordered and hunt.ask(LEVELS[0], hunt.before(point)) is True
        return Candidate(point, is_smallest, [denial]) if denial else None

    def _denial(self, context: Context, statement: Statement, point: Point) -> Theorem | None:
        there = substitute(statement.body, {x: literal(value, x.sort) for x, value in point.items()})
        theorem = self._prover.prove(context, Statement(negate(there)), LEVELS[1])
        return theorem and directly(context, kernel.denial(statement, point), LEVELS[0], [theorem])

    def suspicion(self, statement: Statement) -> str | None:
        """For a claim that is left undecided."""
        if statement not in self._unconfirmed:
            return None
        where = point_text(self._unconfirmed[statement], " at ")
        return f"by canonical forms it is false{where}, but neither evaluation nor a proof confirmed that"
