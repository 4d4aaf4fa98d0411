"""A board to play on, for any game or puzzle: its small positions, the moves between them, and who wins."""

import itertools
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from algebra.errors import TooHard
from algebra.limits import Deadline, deep_stack
from algebra.rules.graph import SIDES, Outcome, Position, Rules, move_text
from algebra.rules.reduced import ReducedPositions
from algebra.terms.domains import points, size
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import INT, list_of
from algebra.terms.text import text, value_text
from algebra.terms.tree import ONE, TRUE, ZERO, Term
from proofs.methods.context import Context
from proofs.pages.widths import width_of
from proofs.subjects.game.game import Game
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.puzzle.setting import ExaminedPuzzle

MOST_POSITIONS = 4_000
MOST_MOVES = 120_000
MOST_SCANNED = 20_000  # in the search for legal positions
_WANTED = {1: 40, 2: 256, 3: 512}  # positions, by the number of coordinates
_WANTED_OTHERWISE = 600
_WANTED_LISTS = 512  # those of naturals up to size 9, such as [1, 2, 3]
_WANTED_PARTS = 20  # the sums below one heap are about as many as its partitions
_MOST_LISTED = 24  # positions, in place of grids or beside them
_MOST_NEAREST = 1_000  # positions, if play can reach too many
_LONGEST_VALUE = 60  # characters
_WIDEST_GRID = 24
_MOST_GRIDS = 9
_LONGEST_LIST = 512  # in a puzzle's state; a move that doubles it would soon fill the page
_STATES_COMPARED = 100  # with their options, to see which cells of a board are neighbours
_STEPS = 2_000_000  # of the evaluator, for one position


_KINDS = {-1: "lost", 0: "drawn", 1: "won", None: "undecided"}  # by a position's worth


@dataclass(frozen=True)
class Grid:
    """The positions that agree in all but the first two coordinates. A game of one coordinate has no `rows`."""

    fixed: dict[str, int]
    side: str  # that is to move, if Left and Right have different moves
    columns: range
    rows: range | None
    cells: dict[tuple[int, ...], tuple[Position, str]]  # by column and row: the position, and one of the _KINDS


