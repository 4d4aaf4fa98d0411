"""Where moves split: if the parts obey the simplicity rule, then so do their sums.

A sum's number is the sum of its parts' numbers, and its nimber the XOR of their nimbers. The proof is the same for all
rules and formulas. It speaks of them only through what was shown of a part.
"""

import dataclasses
from collections.abc import Sequence

from algebra.errors import TooHard
from algebra.rules.arguments import EveryMove, Everywhere, SomeMove
from algebra.rules.graph import SIDES
from algebra.rules.sums import PLACE
from algebra.rules.valuations.comparisons import favours, is_dyadic, last_place
from algebra.rules.valuations.simplicity import (
    IS_A_VALUE,
    NO_MOVE_GAINS,
    GameValue,
    in_nimber,
    in_number,
    lower_nimber,
    simplicity,
)
from algebra.rules.valued import ValuedGame
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, nim_sum, plus
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, fold, fresh, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context, Level, NamedMove
from proofs.methods.lists import folding
from proofs.methods.moves.good_moves import good_move
from proofs.methods.recursion import Argued, Recursion, Shown
from proofs.subjects.game.sums import SumFacts, needed

_ADD = "values add"


class Added:
    """`value` is a part's, and `shown` has its conditions. Raises TooHard if the sums' do not follow."""

    def __init__(
        self, context: Context, sums: SumFacts, compared: ValuedGame, value: GameValue, shown: Sequence[Shown]
    ) -> None:
        self._context, self._sums, self._value = context, sums, value
        self._of_a_part = {each.condition.name: each for each in shown}
        nimber = ZERO if value.nimber is ZERO else sums.sums.over("xored", value.nimber)
        self._total = GameValue(sums.sums.over("sum", value.number), nimber)
        step = ONE if value.number.sort == INT else last_place(self._total.number)
        self._argument = simplicity(sums.rules, compared.functions, self._total, step)
        self._conditions = {each.name: each for each in self._argument.conditions}

    def argued(self, level: Level) -> Argued | None:
        conditions, moves = self._conditions, range(len(self._sums.rules.moves))
        shown = [
            Shown(conditions[IS_A_VALUE], [self._is_a_value()]),
            Shown(conditions[NO_MOVE_GAINS], [self._gains_nothing(number) for number in moves]),
        ]
        for side in SIDES:
            if in_nimber(side) in conditions:
                shown.append(self._in_nimber(side))
            shown.append(self._in_number(side))
        argued = Recursion(self._context, self._sums.rules, self._sums.facts, level).prove(self._argument, shown)
        if argued:
            argued = self._context.arguments[argued.theorem] = dataclasses.replace(argued, of_a_part=self._of_a_part)
        return argued

    def _glued(self, goal: Term, facts: Sequence[Theorem | None]) -> Theorem:
        return needed(self._context.glue(inline(goal), facts), _ADD)

    def _condition(self, name: str) -> SomeMove:
        condition = self._conditions[name]
        assert isinstance(condition, SomeMove)
        return condition

    def _at_item(self, item: Term) -> list[Theorem]:
        (is_value,) = self._of_a_part[IS_A_VALUE].theorems
        return [self._sums.there(is_value, item), kernel.law("places", self._sums.sums.at(self._value.number, item))]

    def _is_a_value(self) -> Theorem:
        sums, (number, nimber) = self._sums, self._total
        facts: list[Theorem | None] = [kernel.law("places", number)]
        lemmas = [self._finest_part(SIDES[0])]
        lemmas += [] if nimber is ZERO else [needed(folding.never_negative(self._context, nimber), _ADD)]
        for lemma in lemmas:
            facts += [lemma, *self._of_each(lemma)]
        condition = self._conditions[IS_A_VALUE]
        assert isinstance(condition, Everywhere)
        return self._glued(implies(sums.legal, condition.conclusion), facts)

    def _of_each(self, lemma: Theorem) -> list[Theorem]:
        """What meets a lemma's premise, which is that each part's number or nimber is one."""
        (item,), laws = derived.witnesses(lemma.term.args[0], 1)
        return [*laws, *derived.instances(self._sums.legal, item), *self._at_item(item)]

    def _has_a_move(self, side: str, number: Term) -> Term:
        return disj(favours(side, number, ZERO), apply("lt", last_place(number), ONE))

    def _some_part(self, side: str, items: Term) -> Term:
        """That this side has a move in some part's number, which costs no more than one in the total."""
        whole, place = folds.over(self._total.number, items), fresh("i'", INT, [self._total.number])
        own = folds.part(whole, apply("index", items, place))
        is_cheap = conj(self._has_a_move(side, own), apply("le", last_place(own), last_place(whole)))
        return fold("any", place, apply("range", ZERO, apply("len", items)), TRUE, is_cheap)

    def _finest_part(self, side: str) -> Theorem:
        """The total is a number. If the side has a move in it, then `_some_part` holds. By induction on the list."""
        whole, items = self._total.number, self._sums.sums.parts
        variable, rest = whole.args[0], apply("tail", items)
        each = fold("all", variable, items, TRUE, is_dyadic(folds.part(whole, variable)))
        some = self._some_part(side, items)
        goal = implies(each, conj(is_dyadic(whole), implies(self._has_a_move(side, whole), some)))
        first, others = folds.part(whole, apply("head", items)), folds.over(whole, rest)
        (later,), laws = derived.witnesses(self._some_part(side, rest), 1)
        facts = [
            *[kernel.law("unroll", fold) for fold in (whole, each)],
            *[kernel.law("places", number) for number in (whole, first, others)],
            kernel.law("places", folds.part(whole, apply("index", rest, later))),
            kernel.law("places.sum", first, others),
            kernel.law("index.step", items, plus(later, 1)),
            *laws,
            *derived.instances(some, ZERO),
            *derived.instances(some, plus(later, 1)),
        ]
        return needed(folding.list_induction(self._context, goal, items, facts), _ADD)

    def _exchanged(self, number: int) -> list[Theorem]:
        """A move changes the totals by as much as it changes those of its own part."""
        sums, part = self._sums, self._sums.game.rules
        move, left = sums.rules.moves[number], self._value.after(part, part.moves[number])
        own, there = (sums.sums.at(term, sums.item()) for term in (self._value.number, left.number))
        changed = apply("add", self._total.number, there, apply("neg", own))
        goal = implies(move.when, equal(sums.rules.after(move, self._total.number), changed))
        facts = [self._glued(goal, sums.cut(self._total.number, move))]
        return facts if self._total.nimber is ZERO else [*facts, sums.exchanged(self._value.nimber, number)]

    def _nimbers(self, number: int, chosen: dict[Term, Term]) -> dict[Term, Term]:
        """The total, that of the part which moves, and that of what the move leaves: as a, b and c."""
        sums, part = self._sums, self._sums.game.rules
        left = self._value.after(part, part.moves[number]).nimber
        own, there = (substitute(sums.sums.at(term, sums.item()), chosen) for term in (self._value.nimber, left))
        return dict(zip(map(var, "abc"), (self._total.nimber, own, there), strict=True))

    def _gains_nothing(self, number: int) -> Theorem:
        sums, move = self._sums, self._sums.rules.moves[number]
        condition = self._conditions[NO_MOVE_GAINS]
        assert isinstance(condition, EveryMove)
        facts = [*sums.is_legal_at(PLACE), *self._exchanged(number)]
        facts.append(sums.there(self._of_a_part[NO_MOVE_GAINS].theorems[number], sums.item()))
        if self._total.nimber is not ZERO:
            a, b, c = map(var, "abc")
            facts.append(sums.of_digits(implies(equal(nim_sum([a, b, c]), a), equal(b, c)), self._nimbers(number, {})))
        return self._glued(implies(conj(sums.legal, move.when), condition.conclusions[number]), facts)

    def _in_a_part(self, name: str, place: Term, lower: Term, wanted: Term) -> tuple[list[NamedMove], list[Theorem]]:
        """The moves that a condition names in one part. The `lower` nimber there gives the total the `wanted` one."""
        sums, shown = self._sums, self._of_a_part[name]
        at = dict(zip(sums.game.rules.coordinates, sums.sums.position(sums.item(place)), strict=True))
        at[lower_nimber(sums.game.rules)] = lower
        named = [NamedMove(number, (place, *[substitute(k, at) for k in ks])) for number, ks in shown.moves]
        facts = [kernel.instantiate(theorem, at) for theorem in (*shown.theorems, *shown.laws)]
        a, b, c, d = map(var, "abcd")
        is_right = disj(equal(c, nim_sum([b, a, d])), conj(equal(b, c), equal(a, d)))
        arrives = implies(is_right, equal(nim_sum([a, b, c]), d))
        for number, choices in named:
            chosen = sums.rules.moves[number].chosen(choices)
            facts += [kernel.instantiate(fact, chosen) for fact in self._exchanged(number)]
            if self._total.nimber is not ZERO:
                facts.append(sums.of_digits(arrives, {**self._nimbers(number, chosen), d: wanted}))
        return named, [*facts, *sums.is_legal_at(place), *self._at_item(sums.item(place))]

    def _shown(self, name: str, named: Sequence[NamedMove], facts: Sequence[Theorem]) -> Shown:
        sums, condition = self._sums, self._condition(name)
        some = disj(*[good_move(sums.rules, move, condition.targets) for move in named])
        return Shown(condition, [self._glued(implies(conj(sums.legal, condition.premise), some), facts)], tuple(named))

    def _in_nimber(self, side: str) -> Shown:
        """Move in a part that has the leading digit of the change, as in Nim."""
        sums, nimber, wanted = self._sums, self._total.nimber, lower_nimber(self._sums.rules)
        change = apply("xor", nimber, wanted)
        leading = folding.leading_item(self._context, nimber, change)
        if leading is None:
            raise TooHard(f"for sums of positions, it is not shown that {_ADD}")
        own, (a, b) = sums.sums.at(self._value.nimber, sums.item(leading.place)), map(var, "ab")
        named, facts = self._in_a_part(in_nimber(side), leading.place, apply("xor", own, change), wanted)
        facts += [*leading.facts, kernel.law("xor", nimber, wanted), kernel.law("xor", own, change)]
        facts.append(sums.of_digits(equal(nim_sum([a, a, b]), b), {a: nimber, b: wanted}))
        return self._shown(in_nimber(side), named, facts)

    def _in_number(self, side: str) -> Shown:
        """Move in the part that `_finest_part` gives. If it has a nimber, taking that away costs nothing."""
        sums, lemma = self._sums, self._finest_part(side)
        (place,), laws = derived.witnesses(self._some_part(side, sums.sums.parts), 1)
        named, facts = self._in_a_part(in_number(side), place, ZERO, ZERO)
        if self._total.nimber is not ZERO:
            more, about_more = self._in_a_part(in_nimber(side), place, ZERO, ZERO)
            named, facts = named + more, facts + about_more
        facts += [lemma, *self._of_each(lemma), *laws, kernel.law("places", self._total.number)]
        return self._shown(in_number(side), named, facts)
