"""A game: a graph of moves, a valuation, and the functions that the valuation defines over the graph."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from algebra.rules.graph import Position, Rules
from algebra.rules.obligations import OverMoves
from algebra.rules.solving import Compiled, Searched
from algebra.rules.sums import Sums
from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.lengths import LENGTHS
from algebra.rules.valuations.valuation import Functions, OfOptions, by_calling
from algebra.terms.domains import inside
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, Solver, callees
from algebra.terms.logic import conj
from algebra.terms.tree import ZERO, Term, undefined
from algebra.threads import cached_property

if TYPE_CHECKING:
    from algebra.rules.native import Table

Options = Callable[[Position, Evaluator], list[Position]]


@dataclass(frozen=True, eq=False)
class ValuedGame:
    rules: Rules
    valuation: Valuation
    functions: Mapping[Quantity, Function]
    options: Options
    compiled: Mapping[Quantity, Compiled] = field(default_factory=dict)  # only where the moves are terms
    sums: Sums | None = None  # if a move can split a position
    whole: "ValuedGame | None" = None  # and then the game that is played on those sums

    def here(self, quantity: Quantity) -> Term:
        """The quantity at the position that the coordinates give."""
        return quantity.here(self.rules, self.functions)

    def mentioned(self, term: Term) -> list[Quantity]:
        """The quantities that the term speaks of, at this position or another, the finest last."""
        called = callees(term)
        return [quantity for quantity, function in self.functions.items() if function in called]

    @cached_property
    def in_play(self) -> "ValuedGame":
        """The game that the players see. If moves split, its positions are sums, valued in the quickest way."""
        added = self.valuation.adds_by_xor
        if self.sums is None or self.whole is None or added is None:
            return self.whole or self
        rules, value = self.whole.rules, self.sums.over("xored", self.here(added))
        functions = {}
        for quantity in self.valuation.quantities:
            function = Function(quantity.name, rules.coordinates, quantity.sort, transparent=True)
            functions[quantity] = function.define(self.valuation.from_finest(quantity, value))
        return ValuedGame(rules, self.valuation, functions, rules.options)

    def table(self, quantity: Quantity) -> "Table | None":
        """The quantity's compiled table, if the rules can be compiled."""
        return self.compiled[quantity].table() if quantity in self.compiled else None

    def is_plain(self, term: Term) -> bool:
        """Whether the term is in the coordinates alone, and so could be a formula for a quantity."""
        return term.free <= self.rules.domains.keys() and not self.mentioned(term)


def defined_game(rules: Rules, valuation: Valuation) -> ValuedGame:
    """Each quantity is defined by its rule over these moves, which need their bounds, and carries them as its basis."""
    compiled: dict[Quantity, Compiled] = {
        each: Compiled(rules, each) for each in valuation.quantities if isinstance(each, OfOptions)
    }
    functions = {}
    for quantity in (*LENGTHS, *valuation.quantities):
        functions[quantity] = _declared(
            rules,
            quantity,
            solver=compiled.get(quantity),
            measure=(
                *(rules.measure or (ZERO,)),
                *quantity.index,
            ),  # if none is known, none is to be searched for again
            basis=OverMoves(rules, quantity.meaning, valuation.must_end),
        )
    for quantity, function in functions.items():
        function.define(quantity.rule(rules, by_calling(functions)))
    return ValuedGame(rules, valuation, functions, rules.options, compiled)


def unexamined_game(rules: Rules, valuation: Valuation, has_lengths: bool) -> ValuedGame:
    """Enough to read a claim in. Its functions have no values."""
    quantities = (*(LENGTHS if has_lengths else ()), *valuation.quantities)
    functions = {quantity: _undefined(rules, quantity, None) for quantity in quantities}
    return ValuedGame(rules, valuation, functions, rules.options)


def programmed_game(rules: Rules, valuation: Valuation, options: Callable[[Position], list[Position]]) -> ValuedGame:
    """A game whose options come from a user's program. Its functions have values, but no definitions."""
    searched = [quantity for quantity in valuation.quantities if isinstance(quantity, OfOptions)]
    functions: Functions = {each: _undefined(rules, each, Searched(options, each)) for each in searched}
    return ValuedGame(rules, valuation, functions, lambda position, evaluator: options(position))


def _declared(rules: Rules, quantity: Quantity, **more: Any) -> Function:
    guard = conj(inside(quantity.index), rules.legal) if quantity.index else rules.legal
    return Function(quantity.name, (*quantity.index, *rules.coordinates), quantity.sort, guard, **more)


def _undefined(rules: Rules, quantity: Quantity, solver: Solver | None) -> Function:
    return _declared(rules, quantity, solver=solver).define(undefined(quantity.sort, "no rules"))
