"""The sums of a game that splits: their play ends, and in normal play the Sprague-Grundy theorem holds of them.

The proof is the same for all rules. A sum's list is cut at the part that moves, so that a fold over it falls into
what is before, that part, and what is after.
"""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from algebra.errors import TooHard
from algebra.rules import obligations
from algebra.rules.arguments import Argument, SomeMove
from algebra.rules.graph import Move
from algebra.rules.sums import PLACE
from algebra.rules.valuations.valuation import OfOptions, by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms import folds
from algebra.terms.definedness import defined, sure
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, nim_sum
from algebra.terms.tree import ZERO, Term, apply, const, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.admitted import ADMITTED
from proofs.methods.context import LEVELS, Context, NamedMove
from proofs.methods.definitions import admit
from proofs.methods.facts.instances import unfolding
from proofs.methods.lists import folding
from proofs.methods.moves.good_moves import good_move
from proofs.methods.recursion import Facts, Recursion, Shown
from proofs.subjects.game.admitting import admit_over_moves

T = TypeVar("T")


def sums_agree(context: Context, game: ValuedGame, facts: Facts) -> list[Theorem]:
    """Define the functions of the sums, and prove what ties a part's values to them. Raises TooHard if that fails."""
    assert game.whole
    sums, added = SumFacts(context, game, facts), game.valuation.adds_by_xor
    every_value = conj(*[equal(value, value) for value in map(game.whole.here, game.whole.functions)])
    admit_over_moves(context, game.whole, every_value, sums.rules, sums.facts, with_totality=False)
    needed(all(map(ADMITTED.get, game.whole.functions.values())) or None, "play ends")
    return [] if added is None else _SpragueGrundy(context, sums, game.whole, added).theorems()


def needed(theorem: T | None, what: str) -> T:
    if theorem is None:
        raise TooHard(f"for sums of positions, it is not shown that {what}")
    return theorem


