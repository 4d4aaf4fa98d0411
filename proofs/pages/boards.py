"""A board to play on, for any game or puzzle: its small positions, the moves between them, and who wins."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from algebra.errors import TooHard
from algebra.limits import Deadline, deep_stack
from algebra.rules.graph import Outcome, Position, Rules, move_text, position_text
from algebra.rules.positions import Positions
from algebra.rules.reduced import ReducedPositions
from algebra.terms.domains import points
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
_MOST_LOSSES = 24
_WIDEST_GRID = 24
_MOST_GRIDS = 9
_LONGEST_LIST = 512  # in a puzzle's state; a move that doubles it would soon fill the page
_STATES_COMPARED = 100  # with their options, to see which cells of a board are neighbours
_STEPS = 2_000_000  # of the evaluator, for one position


@dataclass(frozen=True)
class Grid:
    """The positions that agree in all but the first two coordinates. A game of one coordinate has no `rows`."""

    fixed: dict[str, int]
    columns: range
    rows: range | None
    cells: dict[tuple[int, ...], tuple[Position, bool]]  # by column and row: the position, and whether it is lost


@dataclass(frozen=True)
class Board:
    names: list[str]  # of the coordinates; the parameters come last
    moving: int  # how many are not parameters
    ending: str  # how play ends
    rules: list[dict[str, Any]]
    shown: list[Position]
    options: dict[Position, list[Position]]  # of those, and of all that they lead to
    worth: dict[Position, int]  # to the player who is to move
    sums: dict[Position, str] | None = None  # if moves split, each sum's text; the script sees it as one coordinate
    has_grids: bool = True  # lists and sums have no place in a grid

    def _texts(self, position: Position) -> list[str]:
        return [self.sums[position]] if self.sums else list(map(value_text, position))

    def smallest_losses(self) -> list[str]:
        """In place of grids."""
        lost = [position for position in self.shown if self.worth[position] < 0][:_MOST_LOSSES]
        return [self.sums[position] if self.sums else position_text(position) for position in lost]

    def data(self) -> dict[str, Any]:
        """For the script. Coordinates are text, since they may be too large for its numbers."""
        number = {position: count for count, position in enumerate(self.options)}
        return {
            "names": ["parts"] if self.sums else self.names,
            "moving": 1 if self.sums else self.moving,
            "positions": list(map(self._texts, number)),
            "options": [[number[option] for option in options] for options in self.options.values()],
            "worth": [self.worth[position] for position in number],
            "start": number[self._start()],
        }

    def _start(self) -> Position:
        """A win for the reader, in the thick of the game: not one move from the end, and with heaps that differ."""

        def merit(position: Position) -> tuple[bool, bool, int, int]:
            slow = all(self.options[option] for option in self.options[position] if self.worth[option] < 0)
            if not self.has_grids:
                return self.worth[position] > 0, slow, -abs(len(self.options[position]) - 12), length[position]
            heaps, parameters = position[: self.moving], position[self.moving :]
            off = sum(abs(x - 3) for x in parameters) + abs(len(self.options[position]) - 12)
            return self.worth[position] > 0, slow, len(set(heaps)) + min(3, *heaps) - off, length[position]

        length: dict[Position, int] = {}

        def longest(position: Position) -> int:
            if position not in length:
                length[position] = 0
                length[position] = max((1 + longest(option) for option in self.options[position]), default=0)
            return length[position]

        with deep_stack():
            return max([p for p in self.shown if longest(p) <= 22] or self.shown, key=merit)

    def grids(self) -> list[Grid]:
        slices: dict[Position, list[Position]] = defaultdict(list)
        shown = list(self.options) if len(self.names) == 1 else self.shown
        for position in shown:
            slices[position[2:]].append(position)
        sides = [range(min(each), max(each) + 1) for each in zip(*[p[:2] for p in shown], strict=True)]
        rows = sides[1][:_WIDEST_GRID] if len(sides) > 1 else None
        columns = sides[0][: _WIDEST_GRID if rows else 10 * _WIDEST_GRID]
        grids = []
        for key, positions in sorted(slices.items())[:_MOST_GRIDS]:
            cells = {position[:2]: (position, self.worth[position] < 0) for position in positions}
            grids.append(Grid(dict(zip(self.names[2:], key, strict=True)), columns, rows, cells))
        return grids


def board(game: Game, timeout: float) -> Board:
    """Raises IllPosed if the rules are at fault, and TooHard or OutOfTime if even a small board is out of reach."""
    context = Context(deadline := Deadline(timeout), Evaluator(deadline))
    with deep_stack(), deadline.watched():
        positions, rules = ReducedPositions(game.valued(context), context.evaluator, _STEPS), game.rules
        has_grids = not rules.splits and not rules.has_lists
        shown = _smallest(len(rules.coordinates), positions.is_legal) if has_grids else _first(rules, positions)
        while True:
            try:
                options = closure(shown, lambda position: sorted(positions.options(position)))
                break
            except TooHard:
                if len(shown) == 1:
                    raise
                shown = shown[: len(shown) // 2]
        worth = {position: positions.worth(position) for position in options}
    moving = len(game.board.position)
    sums = {position: positions.text(position) for position in options} if rules.splits else None
    return Board(_names(rules), moving, game.valuation.ending, described(game), shown, options, worth, sums, has_grids)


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
            "name": "" if move.name.isdigit() and not move.outcomes else move_text(move, ()),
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


def _first(rules: Rules, positions: Positions) -> list[Position]:
    """The legal positions that come first in the order of size, each standing alone."""
    small = map(positions.alone, itertools.islice(points(list(rules.domains.values())), MOST_SCANNED))
    wanted = _WANTED_LISTS if rules.has_lists else _WANTED_PARTS
    found = list(itertools.islice(filter(positions.is_legal, small), wanted))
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
