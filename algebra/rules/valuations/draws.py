"""Play that need not end. A position is won or lost if it is so within some number of moves, and otherwise drawn.

That leaves out no forced win, since each position has finitely many moves: their bounds are an obligation.
"""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from algebra.rules.arguments import Stressed
from algebra.rules.graph import Move, Position, Rules
from algebra.rules.valuations.impartial import LOSS, WIN, LastMoveDecides, Misere, Normal
from algebra.rules.valuations.valuation import Offer, Quantity, Sequel, Standing, ValueAt
from algebra.terms.domains import NAT
from algebra.terms.logic import conj, disj, negate, plus
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, const, everything, fold, var

if TYPE_CHECKING:
    from algebra.rules.positions import Positions

STEPS = var("steps'")
LOST, DRAWN, WON = range(3)  # a position's result, for the player to move


class DrawsRow(NamedTuple):
    position: Position  # the parameters come last
    winning: bool | None  # all three are None if the position is undecided
    losing: bool | None
    drawn: bool | None

    @property
    def result(self) -> int | None:
        return None if self.drawn is None else WON if self.winning else DRAWN if self.drawn else LOST


class _OfDraws(Quantity):
    sort = BOOL

    def __init__(self, valuation: "Draws", name: str) -> None:
        self.valuation, self.name = valuation, name
        self.meaning = "misere " * valuation.misere + name.replace("_", " ")

    def why(self, positions: "Positions", position: Position) -> list[str]:
        return positions.why_it_stands(position)


class Within(_OfDraws):
    """That the player to move wins, or loses, with fewer than so many moves to come in all."""

    index = MappingProxyType({STEPS: NAT})

    @property
    def _wins(self) -> bool:
        return self is self.valuation.wins_within

    def measure(self, rules: Rules) -> tuple[Term, ...]:
        return (STEPS,)

    def part(self, move: Move, value_at: ValueAt) -> Term:
        opposite = self.valuation.loses_within if self._wins else self.valuation.wins_within
        return move.over("any" if self._wins else "all", value_at(opposite, (plus(STEPS, -1), *move.to)))

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        parts, misere = [self.part(move, value_at) for move in rules.moves], self.valuation.misere
        if self._wins:
            decided = disj(negate(rules.can_move) if misere else FALSE, *parts)
        else:
            decided = conj(rules.can_move if misere else TRUE, *parts)
        return apply("and", apply("ge", STEPS, ONE), decided)


class Forced(_OfDraws):
    noun = "outcome"

    def __init__(self, valuation: "Draws", name: str, within: Within, letter: str, whose: str) -> None:
        super().__init__(valuation, name)
        self.within, self.letter, self.adjectives = within, letter, (f"not {name}", name)
        self.meaning += " with draws"
        self.definition_in_words = ("A position is ", Stressed(name), f" if {whose} can force a win.")

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        decided = value_at(self.within, (STEPS, *rules.coordinates))
        return fold("any", STEPS, everything(INT), apply("ge", STEPS, ZERO), decided)


class _Drawn(_OfDraws):
    is_abbreviation = True
    noun, letter, adjectives = "outcome", "D", ("not drawn", "drawn")
    definition_in_words = ("A position is ", Stressed("drawn"), " if neither player can force a win.")

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        return conj(*[negate(value_at(each, rules.coordinates)) for each in self.valuation.forced])


class _Result(_OfDraws):
    sort = INT
    is_abbreviation = True
    noun = "outcome"

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        won, lost = (value_at(each, rules.coordinates) for each in self.valuation.forced)
        return apply("ite", won, const(WON), apply("ite", lost, const(LOST), const(DRAWN)))


class Draws(LastMoveDecides):
    must_end = False
    standings = (
        LOSS._replace(outcome=LOST),
        Standing(DRAWN, 0, "draw", "drawn", "draws", "=", "D"),
        WIN._replace(outcome=WON),
    )
    columns = DrawsRow._fields[1:]

    def __init__(self, misere: bool) -> None:
        ordinary = Misere if misere else Normal
        self.misere, self.play = misere, ordinary.play
        self.turns, self.ending = (f"{words} Endless play is a draw." for words in (ordinary.turns, ordinary.ending))
        self.wins_within, self.loses_within = Within(self, "wins_within"), Within(self, "loses_within")
        self.winning = Forced(self, "winning", self.wins_within, "N", "the player whose turn it is")
        self.losing = Forced(self, "losing", self.loses_within, "P", "the player who is not to move")
        self.forced, self.drawn = (self.winning, self.losing), _Drawn(self, "drawn")
        self.outcome = self.finest = _Result(self, "result")
        self.quantities = (*self.forced, self.drawn)
        self.inner = (self.wins_within, self.loses_within, self.outcome)

    def wins(self, value_at: ValueAt, position: Sequence[Term]) -> Term:
        return value_at(self.winning, position)

    def loses(self, value_at: ValueAt, position: Sequence[Term]) -> Term:
        return value_at(self.losing, position)

    def offers(self, positions: "Positions", position: Position) -> Iterator[Offer]:
        """The quickest wins come first, or a winner could go round in circles. Then the slowest losses."""
        positions.worth(position)
        assert positions.game.retrograde
        ends = positions.game.retrograde.ends

        def haste(option: Position) -> tuple[int, int]:
            if option not in ends:
                return 1, 0
            return (2, -ends[option].moves) if ends[option].is_won else (0, ends[option].moves)

        options = sorted(positions.options(position), key=haste)
        return (Offer(-positions.worth(option), (Sequel(option),)) for option in options)

    def row(self, position: Position, finest: int | None) -> DrawsRow:
        if finest is None:
            return DrawsRow(position, None, None, None)
        return DrawsRow(position, finest == WON, finest == LOST, finest == DRAWN)
