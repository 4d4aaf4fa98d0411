"""Proving a claim about a game whose play need not end.

A rank shows some positions to be won or lost, and a closed set that others are not. The claim follows from those.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from algebra.rules.arguments import Argument, Condition, EveryMove, SomeMove
from algebra.rules.graph import Position
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.draws import STEPS, Draws
from algebra.rules.valuations.forcing import Forcing, Rank, Sets
from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, negate
from algebra.terms.tree import FALSE, TRUE, Term, apply, const, replace, subterms
from proofs import kernel
from proofs.claims.subject import Candidate
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level, Strategy
from proofs.methods.definitions import admit
from proofs.methods.direct import directly
from proofs.methods.recursion import Argued, Facts, Recursion, Shown
from proofs.methods.searching.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.game.admitting import admit_over_moves
from proofs.subjects.game.draws.guessing import (
    Ranking,
    Results,
    classified,
    demanded,
    for_each_winner,
    tabled,
    where_it_breaks,
)
from proofs.subjects.game.draws.unfolding import by_options, soonest
from proofs.subjects.game.proving import GameProver, Solved, spelled_out, with_values
from proofs.subjects.game.remarks import named_moves

_NO_UNFOLDING = Level(0, 5, False)
_NO_RANK = (
    "That the winner can end play. No rank is proved, which one player's moves lower and the other's do not raise. "
    '`decreases = "..."` in the game could close it.'
)


class _Known(NamedTuple):
    """Facts from which each condition of an argument follows, by these moves where it asks for some move."""

    facts: Facts
    moves: Strategy

    def shown(self, condition: Condition) -> Shown:
        if isinstance(condition, EveryMove):
            return Shown(condition, [about[-1] for about in self.facts.by_move])
        return Shown(condition, [], self.moves)


class DrawsProver(GameProver):
    def __init__(self, game: ValuedGame, facts: Facts, decreases: Sequence[Term] = ()) -> None:
        super().__init__(game, facts)
        assert isinstance(game.valuation, Draws)
        self.forcing, self._decreases = Forcing(game.rules, game.valuation, game.functions), decreases
        self._by_options: Theorem | None = None
        self._tables: dict[Level, Results] = {}
        self._exact: list[Argued] = []  # behind the remembered formulas

    def admit(self, context: Context, term: Term) -> None:
        if self._game.mentioned(inline(term)):
            both = conj(self.forcing.is_won, self.forcing.is_lost)
            admit_over_moves(context, self._game, both, self._game.rules, self._facts)
            admit(context, both)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        spelled = spelled_out(statement, self._game)
        if not self._game.mentioned(spelled.body):
            return None
        theorem = next(filter(None, self._attempts(context, spelled, level)), None)
        return theorem and context.glue(statement.obligation, [theorem])

    def proved_results(self, context: Context) -> Term | None:
        game = self._game
        self.admit(context, self.forcing.is_won)
        no_claim = Statement(TRUE, game.rules.domains, game.rules.where)
        if not self._exact:
            any(self._solve_all(context, no_claim, level) for level in LEVELS)
        return self.everywhere and replace(inline(game.here(game.valuation.outcome)), self.everywhere[0])

    def _attempts(self, context: Context, statement: Statement, level: Level) -> Iterator[Theorem | None]:
        """An audit has the claim's own sets argued first, whatever the table says."""
        if context.blind:
            yield self.partly(context, statement, level)
        if self._exact or self._solve_all(context, statement, level):
            context.arguments.update({each.theorem: each for each in self._exact})
            yield super().prove(context, statement, level)
        elif not context.blind:
            yield self.partly(context, statement, level)
        if level is not LEVELS[0] and (theorem := self._unfolded(context)):
            yield self._from(context, statement, [theorem], level)

    def _solve(self, context: Context, statement: Statement, quantity: Quantity, level: Level) -> Solved | None:
        return self._remembered[quantity]

    def _solve_all(self, context: Context, statement: Statement, level: Level) -> bool:
        """Find a formula for each result, and remember them."""
        sets = classified(context, self._game, statement, self._table(context, level))
        argued = sets and self._argue(context, sets, level)
        return bool(sets and argued and self._remember(context, sets, argued))

    def _remember(self, context: Context, sets: Sets, argued: list[Argued]) -> bool:
        """If these arguments give the result of every position."""
        game, forcing = self._game, self.forcing
        formulas = {forcing.is_won: sets.won, forcing.is_lost: sets.lost}
        goal = implies(inline(game.rules.legal), conj(*[equal(call, formula) for call, formula in formulas.items()]))
        facts = [each.theorem for each in argued]
        theorem = context.glue(goal, facts) or directly(context, goal, _NO_UNFOLDING, facts)
        if theorem is None:
            return False
        for quantity in forcing.valuation.forced:
            solved = dataclasses.replace(argued[0], theorem=theorem)
            self._remembered[quantity] = Solved(formulas[game.here(quantity)], solved)
        formulas[game.here(forcing.valuation.drawn)] = conj(*map(negate, formulas.values()))
        self._exact, self.everywhere = argued, (formulas, theorem)
        return True

    def partly(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        """From just the sets that the claim speaks of."""
        sets = demanded(self._game, self.forcing, statement)
        if sets is None:
            return None
        goal = with_values(self._game, statement.obligation)[0]
        if context.glue(implies(self.forcing.concludes(sets), goal), []) is None:
            return None
        argued = self._argue(context, sets, level)
        if not argued:
            return None
        if not self._exact and FALSE not in sets:
            self._remember(context, sets, argued)
        return self._from(context, statement, [each.theorem for each in argued], level)

    def suspect(self, context: Context, statement: Statement, level: Level) -> Candidate | None:
        """A counterexample that the search has not come to, since it is far out or behind an undecided position."""
        spelled, hunt = spelled_out(statement, self._game), Hunt(context, statement)
        sets = demanded(self._game, self.forcing, spelled) if hunt.ordered and level is LEVELS[1] else None
        broken = where_it_breaks(context, self.forcing, sets) if sets else []
        for position in dict.fromkeys([*filter(self._is_known, self._table(context, level)), *broken]):
            point = {x: value for x, value in self._game.rules.point(position).items() if x in statement.forall}
            if position in broken and (denial := self._denial(context, spelled, point, level)):
                why = "a rank or a closed set shows that the claim fails here"
                return Candidate(point, self._holds_before(context, spelled, point, level), [denial], why)
            if hunt.fails_at(point):
                return Candidate(point, hunt.ordered and self._holds_before(context, spelled, point, level))
        return None

    def _holds_before(self, context: Context, statement: Statement, point: Point, level: Level) -> bool:
        before = apply("and", statement.assume, Hunt(context, statement).before(point))
        return self.partly(context, dataclasses.replace(statement, assume=before), level) is not None

    def _denial(self, context: Context, statement: Statement, point: Point, level: Level) -> Theorem | None:
        """From a proof that the claim holds before this point, and fails at it."""
        values = {x: const(value) for x, value in point.items()}
        here = conj(*[equal(x, value) for x, value in values.items()])
        assume = apply("and", statement.assume, disj(Hunt(context, statement).before(point), here))
        corrected = dataclasses.replace(statement, holds=equal(statement.holds, negate(here)), assume=assume)
        theorem = self.partly(context, corrected, level) if context.value(statement.assume, point) else None
        return theorem and context.glue(kernel.denial(statement, point), [kernel.instantiate(theorem, values)])

    def _table(self, context: Context, level: Level) -> Results:
        if level not in self._tables:
            self._tables[level] = tabled(context, self._game, level)
        return self._tables[level]

    def _is_known(self, position: Position) -> bool:
        assert self._game.retrograde
        return self._game.retrograde.known(position) is not None

    def _from(self, context: Context, statement: Statement, known: Sequence[Theorem], level: Level) -> Theorem | None:
        """From theorems about every position, each taken at those that the claim speaks of."""
        goal, functions = statement.obligation, self._game.functions.values()
        calls = [node for node in subterms(goal) if node.op == "call" and node.data in functions]
        facts = [self._at(theorem, call) for call in calls if call.free <= goal.free for theorem in known]
        facts = list(dict.fromkeys([*facts, *with_values(self._game, goal)[1]]))
        return context.glue(goal, facts) or directly(context, goal, Level(0, level.effort, False), facts)

    def _argue(self, context: Context, sets: Sets, level: Level) -> list[Argued] | None:
        """The closed set is tried first, since it needs no rank to be found. It is told last."""
        steps: list[tuple[Callable[[Context, Sets, Level], Argued | None], Sets]]
        steps = [(self._by_closed_set, sets._replace(won=FALSE, lost=FALSE))]
        steps += [(self._by_rank, part) for part in reversed(for_each_winner(self._game.rules, sets))]
        argued: list[Argued] = []
        for step, part in steps:
            if part == Sets():
                continue
            if (each := step(context, part, level)) is None:
                return None
            argued.insert(0, each)
        context.remarks[:] = [remark for each in argued for remark in named_moves(each)]
        return argued

    def by_shown_conditions(
        self, context: Context, sets: Sets, rank: tuple[Term, ...], shown: Sequence[Shown], lowered: Facts
    ) -> list[Theorem]:
        """The same from a writer's own rank and moves: theorems for the conditions of `Forcing.by_kinds`."""
        by_move = [each.theorems for each in shown if isinstance(each.condition, EveryMove)]
        some = [each for each in shown if isinstance(each.condition, SomeMove)]
        facts = sum((Facts([[theorem] for theorem in theorems]) for theorems in by_move), self._facts + lowered)
        facts += Facts(
            Facts.none(self.forcing.rules).by_move, [fact for each in some for fact in (*each.theorems, *each.laws)]
        )
        known = _Known(facts, tuple(move for each in some for move in each.moves))
        argued = [
            self._by_closed_set(context, sets._replace(won=FALSE, lost=FALSE), LEVELS[0], known),
            self._with_rank(context, sets._replace(not_won=FALSE, not_lost=FALSE), Rank(rank, True), LEVELS[0], known),
        ]
        return [each.theorem for each in argued if each]

    def _recursion(
        self, context: Context, argument: Argument, level: Level, more: Sequence[Theorem], known: _Known | None
    ) -> Argued | None:
        rules = self.forcing.rules
        facts = (known.facts if known else self._facts) + Facts(Facts.none(rules).by_move, more)
        given = [known.shown(condition) for condition in argument.conditions] if known else []
        return Recursion(context, rules, facts, level).prove(argument, given)

    def _by_closed_set(self, context: Context, sets: Sets, level: Level, known: _Known | None = None) -> Argued | None:
        forcing = self.forcing
        argued = self._recursion(context, forcing.closed_set(sets), level, [], known)
        if argued is None:
            return None
        facts = []
        for steps, laws in map(soonest, (forcing.is_won, forcing.is_lost)):
            facts += [*laws, kernel.instantiate(argued.theorem, {STEPS: steps})]
        return self._concluded(context, argued, sets, facts)

    def _by_rank(self, context: Context, sets: Sets, level: Level) -> Argued | None:
        ranking = Ranking(context, self._game, self.forcing, sets, self._decreases)
        context.gaps[sets] = _NO_RANK
        for rank in ranking.ranks(level, partial(self._table, context, level)):
            if self._unfolded(context) is None:
                return None
            if argued := self._with_rank(context, sets, rank, level):
                del context.gaps[sets]
                self.warnings[:] = ranking.warnings
                return argued
        return None

    def _with_rank(
        self, context: Context, sets: Sets, rank: Rank, level: Level, known: _Known | None = None
    ) -> Argued | None:
        if (unfolded := self._unfolded(context)) is None:
            return None
        argued = self._recursion(context, self.forcing.ranked(sets, rank), level, [unfolded], known)
        if argued is None:
            return None
        turns = [kernel.instantiate(argued.theorem, turn) for turn in self.forcing.both_turns()]
        return self._concluded(context, argued, sets, turns)

    def _concluded(self, context: Context, argued: Argued, sets: Sets, facts: Sequence[Theorem]) -> Argued | None:
        """With a conclusion that has no variable but the coordinates, as a reader should see it."""
        conclusion = self.forcing.concludes(sets)
        theorem = context.glue(implies(inline(self._game.rules.legal), conclusion), facts)
        if theorem is None:
            return None
        del context.arguments[argued.theorem]
        argument = dataclasses.replace(argued.argument, conclusion=conclusion)
        context.arguments[theorem] = dataclasses.replace(argued, theorem=theorem, argument=argument)
        return context.arguments[theorem]

    def _unfolded(self, context: Context) -> Theorem | None:
        self._by_options = self._by_options or by_options(context, self.forcing, self._facts)
        return self._by_options
