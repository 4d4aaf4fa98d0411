"""Guessing what a board's moves keep: weighted sums of its cells, by linear algebra on the moves' effects.

A *feature* is a number that each position has: a cell, whether a cell holds a certain value, or how many pairs of a
list are out of order. A move's *effect* is what it adds to each feature, and is seen on random positions.
"""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from algebra.engines.smt import Z3
from algebra.errors import Undefined
from algebra.limits import Deadline
from algebra.rules.boards import Board, Cells
from algebra.terms.domains import literal
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conj, equal, negate, plus, total
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh, var
from algebra.threads import cached_property

Vector = tuple[int, ...]

_MODULI = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16)  # prime powers, since a sum modulo 6 says what two modulo 2 and 3 do
_LARGE_PRIME = 32_749  # weights that are small fractions modulo this are taken to be exact
_LARGEST_DENOMINATOR = 120
_MOST_FEATURES = 420  # enough for every tile in every cell of 4 by 5
_MOST_VALUES = 24  # that a cell is tried with
_FEW_VALUES = 4  # a cell that may have more is unlikely to show them all near the start
_SAMPLES = 10  # for each way to move, and four more for each value that a cell may have
_TRIES = 8  # for each sample, since a random position may not allow the move
_LISTED = 4  # cells of one weight are added up one by one if they are fewer


class Feature(NamedTuple):
    cell: int | None  # None for the pairs that are out of order
    value: int | None = None  # None for the cell's own value