@dataclass(frozen=True)
class Board:
    """Its positions are those of `positions`: sums if moves split, and with whose turn it is if there are sides."""

    positions: ReducedPositions
    names: list[str]  # of the coordinates; the parameters come last
    moving: int  # how many are not parameters
    shown: list[Position]
    options: dict[Position, list[Position]]  # of those, and of all that they lead to; or with draws, of the nearest
    worth: dict[Position, int | None]  # to the player who is to move, of each position that occurs; None if undecided
    has_grids: bool  # lists and sums have no place in a grid

    def _own(self, position: Position) -> Position:
        """Of a game that does not split."""
        return self.positions.parts(position)[0]

    def _texts(self, position: Position) -> list[str]:
        """The script sees a sum as one coordinate."""
        return [self.positions.board(position)] if self.positions.sums else list(map(value_text, self._own(position)))

    def data(self) -> dict[str, Any]:
        """For the script. Coordinates are text, since they may be too large for its numbers."""
        positions, number = self.positions, {position: count for count, position in enumerate(self.worth)}
        data = {
            "names": ["parts"] if positions.sums else self.names,
            "moving": 1 if positions.sums else self.moving,
            "positions": list(map(self._texts, number)),
            "options": [[number[option] for option in options] for options in self.options.values()],
            "worth": list(self.worth.values()),
            "start": number[self._start(self.shown)],
        }
        if losses := [position for position in self.shown if self.worth[position] == -1 and self.options[position]]:
            data["lost"] = number[self._start(losses)]
        if positions.has_sides:
            data["turns"] = [SIDES.index(positions.side(position)) for position in number]
        if not positions.valuation.must_end:  # then not every move that keeps a win comes nearer to it
            data["best"] = [
                number[positions.best(position)] if options and self.worth[position] is not None else None
                for position, options in self.options.items()
            ]
        return data

    def _start(self, among: list[Position]) -> Position:
        """A win if there is one, in the thick of the game: not one move from the end, and with heaps that differ."""

        def merit(position: Position) -> tuple[int, ...]:
            worth, options = self.worth[position], self.options[position]
            slow = all(self.options.get(option) for option in options if self.worth[option] == -1)
            both = [self.positions.joined(self.positions.parts(position), side) for side in SIDES]
            fair = worth == 1 and bool(options), worth == 0, worth is not None, all(map(self.options.get, both)), slow
            if not self.has_grids:
                return *fair, -abs(len(options) - 12), length[position]
            heaps, parameters = self._own(position)[: self.moving], self._own(position)[self.moving :]
            off = sum(abs(x - 3) for x in parameters) + abs(len(options) - 12)
            return *fair, len(set(heaps)) + min(3, *heaps) - off, length[position]

        length: dict[Position, int] = {}

        def longest(position: Position) -> int:
            if position not in length:
                length[position] = 0
                options = self.options.get(position, []) if self.worth[position] else []
                length[position] = max((1 + longest(option) for option in options), default=0)
            return length[position]

        return max([p for p in among if longest(p) <= 22] or among, key=merit)

    def grids(self) -> list[Grid]:
        positions, slices = self.positions, defaultdict[tuple[Position, str], list[Position]](list)
        is_whole = len(self.names) == 1 and not positions.has_sides and positions.valuation.must_end
        shown = list(self.options) if is_whole else self.shown
        for position in shown:
            slices[self._own(position)[2:], positions.side(position)].append(position)
        kept = sorted(slices.items())[: _MOST_GRIDS - positions.has_sides]
        places = [self._own(position)[:2] for _, members in kept for position in members]
        spans = [range(min(each), max(each) + 1) for each in zip(*places, strict=True)]
        rows = spans[1][:_WIDEST_GRID] if len(spans) > 1 else None
        columns = spans[0][: _WIDEST_GRID if rows else 10 * _WIDEST_GRID]
        grids = []
        for (key, side), members in kept:
            cells = {self._own(position)[:2]: (position, _KINDS[self.worth[position]]) for position in members}
            grids.append(Grid(dict(zip(self.names[2:], key, strict=True)), side, columns, rows, cells))
        return grids

    def smallest(self, worth: int) -> list[str]:
        return [self.positions.text(position) for position in self.shown if self.worth[position] == worth][
            :_MOST_LISTED
        ]

    def winners(self) -> list[list[str]]:
        """With sides, the smallest positions in which one can move: who wins if each starts, and any value."""
        positions, rows = self.positions, []
        pairs = [
            pair for pair in zip(self.shown[::2], self.shown[1::2], strict=True) if any(map(self.options.get, pair))
        ]
        for pair in sorted(pairs, key=lambda pair: size(pair[0]))[:_MOST_LISTED]:
            row = [positions.board(pair[0])]
            for position, (mover, other) in zip(pair, itertools.permutations(map(str.title, SIDES)), strict=True):
                words = {1: mover, -1: other, 0: "a draw", None: "undecided"}
                row.append(words[self.worth[position]])
            if positions.forms:
                form = positions.forms.of_sum(positions.parts(pair[0]))
                row.append(form.text if form and form.text and len(form.text) <= _LONGEST_VALUE else "too long")
            rows.append(row)
        return rows

    def view(self, game: Game) -> dict[str, Any]:
        """For the template."""
        positions = self.positions
        return {
            "names": self.names,
            "moving": self.moving,
            "ending": game.valuation.ending,
            "rules": described(game),
            "splits": bool(positions.sums),
            "has_draws": not positions.valuation.must_end,
            "has_undecided": any(self.worth[position] is None for position in self.shown),
            "has_sides": positions.has_sides,
            "has_values": bool(positions.forms),
            "grids": self.grids() if self.has_grids else [],
            "winners": self.winners() if positions.has_sides else [],
            "losses": self.smallest(-1),
            "draws": self.smallest(0),
        }


def page_of(game: Game, timeout: float) -> dict[str, Any]:
    """For the template and the script. Raises as `board`."""
    with deep_stack(), (deadline := Deadline(timeout)).watched():
        made = board(game, deadline)
        return {"board": made.view(game), "toy": made.data()}


