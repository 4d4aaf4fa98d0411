"""The values of a game in which Left and Right have different moves.

Who wins is that of an ordinary game, whose positions say who is to move. What a position equals is told by comparing
it with numbers. If moves split, both are asked of the sum in which the position stands alone.
"""

from collections.abc import Sequence

from algebra.rules import turns
from algebra.rules.graph import LEFT, Rules
from algebra.rules.sums import Sums
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.comparisons import AT_LEAST, AT_MOST
from algebra.rules.valuations.sides import EQUALS, Partizan
from algebra.rules.valued import Source, ValuedGame, game_over
from algebra.terms.functions import Function
from algebra.terms.logic import equal
from algebra.terms.sorts import BOOL
from algebra.terms.tree import ZERO, Term, apply


def partizan_game(rules: Rules, valuation: Partizan) -> ValuedGame:
    """The moves need their bounds."""
    sums = Sums(rules) if rules.splits else None
    whole, played, source = sums.rules if sums else rules, valuation.played, Source(rules, of_sums=rules.splits)
    compared = game_over(whole, valuation, (AT_LEAST, AT_MOST), source) if EQUALS in valuation.quantities else None
    if sums and compared:
        in_turns = _by_comparing(compared, valuation)
    else:
        quantities = (*played.inner, *played.quantities)
        in_turns = game_over(turns.in_turns(whole), played, quantities, source._replace(in_turns=True))
    inner = {**in_turns.functions, **(compared.functions if compared else {})}

    def value_at(quantity: Quantity, arguments: Sequence[Term]) -> Term:
        if sums is None:
            return inner[quantity](*arguments)
        start = len(quantity.index)
        end = start + len(rules.coordinates)
        return inner[quantity](*arguments[:start], sums.listed([arguments[start:end]]), *arguments[end:])

    functions = {}
    for quantity in valuation.quantities:
        function = Function(quantity.name, (*quantity.index, *rules.coordinates), BOOL, transparent=True)
        functions[quantity] = function.define(quantity.rule(rules, value_at))
    return ValuedGame(rules, valuation, functions, rules.options, sums=sums, in_turns=in_turns, compared=compared)


def _by_comparing(compared: ValuedGame, valuation: Partizan) -> ValuedGame:
    """Left loses a sum, moving first, just if it is at most 0. So what is known of its parts' values tells who wins."""
    rules, played = turns.in_turns(compared.rules), valuation.played
    at_most, at_least = (
        compared.functions[each](ZERO, ZERO, *compared.rules.coordinates) for each in (AT_MOST, AT_LEAST)
    )
    losing = Function("losing_in_turns", rules.coordinates, BOOL, transparent=True)
    losing.define(apply("ite", equal(turns.TURN, turns.turn_of(LEFT)), at_most, at_least))
    return ValuedGame(rules, played, {played.outcome: losing}, rules.options)
