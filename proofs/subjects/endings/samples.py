"""Some positions of a game and some of their moves. Each move here has been made, by evaluating its `when` and `to`."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from algebra.errors import TooHard
from algebra.rules import obligations
from algebra.rules.bounds import linear_bounds
from algebra.rules.graph import Move, Position, Rules
from algebra.terms.domains import Domain, points, size
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import plus
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ZERO, Term, apply, const, substitute, subterms, variables
from proofs.methods.context import Context
from proofs.methods.lists.samples import drawn
from proofs.statement import Statement

_SMALL_POINTS = 2_000  # among which legal positions are sought
_DRAWN_POINTS = 400
_LONGEST_DRAWN = 64  # items in a list, if the rules name such a length: a board of 8 by 8
_OPTION_STEPS = 5_000  # of the evaluator, for all the options of a position
_WIDTHS = (32, 10, 5, 3)  # values that are tried for each choice, in a move with one choice, with two, and so on
_OFFSETS = (0, 1, -1, 2, -2, 3, -3, 4, -4)


class Choice(NamedTuple):
    """A value for a choice, in a form that also says what to choose at another position."""

    anchor: Term  # in the coordinates and the earlier choices
    offset: int


class Recipe(NamedTuple):
    number: int  # of the move
    choices: tuple[Choice, ...]

    def chosen(self, rules: Rules) -> dict[Term, Term]:
        """The choices as terms in the coordinates."""
        values: dict[Term, Term] = {}
        for variable, choice in zip(rules.moves[self.number].choose, self.choices, strict=True):
            values[variable] = substitute(plus(choice.anchor, choice.offset), values)
        return values


def for_every_way(rules: Rules, move: Move, holds: Term) -> Statement:
    """That this holds at every legal position, for every way to make the move."""
    others = [variable for variable in variables(holds) if variable not in rules.domains]
    choices = dict.fromkeys([*move.choose, *others], Domain(INT))
    return Statement(obligations.whenever(rules, move, holds), {**rules.domains, **choices})


def small_positions(context: Context, rules: Rules) -> Iterator[Position]:
    for position in itertools.islice(points(list(rules.domains.values())), _SMALL_POINTS):
        if context.value(rules.where, rules.point(position)):
            yield position


def written_terms(rules: Rules) -> list[Term]:
    return [rules.where, *[term for move in rules.moves for term in move.terms]]


def constants_of(rules: Rules) -> list[int]:
    """The absolute values of the numbers in the rules, from 0 up."""
    nodes = subterms(*[simplify(inline(term)) for term in written_terms(rules)])
    return sorted({0, *[int(abs(node.data)) for node in nodes if node.op == "const"]})


class Samples:
    """The moves must be known to be defined, and to lead to legal positions. They need no bounds."""

    def __init__(self, context: Context, rules: Rules) -> None:
        self.context, self.rules = context, rules
        self.constants = constants_of(rules)
        self.counted = [x for x in rules.coordinates if x.sort != REAL]
        self._is_bounded = all(len(move.bounds) == len(move.choose) for move in rules.moves)
        self._ends = [_ends(move) for move in rules.moves]
        self._landmarks = [ZERO, *[x for x in rules.coordinates if x.sort == INT]]
        self._landmarks += [const(constant) for constant in reversed(self.constants[1:])]
        self._named: dict[Term, dict[Choice, None]] = {k: {} for move in rules.moves for k in move.choose}
        self._replayed: dict[Position, list[Position]] = {}

    def counts(self, position: Position) -> Position:
        """Without its real parameters."""
        return tuple(value for x, value in self.rules.point(position).items() if x.sort != REAL)

    def size(self, position: Position) -> int:
        return sum(map(size, self.counts(position)))

    def order(self, position: Position) -> tuple[int, Position]:
        return self.size(position), self.counts(position)

    def drawn(self) -> Iterator[Position]:
        """Legal positions with longer lists than the smallest have."""
        lengths = [*range(2, 8), *[constant for constant in self.constants if 8 <= constant <= _LONGEST_DRAWN]]
        for point in itertools.islice(drawn(self.rules.domains, lengths), _DRAWN_POINTS):
            if self.context.value(self.rules.legal, point):
                yield self.rules.position(point)

    def replay(self, move: Move, point: Point) -> list[Position]:
        """Where the move leads, with the position and the choices that an engine has named. It is remembered."""
        if not self.context.value(self.rules.legal, point):
            return []
        reached = self._reached(move, point)
        self._replayed.setdefault(self.rules.position(point), []).extend(reached)
        for k in move.choose if reached else ():
            self._named[k][Choice(ZERO, point[k])] = None
        return reached

    def options(self, position: Position) -> list[Position]:
        """All of them, if they are few. In play for points, a toss may stay where it is, and that is left out."""
        found = [*self._few_options(position), *self._replayed.get(position, [])]
        return [option for option in dict.fromkeys(found) if option != position or not self.rules.players]

    def _few_options(self, position: Position) -> list[Position]:
        if self._is_bounded:
            self.context.evaluator.allow(_OPTION_STEPS)
            with suppress(TooHard):
                return self.rules.options(position, self.context.evaluator)
        return [option for _, option in self.ways(position)]

    def ways(self, position: Position) -> Iterator[tuple[Recipe, Position]]:
        """Some ways to move, each with a position that it leaves."""

        def onward(number: int, choices: tuple[Choice, ...], point: Point) -> Iterator[tuple[Recipe, Position]]:
            move = self.rules.moves[number]
            if len(choices) == len(move.choose):
                yield from ((Recipe(number, choices), option) for option in self._reached(move, point))
                return
            for value, choice in self._choices(number, len(choices), point).items():
                yield from onward(number, (*choices, choice), {**point, move.choose[len(choices)]: value})

        for number in range(len(self.rules.moves)):
            yield from onward(number, (), self.rules.point(position))

    def follow(self, recipe: Recipe, position: Position) -> list[Position]:
        move, point = self.rules.moves[recipe.number], dict(self.rules.point(position))
        for variable, choice in zip(move.choose, recipe.choices, strict=True):
            anchor = self.context.value(choice.anchor, point)
            if anchor is None:
                return []
            point[variable] = anchor + choice.offset
        return self._reached(move, point)

    def _reached(self, move: Move, point: Point) -> list[Position]:
        value = self.context.value
        if not value(move.when, point):
            return []
        parts = [part for condition, part in move.onward if value(condition, point)]
        positions = [tuple(value(term, point) for term in part) for part in parts]
        return [position for position in positions if None not in position]

    def _choices(self, number: int, place: int, point: Point) -> dict[int, Choice]:
        """The values near the ends of a choice's range, near the coordinates, and near the numbers in the rules."""
        move, ends = self.rules.moves[number], self._ends[number][place]
        width = _WIDTHS[min(len(move.choose), len(_WIDTHS)) - 1]
        low, high = (None if end is None else self.context.value(end, point) for end in ends)
        if ends[0] is not None and low is not None and high is not None and high - low < width:
            return {value: Choice(ends[0], value - low) for value in range(low, high + 1)}
        anchors = {anchor: self.context.value(anchor, point) for anchor in [*filter(None, ends), *self._landmarks]}
        near = [Choice(anchor, offset) for offset in _OFFSETS for anchor in anchors if anchors[anchor] is not None]
        found: dict[int, Choice] = {}
        for choice in [*near[:2], *list(self._named[move.choose[place]])[-(width // 3) :], *near[2:]]:
            value = anchors[choice.anchor] + choice.offset
            if (low is None or low <= value) and (high is None or value <= high):
                found.setdefault(value, choice)
            if len(found) == width:
                break
        return found


def _ends(move: Move) -> Sequence[tuple[Term | None, Term | None]]:
    """Each choice's least and greatest value, as far as they are known."""
    if move.bounds:
        return [(low, simplify(apply("add", high, const(-1)))) for low, high in move.bounds]
    when = inline(move.when)
    return [linear_bounds(when, choice, move.choose[place + 1 :]) for place, choice in enumerate(move.choose)]
