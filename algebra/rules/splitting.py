"""The values of a game whose moves can split a position.

A position's value is that of the sum in which it stands alone. Misere play is defined just so. In normal play it is
defined by the XOR of the parts' values, which is far quicker; the Sprague-Grundy theorem, for these very rules, is
then an obligation of each definition.
"""

from dataclasses import dataclass, field

from algebra.rules.graph import Rules
from algebra.rules.multisets import MisereSums
from algebra.rules.obligations import OverMoves
from algebra.rules.solving import Compiled
from algebra.rules.sums import Sums
from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.valuation import by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import Function, inline
from algebra.terms.logic import equal, implies
from algebra.terms.tree import Term


@dataclass(frozen=True, eq=False)
class _OverParts(OverMoves):
    """The basis of a quick definition, which must be shown to agree with that over the sums."""

    agreement: list[Term] = field(default_factory=list)  # it speaks of the function, so it is put in afterwards

    def obligations(self, for_proof: bool) -> tuple[Term, ...]:
        (agreement,) = self.agreement
        return (*super().obligations(for_proof), agreement)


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
    rules, functions = sums.rules, {}
    for quantity in valuation.quantities:
        basis = OverMoves(sums.part, f"{quantity.meaning} of a sum", valuation.must_end)
        name, solver = f"{quantity.name}_of_sum", None if valuation.adds_by_xor else MisereSums(sums, quantity)
        functions[quantity] = Function(name, [sums.parts], quantity.sort, rules.legal, solver=solver, basis=basis)
    for quantity, function in functions.items():
        function.define(quantity.rule(rules, by_calling(functions)))
    return ValuedGame(rules, valuation, functions, rules.options)


def _by_xor(sums: Sums, whole: ValuedGame, added: Quantity) -> ValuedGame:
    rules, valuation = sums.part, whole.valuation
    compiled = Compiled(rules, added)
    bases = {quantity: _OverParts(rules, quantity.meaning, valuation.must_end) for quantity in valuation.quantities}
    functions = {q: _of_a_part(rules, q, basis, compiled if q is added else None) for q, basis in bases.items()}
    value = functions[added](*rules.coordinates)
    for quantity, function in functions.items():
        if quantity is added:
            function.define(added.rule(rules, by_calling(functions)))
            of_a_sum = sums.over("xored", value)
        else:
            function.define(valuation.from_finest(quantity, value))
            of_a_sum = valuation.from_finest(quantity, whole.here(added))
        bases[quantity].agreement.append(implies(inline(sums.rules.legal), equal(whole.here(quantity), of_a_sum)))
    return ValuedGame(rules, valuation, functions, rules.options, {added: compiled}, sums, whole)


def _of_a_part(rules: Rules, quantity: Quantity, basis: OverMoves, solver: Compiled | None = None) -> Function:
    measure = rules.measure or ()
    return Function(
        quantity.name, rules.coordinates, quantity.sort, rules.legal, solver=solver, measure=measure, basis=basis
    )