class SumFacts:
    """What holds of sums in any kind of play."""

    def __init__(self, context: Context, game: ValuedGame, facts: Facts) -> None:
        assert game.sums
        self._context, self.game, self.sums = context, game, game.sums
        self.legal = inline(self.sums.rules.legal)
        self._of_a_part = facts
        self._base = max(len(move.parts) for move in game.rules.moves) + 1
        self._weight = self.sums.over("sum", apply("ipow", const(self._base), apply("max", self._size(), ZERO)))
        self.rules = replace(self.sums.rules, measure=(self._weight,))
        self.facts = Facts([self._of_move(number, move) for number, move in enumerate(self.rules.moves)])

    def within(self, context: Context) -> "SumFacts":
        """For the work on a later claim, which has its own deadline."""
        later = copy.copy(self)
        later._context = context
        return later

    def _size(self) -> Term:
        """A part weighs more than all that it can leave, if its weight is a high enough base to this power."""
        measure = self.game.rules.measure or ()
        if len(measure) != 1:
            raise TooHard(
                "where moves split, `decreases` must be one number that is lower in each part; none was found"
            )
        return measure[0]

    def item(self, place: Term = PLACE) -> Term:
        return apply("index", self.sums.parts, place)

    def there(self, theorem: Theorem, item: Term) -> Theorem:
        """A theorem about a part, at an item of the list."""
        return kernel.instantiate(
            theorem, dict(zip(self.game.rules.coordinates, self.sums.position(item), strict=True))
        )

    def is_legal_at(self, place: Term) -> list[Theorem]:
        return [kernel.law("index", self.sums.parts, place), *derived.instances(self.legal, self.item(place))]

    def cut(self, whole: Term, move: Move) -> list[Theorem]:
        """A fold over the parts, before and after the move, in terms of the three pieces of the list."""
        before = kernel.law("index.cut", self.sums.parts, PLACE)
        _, pieces = before.term.args[1].args
        return [before, *[kernel.law("appended", folds.over(whole, each)) for each in (pieces, inline(move.to[0]))]]

    def _of_move(self, number: int, move: Move) -> list[Theorem]:
        """That the move keeps its choices within their bounds, leaves a legal sum, and lowers its weight."""
        context, given = self._context, conj(self.legal, inline(move.when))
        known = [*self.is_legal_at(PLACE), *[self.there(fact, self.item()) for fact in self._of_a_part.by_move[number]]]
        ends = zip(move.choose, move.bounds, strict=True)
        bounded = inline(conj(*[conj(apply("le", low, k), apply("lt", k, high)) for k, (low, high) in ends]))
        legal = implies(given, conj(bounded, inline(self.rules.after(move, self.legal))))
        lighter = obligations.lowers(self.rules, move, (self._weight,))
        weighed = [*self.cut(self._weight, move), *self._weights(number, move)]
        return [
            needed(context.glue(legal, [*known, *self.cut(self.legal, move)]), "moves stay legal"),
            needed(context.glue(lighter, [*known, *weighed]), "play ends"),
        ]

    def exchanged(self, value: Term, number: int) -> Theorem:
        """A move changes the XOR of all the parts' values by as much as it changes that of its own part."""
        move, part, whole = self.rules.moves[number], self.game.rules, self.sums.over("xored", value)
        after = inline(nim_sum([part.at(value, position) for position in part.moves[number].parts]))
        own, left = (self.sums.at(term, self.item()) for term in (value, after))
        goal = implies(move.when, equal(self.rules.after(move, whole), nim_sum([whole, own, left])))
        a, b, c, d = map(var, "abcd")
        in_middle = apply("xor", a, apply("xor", b, c))
        lemma = equal(apply("xor", a, apply("xor", d, c)), apply("xor", in_middle, apply("xor", b, d)))
        earlier, rest = inline(move.to[0]).args
        later = folds.over(whole, rest.args[1])
        facts = [*self.cut(whole, move), kernel.law("xor", ZERO, later)]
        facts.append(self.of_digits(lemma, {a: folds.over(whole, earlier), b: own, c: later, d: left}))
        regrouped = equal(in_middle, apply("xor", apply("xor", a, b), c))
        for _ in part.moves[number].parts[1:]:
            first, left = left.args
            facts.append(self.of_digits(regrouped, {a: first, b: left, c: later}))
        return needed(self._context.glue(inline(goal), facts), "values add by XOR")

    def of_digits(self, lemma: Term, values: dict[Term, Term]) -> Theorem:
        return kernel.instantiate(needed(folding.digit_lemma(self._context, lemma), "values add by XOR"), values)

    def defined_moves(self) -> Facts:
        """That nothing in a move is undefined, nor in the condition that the sum which it leaves is legal."""
        sound, by_move = sure(self.sums.rules.legal), []
        at_place = [kernel.law("index", self.sums.parts, PLACE), *derived.instances(sound, self.item())]
        for move, about in zip(self.rules.moves, self._of_a_part.by_move, strict=True):
            known = [*at_place, *[self.there(fact, self.item()) for fact in about]]
            arrives = conj(defined(move.to[0]), inline(self.rules.after(move, sound)))
            goal = implies(sound, conj(defined(move.when), implies(inline(move.when), arrives)))
            by_move.append(
                [*known, needed(self._context.glue(goal, [*known, *self.cut(sound, move)]), "moves are defined")]
            )
        return Facts(by_move)

    def _weights(self, number: int, move: Move) -> list[Theorem]:
        """No weight is negative, and that of the part which moves is the base times that of each that it leaves."""
        part, base = self.game.rules, const(self._base)
        power = apply("max", self._size(), ZERO)
        own = self.sums.at(power, self.item())
        left = [self.sums.at(part.at(power, position), self.item()) for position in part.moves[number].parts]
        laws = [kernel.law("ipow", base, exponent) for exponent in (own, *left)]
        laws += [kernel.law("ipow.grows", base, own, exponent) for exponent in left]
        return [*laws, self._has_weight(inline(move.to[0]))]

    def _has_weight(self, parts: Term) -> Theorem:
        each = needed(folding.never_negative(self._context, self._weight), "weights are not negative")
        quantifier = each.term.args[0]
        (item,), laws = derived.witnesses(quantifier, 1)
        positive = kernel.law("ipow", *folds.part(self._weight, item).args)
        theorem = self._context.glue(apply("ge", self._weight, ZERO), [each, *laws, positive])
        return kernel.instantiate(needed(theorem, "weights are not negative"), {self.sums.parts: parts})


