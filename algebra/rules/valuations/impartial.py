"""Normal and misere play: two players take turns, have the same moves, and the last move decides."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from algebra.rules.arguments import Argument
from algebra.rules.graph import Position, Rules
from algebra.rules.valuations.grundy import Grundy
from algebra.rules.valuations.losing import Losing
from algebra.rules.valuations.valuation import Functions, Offer, Quantity, Sequel, Standing, Valuation, ValueAt
from algebra.terms.logic import equal, negate
from algebra.terms.primitives import Value
from algebra.terms.tree import ZERO, Term

if TYPE_CHECKING:
    from algebra.rules.positions import Positions


class Row(NamedTuple):
    position: Position  # the parameters come last
    losing: bool
    grundy: int | None  # None in misere play


LOSS = Standing(True, -1, "loss", "losing", "loses", "#", "L")
WIN = Standing(False, 1, "win", "winning", "wins", ".", "W")


class LastMoveDecides(Valuation):
    standings: tuple[Standing, ...] = (LOSS, WIN)
    columns: tuple[str, ...] = Row._fields[1:]
    misere = False
    players = 2

    def wins(self, value_at: ValueAt, position: Sequence[Term]) -> Term:
        """That the player to move can force a win."""
        return negate(value_at(self.outcome, position))

    def loses(self, value_at: ValueAt, position: Sequence[Term]) -> Term:
        """That the other player can."""
        return negate(self.wins(value_at, position))

    def position_worth(self, outcome: Value) -> int:
        return self.standing(outcome).worth

    def offers(self, positions: "Positions", position: Position) -> Iterator[Offer]:
        """One for each option. The other player moves there, and what one wins the other loses."""
        return (Offer(-positions.worth(option), (Sequel(option),)) for option in positions.options(position))


class Normal(LastMoveDecides):
    play = "normal"
    outcome = Losing(misere=False)
    finest = adds_by_xor = Grundy()
    quantities = (outcome, finest)
    turns = "Two players take turns, and one who cannot move loses."
    ending = "A player who cannot move loses."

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


class _OnlyWhoWins(LastMoveDecides):
    def row(self, position: Position, finest: int) -> Row:
        return Row(position, bool(finest), None)


class Misere(_OnlyWhoWins):
    play, misere = "misere", True
    outcome = finest = Losing(misere=True)
    quantities = (outcome,)
    turns = "Two players take turns, and one who cannot move wins (this is misere play)."
    ending = "A player who cannot move wins."


class NormalInTurns(_OnlyWhoWins):
    """For positions that say whose turn it is. Grundy values would tell nothing of their sums."""

    play, turns, ending = Normal.play, Normal.turns, Normal.ending
    outcome = finest = Normal.outcome
    quantities = (outcome,)
