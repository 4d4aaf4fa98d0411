"""Any game that a user gives, played from its graph and its valuation."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from algebra.errors import InputError
from algebra.language.reading import place
from algebra.limits import Deadline
from algebra.rules.graph import Position, position_text
from algebra.rules.positions import OPTIONS_LISTED, Positions
from algebra.source import plain, quoted
from algebra.terms.domains import points
from algebra.terms.evaluate import Evaluator
from proofs.methods.context import Context
from proofs.playing.draws import Draws
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts, numbers, win_or_loss
from proofs.subjects.game.game import Game

_STARTS_TRIED = 2_000
_STARTS_SOLVED = 40
_NAMED_VALUE = r"(\w+) ?= ?(-?[0-9]{1,18})"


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
        self._size = len(game.board.position)
        self._positions = Positions(game.valued(Context(deadline, evaluator)), evaluator, shown=self._size)
        self._options, self._text = self._positions.options, self._positions.text
        self._rules = self._positions.rules
        self._names = [variable.data for variable in self._rules.coordinates]
        yours = learner_starts(first)
        with place("start"):
            position = self._fair_start(yours, Draws(seed, "start")) if start is None else self._given_start(start)
        self.start, self.title = State(position, yours), game.name
        self.rules = f"A player who cannot move {game.valuation.stuck}."
        self.how = f"Type the position that you leave: {', '.join(self._names[: self._size])}."
        named = [move for move in self._rules.moves if not move.name.isdigit()]
        if ways := "; ".join(" ".join([move.name, *[k.data.upper() for k in move.choose]]) for move in named):
            self.how += f" Or name a move: {ways}."

    def _values(self, written: object, names: list[str]) -> tuple[int, ...]:
        """In order, or each with its name."""
        needed = f"give {'one number for each of ' * (len(names) > 1)}{', '.join(names)}"
        if isinstance(written, str) and "=" in (text := plain(written)):
            pairs = re.findall(_NAMED_VALUE, text)
            given = {name if name in names else name.swapcase(): int(value) for name, value in pairs}
            if re.sub(_NAMED_VALUE, "", text).strip(" ,") or len(pairs) != len(names) or given.keys() != {*names}:
                raise InputError(f"{quoted(text)} cannot be read; {needed}")
            return tuple(given[name] for name in names)
        if len(values := numbers(written, needed)) != len(names):
            raise InputError(needed)
        return values

    def _given_start(self, written: object) -> Position:
        position = self._values(written, self._names)
        if not self._positions.is_legal(position):
            raise InputError(f"{position_text(position)} is not a legal position")
        return position

    def _fair_start(self, yours: bool, draws: Draws) -> Position:
        """A small position from which the learner can win, but not at once, if there is such a one."""
        span = range(15, 31) if len(self._names) == 1 else range(1, max(4, 24 // len(self._names) + 1))

        def candidates() -> Iterator[Position]:
            yield from (tuple(draws.pick(span) for _ in self._names) for _ in range(_STARTS_TRIED))
            yield from reversed(list(itertools.islice(points(list(self._rules.domains.values())), _STARTS_TRIED)))

        def merit(position: Position) -> tuple[bool, bool, bool]:
            options = self._options(position)
            return (
                bool(options),
                self.value(State(position, yours)) > 0,
                all(map(self._options, options[:OPTIONS_LISTED])),
            )

        merits = {}
        for position in candidates():
            if position not in merits and self._positions.is_legal(position):
                merits[position] = merit(position)
                if all(merits[position]) or len(merits) == _STARTS_SOLVED:
                    break
        if not merits:
            raise InputError(f"no small position is legal; give {', '.join(self._names)} with --start")
        return max(merits, key=merits.__getitem__)

    def mover(self, state: State) -> str | None:
        return None if not self._options(state.position) else YOU if state.yours else MACHINE

    def read(self, state: State, text: str) -> Position:
        if named := self._named(state.position, text):
            return named
        own = self._values(re.sub(r"(?i)^(leave|to) ", "", text), self._names[: self._size])
        if (position := own + state.position[self._size :]) not in self._options(state.position):
            raise InputError(f"no move leads from {self._text(state.position)} to {self._text(position)}")
        return position

    def _named(self, position: Position, text: str) -> Position | None:
        """A move by its name and its choices, as in `take 2`."""
        fitting = [
            (move, found[1] or "")
            for move in sorted(self._rules.moves, key=lambda move: -len(move.name))
            if not move.name.isdigit() and (found := re.fullmatch(f"(?i){re.escape(plain(move.name))}( .*)?", text))
        ]
        if not fitting:
            return None
        reached = set()
        for move, rest in fitting:
            if rest == fitting[0][1] and bool(rest) == bool(move.choose):
                values = self._values(rest, [k.data for k in move.choose]) if rest else ()
                choices = dict(zip(move.choose, values, strict=True))
                if self._positions.evaluate(move.when, position, choices):
                    reached.add(tuple(self._positions.evaluate(part, position, choices) for part in move.to))
        if len(reached) != 1:
            fault = "can mean several moves" if reached else f"is not a move from {self._text(position)}"
            raise InputError(f"{quoted(text)} {fault}; you can also type the position that you leave")
        return reached.pop()

    def spell(self, state: State, move: Position) -> str:
        return f"to {self._text(move)}"

    def after(self, state: State, move: Position) -> State:
        return State(move, not state.yours)

    def best(self, state: State) -> Position:
        """From a loss, the move that changes least, which leaves the opponent room to go wrong."""
        position = state.position
        if self._positions.worth(position) > 0:
            return self._positions.best(position)
        perfect = self._positions.perfect(position)
        return min(perfect, key=lambda option: sum(abs(x - y) for x, y in zip(option, position, strict=True)))

    def value(self, state: State) -> int:
        worth = self._positions.worth(state.position)
        return int(worth > 0 if state.yours else worth < 0)

    def show(self, state: State) -> list[str]:
        lines = [", ".join(f"{name} = {x}" for name, x in zip(self._names, state.position, strict=True))]
        if state.yours and (options := self._options(state.position)):
            shown = ", ".join(map(self._text, options[:OPTIONS_LISTED]))
            more = f" and {len(options) - OPTIONS_LISTED:,} more" if len(options) > OPTIONS_LISTED else ""
            lines.append(f"you can leave {shown}{more}")
        return lines

    def prospect(self, state: State) -> str:
        return win_or_loss(self.value(state) > 0, self.mover(state) is None)

    def reason(self, state: State) -> list[str]:
        return self._positions.why(state.position)
