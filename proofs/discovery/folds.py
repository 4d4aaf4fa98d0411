"""Guesses for a game on one list: its value is a formula in one number, an end of the list or a fold of it."""

import itertools
from collections.abc import Iterator, Mapping

import numpy as np

from algebra.discovery.conjectures import WORK, conjecture
from algebra.discovery.samples import Sample
from algebra.discovery.writing import either, remainder, shifted
from algebra.errors import TooHard
from algebra.rules.graph import Position
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.logic import equal
from algebra.terms.primitives import Value
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh, substitute
from proofs.methods.context import Context

_LISTS = 2_000  # the smallest, which have up to about a dozen counters and heaps in all
_HEAPS = 120  # the sizes at which one heap alone is valued
_STEPS = 500_000  # for one position


class ListGuesser:
    """Raises TooHard unless a position is one list of integers."""

    def __init__(self, context: Context, game: ValuedGame, quantity: Quantity, index: tuple[int, ...] = ()) -> None:
        coordinates = game.rules.coordinates
        if len(coordinates) != 1 or coordinates[0].sort != list_of(INT):
            raise TooHard("no formula is sought for a position that has a list and more, or a list of lists")
        self._context, self._game = context, game
        self._items = coordinates[0]
        self._item = fresh("x", INT, coordinates)
        self.has_undecided = False  # whether the table stops at a position that may be drawn
        smallest = itertools.islice(points(list(game.rules.domains.values())), _LISTS)
        self._table = self._values(game.functions[quantity](*map(const, index), *coordinates), smallest)

    @property
    def bound(self) -> str:
        return f"{len(self._table):,} of the smallest positions"

    def guesses(self) -> Iterator[Term]:
        """Each fits the whole table."""
        for number in self._numbers():
            if formula := self._in_terms_of(number, self._table):
                yield formula
        length, others = apply("len", self._items), dict(self._table)
        of_empty = others.pop(((),), None)
        for place in (ZERO, shifted(length, -1)):
            if formula := self._in_terms_of(apply("index", self._items, place), others):
                yield formula if of_empty is None else either(equal(length, ZERO), const(of_empty), formula)

    def _in_terms_of(self, number: Term, table: Mapping[Position, Value]) -> Term | None:
        by_number: dict[int, Value] = {}
        for position, value in table.items():
            key = self._context.value(number, self._game.rules.point(position))
            if key is None or by_number.setdefault(key, value) != value:
                return None
        formula = self._fitted(by_number)
        return formula and substitute(formula, {self._item: number})

    def _values(self, sought: Term, positions: Iterator[Position]) -> dict[Position, Value]:
        """At those that are legal, up to the first that takes too long."""
        rules, values = self._game.rules, {}
        for position in positions:
            if self._context.value(rules.legal, rules.point(position)):
                value = self._context.value(sought, rules.point(position), _STEPS)
                if value is None:
                    self.has_undecided = not self._game.valuation.must_end
                    break
                values[position] = value
        return values

    def _fitted(self, values: Mapping[int, Value]) -> Term | None:
        if not values or not all(isinstance(value, int) for value in values.values()):
            return None
        keys = sorted(values)
        sample = Sample((self._item,), np.array([keys], np.int64), np.array([values[key] for key in keys]))
        if keys[0] < 0:
            return None if len(sample.misfits(self._item)) else self._item
        plainest = equal(self._item, ZERO) if sample.values.dtype == bool else self._item
        if len(keys) > 1 and not len(sample.misfits(plainest)):  # a few values would fit many formulas
            return plainest
        return conjecture(sample, self._context.deadline, WORK / 20)

    def _over(self, op: str, body: Term, condition: Term = TRUE) -> Term:
        return fold(op, self._item, self._items, condition, body)

    def _numbers(self) -> Iterator[Term]:
        """If the items are games that are played side by side, the XOR of their values decides."""
        item = self._item
        yield self._over("sum", item)
        yield apply("len", self._items)
        if added := self._game.valuation.adds_by_xor:
            alone = self._values(self._game.here(added), (((heap,),) for heap in range(_HEAPS)))
            if formula := self._fitted({position[0][0]: value for position, value in alone.items()}):
                yield self._over("xored", formula)
        yield self._over("xored", item)
        if self._game.rules.players:
            place = fresh("i", INT, [self._items])
            here = apply("index", self._items, place)
            signed = apply("ite", equal(remainder(place, 2), ZERO), here, apply("neg", here))
            yield fold("sum", place, apply("range", ZERO, apply("len", self._items)), TRUE, signed)
        yield self._over("sum", ONE, apply("gt", item, ZERO))
        is_largest = apply("and", apply("gt", item, ZERO), equal(item, apply("greatest", self._items)))
        yield self._over("sum", ONE, is_largest)
