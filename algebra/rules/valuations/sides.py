"""Games of Left and Right: who wins moving first, and whether a position equals a number and a nimber."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from algebra.rules import turns
from algebra.rules.arguments import Stressed
from algebra.rules.graph import LEFT, RIGHT, SIDES, Position, Rules
from algebra.rules.valuations.comparisons import AT_LEAST, AT_MOST, INDEX, NUMBER, is_dyadic
from algebra.rules.valuations.impartial import LastMoveDecides
from algebra.rules.valuations.valuation import Offer, Quantity, Valuation, ValueAt
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FALSE, Term, apply, undefined

if TYPE_CHECKING:
    from algebra.rules.positions import Positions


class SidesRow(NamedTuple):
    position: Position  # the parameters come last
    left_wins: bool
    right_wins: bool
    outcome: str
    # These are computed, and not proved. They are None in misere play, and past the limits on canonical forms.
    value: str | None = None
    mean: Fraction | None = None
    temperature: Fraction | None = None


class SidesDrawsRow(NamedTuple):
    """What is undecided is None."""

    position: Position
    left_wins: bool | None
    right_wins: bool | None
    outcome: str | None
    left_first: str | None  # "win", "draw" or "loss", for Left
    right_first: str | None


class SideWins(Quantity):
    sort = BOOL
    is_abbreviation = True

    def __init__(self, side: str, played: LastMoveDecides) -> None:
        self.side, self._played = side, played
        self.name, self.letter, who = f"{side}_wins", side[0].upper(), side.title()
        self.noun = f"outcome with {who} to move"
        self.adjectives = (f"not won by {who} moving first", f"won by {who} moving first")
        self.definition_in_words = (
            Stressed(f"{who} wins moving first"),
            f" from a position if {who} can force a win when the turn there is {who}'s.",
        )

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        return self._played.wins(value_at, (*rules.coordinates, turns.turn_of(self.side)))

    def why(self, positions: "Positions", position: Position) -> list[str]:
        return positions.why(turns.with_turn(turns.apart(position)[0], self.side))


class Equals(Quantity):
    """That the position equals number + *nimber, as a game. No position equals a number whose binary places go on."""

    name = "equals"
    sort = BOOL
    index = INDEX
    is_abbreviation = True
    noun = "value"
    definition_in_words = (
        "Two games are ",
        Stressed("equal"),
        " if either can stand for the other in any sum of games, without changing who wins. A whole number n is a "
        "game in which Left has n moves to spare, or Right has -n. The nimber *k is a heap of k in Nim.",
    )

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        here = (*INDEX, *rules.coordinates)
        compared = apply("and", value_at(AT_LEAST, here), value_at(AT_MOST, here))
        never = apply("ite", self.guard(rules), FALSE, undefined(BOOL, "outside its domain"))
        return apply("ite", is_dyadic(NUMBER), compared, never)

    def why(self, positions: "Positions", position: Position) -> list[str]:
        board, _ = turns.apart(position)
        return positions.computed_value(position) or [positions.why(turns.with_turn(board, side))[0] for side in SIDES]


EQUALS = Equals()


class Partizan(Valuation):
    """`played` is the kind of play on positions that say who is to move."""

    players = 2

    def __init__(self, played: LastMoveDecides) -> None:
        self.played, self.play, self.must_end = played, played.play, played.must_end
        self.left_wins, self.right_wins = SideWins(LEFT, played), SideWins(RIGHT, played)
        has_values = played.must_end and not played.misere
        self.quantities = (self.left_wins, self.right_wins, *[EQUALS] * has_values)
        self.outcome = self.finest = self.left_wins
        self._row = SidesRow if played.must_end else SidesDrawsRow
        self.columns = self._row._fields[1:]
        self.standings, self.ending = played.standings, played.ending
        self.turns = played.turns.replace("Two players take turns", "Left and Right take turns")

    def position_worth(self, outcome: Value) -> Value:
        return self.played.position_worth(outcome)

    def offers(self, positions: "Positions", position: Position) -> Iterable[Offer]:
        return self.played.offers(positions, position)

    def row(self, position: Position, finest: tuple[Any, ...]) -> SidesRow | SidesDrawsRow:
        """A table holds the row's other fields."""
        return self._row(position, *finest)