class _SpragueGrundy:
    """The textbook's argument, with the XOR of the parts' values as the formula. Its conditions are proved here."""

    def __init__(self, context: Context, sums: SumFacts, whole: ValuedGame, added: OfOptions) -> None:
        self._context, self._sums, self._whole, self._added = context, sums, whole, added
        game = sums.game
        self._value = game.here(added)
        if admit(context, self._value)[1]:
            raise TooHard("the recursion over the parts is not shown to end")
        self._xor = sums.sums.over("xored", self._value)
        self._mex = inline(game.functions[added].body)

    def theorems(self) -> list[Theorem]:
        sums, valuation = self._sums, self._sums.game.valuation
        argument = self._added.argument(sums.rules, self._whole.functions, self._xor)
        theorems = [self._argued(argument, self._conditions(argument))]
        for quantity in valuation.quantities:
            if quantity is not self._added:
                relation = valuation.relation(sums.rules, self._whole.functions, quantity)
                assert relation
                theorems.append(self._argued(relation, []))
        return theorems

    def _argued(self, argument: Argument, given: Sequence[Shown]) -> Theorem:
        argued = Recursion(self._context, self._sums.rules, self._sums.facts, LEVELS[0]).prove(argument, given)
        return needed(argued.theorem if argued else None, "values add by XOR")

    def _conditions(self, argument: Argument) -> list[Shown]:
        not_negative, changes, reaches = argument.conditions
        assert isinstance(reaches, SomeMove)
        (wanted,) = argument.values
        moves = range(len(self._sums.rules.moves))
        return [
            Shown(not_negative, [self._not_negative()]),
            Shown(changes, [self._changes(number) for number in moves]),
            self._reaches(reaches, wanted),
        ]

    def _glued(self, goal: Term, facts: Sequence[Theorem | None]) -> Theorem:
        return needed(self._context.glue(inline(goal), facts), "values add by XOR")

    def _defined_at(self, item: Term) -> list[Theorem]:
        facts = [*unfolding(self._value), kernel.law("mex", *self._mex.args)]
        return [self._sums.there(fact, item) for fact in facts]

    def _left(self, number: int) -> Term:
        """The XOR of the values of what a move leaves of its part."""
        game = self._sums.game
        return inline(nim_sum([game.functions[self._added](*part) for part in game.rules.moves[number].parts]))

    def _values(self, number: int) -> Term:
        """The set of those, over all the ways to make the move."""
        game = self._sums.game
        return inline(self._added.part(game.rules.moves[number], by_calling(game.functions)))

    def _not_negative(self) -> Theorem:
        legal = self._sums.legal
        each = needed(folding.never_negative(self._context, self._xor), "values add by XOR")
        (item,), laws = derived.witnesses(each.term.args[0], 1)
        facts = [each, *laws, *derived.instances(legal, item), *self._defined_at(item)]
        return self._glued(implies(legal, apply("ge", self._xor, ZERO)), facts)

    def _changes(self, number: int) -> Theorem:
        sums, move = self._sums, self._sums.rules.moves[number]
        item, choices = sums.item(), move.choose[1:]
        own, left = (sums.sums.at(term, item) for term in (self._value, self._left(number)))
        a, b, c = map(var, "abc")
        lemma = implies(equal(apply("xor", a, apply("xor", b, c)), a), equal(b, c))
        facts = [
            *sums.facts.by_move[number],
            *sums.is_legal_at(PLACE),
            *self._defined_at(item),
            *[sums.there(law, item) for law in derived.arrival(self._mex, self._values(number), *choices)],
            sums.exchanged(self._value, number),
            sums.of_digits(lemma, {a: self._xor, b: own, c: left}),
        ]
        differs = apply("ne", sums.rules.after(move, self._xor), self._xor)
        return self._glued(implies(conj(sums.legal, move.when), differs), facts)

    def _reaches(self, condition: SomeMove, wanted: Term) -> Shown:
        """Move in a part that has the leading digit of the change, to the value that makes that change."""
        sums, change = self._sums, apply("xor", self._xor, wanted)
        leading = folding.leading_item(self._context, self._xor, change)
        if leading is None:
            raise TooHard("for sums of positions, it is not shown that values add by XOR")
        item = sums.item(leading.place)
        own = sums.sums.at(self._value, item)
        lowered = apply("xor", own, change)
        a, b, c, d = map(var, "abcd")
        back = equal(apply("xor", a, apply("xor", a, b)), b)
        arrives = implies(equal(c, nim_sum([d, a, b])), equal(nim_sum([a, d, c]), b))
        facts = [
            *leading.facts,
            *sums.is_legal_at(leading.place),
            *self._defined_at(item),
            kernel.law("mex.below", sums.sums.at(self._mex.args[0], item), lowered),
            kernel.law("xor", self._xor, wanted),
            kernel.law("xor", own, change),
            sums.of_digits(back, {a: self._xor, b: wanted}),
        ]
        named = []
        for number, move in enumerate(sums.rules.moves):
            choices, laws = derived.origin(lowered, sums.sums.at(self._values(number), item), len(move.choose) - 1)
            named.append(NamedMove(number, (leading.place, *choices)))
            chosen = move.chosen(named[-1].choices)
            left = substitute(sums.sums.at(self._left(number), sums.item()), chosen)
            facts += [*laws, kernel.instantiate(sums.exchanged(self._value, number), chosen)]
            facts.append(sums.of_digits(arrives, {a: self._xor, b: wanted, c: left, d: own}))
        some = disj(*[good_move(sums.rules, move, condition.targets) for move in named])
        return Shown(condition, [self._glued(implies(conj(sums.legal, condition.premise), some), facts)], tuple(named))
