"""The values of a game whose moves can split a position.

A position's value is that of the sum in which it stands alone. Misere play is defined just so. In normal play it is
defined by the XOR of the parts' values, which is far quicker; the Sprague-Grundy theorem, for these very rules, is
then an obligation of each definition.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from algebra.rules.graph import Rules
from algebra.rules.multisets import MisereSums
from algebra.rules.obligations import OverMoves
from algebra.rules.solving import Compiled
from algebra.rules.sums import Sums
from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.valuation import OfOptions, by_calling
from algebra.rules.valued import Source, ValuedGame
from algebra.terms.functions import Function, inline
from algebra.terms.logic import equal, implies
from algebra.terms.tree import Term


@dataclass(frozen=True, eq=False, kw_only=True)
class _OverParts(OverMoves):
    """The basis of a quick definition, which must be shown to agree with that over the sums."""

    agreement: Callable[[], Term]  # it speaks of the function, which is made after its basis

    def obligations(self, for_proof: bool) -> tuple[Term, ...]:
        return (*super().obligations(for_proof), self.agreement())


def splitting_game(rules: Rules, valuation: Valuation) -> ValuedGame:
    """The moves need their bounds, and the rules their measure."""
    sums = Sums(rules)
    whole = _game_of_sums(sums, valuation)
    if valuation.adds_by_xor:
        return _by_xor(sums, whole, valuation.adds_by_xor)
    functions = {}
    for quantity in valuation.quantities:
        function = _of_a_part(rules, quantity, OverMoves(rules, quantity.meaning, valuation.must_end))
        functions[quantity] = function.define(whole.functions[quantity](sums.listed([rules.coordinates])))
    return ValuedGame(rules, valuation, functions, rules.options, sums=sums, whole=whole)


def _game_of_sums(sums: Sums, valuation: Valuation) -> ValuedGame:
    rules, source, functions = sums.rules, Source(sums.part, of_sums=True), {}
    for quantity in valuation.quantities:
        basis = source.basis(quantity, valuation.must_end)
        name, solver = source.name(quantity), None if valuation.adds_by_xor else MisereSums(sums, quantity)
        functions[quantity] = Function(name, [sums.parts], quantity.sort, rules.legal, solver=solver, basis=basis)
    for quantity, function in functions.items():
        function.define(quantity.rule(rules, by_calling(functions)))
    return ValuedGame(rules, valuation, functions, rules.options)


def _by_xor(sums: Sums, whole: ValuedGame, added: OfOptions) -> ValuedGame:
    rules, valuation = sums.part, whole.valuation
    compiled, functions = Compiled(rules, added), dict[Quantity, Function]()

    def agreement(quantity: Quantity) -> Term:
        """A sum's value is the XOR of its parts' values, and its other quantities follow from its value."""
        if quantity is added:
            quick = sums.over("xored", functions[added](*rules.coordinates))
        else:
            quick = valuation.from_finest(quantity, whole.here(added))
        return implies(inline(sums.rules.legal), equal(whole.here(quantity), quick))

    for quantity in valuation.quantities:
        basis = _OverParts(rules, quantity.meaning, valuation.must_end, agreement=partial(agreement, quantity))
        functions[quantity] = _of_a_part(rules, quantity, basis, compiled if quantity is added else None)
    value = functions[added].define(added.rule(rules, by_calling(functions)))(*rules.coordinates)
    for quantity, function in functions.items():
        if quantity is not added:
            function.define(valuation.from_finest(quantity, value))
    return ValuedGame(rules, valuation, functions, rules.options, {added: compiled}, sums, whole)


def _of_a_part(rules: Rules, quantity: Quantity, basis: OverMoves, solver: Compiled | None = None) -> Function:
    measure = rules.measure or ()
    return Function(
        quantity.name, rules.coordinates, quantity.sort, rules.legal, solver=solver, measure=measure, basis=basis
    )
