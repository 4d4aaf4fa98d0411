"""Any game that one of two players wins, played from its graph and its valuation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from algebra.errors import InputError
from algebra.language.reading import place
from algebra.limits import Deadline
from algebra.rules.graph import Move, Position, position_text
from algebra.rules.positions import OPTIONS_LISTED
from algebra.rules.reduced import ReducedPositions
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
from proofs.playing.starts import best_start, small_starts, with_reals
from proofs.subjects.game.game import Game

_NOTHING = "nothing"
_XOR_IDEA = "Find each part's Grundy value, working back from the end. Try to leave parts whose values have XOR 0."


class State(NamedTuple):
    position: Position
    yours: bool


class RuledGame(Playable[State, Position]):
    """A move is the position that it leaves."""

    idea = "Work back from the end. A position is a loss if every move from it leaves a win; try to leave a loss."

    def __init__(
        self, deadline: Deadline, game: Game, *, start: object = None, first: object = YOU, seed: object = 0
    ) -> None:
        self.deadline, evaluator = deadline, Evaluator(deadline)
        self._evaluator = evaluator
        self._size, self._rules = len(game.board.position), game.rules
        self._positions = ReducedPositions(self._valued(game), evaluator, shown=self._size)
        self._options, self._text = self._positions.options, self._positions.text
        self._sums = self._positions.sums
        self._names = [variable.data for variable in self._rules.coordinates]
        yours = learner_starts(first)
        with place("start"):
            position = self._fair_start(yours, Draws(seed, "start")) if start is None else self._given_start(start)
        self.start, self.title = State(position, yours), game.name
        self.rules = game.valuation.ending
        self.how = f"Type the position that you leave: {', '.join(self._names[: self._size])}."
        if self._sums:
            self.rules = f"A move is made in one of the parts. {self.rules}"
            self.how = f"Type all the parts that you leave, with + between them, or `{_NOTHING}`."
            self.how += f" A part is: {', '.join(self._names[: self._size])}."
            if game.valuation.adds_by_xor:
                self.idea = _XOR_IDEA
        named = [move for move in self._rules.moves if not move.name.isdigit()]
        if ways := "; ".join(" ".join([move.name, *[k.data.upper() for k in move.choose]]) for move in named):
            self.how += f" Or name a move: {ways}."
            if self._sums:
                self.how += " Add `in PART` to say where."

    def _valued(self, game: Game) -> ValuedGame:
        return game.valued(Context(self.deadline, self._evaluator))

    def _parts(self, position: Position) -> list[Position]:
        return self._sums.apart(position) if self._sums else [position]

    def _joined(self, parts: Sequence[Position]) -> Position:
        """In the form that the options have."""
        if self._sums:
            return self._positions.reduced(self._sums.joined(parts))
        (position,) = parts
        return position

    def _typed_parts(self, written: object, variables: Sequence[Term]) -> list[Position]:
        pieces = plain(written).split("+") if self._sums and isinstance(written, str) else [written]
        return [read_values(piece, variables) for piece in pieces]

    def _given_start(self, written: object) -> Position:
        parts = self._typed_parts(written, self._rules.coordinates)
        for part in parts:
            if not self._positions.is_legal(self._positions.alone(part)):
                raise InputError(f"{position_text(part)} is not a legal position")
        if len({part[self._size :] for part in parts}) > 1:
            raise InputError(f"every part must have the same {', '.join(self._names[self._size :])}")
        return self._sums.joined(parts) if self._sums else parts[0]

    def _fair_start(self, yours: bool, draws: Draws) -> Position:
        """A small position from which the learner can win, but not at once, if there is such a one."""
        positions = self._positions
        is_searched = self._rules.has_lists or bool(self._sums and not positions.valuation.adds_by_xor)

        def merit(position: Position) -> tuple[bool, bool, bool]:
            options = self._options(position)
            return (
                bool(options),
                self.value(State(position, yours)) > 0,
                all(map(self._options, options[:OPTIONS_LISTED])),
            )

        starts = small_starts(self._rules, draws, is_searched)
        small = (positions.alone(with_reals(self._rules, others, positions.is_legal)) for others in starts)
        return best_start(self._rules, filter(positions.is_legal, small), merit)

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
            if self._sums and not self._positions.is_legal(self._positions.alone(part)):
                raise InputError(f"{position_text(part[: self._size])} is not a legal position")
        if (position := self._joined(parts)) not in self._options(state.position):
            raise InputError(f"no move leads from {self._text(state.position)} to {self._text(position)}")
        return position

    def _named(self, position: Position, text: str) -> Position | None:
        """A move by its name and its choices, as in `take 2`; or in a sum, `take 2 in 5`."""
        parts = self._parts(position)
        words, *where = re.split("(?i) in (?=[-0-9([])", text, maxsplit=1) if self._sums else [text]
        fitting = [
            (move, found[1] or "")
            for move in sorted(self._rules.moves, key=lambda move: -len(move.name))
            if not move.name.isdigit() and (found := re.fullmatch(f"(?i){re.escape(plain(move.name))}( .*)?", words))
        ]
        if not fitting:
            return None
        places = list(range(len(parts)))
        if where:
            meant = read_values(where[0], self._rules.coordinates[: self._size])
            places = [i for i in places if parts[i][: self._size] == meant]
        reached = set()
        for move, rest in fitting:
            if rest == fitting[0][1] and bool(rest) == bool(move.choose):
                choices = dict(zip(move.choose, read_values(rest, move.choose) if rest else (), strict=True))
                for i in places:
                    if (left := self._left_by(move, {**self._rules.point(parts[i]), **choices})) is not None:
                        reached.add(self._joined([*parts[:i], *left, *parts[i + 1 :]]))
        if len(reached) != 1:
            fault = "can mean several moves" if reached else f"is not a move from {self._text(position)}"
            advice = "add `in PART`, or type" if self._sums and reached and not where else "you can also type"
            raise InputError(f"{quoted(text)} {fault}; {advice} the position that you leave")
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
        """From a loss, the move that changes least, which leaves the opponent room to go wrong."""
        position = state.position
        if self._positions.worth(position) > 0:
            return self._positions.best(position)
        perfect = [offer.option for offer in self._positions.perfect(position)]
        if self._sums or self._rules.has_lists:
            return min(perfect, key=lambda option: abs(size(option) - size(position)))
        return min(perfect, key=lambda option: sum(abs(x - y) for x, y in zip(option, position, strict=True)))

    def value(self, state: State) -> int:
        worth = self._positions.worth(state.position)
        return int(worth > 0 if state.yours else worth < 0)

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
        return win_or_loss(self.value(state) > 0, self.mover(state) is None)

    def reason(self, state: State) -> list[str]:
        positions, added = self._positions, self._positions.valuation.adds_by_xor
        lines, parts = positions.why(state.position), self._parts(state.position)
        if added and len(parts) > 1:
            values = " xor ".join(str(positions.value(positions.alone(part), added)) for part in parts)
            lines.append(f"the parts' {added.noun}s combine as {values} = {positions.value(state.position, added)}")
        return lines
