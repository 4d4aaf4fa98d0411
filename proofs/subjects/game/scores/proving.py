"""Proving a claim about a game for points."""

import dataclasses
import itertools
from functools import partial

from algebra.rules.best import written_out
from algebra.rules.graph import Rules
from algebra.rules.valuations.score import Score
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal, implies, total
from algebra.terms.sorts import REAL
from algebra.terms.tree import ONE, Term, apply, const, replace, subterms
from algebra.terms.written import items_of
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Hints, Level, PlayedCase
from proofs.methods.facts.instances import unfolding
from proofs.methods.recursion import Facts
from proofs.methods.searching.search import Search
from proofs.statement import Statement
from proofs.subjects.game.formulas import from_table
from proofs.subjects.game.proving import GameProver, with_values
from proofs.subjects.game.scores.ahead import LookingAhead
from proofs.subjects.game.scores.exceptions import Exceptions
from proofs.subjects.game.scores.totals import each_seat, guessed_total

_SHORT_TABLE = 16  # values, which an engine reads about as quickly as one case
_SEARCH_STEPS = 10_000  # against a claim that is made stronger


class ScoreProver(GameProver):
    """A formula for all positions gets the textbook's argument. Any other claim is followed along the play."""

    def __init__(self, game: ValuedGame, facts: Facts) -> None:
        super().__init__(game, facts, [Exceptions()])
        self._totals: list[tuple[Term, Theorem]] | None = None  # the sum of all points with its proof, if it has one
        self._along: dict[Theorem, tuple[PlayedCase, ...]] = {}  # behind that proof, for each claim that uses it

    def _best(self, context: Context) -> Facts:
        return self.facts(context, self._game.valuation.finest)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        game, mentioned = self._game, self._game.mentioned(statement.body)
        if not mentioned:
            return None
        by_formula = partial(super().prove, context, statement, level)
        if not set(mentioned) <= set(game.valuation.quantities):
            return by_formula()
        if mentioned == [game.valuation.finest] and game.rules.players <= 2:
            totals = []
            methods = [by_formula]
        else:
            totals = self._total(context)
            methods = [partial(self._by_lead, context, statement, level, *each) for each in totals]
        lemmas = [theorem for _, theorem in totals]
        methods.append(partial(self._along_the_play, context, statement, level, lemmas))
        if _needs_cases(game.rules, statement):
            methods.reverse()
        if level is LEVELS[1]:
            methods.append(partial(self._by_tabled_formulas, context, statement))
        return next(filter(None, (method() for method in methods)), None)

    def _along_the_play(
        self, context: Context, statement: Statement, level: Level, lemmas: list[Theorem]
    ) -> Theorem | None:
        goal, facts = with_values(self._game, statement.obligation)
        coordinates = set(self._game.rules.coordinates)
        own = [lemma for lemma in context.lemmas if lemma.term.free <= coordinates and self._game.mentioned(lemma.term)]
        facts += [fact for lemma in own for fact in with_values(self._game, lemma.term)[1]]
        plain = [context.glue(with_values(self._game, lemma.term)[0], [lemma, *facts]) for lemma in own]
        best = self._best(context)
        theorem = None
        for stronger in dict.fromkeys([*self._for_every_seat(context, statement), goal]):
            known = [*lemmas, *filter(None, plain)]
            theorem = theorem or LookingAhead(context, self._game, best, known, stronger).prove(level)
        return context.glue(statement.obligation, [theorem, *facts])

    def _for_every_seat(self, context: Context, statement: Statement) -> list[Term]:
        """What is claimed of one seat depends on the others, so it is best proved of all, if it seems true of all."""
        game, seats = self._game, self._game.rules.players
        each = each_seat(game)
        named = set(each) & set(subterms(statement.holds))
        if seats == 1 or len(named) != 1:
            return []
        holds = conj(*[replace(statement.holds, dict.fromkeys(named, seat)) for seat in each])
        stronger = dataclasses.replace(statement, holds=holds)
        if Search(stronger, context.evaluator).run(_SEARCH_STEPS) is not None:
            return []
        return [with_values(game, stronger.obligation)[0]]

    def _by_tabled_formulas(self, context: Context, statement: Statement) -> Theorem | None:
        """A claim that says too little to be assumed may follow from formulas that the table suggests for all seats."""
        game, formulas = self._game, {}
        finest = game.valuation.finest
        is_lead = game.rules.players == 2 and game.mentioned(statement.body) == [finest]
        values = [game.here(finest)] if is_lead else each_seat(game)
        if self.everywhere is None or list(self.everywhere[0]) != values:
            for value in values:
                if (formula := from_table(context, game.rules, value)) is None:
                    return None
                formulas[value] = formula
            goal = implies(inline(game.rules.legal), conj(*itertools.starmap(equal, formulas.items())))
            solved = LookingAhead(context, game, self._best(context), [], goal).prove(LEVELS[0])
            if solved is None:
                return None
            self.everywhere = formulas, solved
        return self._along_the_play(context, statement, LEVELS[0], [self.everywhere[1]])

    def _total(self, context: Context) -> list[tuple[Term, Theorem]]:
        if self._totals is None:
            formula, theorem = guessed_total(context, self._game), None
            if formula is not None:
                plain, best = (
                    dataclasses.replace(context, hints=Hints(), lemmas=(), along=self._along),
                    self._best(context),
                )
                goal = implies(inline(self._game.rules.legal), equal(total(each_seat(self._game)), formula))
                theorem = LookingAhead(plain, self._game, best, [], goal).prove(LEVELS[0])
            self._totals = [(formula, theorem)] if formula and theorem else []
        context.along.update(self._along)
        return self._totals

    def _by_lead(
        self, context: Context, statement: Statement, level: Level, in_all: Term, known: Theorem
    ) -> Theorem | None:
        """Where two players' points have a known sum, a formula for those of one is a formula for the lead."""
        game, holds = self._game, statement.holds
        assert isinstance(game.valuation, Score)
        if game.valuation.lead is None or holds.op != "eq" or statement.exists:
            return None
        points, coordinates = game.functions[game.valuation.points], game.rules.coordinates
        signs = {points(const(seat), *coordinates): sign for seat, sign in enumerate((1, -1))}
        own, formula = holds.args if holds.args[0] in signs else reversed(holds.args)
        if own not in signs or not game.is_plain(formula):
            return None
        lead = apply("mul", const(signs[own]), apply("add", formula, formula, apply("neg", in_all)))
        restated = dataclasses.replace(statement, holds=equal(game.here(game.valuation.lead), lead))
        theorem = super().prove(context, restated, level)
        facts = [fact for each in (statement, restated) for fact in with_values(game, each.obligation)[1]]
        return context.glue(statement.obligation, [theorem, known, *unfolding(points(ONE, *coordinates)), *facts])


def _needs_cases(rules: Rules, statement: Statement) -> bool:
    """Whether reals or a long table come in, so that the conditions on a formula would be hard as they stand."""
    if any(len(items_of(node)[0]) > _SHORT_TABLE for node in subterms(inline(statement.holds))):
        return True
    if any(len(move.outcomes) > 1 for move in rules.moves):
        return True
    return any(x.sort == REAL for x in rules.coordinates) and len(written_out(rules)) == len(rules.moves)
