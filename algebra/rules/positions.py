"""A game at particular positions: what tables, play, pages, explanations and exercises ask of it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import shorten
from typing import TypeVar

from algebra.errors import OutOfTime, TooHard
from algebra.limits import Deadline
from algebra.rules import turns
from algebra.rules.canonical import CanonicalForms
from algebra.rules.forms import Form
from algebra.rules.graph import LEFT, SIDES, Position, Way, position_text
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.valuation import Offer, Sequel, Standing
from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.primitives import Value
from algebra.terms.tree import Term

T = TypeVar("T")

OPTIONS_LISTED = 12
_FORM_SECONDS = 3  # the work of simplifying a form is not counted in steps
_SHORT_SEARCH = 128_000  # steps of the evaluator: a fraction of a second
_STEPS_EACH = 100  # of a short search from very many positions


class Positions:
    """Each question may take `steps` of the evaluator, and raises TooHard past them.

    Only the first `shown` coordinates of a position are written, if that is given. If the game's moves split, a
    position here is a sum; and if Left and Right have different moves, it ends in whose turn it is. See `alone`.
    """

    def __init__(
        self, game: ValuedGame, evaluator: Evaluator, steps: float = math.inf, shown: int | None = None
    ) -> None:
        self.sums, self.game = game.sums, game.in_play
        self.rules, self.valuation, self.has_sides = self.game.rules, self.game.valuation, game.rules.is_partizan
        self._own_rules = game.rules
        self._evaluator, self._steps, self._shown = evaluator, steps, shown

    def alone(self, position: Position, side: str = LEFT) -> Position:
        """A position of the game's own rules, as one that is played. If there are sides, this one is to move."""
        return self.joined([position], side)

    def joined(self, parts: Sequence[Position], side: str) -> Position:
        """Several such positions side by side, which needs moves that split."""
        played = self.sums.joined(parts) if self.sums else parts[0]
        return turns.with_turn(played, side) if self.has_sides else played

    def parts(self, position: Position) -> list[Position]:
        """What `joined` was given."""
        board = turns.apart(position)[0] if self.has_sides else position
        return self.sums.apart(board) if self.sums else [board]

    def side(self, position: Position) -> str:
        """The one that is to move. It is empty if both players have the same moves."""
        return turns.apart(position)[1] if self.has_sides else ""

    def evaluate(self, term: Term, position: Position, choices: Point | None = None) -> Value:
        self._evaluator.allow(self._steps)
        return self._evaluator.value(term, {**self.rules.point(position), **(choices or {})})

    def is_legal(self, position: Position) -> bool:
        return bool(self.evaluate(self.rules.legal, position))

    def options(self, position: Position) -> list[Position]:
        self._evaluator.allow(self._steps)
        return self.game.options(position, self._evaluator)

    def ways(self, position: Position) -> Iterator[Way]:
        self._evaluator.allow(self._steps)
        return self.rules.ways(position, self._evaluator)

    def sequels(self, position: Position, way: Way) -> tuple[Sequel, ...]:
        """One for each of the way's outcomes."""
        choices = dict(zip(way.move.choose, way.choices, strict=True))
        sequels = []
        for outcome, to in zip(way.outcomes, way.parts, strict=True):
            terms = (self.rules.seat(outcome.next), outcome.chance, outcome.score)
            sequels.append(Sequel(to, *[self.evaluate(term, position, choices) for term in terms]))
        return tuple(sequels)

    def value(self, position: Position, quantity: Quantity) -> Value:
        try:
            return self.evaluate(self.game.here(quantity), position)
        except TooHard:
            if self.game.retrograde is None:
                raise
            why = "no win was found from it, and it reaches too many positions to see"
            raise TooHard(f"{self.text(position)} is undecided: {why}") from None

    def decided(self, positions: Sequence[Position], deadline: Deadline) -> list[Position]:
        """If play need not end, those of these legal positions that a short search decides. Otherwise, all."""
        if (retrograde := self.game.retrograde) is None:
            return list(positions)
        retrograde.cover(positions, deadline, max(_SHORT_SEARCH // max(len(positions), 1), _STEPS_EACH))
        return [position for position in positions if retrograde.known(position) is not None]

    def standing(self, position: Position) -> Standing:
        """For the player who is to move, against perfect play, if the valuation has standings."""
        return self.valuation.standing(self.value(position, self.valuation.outcome))

    def worth(self, position: Position) -> Value:
        """To the player who is to move. Higher is better."""
        return self.valuation.position_worth(self.value(position, self.valuation.outcome))

    def offers(self, position: Position) -> Iterable[Offer]:
        return self.valuation.offers(self, position)

    def perfect(self, position: Position) -> Iterator[Offer]:
        """The offers that give nothing away."""
        worth = self.worth(position)
        return (offer for offer in self.offers(position) if offer.worth == worth)

    def best(self, position: Position) -> Position:
        """Where the first perfect offer leads. The position must have a move, and that must be no toss."""
        return next(self.perfect(position)).option

    def why(self, position: Position, quantity: Quantity | None = None) -> list[str]:
        return (quantity or self.valuation.outcome).why(self, position)

    def why_it_stands(self, position: Position) -> list[str]:
        """Why it is a win, a draw or a loss, from how its options stand."""
        here, options, standing = self.text(position), self.options(position), self.standing(position)
        mover = self.side(position).title()
        opponent = turns.other(self.side(position)).title() if mover else "the opponent"
        result = f"{standing.noun} for {mover}" if mover and standing.worth else standing.noun
        if not options:
            kind = f" in {self.valuation.play} play" if standing.worth > 0 else ""
            if mover:
                return [f"{here} is a {result}{kind}: {mover} has no move"]
            return [f"{here} has no move, so it is a {result}{kind}"]
        if standing.worth > 0:
            return [f"{here} is a {result}: move to {self.board(self.best(position))}"]

        def reply(option: Position) -> str:
            if self.worth(option) == 0:
                return f"after {self.board(option)}, it is still a draw"
            if not self.options(option):
                return f"after {self.board(option)}, {opponent} cannot move, and so wins"
            moves = "moves" if standing.worth < 0 else "wins by moving"
            return f"after {self.board(option)}, {opponent} {moves} to {self.board(self.best(option))}"

        if standing.worth < 0:
            whose = f"{mover}'s" if mover else "its"
            first = f"{here} is a {result}: each of {whose} moves leaves {opponent} a win"
        else:
            first = f"{here} is a {result}: no move wins, and a move to {self.board(self.best(position))} does not lose"
        return [first, *self.listed(options, reply)]

    def board(self, position: Position) -> str:
        """Its text, without whose turn it is."""
        return " + ".join(position_text(part[: self._shown]) for part in self.parts(position)) or "nothing"

    def computed_value(self, position: Position) -> list[str]:
        """In words, the canonical forms of a position that stands alone, and of its options, if they are soon found."""
        board, _ = turns.apart(position)
        (board,) = self.sums.apart(board) if self.sums else [board]
        forms = CanonicalForms(self._own_rules, Deadline(_FORM_SECONDS), self._steps)
        try:
            form, options = forms.at(board), forms.options(board)
        except (TooHard, OutOfTime):
            return []
        if form is None or form.text is None:
            return []
        lines = [f"{position_text(board[: self._shown])} has the value {form.text} (computed, not proved)"]
        for side, reached in zip(SIDES, options, strict=True):
            moves = shorten(f"can move to {_values_text(reached, side)}", 100, placeholder=" ...")
            lines.append(f"  {side.title()} {moves if reached else 'has no move'}")
        return lines

    def text(self, position: Position) -> str:
        board, side = self.board(position), self.side(position)
        return f"{board} with {side.title()} to move" if side else board

    def listed(self, options: Sequence[T], line: Callable[[T], str]) -> list[str]:
        """An indented line for each of the first options, and one that counts the rest."""
        lines = [f"  {line(option)}" for option in options[:OPTIONS_LISTED]]
        if len(options) > OPTIONS_LISTED:
            lines.append(f"  and {len(options) - OPTIONS_LISTED:,} more")
        return lines


def _values_text(forms: Iterable[Form | None], side: str) -> str:
    """Numbers come first, from the best for this side."""

    def order(form: Form) -> tuple[Value, ...]:
        if form.cold is None:
            return 1, form.birthday, form.text or ""
        return 0, -form.cold.number if side == LEFT else form.cold.number, form.cold.nimber

    texts = [form.text or "?" for form in sorted(filter(None, forms), key=order)]
    return f"the value{'s' if len(texts) > 1 else ''} {', '.join(texts)}"
