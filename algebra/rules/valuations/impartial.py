"""Normal and misere play: two players take turns, have the same moves, and the last move decides."""

from typing import NamedTuple

from algebra.rules.arguments import Argument
from algebra.rules.graph import Position, Rules
from algebra.rules.valuations.grundy import Grundy
from algebra.rules.valuations.losing import Losing
from algebra.rules.valuations.valuation import Functions, Quantity, Standing, Valuation
from algebra.terms.logic import equal
from algebra.terms.primitives import Value
from algebra.terms.tree import ZERO, Term


class Row(NamedTuple):
    position: Position  # the parameters come last
    losing: bool
    grundy: int | None  # None in misere play


LOSS = Standing(-1, "loss", "losing", "#", "L")
WIN = Standing(1, "win", "winning", ".", "W")


class _LastMoveDecides(Valuation):
    standings = (LOSS, WIN)
    columns = Row._fields[1:]

    def standing(self, outcome: Value) -> Standing:
        return LOSS if outcome else WIN


class Normal(_LastMoveDecides):
    play = "normal"
    outcome = Losing(misere=False)
    finest = adds_by_xor = Grundy()
    quantities = (outcome, finest)
    stuck = "loses"

    def from_finest(self, quantity: Quantity, finest: Term) -> Term:
        return equal(finest, ZERO) if quantity is self.outcome else finest

    def relation(self, rules: Rules, functions: Functions, quantity: Quantity) -> Argument:
        lost, value = (functions[each](*rules.coordinates) for each in (self.outcome, self.finest))
        zero = self.from_finest(self.outcome, value)
        return Argument(
            conclusion=equal(lost, zero),
            unfolded=(lost, value),
            scans=(*self.finest.scans(rules, functions, ZERO), *self.outcome.scans(rules, functions, zero)),
            idea="A position is losing exactly when its Grundy value is 0.",
            ending="A position is losing exactly when its Grundy value is 0. For the value is 0 just when no move "
            "leads to the value 0, and a position is losing just when no move leads to a losing one. Working up from "
            "the end of play, the two agree everywhere.",
        )

    def row(self, position: Position, finest: int) -> Row:
        return Row(position, finest == 0, finest)


class Misere(_LastMoveDecides):
    play = "misere"
    outcome = finest = Losing(misere=True)
    quantities = (outcome,)
    stuck = "wins"
    aside = " (this is misere play)"

    def row(self, position: Position, finest: int) -> Row:
        return Row(position, bool(finest), None)
