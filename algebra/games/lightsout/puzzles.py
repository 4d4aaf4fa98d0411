"""The boards of Lights Out, and what a press does to them.

    light    has a state in range(states). Lights are numbered from 0, on a grid row by row.
    board    the state of every light, as a flat sequence. The goal is all zeros.
    pattern  rows of 0 and 1 with odd sides, laid over a grid with its centre on the pressed light.
    button   a light and a pattern to press it with: number pattern * lights + light.
    effect   the lights to which a button adds 1, modulo the number of states.
    presses  how often each button is pressed, as a flat sequence.

So presses x turn the board s into s + Ax, where column j of the matrix A is the effect of button j.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from algebra.counts import require_between
from algebra.errors import InputError
from algebra.games.lightsout.sizes import EFFECT_ENTRIES, GRAPH_NODES, GRID_LIGHTS, GRID_SIDE, PATTERN_SIDE, PATTERNS
from algebra.linear.bits import BitMatrix
from algebra.linear.engines import BINARY_SIDE, LARGEST_MODULUS, MODULAR_SIDE
from algebra.linear.residues import Entries, width_of
from algebra.linear.systems import Matrix
from algebra.threads import cached_property

Pattern = tuple[tuple[int, ...], ...]

CROSS: Pattern = ((0, 1, 0), (1, 1, 1), (0, 1, 0))


@dataclass(frozen=True)
class Grid:
    """A rectangle, whose edges cut a pattern off, or a torus, where it wraps round.

    On a torus narrower than the pattern, two of its cells can fall on one light. Each of them adds 1.

    >>> Grid(3, 3, [[[0, 0, 0], [0, 1, 1], [0, 0, 0]]]).effects()[:3]
    [(0, 1), (1, 2), (2,)]
    """

    rows: int
    columns: int
    patterns: Sequence[Sequence[Sequence[int]]] = (CROSS,)
    torus: bool = False
    states: int = 2

    def __post_init__(self) -> None:
        _settle(self, "rows", 1, GRID_SIDE)
        _settle(self, "columns", 1, GRID_SIDE)
        require_between("the number of lights", self.lights, 1, GRID_LIGHTS)
        require_between("the number of patterns", len(self.patterns), 1, PATTERNS)
        _settle(self, "states", 2, LARGEST_MODULUS)
        object.__setattr__(self, "patterns", tuple(map(_checked_pattern, self.patterns)))

    @property
    def lights(self) -> int:
        return self.rows * self.columns

    @property
    def buttons(self) -> int:
        return self.lights * len(self.patterns)

    def place(self, light: int) -> str:
        return f"row {light // self.columns + 1}, column {light % self.columns + 1}"

    def effects(self) -> list[tuple[int, ...]]:
        """For each button, the lights that it adds 1 to. A light that gains 2 is listed twice."""
        cells = sum(map(len, self._offsets))
        require_between("the number of lights times pattern cells", self.lights * cells, 0, EFFECT_ENTRIES)
        return [
            self._effect(row, column, offsets)
            for offsets in self._offsets
            for row in range(self.rows)
            for column in range(self.columns)
        ]

    def change(self, presses: Entries) -> Entries:
        """Ax: what these presses add to each light."""
        total = np.zeros((self.rows, self.columns), np.int64)
        for layer, offsets in zip(presses.reshape(-1, self.rows, self.columns), self._offsets, strict=True):
            for down, right in offsets:
                total += self._moved(layer, down, right)
        return total.ravel() % self.states

    def weighed_effects(self, weights: Entries) -> Entries:
        """yA: what each button adds to the sum of the lights with these weights."""
        total = np.zeros((len(self.patterns), self.rows, self.columns), np.int64)
        for layer, offsets in zip(total, self._offsets, strict=True):
            for down, right in offsets:
                layer += self._moved(weights.reshape(self.rows, self.columns), -down, -right)
        return total.ravel() % self.states

    @cached_property
    def _offsets(self) -> list[list[tuple[int, int]]]:
        return [
            [
                (i - len(pattern) // 2, j - len(row) // 2)
                for i, row in enumerate(pattern)
                for j, on in enumerate(row)
                if on
            ]
            for pattern in self.patterns
        ]

    def _effect(self, row: int, column: int, offsets: list[tuple[int, int]]) -> tuple[int, ...]:
        return tuple(
            (row + down) % self.rows * self.columns + (column + right) % self.columns
            for down, right in offsets
            if self.torus or (0 <= row + down < self.rows and 0 <= column + right < self.columns)
        )

    def _moved(self, cells: Entries, down: int, right: int) -> Entries:
        moved = np.roll(cells, (down, right), (0, 1))
        if not self.torus:
            moved[slice(down) if down >= 0 else slice(down, None)] = 0
            moved[:, slice(right) if right >= 0 else slice(right, None)] = 0
        return moved


@dataclass(frozen=True)
class Graph:
    """A light on each node. A press adds 1 to its own light and to each neighbour's. Make one with `Graph.of`."""

    nodes: tuple[Hashable, ...]  # the name of each light
    reach: tuple[tuple[int, ...], ...]  # the effect of pressing each light
    states: int = 2

    def __post_init__(self) -> None:
        require_between("the number of nodes", len(self.nodes), 1, GRAPH_NODES)
        _settle(self, "states", 2, LARGEST_MODULUS)
        if len(self.reach) != self.lights or not all(0 <= light < self.lights for e in self.reach for light in e):
            raise InputError("a graph needs one effect for each node, made of the numbers of its nodes")

    @classmethod
    def of(cls, edges: Any, nodes: Iterable[Hashable] = (), states: int = 2) -> "Graph":
        """The puzzle on a list of pairs of nodes, or on a NetworkX graph.

        Lights are numbered in the order of first mention: in `nodes`, in the NetworkX graph's nodes, in the edges.
        Loops and repeated edges add nothing. In a directed NetworkX graph a press reaches the successors only.

        >>> Graph.of([("a", "b"), ("b", "c")]).effects()
        [(0, 1), (0, 1, 2), (1, 2)]
        """
        directed = False
        if hasattr(edges, "nodes") and hasattr(edges, "edges"):
            nodes, directed, edges = [*nodes, *edges.nodes], edges.is_directed(), edges.edges()
        elif isinstance(edges, Mapping) or not isinstance(edges, Iterable):  # a mapping would give only its keys
            raise InputError(f"a list of edges or a NetworkX graph is needed, not a {type(edges).__name__}")
        neighbours = {node: {node} for node in nodes}
        for number, edge in enumerate(edges, 1):
            try:
                tail, head = list([] if isinstance(edge, str) else edge)  # "10" is not an edge from "1" to "0"
                hash((tail, head))
            except (TypeError, ValueError):
                raise InputError(f"edge {number} must be a pair of nodes, and it is {edge!r}") from None
            neighbours.setdefault(tail, {tail}).add(head)
            neighbours.setdefault(head, {head}).add(head if directed else tail)
            if len(neighbours) > GRAPH_NODES:
                raise InputError(f"the graph is too large: the limit is {GRAPH_NODES:,} nodes")
        light = {node: number for number, node in enumerate(neighbours)}
        reach = tuple(tuple(sorted(light[node] for node in near)) for near in neighbours.values())
        return cls(tuple(neighbours), reach, states)

    @property
    def lights(self) -> int:
        return len(self.nodes)

    @property
    def buttons(self) -> int:
        return len(self.nodes)

    def place(self, light: int) -> str:
        return f"node {self.nodes[light]!r}"

    def effects(self) -> list[tuple[int, ...]]:
        """For each button, the lights that it adds 1 to."""
        return list(self.reach)

    def change(self, presses: Entries) -> Entries:
        """Ax: what these presses add to each light."""
        total = np.zeros(self.lights, np.int64)
        for button in np.flatnonzero(presses):
            np.add.at(total, list(self.reach[button]), presses[button])
        return total % self.states

    def weighed_effects(self, weights: Entries) -> Entries:
        """yA: what each button adds to the sum of the lights with these weights."""
        return np.array([weights[list(effect)].sum() for effect in self.reach], np.int64) % self.states