class Colourings:
    """Finds conditions that hold at the start and that the moves seem to keep, but that fail at a given position."""

    def __init__(self, board: Board, seen: Sequence[Cells], evaluator: Evaluator, deadline: Deadline) -> None:
        """`seen` has some positions that can be reached."""
        self._board, self._evaluator, self._deadline = board, evaluator, deadline
        self._layout, self._random = board.layout, random.Random(0)
        self._kernels: dict[tuple[int, int], list[Vector]] = {}
        self._effects: dict[int, list[Vector]] = {}
        self._rows = {row: self._span_of(row) for row in self._layout.items if row.sort == list_of(INT)}
        self._plain: list[Term] = []  # what the positions that were seen have in common, and the random ones too
        self._needs = self._pointed_at(seen)
        self._tiles, self._span = self._permuted()
        self._values = [self._values_of(number) for number in range(len(board.start))]
        self._narrow(seen)
        self._families = list(self._features())

    def against(self, cells: Cells) -> Term | None:
        point = self._board.rules.point(self._layout.position_of(cells))
        for condition in self._plain:
            if not self._evaluator.value(condition, point):
                return condition
        if self._tiles and (misfit := self._against_misfit(cells)):
            return misfit
        for family, features in enumerate(self._families):
            gap = self._effect(features, self._board.start, cells)
            for modulus in (0, *_MODULI):
                telling = [
                    weights for weights in self._kernel(family, modulus) if _reduced(_dot(weights, gap), modulus)
                ]
                if telling:
                    lightest = min(telling, key=lambda weights: sum(map(abs, weights)))
                    return conj(*self._plain, self._kept(features, lightest, modulus))
        return self._pagoda(cells)

    def _span_of(self, row: Term) -> range:
        numbers = [self._layout.cells.index(item) for item in self._layout.items[row]]
        return range(numbers[0], numbers[-1] + 1) if numbers else range(0)

    def _pointed_at(self, seen: Sequence[Cells]) -> list[dict[int, int]]:
        """What each move needs of the cells, given that a pointer may always be at one value, such as the gap."""
        board, needs = self._board, [dict(placed.needs) for placed in self._board.placed]
        for number, pointer in enumerate(self._layout.cells):
            if not any(pointer in placed.values for placed in board.placed):
                continue
            for row, span in self._rows.items():
                found = {cells[span[cells[number]]] if 0 <= cells[number] < len(span) else None for cells in seen}
                if len(found) == 1 and (value := found.pop()) is not None:
                    place = apply("index", self._layout.places[row], pointer)
                    inside = conj(apply("le", ZERO, pointer), apply("lt", pointer, const(len(span))))
                    self._plain.append(conj(inside, equal(place, const(value))))
                    for placed, needed in zip(board.placed, needs, strict=True):
                        if placed.values.get(pointer, -1) in range(len(span)):
                            needed.setdefault(span[placed.values[pointer]], value)
        return needs

    def _narrow(self, seen: Sequence[Cells]) -> None:
        """Where a list may have a few values, and some of them are never seen, leave those out."""
        for row, span in self._rows.items():
            values = sorted({cells[k] for cells in seen for k in span})
            if span and span != self._span and len(values) < len(self._values[span[0]]) <= _FEW_VALUES:
                item = fresh("x", INT, self._layout.coordinates)
                among = apply("member", item, literal(tuple(values), list_of(INT)))
                self._plain.append(fold("all", item, self._layout.places[row], TRUE, among))
                self._values[span.start : span.stop] = [values for _ in span]

    def _permuted(self) -> tuple[Term | None, range]:
        """A list of different numbers that the moves only rearrange, and its cells."""
        board, cells = self._board, self._layout.cells
        for row, span in self._rows.items():
            rearranged = len({board.start[k] for k in span}) == len(span) > 2
            for placed, needs in zip(board.placed, self._needs, strict=True):
                known = {cells[k]: const(value) for k, value in needs.items()}
                old = {known.get(cells[k], cells[k]) for k, _ in placed.changes if k in span}
                rearranged &= old == {known.get(term, term) for k, term in placed.changes if k in span}
            if rearranged:
                return self._layout.places[row], span
        return None, range(0)

    def _values_of(self, number: int) -> Sequence[int]:
        domain, start = self._layout.domains[self._layout.cells[number]], self._board.start
        if number in self._span:
            return [start[k] for k in self._span]
        low = start[number] - _MOST_VALUES // 2 if domain.low is None else domain.low
        high = start[number] + _MOST_VALUES // 2 if domain.high is None else domain.high
        return range(low, min(high + 1, low + 2**32))

    @cached_property
    def _steps(self) -> list[tuple[Cells, Cells]]:
        self._evaluator.allow(math.inf)
        return list(self._sampled())

    def _sampled(self) -> Iterator[tuple[Cells, Cells]]:
        board = self._board
        wanted = _SAMPLES + 4 * min(_MOST_VALUES, max(map(len, self._values)))
        where = self._layout.on_cells(board.rules.where)
        for placed, needs in zip(board.placed, self._needs, strict=True):
            self._deadline.check()
            found = 0
            for _ in range(wanted * _TRIES):
                cells = self._drawn(needs)
                with suppress(Undefined):
                    point = dict(zip(self._layout.cells, cells, strict=True))
                    if self._evaluator.value(where, point) and (after := board.after(placed, cells, self._evaluator)):
                        found += 1
                        yield cells, after
                if found == wanted:
                    break

    def _drawn(self, needs: dict[int, int]) -> Cells:
        cells = [needs[k] if k in needs else self._random.choice(values) for k, values in enumerate(self._values)]
        free = [self._board.start[k] for k in self._span]
        free = [tile for tile in free if all(needs.get(k) != tile for k in self._span)]
        self._random.shuffle(free)
        for k, tile in zip([k for k in self._span if k not in needs], free, strict=False):
            cells[k] = tile
        return tuple(cells)

    def _features(self) -> Iterator[list[Feature]]:
        """Families of features, those that give the plainer invariants first."""
        numbers = range(len(self._values))
        yield [Feature(k) for k in numbers]
        few = [k for k in numbers if len(self._values[k]) <= _MOST_VALUES]
        if self._tiles:
            blanks = sorted({value for needs in self._needs for k, value in needs.items() if k in self._span})
            others = [Feature(k, value) for k in few if k not in self._span for value in self._values[k][1:]]
            yield [Feature(None), *[Feature(k, blank) for blank in blanks for k in self._span], *others]
        each = [Feature(k, value) for k in few for value in self._values[k][k not in self._span :]]
        if len(few) < len(each) <= _MOST_FEATURES:
            yield each + [Feature(k) for k in numbers if k not in few]

    def _measured(self, feature: Feature, cells: Cells) -> int:
        if feature.cell is None:
            return sum(cells[a] > cells[b] for a, b in itertools.combinations(self._span, 2))
        return cells[feature.cell] if feature.value is None else int(cells[feature.cell] == feature.value)

    def _effect(self, features: Sequence[Feature], before: Cells, after: Cells) -> Vector:
        return tuple(
            self._measured(feature, after) - self._measured(feature, before)
            if feature.cell is None or before[feature.cell] != after[feature.cell]
            else 0
            for feature in features
        )

    def _all_effects(self, family: int) -> list[Vector]:
        if family not in self._effects:
            features = self._families[family]
            effects = [self._effect(features, before, after) for before, after in self._steps]
            self._effects[family] = list(dict.fromkeys([(0,) * len(features), *effects]))
        return self._effects[family]

    def _kernel(self, family: int, modulus: int) -> list[Vector]:
        """Weights under which every effect is 0: modulo the modulus, or exactly if that is 0."""
        from algebra.linear.systems import kernel  # it loads numpy, which most claims do not need

        if (family, modulus) not in self._kernels:
            self._deadline.check()
            effects = self._all_effects(family)
            found: list[Vector] = list(kernel(effects, modulus or _LARGE_PRIME).generators)
            if not modulus:
                found = [whole for whole in map(_whole, found) if not any(_dot(whole, effect) for effect in effects)]
            self._kernels[family, modulus] = found
        return self._kernels[family, modulus]

    def _kept(self, features: Sequence[Feature], weights: Vector, modulus: int) -> Term:
        form, first = self._form(features, weights)
        kept = (
            equal(apply("mod", form, const(modulus)), const(first % modulus)) if modulus else equal(form, const(first))
        )
        counts_pairs = any(feature.cell is None and weight for feature, weight in zip(features, weights, strict=True))
        return conj(self.different(), kept) if counts_pairs else kept

    def _pagoda(self, cells: Cells) -> Term | None:
        """A weighted sum of the cells that no move raises, and that is higher at this position than at the start."""
        features, effects = self._families[0], self._all_effects(0)
        gap = self._effect(features, self._board.start, cells)
        plain = [(sign,) * len(features) for sign in (1, -1)]
        fitting = [w for w in plain if _dot(w, gap) > 0 and all(_dot(w, effect) <= 0 for effect in effects)]
        if not fitting:
            unknowns = tuple(var(f"weight {k}") for k in range(len(features)))

            def rises(effect: Vector) -> Term:
                parts = [apply("mul", const(x), unknown) for x, unknown in zip(effect, unknowns, strict=True) if x]
                return apply("gt", total(parts), ZERO)

            wanted = conj(rises(gap), *[negate(rises(effect)) for effect in effects])
            answer = Z3(watch=unknowns).decide(negate(wanted), self._deadline)
            if answer.status != "falsifiable":
                return None
            fitting = [tuple(answer.values.get(unknown, 0) for unknown in unknowns)]
        form, first = self._form(features, fitting[0])
        return conj(*self._plain, apply("le", form, const(first)))

    def _form(self, features: Sequence[Feature], weights: Vector) -> tuple[Term, int]:
        """The weighted sum, in which the cells of one colour stand together; and its value at the start."""
        colours: dict[tuple[Term | None, int | None, int], list[Term]] = {}
        parts = []
        for feature, weight in zip(features, weights, strict=True):
            if weight and feature.cell is None:
                parts.append(_times(weight, self._over_pairs("sum", lambda a, b: _counted(apply("gt", a, b)))))
            elif weight and feature.cell is not None:
                place = self._layout.places[self._layout.cells[feature.cell]]
                colours.setdefault((place.args[0] if place.args else None, feature.value, weight), []).append(place)
        for (row, value, weight), places in colours.items():
            if row is None or len(places) < _LISTED:
                parts += [_times(weight, _shown(place, value)) for place in places]
                continue
            c = fresh("c", INT, self._layout.coordinates)
            numbers = tuple(place.args[1].data for place in places)
            source = literal(numbers, list_of(INT))
            if numbers == tuple(range(numbers[0], numbers[-1] + 1)):
                source = apply("range", const(numbers[0]), const(numbers[-1] + 1))
            parts.append(_times(weight, fold("sum", c, source, TRUE, _shown(apply("index", row, c), value))))
        return total(parts), _dot(weights, [self._measured(feature, self._board.start) for feature in features])

    def different(self) -> Term:
        """That no two tiles are alike, if the moves rearrange some."""
        return self._over_pairs("all", lambda a, b: apply("ne", a, b)) if self._tiles else TRUE

    def _against_misfit(self, cells: Cells) -> Term | None:
        """For a position that is no rearrangement of the tiles."""
        assert self._tiles is not None
        there = {cells[k] for k in self._span}
        if len(there) < len(self._span):
            return conj(*self._plain, self.different())
        missing = [self._board.start[k] for k in self._span if self._board.start[k] not in there]
        return conj(*self._plain, apply("member", const(missing[0]), self._tiles)) if missing else None

    def _over_pairs(self, op: str, body: Callable[[Term, Term], Term]) -> Term:
        assert self._tiles is not None
        a, b = (fresh(name, INT, self._layout.coordinates) for name in "ij")
        end, each = const(len(self._span)), body(apply("index", self._tiles, a), apply("index", self._tiles, b))
        return fold(op, a, apply("range", ZERO, end), TRUE, fold(op, b, apply("range", plus(a, 1), end), TRUE, each))


def _dot(weights: Sequence[int], values: Sequence[int]) -> int:
    return sum(weight * value for weight, value in zip(weights, values, strict=True) if value)


def _reduced(number: int, modulus: int) -> int:
    return number % modulus if modulus else number


def _whole(residues: Vector) -> Vector:
    """Integers in the same ratios as these remainders modulo the large prime, if those are small fractions."""
    fractions = []
    for residue in residues:
        near = Fraction(residue, _LARGE_PRIME).limit_denominator(_LARGEST_DENOMINATOR)
        fractions.append(Fraction(residue * near.denominator - near.numerator * _LARGE_PRIME, near.denominator))
    scale = math.lcm(*[fraction.denominator for fraction in fractions])
    return tuple(int(fraction * scale) for fraction in fractions)


def _counted(condition: Term) -> Term:
    return apply("ite", condition, ONE, ZERO)


def _shown(place: Term, value: int | None) -> Term:
    return place if value is None else _counted(equal(place, const(value)))


def _times(weight: int, term: Term) -> Term:
    if weight < 0:
        return apply("neg", _times(-weight, term))
    return term if weight == 1 else apply("mul", const(weight), term)
