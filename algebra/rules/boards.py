"""A puzzle whose lists keep their lengths is a board: a row of integer cells, and a few moves that each change some.

Nothing here is believed. A search's way is replayed, and a proof shows again that it has left out no move.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from algebra.errors import TooHard
from algebra.rules.bounds import linear_bounds
from algebra.rules.graph import Move, Position, Rules
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, plus
from algebra.terms.primitives import Value
from algebra.terms.simplify import simplify
from algebra.terms.tree import FALSE, Term, apply, const, substitute, subterms, var
from algebra.terms.written import RUN, items_of, written_out

Cells = tuple[int, ...]  # a position, with its lists laid end to end

_MOST_TRIED = 30_000  # values of choices, which take a few seconds
_MOST_PLACED = 3_000  # ways to move; a proof takes a step for each


class Placed(NamedTuple):
    """A move with its choices made."""

    move: Move
    values: Mapping[Term, int]  # of the pointers that it reads, and then of its choices
    needs: tuple[tuple[int, int], ...]  # the cells that must have a certain value, by number
    when: Term  # what else must hold
    changes: tuple[tuple[int, Term], ...]  # the new value of each cell that may change


class Layout:
    """The cells of positions that have the shape of this one."""

    def __init__(self, domains: Mapping[Term, Domain], position: Position) -> None:
        self.coordinates = tuple(domains)
        self.items: dict[Term, list[Term]] = {}  # a variable for each item of each list, outer lists first
        self.places: dict[Term, Term] = {}  # for each of those variables, and each coordinate, the term that it names
        self.domains: dict[Term, Domain] = {}  # of the cells
        self._first: dict[Term, int] = {}  # the number of each variable's first cell
        for (coordinate, domain), value in zip(domains.items(), position, strict=True):
            self._name(coordinate, coordinate, domain, value)
        self.cells = tuple(self.domains)
        self.shape = conj(*[equal(apply("len", self.places[v]), const(len(items))) for v, items in self.items.items()])
        self._lists = {coordinate: self._written(coordinate) for coordinate in self.coordinates}

    def _name(self, variable: Term, place: Term, domain: Domain, value: Value) -> None:
        self.places[variable], self._first[variable] = place, len(self.domains)
        if domain.items is None:
            self.domains[variable] = domain
            return
        self.items[variable] = [var(f"{variable.data}[{k}]", domain.items.sort) for k in range(len(value))]
        for k, item in enumerate(self.items[variable]):
            self._name(item, apply("index", place, const(k)), domain.items, value[k])

    def _written(self, variable: Term) -> Term:
        if variable not in self.items:
            return variable
        return written_out([self._written(item) for item in self.items[variable]], variable.sort)

    def on_cells(self, term: Term) -> Term:
        """A term in the coordinates, as one in the cells."""
        return simplify(substitute(inline(term), self._lists))

    def cells_of(self, position: Position) -> Cells:
        cells: list[int] = []
        for value in position:
            cells += self.cells_of(value) if isinstance(value, tuple) else [value]
        return tuple(cells)

    def position_of(self, cells: Cells) -> Position:
        return tuple(self._value(coordinate, cells) for coordinate in self.coordinates)

    def _value(self, variable: Term, cells: Cells) -> Value:
        first, items = self._first[variable], self.items.get(variable)
        if items is None:
            return cells[first]
        if variable.sort.element.inner is None:
            return cells[first : first + len(items)]
        return tuple(self._value(item, cells) for item in items)

    def terms_of(self, variables: Sequence[Term], terms: Sequence[Term]) -> Iterator[Term]:
        """For each cell of these variables, its term. Raises NoBoard unless the lists are written out, as long."""
        for variable, term in zip(variables, terms, strict=True):
            if variable not in self.items:
                yield term
                continue
            items, rest = items_of(term)
            if rest.op != "empty" or len(items) != len(self.items[variable]):
                raise NoBoard
            yield from self.terms_of(self.items[variable], items)


class NoBoard(TooHard):
    """A move may change a list's length, or the moves are too many to list."""


@dataclass(frozen=True, eq=False)
class Board:
    layout: Layout
    rules: Rules  # whose `where` begins with the lengths, and whose moves have bounds
    start: Cells
    placed: tuple[Placed, ...]

    def after(self, placed: Placed, cells: Cells, evaluator: Evaluator) -> Cells | None:
        """Where the move leads, if it can be made."""
        for number, needed in placed.needs:
            if cells[number] != needed:
                return None
        point: dict[Term, int] = {}

        def value(term: Term) -> Value:
            if term.op == "const":
                return term.data
            if not point:
                point.update(zip(self.layout.cells, cells, strict=True))
            return point[term] if term.op == "var" else evaluator.value(term, point)

        if not value(placed.when):
            return None
        changed = list(cells)
        for number, term in placed.changes:
            changed[number] = value(term)
        return tuple(changed)

    def options(self, position: Position, evaluator: Evaluator) -> list[Position]:
        """As `Rules.options` gives them, many times faster."""
        cells = self.layout.cells_of(position)
        reached = dict.fromkeys(self.after(placed, cells, evaluator) for placed in self.placed)
        return [self.layout.position_of(option) for option in reached if option is not None]


