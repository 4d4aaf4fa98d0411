"""Where there are sides or draws, it takes several conditions to say who wins. They are found and proved together."""

from collections.abc import Mapping

from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.draws import Draws
from algebra.terms.logic import conj
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term

TOGETHER = "outcomes"  # the name of a claim that gives several formulas


def who_wins(valuation: Valuation) -> list[Quantity]:
    return [quantity for quantity in valuation.quantities if quantity.sort == BOOL and not quantity.index]


def completed(valuation: Valuation, fitted: Mapping[Quantity, Term | None]) -> dict[Quantity, Term]:
    """The formulas that were found. A position that is not two of lost, won and drawn is the third."""
    from algebra.discovery.writing import cheapest, cost, denied

    formulas = dict(fitted)
    if isinstance(valuation, Draws) and len(found := sorted(filter(None, fitted.values()), key=cost)) >= 2:
        longest = max(fitted, key=lambda quantity: cost(formula) if (formula := fitted[quantity]) else float("inf"))
        formulas[longest] = cheapest([fitted[longest], conj(*map(denied, found[:2]))])
    return {quantity: formula for quantity, formula in formulas.items() if formula}
