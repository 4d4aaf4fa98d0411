"""A game: a graph of moves, a valuation, and the functions that the valuation defines over the graph."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from algebra.rules.graph import Position, Rules
from algebra.rules.obligations import OverMoves
from algebra.rules.retrograde import Retrograde, WorkedBack
from algebra.rules.solving import Compiled, Searched
from algebra.rules.sums import Sums
from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.draws import Draws
from algebra.rules.valuations.lengths import LENGTHS
from algebra.rules.valuations.sides import EQUALS
from algebra.rules.valuations.valuation import Functions, OfOptions, by_calling
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, Solver, callees
from algebra.terms.tree import Term, subterms, undefined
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
    retrograde: Retrograde | None = None  # if play need not end: what gives the values, and how long a win takes
    # If Left and Right have different moves: the game whose positions say who is to move. And in normal play, the
    # one that compares positions with numbers. Both are played on sums, if moves split.
    in_turns: "ValuedGame | None" = None
    compared: "ValuedGame | None" = None

    def here(self, quantity: Quantity) -> Term:
        """The quantity at the position that the coordinates give."""
        return quantity.here(self.rules, self.functions)

    def mentioned(self, term: Term) -> list[Quantity]:
        """The quantities that the term speaks of, at this position or another, the finest last."""
        called = callees(term)
        return [quantity for quantity, function in self.functions.items() if function in called]

    def values_claimed(self, *terms: Term) -> list[Term]:
        """The calls in these terms which say what the position that the coordinates give is equal to."""
        calls = [node for node in subterms(*terms) if node.op == "call" and node.data is self.functions.get(EQUALS)]
        return [call for call in calls if call.args[len(EQUALS.index) :] == self.rules.coordinates]

    @cached_property
    def in_play(self) -> "ValuedGame":
        """The game that the players see. If moves split, its positions are sums, valued in the quickest way."""
        added = self.valuation.adds_by_xor
        if self.sums is None or self.whole is None or added is None:
            return self.in_turns or self.whole or self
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


class Source(NamedTuple):
    """The rules as their author gave them, and how the graph at hand is made from those."""

    rules: Rules
    of_sums: bool = False
    in_turns: bool = False

    def name(self, quantity: Quantity) -> str:
        return quantity.name + "_of_sum" * self.of_sums + "_in_turns" * self.in_turns

    def basis(self, quantity: Quantity, must_end: bool) -> OverMoves:
        meaning = quantity.meaning + " of a sum" * self.of_sums + " in turns" * self.in_turns
        return OverMoves(self.rules, meaning, must_end)


def defined_game(rules: Rules, valuation: Valuation) -> ValuedGame:
    """Each quantity is defined by its rule over these moves, which need their bounds, and carries them as its basis."""
    lengths = LENGTHS if valuation.must_end else ()
    return game_over(rules, valuation, (*lengths, *valuation.inner, *valuation.quantities), Source(rules))


def game_over(rules: Rules, valuation: Valuation, quantities: Sequence[Quantity], source: Source) -> ValuedGame:
    """The same for some quantities, over a graph that may be made from another."""
    compiled: dict[Quantity, Compiled] = {
        each: Compiled(rules, each) for each in quantities if isinstance(each, OfOptions) and not source.of_sums
    }
    functions: dict[Quantity, Function] = {}
    solvers: dict[Quantity, Solver] = {**compiled}
    retrograde = Retrograde(rules, valuation.misere) if isinstance(valuation, Draws) else None
    if retrograde and isinstance(valuation, Draws):
        solvers |= {each: WorkedBack(retrograde, each, functions) for each in (valuation.winning, valuation.losing)}
    for quantity in quantities:
        parameters = (*quantity.index, *rules.coordinates)
        if quantity.is_abbreviation:
            functions[quantity] = Function(source.name(quantity), parameters, quantity.sort, transparent=True)
        else:
            functions[quantity] = Function(
                source.name(quantity),
                parameters,
                quantity.sort,
                quantity.guard(rules),
                solver=solvers.get(quantity),
                measure=quantity.measure(rules),
                basis=source.basis(quantity, valuation.must_end),
            )
    for quantity, function in functions.items():
        function.define(quantity.rule(rules, by_calling(functions)))
    return ValuedGame(rules, valuation, functions, rules.options, compiled, retrograde=retrograde)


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


def _undefined(rules: Rules, quantity: Quantity, solver: Solver | None) -> Function:
    parameters = (*quantity.index, *rules.coordinates)
    function = Function(quantity.name, parameters, quantity.sort, quantity.guard(rules), solver=solver)
    return function.define(undefined(quantity.sort, "no rules"))