def board(game: Game, deadline: Deadline) -> Board:
    """Raises IllPosed if the rules are at fault, and TooHard or OutOfTime if even a small board is out of reach."""
    context, rules = Context(deadline, Evaluator(deadline)), game.rules
    positions = ReducedPositions(game.valued(context), deadline, context.evaluator, _STEPS)
    has_grids, must_end = not rules.splits and not rules.has_lists, game.valuation.must_end

    def is_legal(own: Position) -> bool:
        return positions.is_legal(positions.alone(own))

    def moves(position: Position) -> list[Position]:
        return sorted(positions.options(position))

    small = _smallest(len(rules.coordinates), is_legal) if has_grids else _first(rules, is_legal)
    while True:
        shown = list(dict.fromkeys(positions.alone(own, side) for own in small for side in SIDES))
        try:
            options = closure(shown, moves)
            decided = met = list(options)
            break
        except TooHard:
            if has_grids and not must_end:
                options, met = _nearest(shown, moves)
                decided = positions.decided(met, deadline)
                break
            if len(small) == 1:
                raise
            small = small[: len(small) // 2]
    worth = dict.fromkeys(met) | {position: positions.worth(position) for position in decided}
    return Board(positions, _names(rules), len(game.board.position), shown, options, worth, has_grids)


def _nearest(
    starts: list[Position], moves: Callable[[Position], list[Position]]
) -> tuple[dict[Position, list[Position]], list[Position]]:
    """The options of the starts and of some positions near them; and all positions that were met, those first."""
    options: dict[Position, list[Position]] = {}
    met, pending, count = dict.fromkeys(starts), deque(starts), 0
    while pending and (len(options) < len(starts) or (len(met) < _MOST_NEAREST and count < MOST_MOVES)):
        position = pending.popleft()
        options[position] = moves(position)
        count += len(options[position])
        pending += [option for option in options[position] if option not in met]
        met |= dict.fromkeys(options[position])
        if len(met) > MOST_POSITIONS:
            raise TooHard(f"the smallest positions lead to more than {MOST_POSITIONS:,} others")
    return options, list(met)


def walk(puzzle: Puzzle, timeout: float) -> dict[str, Any]:
    """The states nearest to a puzzle's start, and the moves from them. Any parameters are small. Raises as `board`."""
    context = Context(deadline := Deadline(timeout), Evaluator(deadline))
    with deep_stack(), deadline.watched():
        setting = puzzle.examine(context)
        assert isinstance(setting, ExaminedPuzzle)
        states = [setting.small_start(context)]
        number, options = {states[0]: 0}, list[list[int]]()
        while len(options) < len(states) < MOST_POSITIONS:
            here = states[len(options)]
            if any(isinstance(value, tuple) and len(value) > _LONGEST_LIST for value in here):
                break
            following = sorted({*setting.states(context).options(here)} - {here})
            states += [state for state in following if state not in number]
            options.append([number.setdefault(state, len(number)) for state in following])
    toy = {"names": _names(puzzle.rules), "moving": len(puzzle.board.position), "options": options, "start": 0}
    if puzzle.rules.has_lists:
        steps = [(states[at], states[to]) for at, each in enumerate(options[:_STATES_COMPARED]) for to in each]
        toy["widths"] = [
            width_of(puzzle.rules, [(before[i], after[i]) for before, after in steps])
            if v.sort == list_of(INT)
            else None
            for i, v in enumerate(puzzle.rules.coordinates)
        ]
    return {"toy": toy | {"positions": [list(map(value_text, state)) for state in states]}, "rules": described(puzzle)}


def _names(rules: Rules) -> list[str]:
    return [variable.data for variable in rules.coordinates]


def described(subject: Game | Puzzle) -> list[dict[str, Any]]:
    """The moves, for the template."""
    size = len(subject.board.position)

    def written(part: Sequence[Term]) -> str:
        return f"({', '.join(map(text, part[:size]))})"

    def outcome(outcome: Outcome, part: Sequence[Term]) -> dict[str, str]:
        return {
            "chance": "" if outcome.chance is ONE else text(outcome.chance),
            "to": written(part),
            "score": "" if outcome.score is ZERO else text(outcome.score),
            "next": "" if outcome.next is ONE else text(outcome.next),
        }

    return [
        {
            "name": move.name if move.is_named else "" if move.does or not move.outcomes else move_text(move),
            "by": move.by.title(),
            "choose": ", ".join(variable.data for variable in move.choose),
            "when": "" if move.when is TRUE else text(move.when),
            "verb": "go to" if len(move.parts) == 1 else "leave",
            "to": " + ".join(map(written, move.parts)) or "nothing",
            "outcomes": list(map(outcome, move.outcomes, move.parts)),
        }
        for move in subject.rules.moves
    ]


def _smallest(dimension: int, is_legal: Callable[[Position], bool]) -> list[Position]:
    """The legal positions of a cube, which grows from 0 until it has enough of them."""
    found: list[Position] = []
    for side in itertools.count():
        if len(found) >= _WANTED.get(dimension, _WANTED_OTHERWISE) or (side + 1) ** dimension > MOST_SCANNED:
            break
        if found and dimension > 1 and side >= max(map(min, zip(*found, strict=True))) + _WIDEST_GRID:
            break
        for first in range(dimension):  # the first coordinate that is on the new face
            spans = [*[range(side)] * first, [side], *[range(side + 1)] * (dimension - first - 1)]
            found += filter(is_legal, itertools.product(*spans))
    if not found:
        raise TooHard("no small position is legal")
    return found


def _first(rules: Rules, is_legal: Callable[[Position], bool]) -> list[Position]:
    """The legal positions that come first in the order of size."""
    small = itertools.islice(points(list(rules.domains.values())), MOST_SCANNED)
    found = list(itertools.islice(filter(is_legal, small), _WANTED_LISTS if rules.has_lists else _WANTED_PARTS))
    if not found:
        raise TooHard("no small position is legal")
    return found


def closure(starts: Iterable[Position], moves: Callable[[Position], list[Position]]) -> dict[Position, list[Position]]:
    options: dict[Position, list[Position]] = {}
    pending, count = list(starts), 0
    while pending:
        if (position := pending.pop()) not in options:
            options[position] = moves(position)
            pending += options[position]
            count += len(options[position])
            if len(options) > MOST_POSITIONS or count > MOST_MOVES:
                raise TooHard(f"play reaches more than {MOST_POSITIONS:,} positions or {MOST_MOVES:,} moves")
    return options
