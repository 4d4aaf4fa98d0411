"""Proving a claim about Left and Right.

What it says of values is settled by a formula for the value of every position. What it says of who wins is then a
claim about the ordinary game whose positions say who is to move.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from algebra.errors import TooHard
from algebra.rules import turns
from algebra.rules.graph import SIDES
from algebra.rules.turns import TURN
from algebra.rules.valuations.comparisons import INDEX, NUMBER
from algebra.rules.valuations.sides import EQUALS, SideWins
from algebra.rules.valuations.simplicity import IS_A_VALUE, GameValue, conditions, simplicity
from algebra.rules.valued import ValuedGame
from algebra.terms.definedness import has_value
from algebra.terms.domains import Domain
from algebra.terms.functions import inline, reachable
from algebra.terms.logic import conj, conjuncts, equal, negate, premise_and_conclusion
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, rewrite, substitute, subterms, undefined
from proofs import kernel
from proofs.claims.subject import Candidate
from proofs.kernel import Theorem
from proofs.methods.admitted import ADMITTED
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.facts.instances import unfolding
from proofs.methods.portfolio import prove
from proofs.methods.recursion import Argued, Facts, Recursion
from proofs.statement import Statement
from proofs.subjects.game.admitting import admit_over_moves, have_values
from proofs.subjects.game.draws.proving import DrawsProver
from proofs.subjects.game.formulas import assumed_of_position
from proofs.subjects.game.proving import GameProver, spelled_out
from proofs.subjects.game.scanning import scan_by_sides
from proofs.subjects.game.sides.adding import Added
from proofs.subjects.game.sides.computed import fits_forms
from proofs.subjects.game.sides.guessing import value_from_table
from proofs.subjects.game.sides.steps import step_of
from proofs.subjects.game.sides.zero import Zero
from proofs.subjects.game.sums import SumFacts


class _Valued(NamedTuple):
    value: GameValue  # of a position, or of a part
    argued: Argued  # that the game which is compared has the value that follows from this


class SidesProver(GameProver):
    def __init__(self, context: Context, game: ValuedGame, facts: Facts, decreases: Sequence[Term]) -> None:
        super().__init__(game, facts)
        assert game.in_turns
        self._in_turns = game.in_turns
        self._sums = SumFacts(context, game, facts) if game.sums else None
        must_end = game.valuation.must_end
        self._of_turns = GameProver(game.in_turns, facts) if must_end else DrawsProver(game.in_turns, facts, decreases)
        self.warnings = self._of_turns.warnings
        self._valued: _Valued | None = None
        self._zero = Zero(game, facts) if game.compared and not game.sums else None

    def admit(self, context: Context, term: Term) -> None:
        game, sums = self._game, self._sums
        if not game.valuation.must_end:
            self._of_turns.admit(context, term)
        if game.rules.measure is None:
            return
        rules, facts = (sums.rules, sums.facts) if sums else (game.rules, self._facts)
        admit_over_moves(context, self._in_turns, term, turns.in_turns(rules), facts, with_totality=not sums)
        if game.compared and self._compares(term) and not all(map(ADMITTED.get, game.compared.functions.values())):
            with suppress(TooHard):  # they can then be evaluated, but no formula for them proved
                facts += sums.within(context).defined_moves() if sums else Facts.none(rules)
            laws = [kernel.law("places", NUMBER), kernel.law("places.near", NUMBER)]
            admit_over_moves(context, game.compared, term, rules, Facts(facts.by_move, laws))

    def _compares(self, term: Term) -> bool:
        compared = self._game.compared
        return compared is not None and not set(compared.functions.values()).isdisjoint(reachable(term))

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        if not self._game.mentioned(statement.body):
            return None
        if not self._compares(statement.body):
            if self._sums:
                return None
            return self._by_turns(context, statement, level) or self._outcomes_by_value(context, statement, level)
        if not self._valued and (theorem := self._zeros_by_outcome(context, statement, level)):
            return theorem
        for valued in self._values(context, statement, level):
            restated, facts = self._with_values(statement, valued)
            if self._compares(restated.body):
                return None
            if self._game.mentioned(restated.body) or self._in_turns.mentioned(restated.body):
                theorem = self._by_turns(context, restated, level)
            else:
                theorem = prove(context, restated.obligation, level)
            goal = statement.obligation
            if theorem := theorem and (
                context.glue(goal, [theorem, *facts]) or directly(context, goal, level, [theorem, *facts])
            ):
                return theorem
        return None

    # Who wins.

    def proved_results(self, context: Context) -> Term | None:
        return self._of_turns.proved_results(context)

    def _by_turns(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        spelled = spelled_out(statement, self._game, self._in_turns)
        theorem = self._of_turns.prove(context, spelled, level)
        self.everywhere = self.everywhere or self._for_each_side(context)
        if theorem:
            return context.glue(statement.obligation, [theorem])
        premise, conclusion = premise_and_conclusion(spelled.body)
        parts = [self._of_one_side(context, spelled, premise, part, level) for part in conjuncts(conclusion)]
        return context.glue(statement.obligation, parts) if parts else None

    def _for_each_side(self, context: Context) -> tuple[dict[Term, Term], Theorem] | None:
        if (solution := self._of_turns.solution()) is None:
            return None
        (formulas, theorem), each = solution, [{TURN: turns.turn_of(side)} for side in SIDES]
        both = [kernel.instantiate(theorem, turn) for turn in each]
        joined = context.glue(conj(*[theorem.term for theorem in both]), both)
        sides = {
            substitute(call, turn): substitute(formula, turn) for call, formula in formulas.items() for turn in each
        }
        return None if joined is None else (sides, joined)

    def suspect(self, context: Context, statement: Statement, level: Level) -> Candidate | str | None:
        if self._sums or self._compares(statement.body):
            return None
        if self._game.valuation.must_end:
            found = scan_by_sides(context, self._game, statement, level)
            # Once there is a bound the engines are not asked for a counterexample, and theirs may lie far beyond it.
            return None if isinstance(found, str) and level is not LEVELS[-1] else found
        return self._of_turns.suspect(context, spelled_out(statement, self._game, self._in_turns), level)

    def _of_one_side(
        self, context: Context, statement: Statement, premise: Term, conclusion: Term, level: Level
    ) -> Theorem | None:
        """That one side wins, or does not, where the premise holds; which needs no formula for other positions."""
        call = conclusion.args[0] if conclusion.op == "not" else conclusion
        call = call.args[0] if call.op == "not" else call
        if not self._in_turns.mentioned(call) or call.op != "call" or call.args[:-1] != self._game.rules.coordinates:
            return None
        here, turn = call.data(*self._in_turns.rules.coordinates), call.args[-1]
        holds = here if conclusion is call or conclusion.args[0] is not call else negate(here)
        forall = {**statement.forall, TURN: Domain(INT, 0, 1)}
        theorem = self._of_turns.partly(
            context, Statement(holds, forall, apply("and", premise, equal(TURN, turn))), level
        )
        return theorem and kernel.instantiate(theorem, {TURN: turn})

    # Between who wins and what a position equals.

    def _zeros_by_outcome(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        """For a claim that compares positions with 0 alone. Their options may have any values."""
        if self._zero is None:
            return None
        restated = self._zero.as_outcomes(spelled_out(statement, self._game, self._in_turns))
        if self._compares(restated.body):
            return None
        self.admit(context, restated.body)
        if (theorem := self._by_turns(context, restated, level)) is None:
            return None
        both = conj(statement.obligation, restated.obligation)
        return context.glue(statement.obligation, [theorem, *self._zero.facts(context, both), *have_values(both)])

    def _outcomes_by_value(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        """From the value that an earlier claim gave to every position."""
        if self._zero is None or self._valued is None:
            return None
        goal, argued = statement.obligation, self._valued.argued
        context.arguments[argued.theorem] = argued
        orders = conj(*[order for position in self._zero.positions(goal) for order, _ in self._zero.pairs(position)])
        facts = [*self._zero.facts(context, goal), *self._of_comparisons(orders, argued), *have_values(goal)]
        return directly(context, goal, level, [fact for fact in facts if fact])

    # What a position equals.

    def _values(self, context: Context, statement: Statement, level: Level) -> Iterator[_Valued]:
        """An audit has the claim's own formula argued even if one is remembered."""
        game = self._game
        if self._valued and not context.blind:
            context.arguments[self._valued.argued.theorem] = self._valued.argued
            yield self._valued
            return
        claimed = [GameValue(*map(inline, call.args[: len(INDEX)])) for call in game.values_claimed(statement.holds)]
        claimed = [value for value in claimed if all(map(game.is_plain, value))]
        regions = [TRUE] if self._sums else [TRUE, assumed_of_position(game, statement)]
        guesses = [(value, region) for region in dict.fromkeys(regions) for value in claimed]
        if (level is LEVELS[1] or not claimed) and (found := value_from_table(context, game)) and found not in claimed:
            guesses.append((found, TRUE))
        for value, region in guesses:
            equals = game.functions[EQUALS](*value, *game.rules.coordinates)
            is_likely = context.blind or fits_forms(context, game, equals, region)
            argued = None
            with suppress(TooHard):
                argued = self._argue(context, value, region, level) if is_likely else None
            if argued:
                if region is TRUE:
                    self._valued = _Valued(value, argued)
                yield _Valued(value, argued)

    def _argue(self, context: Context, value: GameValue, region: Term, level: Level) -> Argued | None:
        game, step = self._game, step_of(value.number)
        assert game.compared
        if step is None:
            return None
        recursion = Recursion(context, game.rules, self._facts, level, region)
        shown = []
        for condition in conditions(game.rules, value, step.formula):
            proof = recursion.show(condition, step.laws if condition.name == IS_A_VALUE else ())
            if proof is None:
                return None
            shown.append(proof)
        if self._sums:
            return Added(context, self._sums.within(context), game.compared, value, shown).argued(level)
        return recursion.prove(simplicity(game.rules, game.compared.functions, value, step.formula), shown)

    def restated(self, statement: Statement) -> Statement | None:
        """In the coordinates alone, if a formula for every position's value has been proved."""
        plain = self._with_values(statement, self._valued)[0] if self._valued else statement
        return None if set(self._game.functions.values()) & set(reachable(plain.body)) else plain

    def _with_values(self, statement: Statement, valued: _Valued) -> tuple[Statement, list[Theorem]]:
        """The statement with each comparison made between values, and the facts which show that to say the same."""
        rules, facts = self._game.rules, list[Theorem]()
        comparing = {function: each for each, function in self._game.functions.items() if self._compares(function.body)}

        def plain(node: Term) -> Term:
            if node.op != "call" or node.data not in comparing or not node.free <= statement.forall.keys():
                return node
            quantity = comparing[node.data]
            index, position = node.args[: len(quantity.index)], node.args[len(quantity.index) :]
            there = GameValue(*[rules.at(term, position) for term in valued.value])
            facts.extend(self._of_comparisons(inline(node), valued.argued))
            if isinstance(quantity, SideWins):
                said = negate(there.is_as_good(turns.other(quantity.side), GameValue(ZERO, ZERO)))
            else:
                said = there.equals(GameValue(*index))
            has_one = conj(rules.at(rules.legal, position), *[apply("ge", nimber, ZERO) for nimber in index[1:]])
            if position == rules.coordinates and index in ((), valued.value):
                return said
            return apply("ite", has_one, said, undefined(BOOL, "outside its domain"))

        holds, assume = (rewrite(term, plain) for term in (statement.holds, statement.assume))
        return dataclasses.replace(statement, holds=holds, assume=assume), facts

    def _of_comparisons(self, term: Term, argued: Argued) -> Iterator[Theorem]:
        """What the argument says of each comparison in the term, and when that has a value."""
        assert self._game.compared
        for call in subterms(term):
            if call.op == "call" and call.data in self._game.compared.functions.values():
                at = dict(zip(call.data.parameters, call.args, strict=True))
                companion = has_value(call.data)
                yield from unfolding(companion(*call.args)) if companion else ()
                yield kernel.law("places", at[NUMBER])
                for theorem in (argued.theorem, *argued.shown[IS_A_VALUE].theorems):
                    yield kernel.instantiate(theorem, at)
