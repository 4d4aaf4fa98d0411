"""Any game that is won, lost or drawn by two players, played from its graph and its valuation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from algebra.errors import InputError
from algebra.language.reading import place
from algebra.limits import Deadline
from algebra.rules.graph import LEFT, SIDES, Move, Position, position_text
from algebra.rules.positions import OPTIONS_LISTED
from algebra.rules.reduced import ReducedPositions
from algebra.rules.turns import other
from algebra.rules.valued import ValuedGame
from algebra.source import plain, quoted
from algebra.terms.domains import size
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.text import value_text
from algebra.terms.tree import Term
from proofs.methods.context import Context
from proofs.playing.coordinates import read_values
from proofs.playing.draws import Draws
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts, win_or_loss
from proofs.playing.starts import best_start, small_starts, smallest_starts, with_reals
from proofs.subjects.game.game import Game

_NOTHING = "nothing"
_XOR_IDEA = "Find each part's Grundy value, working back from the end. Try to leave parts whose values have XOR 0."
_DRAWS_IDEA = (
    "Work back from the end. A position is a win if some move leaves a loss, and a loss if every move leaves a win. "
    "What that never decides is a draw. Try to leave a loss, or else a draw."
)
_DRAW = Fraction(1, 2)  # its value, between a loss's 0 and a win's 1
# With sides or draws, only the very smallest positions may be won or decided. So many of each size are tried.
_FEW_STARTS = 20


class IllegalMove(InputError):
    """It was read, and the rules do not allow it."""


class State(NamedTuple):
    position: Position
    yours: bool


class RuledGame(Playable[State, Position]):
    """A move is the position that it leaves."""

    idea = "Work back from the end. A position is a loss if every move from it leaves a win; try to leave a loss."

    def __init__(
        self,
        deadline: Deadline,
        game: Game,
        *,
        start: object = None,
        first: object = YOU,
        seed: object = 0,
        side: object = None,
    ) -> None:
        self.deadline, evaluator = deadline, Evaluator(deadline)
        self._evaluator = evaluator
        self._size, self._rules = len(game.board.position), game.rules
        self._positions = ReducedPositions(self._valued(game), deadline, evaluator, shown=self._size)
        self._options, self._text = self._positions.options, self._positions.board
        self._sums, self._parts = self._positions.sums, self._positions.parts
        self._names = [variable.data for variable in self._rules.coordinates]
        self._side = _learners_side(side, self._rules.is_partizan)
        yours = self._learner_starts(first)
        self._first_side = self._side if yours else other(self._side)
        with place("start"):
            position = self._fair_start(yours, Draws(seed, "start")) if start is None else self._given_start(start)
        self.start, self.title = State(position, yours), game.name
        self.rules = game.valuation.ending
        if not game.valuation.must_end:
            self.idea = _DRAWS_IDEA
        self.how = f"Type the position that you leave: {', '.join(self._names[: self._size])}."
        if self._sums:
            self.rules = f"A move is made in one of the parts. {self.rules}"
            self.how = f"Type all the parts that you leave, with + between them, or `{_NOTHING}`."
            self.how += f" A part is: {', '.join(self._names[: self._size])}."
            if game.valuation.adds_by_xor:
                self.idea = _XOR_IDEA
        if self._rules.is_partizan:
            self.rules = f"You are {self._side.title()}, and the machine is {other(self._side).title()}. {self.rules}"
            self.idea += " The same position may stand differently for Left and for Right."
        named = [move for move in self._rules.moves if move.is_named and move.is_open_to(self._side)]
        if ways := "; ".join(dict.fromkeys(" ".join([m.name, *[k.data.upper() for k in m.choose]]) for m in named)):
            self.how += f" Or name a move: {ways}."
            if self._sums:
                self.how += " Add `in PART` to say where."

    def _valued(self, game: Game) -> ValuedGame:
        return game.valued(Context(self.deadline, self._evaluator))

    def _learner_starts(self, first: object) -> bool:
        word = plain(str(first)).lower()
        return word == self._side if self._rules.is_partizan and word in SIDES else learner_starts(first)

    def _is_legal(self, part: Position) -> bool:
        return self._positions.is_legal(self._positions.alone(part))

    def _left(self, parts: Sequence[Position]) -> Position:
        """What a move of the learner's leaves, in the form that the options have."""
        return self._positions.reduced(self._positions.joined(parts, other(self._side)))

    def _typed_parts(self, written: object, variables: Sequence[Term]) -> list[Position]:
        pieces = plain(written).split("+") if self._sums and isinstance(written, str) else [written]
        return [read_values(piece, variables) for piece in pieces]

    def _given_start(self, written: object) -> Position:
        parts = self._typed_parts(written, self._rules.coordinates)
        for part in parts:
            if not self._is_legal(part):
                raise InputError(f"{position_text(part)} is not a legal position")
        if len({part[self._size :] for part in parts}) > 1:
            raise InputError(f"every part must have the same {', '.join(self._names[self._size :])}")
        return self._positions.joined(parts, self._first_side)

    def _fair_start(self, yours: bool, draws: Draws) -> Position:
        """A small position from which the learner can win, but not at once, if there is such a one."""
        positions = self._positions
        is_searched = self._rules.has_lists or bool(self._sums and not positions.valuation.adds_by_xor)

        def merit(position: Position) -> tuple[bool, ...]:
            options, value = self._options(position), self.value(State(position, yours))
            return bool(options), value == 1, value > 0, all(map(self._options, options[:OPTIONS_LISTED]))

        def legal(starts: Iterable[Position]) -> Iterator[Position]:
            parts = filter(self._is_legal, (with_reals(self._rules, others, self._is_legal) for others in starts))
            return (positions.alone(part, self._first_side) for part in parts)

        small = legal(small_starts(self._rules, draws, is_searched))
        if positions.has_sides or not positions.valuation.must_end:
            few = [*islice(small, _FEW_STARTS), *islice(legal(smallest_starts(self._rules)), _FEW_STARTS)]
            small = iter(positions.decided(few, self.deadline) or few[:1])
        return best_start(self._rules, small, merit)

    def mover(self, state: State) -> str | None:
        return None if not self._options(state.position) else YOU if state.yours else MACHINE

    def read(self, state: State, text: str) -> Position:
        if named := self._named(state.position, text):
            return named
        text, parameters = re.sub(r"(?i)^(leave|to) ", "", text), self._parts(state.position)[0][self._size :]
        is_empty = self._sums and text.lower() == _NOTHING
        typed = [] if is_empty else self._typed_parts(text, self._rules.coordinates[: self._size])
        parts = [own + parameters for own in typed]
        for part in parts:
            if self._sums and not self._is_legal(part):
                raise InputError(f"{position_text(part[: self._size])} is not a legal position")
        if (position := self._left(parts)) not in self._options(state.position):
            whose = f" of {self._side.title()}'s" if self._rules.is_partizan else ""
            raise IllegalMove(f"no move{whose} leads from {self._text(state.position)} to {self._text(position)}")
        return position

    def _named(self, position: Position, text: str) -> Position | None:
        """A move by its name and its choices, as in `take 2`; or in a sum, `take 2 in 5`."""
        parts = self._parts(position)
        words, *where = re.split("(?i) in (?=[-0-9([])", text, maxsplit=1) if self._sums else [text]
        fitting = [
            (move, found[1] or "")
            for move in sorted(self._rules.moves, key=lambda move: -len(move.name))
            if move.is_named and (found := re.fullmatch(f"(?i){re.escape(plain(move.name))}( .*)?", words))
        ]
        if not fitting:
            return None
        name = fitting[0][0].name
        fitting = [(move, rest) for move, rest in fitting if rest == fitting[0][1] and move.is_open_to(self._side)]
        if not fitting:
            raise InputError(
                f"only {other(self._side).title()} has the move {quoted(name)}, and you are {self._side.title()}"
            )
        places = list(range(len(parts)))
        if where:
            meant = read_values(where[0], self._rules.coordinates[: self._size])
            places = [i for i in places if parts[i][: self._size] == meant]
        reached = set()
        for move, rest in fitting:
            if bool(rest) == bool(move.choose):
                choices = dict(zip(move.choose, read_values(rest, move.choose) if rest else (), strict=True))
                for i in places:
                    if (left := self._left_by(move, {**self._rules.point(parts[i]), **choices})) is not None:
                        reached.add(self._left([*parts[:i], *left, *parts[i + 1 :]]))
        if len(reached) != 1:
            fault = "can mean several moves" if reached else f"is not a move from {self._text(position)}"
            advice = "add `in PART`, or type" if self._sums and reached and not where else "you can also type"
            error = InputError if reached else IllegalMove
            raise error(f"{quoted(text)} {fault}; {advice} the position that you leave")
        return reached.pop()

    def _left_by(self, move: Move, point: Point) -> list[Position] | None:
        """None if the move is not allowed."""
        if not self._evaluator.value(move.when, point):
            return None
        return [tuple(self._evaluator.value(term, point) for term in part) for part in move.parts]

    def spell(self, state: State, move: Position) -> str:
        return f"to {self._text(move)}"

    def after(self, state: State, move: Position) -> State:
        return State(move, not state.yours)

    def best(self, state: State) -> Position:
        """From a loss, the move that changes least, which leaves the opponent room to go wrong.

        If play need not end, the offers are in order already: the quickest win, or a draw, or the slowest loss.
        """
        position = state.position
        if self._positions.worth(position) > 0 or not self._positions.valuation.must_end:
            return self._positions.best(position)
        perfect = [offer.option for offer in self._positions.perfect(position)]
        if self._sums or self._rules.has_lists:
            return min(perfect, key=lambda option: abs(size(option) - size(position)))
        return min(perfect, key=lambda option: sum(abs(x - y) for x, y in zip(option, position, strict=True)))

    def value(self, state: State) -> int | Fraction:
        worth = self._positions.worth(state.position)
        return _DRAW if worth == 0 else int(worth > 0 if state.yours else worth < 0)

    def is_drawn(self, state: State) -> bool:
        return not self._positions.valuation.must_end and self.value(state) == _DRAW

    def show(self, state: State) -> list[str]:
        parts = self._parts(state.position)
        named = [f"{name} = {value_text(x)}" for part in parts[:1] for name, x in zip(self._names, part, strict=True)]
        if self._sums:
            named[: self._size] = [f"parts that are in play: {self._text(state.position)}"]
        lines = [", ".join(named)]
        if state.yours and (options := self._options(state.position)):
            shown = ", ".join(map(self._text, options[:OPTIONS_LISTED]))
            more = f" and {len(options) - OPTIONS_LISTED:,} more" if len(options) > OPTIONS_LISTED else ""
            lines.append(f"you can leave {shown}{more}")
        return lines

    def prospect(self, state: State) -> str:
        if self.is_drawn(state):
            return "neither player can force a win, so best play goes on for ever"
        return win_or_loss(self.value(state) > 0, self.mover(state) is None)

    def reason(self, state: State) -> list[str]:
        positions, added = self._positions, self._positions.valuation.adds_by_xor
        lines, parts = positions.why(state.position), self._parts(state.position)
        if added and len(parts) > 1:
            values = " xor ".join(str(positions.value(positions.alone(part), added)) for part in parts)
            lines.append(f"the parts' {added.noun}s combine as {values} = {positions.value(state.position, added)}")
        return lines


def _learners_side(side: object, has_sides: bool) -> str:
    if side is None:
        return LEFT
    with place("side"):
        if not has_sides:
            raise InputError("both players have the same moves in this game, so it has no Left and Right")
        if (word := plain(str(side)).lower()) not in SIDES:
            raise InputError(f"{quoted(side)} is neither `left` nor `right`")
        return word