Puzzle = Grid | Graph
Board = Sequence[int] | Sequence[Sequence[int]]  # as a caller gives it: flat, or in rows


def matrix(puzzle: Puzzle) -> Matrix:
    """The matrix A, with a row for each light and a column for each button. With two states it is a `BitMatrix`."""
    limit = BINARY_SIDE if puzzle.states == 2 else MODULAR_SIDE
    if puzzle.buttons > limit:
        raise InputError(
            f"this board has {puzzle.buttons:,} different presses, and with {puzzle.states} states the limit is "
            f"{limit:,}; only a grid with the cross as its one pattern can be larger"
        )
    if puzzle.states == 2:
        bits = [0] * puzzle.lights
        for position, effect in enumerate(reversed(puzzle.effects())):
            bit = 1 << position
            for light in effect:
                bits[light] ^= bit
        return BitMatrix(tuple(bits), puzzle.buttons)
    rows = [[0] * puzzle.buttons for _ in range(puzzle.lights)]
    for button, effect in enumerate(puzzle.effects()):
        for light in effect:
            rows[light][button] = (rows[light][button] + 1) % puzzle.states
    return rows


def checked_board(puzzle: Puzzle, given: Board, name: str = "the board") -> Entries:
    """The board as a flat array. A state out of range is named by its place."""
    board = _flat(puzzle, given, name)
    if len(board) != puzzle.lights:
        each = "nodes" if isinstance(puzzle, Graph) else "lights"
        raise InputError(f"{name} needs a state for each of the {puzzle.lights:,} {each}, and it has {len(board):,}")
    if not (set(map(type, board)) <= {int, bool} and min(board) >= 0 and max(board) < puzzle.states):
        for light, state in enumerate(board):
            if not (isinstance(state, Integral | np.bool_) and 0 <= int(state) < puzzle.states):
                raise InputError(
                    f"{name}, {puzzle.place(light)}: {state!r} is not a state from 0 to {puzzle.states - 1}"
                )
    return np.fromiter(board, np.int64, len(board))