def board_of(rules: Rules, start: Position) -> Board | None:
    """The puzzle as a board, if it has a list, and every move keeps the lengths that the lists start with."""
    layout = Layout(rules.domains, start)
    if not layout.items or not 0 < len(layout.cells) <= 2 * RUN:
        return None
    try:
        moves = tuple(_with_bounds(move, layout) for move in rules.moves)
        placed = [each for move in moves for each in _Placing(layout, move).all()]
    except TooHard:
        return None
    if len(placed) > _MOST_PLACED:
        return None
    return Board(layout, replace(rules, moves=moves).narrowed(layout.shape), layout.cells_of(start), tuple(placed))


def _with_bounds(move: Move, layout: Layout) -> Move:
    """Upper bounds are counted from a list's length. Were they plain numbers, each proof would write out all moves."""
    row, items = next(iter(layout.items.items()))
    nothing = plus(apply("len", row), -len(items))
    bounds = []
    for number, choice in enumerate(move.choose):
        least, greatest = linear_bounds(inline(move.when), choice, move.choose[number + 1 :])
        if least is None or greatest is None:
            raise NoBoard
        bounds.append((simplify(least), simplify(apply("add", plus(greatest, 1), nothing))))
    return replace(move, bounds=tuple(bounds))


class _Placing:
    """Lists the ways to make one move. A *pointer* is a coordinate that says where in a list the move looks."""

    def __init__(self, layout: Layout, move: Move) -> None:
        self._layout, self._move, self._tried = layout, move, 0
        self._to = [layout.on_cells(term) for term in move.to]
        self._numbers = {cell: number for number, cell in enumerate(layout.cells)}
        self._ranges: dict[Term, tuple[Term, Term]] = {}
        nodes = list(subterms(*map(inline, move.terms)))
        places = [node.args[1] for node in nodes if node.op in ("index", "take", "drop")]
        counters = {node.args[0] for node in nodes if node.op == "joined" and node.args[1].op == "range"}
        places += [node for node in nodes if node.op in ("eq", "member") and not counters.isdisjoint(node.args)]
        for cell, domain in layout.domains.items():
            if domain.low is not None and domain.high is not None and any(cell in place.free for place in places):
                self._ranges[cell] = const(domain.low), const(domain.high + 1)
        for choice, (low, high) in zip(move.choose, move.bounds, strict=True):
            self._ranges[choice] = layout.on_cells(low), layout.on_cells(high)

    def all(self) -> Iterator[Placed]:
        return self._onward({}, self._layout.on_cells(self._move.when))

    def _onward(self, values: dict[Term, int], when: Term) -> Iterator[Placed]:
        if when is FALSE:
            return
        if len(values) == len(self._ranges):
            yield self._placed(values, when)
            return
        variable = list(self._ranges)[len(values)]
        low, high = (_at(values, end) for end in self._ranges[variable])
        if low.op != "const" or high.op != "const":
            raise NoBoard
        self._tried += max(0, high.data - low.data)
        if self._tried > _MOST_TRIED:
            raise NoBoard
        for value in range(low.data, high.data):
            yield from self._onward({**values, variable: value}, _at({variable: value}, when))

    def _placed(self, values: dict[Term, int], when: Term) -> Placed:
        needs = {self._numbers[cell]: value for cell, value in values.items() if cell in self._numbers}
        others = []
        for part in conjuncts(when):
            sides = sorted(part.args, key=lambda side: side.op) if part.op == "eq" else []
            if [side.op for side in sides] == ["const", "var"] and self._numbers[sides[1]] not in needs:
                needs[self._numbers[sides[1]]] = sides[0].data
            else:
                others.append(part)
        terms = self._layout.terms_of(self._layout.coordinates, list(map(partial(_at, values), self._to)))
        changes = [(number, term) for number, term in enumerate(terms) if term is not self._layout.cells[number]]
        return Placed(self._move, values, tuple(needs.items()), conj(*others), tuple(changes))


def _at(values: Mapping[Term, int], term: Term) -> Term:
    return simplify(substitute(term, {variable: const(value) for variable, value in values.items()}))
