"""The rules are checked before any claim: positions exist, moves stay legal, the choices are bounded, play ends.

This guesses the bounds, has endings/ guess the measure, and finds proofs. What has to be proved is not its to say:
algebra/rules/obligations.py derives that from the finished rules, so a mistake here cannot prove or refute a claim.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from algebra.errors import IllPosed, TooHard, Undefined
from algebra.rules import obligations
from algebra.rules.bounds import constant_bounds, linear_bounds, rough_limits
from algebra.rules.graph import Move, Rules, move_quoted, position_text
from algebra.rules.measures import amounts
from algebra.terms.definedness import defined
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import negate, plus, total
from algebra.terms.simplify import simplify
from algebra.terms.sorts import REAL
from algebra.terms.text import point_text
from algebra.terms.tree import ZERO, Term, apply
from proofs import kernel
from proofs.checking import budgets
from proofs.checking.counterexamples import Refuted
from proofs.checking.deciding import Decider
from proofs.claims.subject import Setting
from proofs.kernel import Proof, Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.definitions import admit
from proofs.methods.direct import directly, operators
from proofs.methods.recursion import Facts
from proofs.statement import Statement
from proofs.subjects.endings.measuring import find_measure
from proofs.subjects.endings.samples import constants_of, for_every_way, small_positions, written_terms
from proofs.subjects.tosses import Tosses

_ENDING_SHARE = 0.75  # of the time that is left, for why play ends; a claim can be refuted without that
_ENDLESS_SHARE = 0.8  # of the time that is left, where a choice has no bound; the rest is for saying that


class Examined(NamedTuple):
    rules: Rules  # with bounds on the choices, and with a measure if one was asked for and found
    facts: Facts  # each move's obligations

    @property
    def theorems(self) -> tuple[Theorem, ...]:
        return tuple(fact for facts in self.facts.by_move for fact in facts)


def examine(context: Context, rules: Rules, decreases: Sequence[Term] | None = None) -> Examined:
    """Raises IllPosed where the rules are at fault, and TooHard where that cannot be settled.

    Play must end if `decreases` is given: a hint at what every move lowers, which may be empty.
    """
    examiner = _Examiner(context, rules)
    facts = examiner.moves(decreases)
    if decreases is not None:
        facts += budgets.limited(context, _ENDING_SHARE, partial(examiner.ending, decreases)) or Facts.none(rules)
    return Examined(examiner.rules, facts)


class _Examiner:
    def __init__(self, context: Context, rules: Rules) -> None:
        self.context, self.rules = context, rules
        if failed := admit(context, *written_terms(rules))[1]:
            raise TooHard(f"the recursion of {failed[0].name} is not shown to end")
        self._largest = constants_of(rules)[-1]
        self._tosses = Tosses(context, self._statement, self._settle)

    def moves(self, decreases: Sequence[Term] | None) -> Facts:
        """For each move, that it stays legal and keeps within the bounds which this puts into `self.rules`."""
        self._require_positions()
        fair = Facts([[self._tosses.fair(self.rules, move)] if move.outcomes else [] for move in self.rules.moves])
        self.rules = replace(self.rules, moves=tuple(self._tosses.guessed(self.rules, m) for m in self.rules.moves))
        legal = Facts([[self._stays_legal(move)] for move in self.rules.moves])
        try:
            bounded = self._completed(self._bounded)
        except TooHard:
            if decreases is not None:  # endless play is a fault in the rules, however many moves there are
                budgets.limited(self.context, _ENDLESS_SHARE, partial(self.ending, decreases))
            raise
        return fair + legal + bounded + self._completed(partial(self._tosses.solved, self.rules))

    def _completed(self, complete: Callable[[Move], tuple[Move, list[Theorem]]]) -> Facts:
        completed = list(map(complete, self.rules.moves))
        self.rules = replace(self.rules, moves=tuple(move for move, _ in completed))
        return Facts([theorems for _, theorems in completed])

    def _statement(self, move: Move, holds: Term) -> Statement:
        return for_every_way(self.rules, move, holds)

    def _directly(self, goal: Term, level: Level, given: Sequence[Theorem] = ()) -> Theorem | None:
        return budgets.limited(self.context, 1, partial(directly, self.context, goal, level, given))

    def _settle(self, statement: Statement) -> Theorem | Point | None:
        if theorem := self._directly(statement.obligation, LEVELS[0]):
            return theorem
        outcome = Decider(statement, Setting(), replace(self.context)).decide()
        if isinstance(outcome, Refuted):
            return outcome.refutation.point
        return outcome.theorem if isinstance(outcome, Proof) else None

    def _require_positions(self) -> None:
        where, domains = self.rules.where, self.rules.domains
        if isinstance(point := self._settle(Statement(defined(where), domains)), dict):
            raise IllPosed(f"`where` is undefined at {point_text(point)}", point)
        empty = Statement(negate(where), domains)
        if next(small_positions(self.context, self.rules), None) is not None:
            return
        if self.rules.has_lists:  # a search would seldom come to a list that is long enough
            is_empty = self._directly(empty.obligation, LEVELS[1]) is not None
        else:
            is_empty = isinstance(self._settle(empty), Theorem)
        if is_empty:
            raise IllPosed("there is no position: nothing meets `where`")

    def _stays_legal(self, move: Move) -> Theorem:
        outcome = self._settle(self._statement(move, obligations.arrives(self.rules, move)))
        if outcome is None:
            raise TooHard(f"{move_quoted(move)} is not shown to be defined and to lead to legal positions")
        if isinstance(outcome, Theorem):
            return outcome
        raise illegal_move(self.context, self.rules, move, outcome)

    def _bounded(self, move: Move) -> tuple[Move, list[Theorem]]:
        """The move with bounds on its choices, and the proofs that they leave out no way to make it."""
        theorems = []
        constants = constant_bounds(move) if move.outcomes else None  # definitions then write the move out
        for number, choice in enumerate(move.choose):
            least, greatest = linear_bounds(inline(move.when), choice, move.choose[number + 1 :])
            if constants:
                least, greatest = constants[number]
            low, from_low = self._bound(move, choice, least, upper=False)
            high, below_high = self._bound(move, choice, greatest, upper=True)
            move = replace(move, bounds=(*move.bounds, (low, high)))
            theorems += [from_low, below_high]
        return move, theorems

    def _bound(self, move: Move, choice: Term, extreme: Term | None, upper: bool) -> tuple[Term, Theorem]:
        """One end of the choice's range: from a guess at its extreme value, or else from the size of the position."""
        domains = [(x, domain) for x, domain in self.rules.domains.items() if x.sort != REAL]
        sizes = [apply("abs", n) if domain.low is None else n for v, domain in domains for n in amounts(v)]
        size = simplify(plus(total(sizes), self._largest))
        rough = [simplify(limit if upper else apply("neg", limit)) for limit in rough_limits(size)]
        exact = [] if extreme is None else [extreme]
        if extreme is not None and operators(extreme) & {"head", "index", "least", "greatest"}:
            exact.append(apply("ite", defined(extreme), extreme, ZERO))  # the list may be too short for any move
        for level, guess in itertools.product(LEVELS[:2], [*exact, *rough]):
            if upper:
                end = simplify(plus(guess, 1))
                goal = obligations.below_high(self.rules, move, choice, end)
            else:
                end = simplify(guess)
                goal = obligations.from_low(self.rules, move, choice, end)
            given = [kernel.law("bit_length.power", size, choice)] if "bit_length" in operators(guess) else []
            if theorem := self._directly(goal, level, given):
                return end, theorem
        raise TooHard(
            f"no {'upper' if upper else 'lower'} bound was found for `{choice.data}` in {move_quoted(move)}, "
            "so a position may have infinitely many moves; put a bound in `when`"
        )

    def ending(self, hint: Sequence[Term]) -> Facts:
        """That each move lowers the measure which this puts into `self.rules`; nothing, if none is found."""
        found = find_measure(self.context, self.rules, hint)
        if found is None:
            return Facts.none(self.rules)
        self.rules = replace(self.rules, measure=found.measure)
        return Facts([[theorem] for theorem in found.theorems])


def illegal_move(context: Context, rules: Rules, move: Move, point: Point) -> IllPosed:
    """The complaint about a move that is undefined at this point, or leads to an illegal position."""
    choices = point_text({variable: point[variable] for variable in move.choose}, " with ")
    start = position_text(rules.position(point))
    context.evaluator.allow(1_000_000)
    try:
        context.evaluator.value(move.when, point)
        parts = []
        for outcome, part in itertools.zip_longest(move.outcomes, move.parts):
            if outcome is None or context.evaluator.value(outcome.chance, point):
                parts.append(tuple(context.evaluator.value(term, point) for term in part))
                for term in outcome or ():
                    context.evaluator.value(term, point)
        illegal = next((part for part in parts if context.fails(rules.legal, rules.point(part))), parts[0])
        end = position_text(illegal) if not move.splits else f"parts, among them {position_text(illegal)}"
        fault = f"leads from {start} to {end}, which is not a legal position"
    except Undefined as error:
        fault = f"is undefined at {start}: {error}"
    return IllPosed(f"{move_quoted(move)}{choices} {fault}", point)