def _flat(puzzle: Puzzle, board: Any, name: str) -> Any:
    """Rows are joined, if they have the grid's shape. A mapping or a set is refused: it would be read as its keys."""

    def is_row(row: object) -> bool:
        return isinstance(row, Sequence | np.ndarray) and not isinstance(row, str)

    if not is_row(board):
        raise InputError(f"{name} must be a sequence of states, or of rows of them, not a {type(board).__name__}")
    if not len(board) or not all(map(is_row, board)):
        return board
    try:
        height, width = len(board), width_of(board)
    except InputError as error:
        raise error.within(name) from None
    if isinstance(puzzle, Grid) and (height, width) != (puzzle.rows, puzzle.columns):
        raise InputError(f"{name} is {height} by {width}, and the grid {puzzle.rows} by {puzzle.columns}")
    return [state for row in board for state in row]


def _settle(puzzle: Puzzle, count: str, least: int, most: int) -> None:
    """Check a field that counts something, and keep it as a Python integer."""
    object.__setattr__(puzzle, count, require_between(f"the number of {count}", getattr(puzzle, count), least, most))


def _checked_pattern(pattern: Sequence[Sequence[int]]) -> Pattern:
    try:
        width = width_of(pattern)
    except TypeError:
        raise InputError(
            "each of the patterns must be a sequence of rows, so one pattern is given as [pattern]"
        ) from None
    except InputError as error:
        raise error.within("the pattern") from None
    require_between("each side of a pattern", max(len(pattern), width), 1, PATTERN_SIDE)
    if len(pattern) % 2 == 0 or width % 2 == 0:
        raise InputError(f"a pattern needs odd sides, to have a centre, and this one is {len(pattern)} by {width}")
    for i, row in enumerate(pattern, 1):
        for j, cell in enumerate(row, 1):
            if cell not in (0, 1):
                raise InputError(f"the pattern, row {i}, column {j}: {cell!r} is not 0 or 1")
    return tuple(tuple(map(int, row)) for row in pattern)
