"""How much of a game to table for a guess: enough to show the rules' constants at work, and soon done."""

import math
import operator
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from algebra.discovery.samples import Sample, hints_in
from algebra.discovery.sequences import endless
from algebra.errors import TooHard
from algebra.rules.graph import Rules
from algebra.rules.valuations import Quantity, Valuation
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term
from proofs.discovery.boxes import UNDECIDED

Box = Callable[[Sequence[int], Quantity], Sequence[int]]  # as `Boxes` is

_USUAL = (1 << 14, 70_000)  # positions in a table, with one coordinate and with more
_MOST = (12_000_000, 600_000)
_SECONDS = 0.4  # of processor time; a table that took longer grows only to meet a need
_SECONDS_IN_NEED = 4
_PARAMETER_SHARE = 0.6  # a parameter's range is this power of a heap's
_TIMES_A_CONSTANT = 4.5  # three periods are needed to see one


class Tabler:
    """Keeps a table of the legal positions in a box, and enlarges it. Those that are undecided are left out."""

    def __init__(
        self, rules: Rules, valuation: Valuation, quantity: Quantity, box: Box, parameters: Iterable[Term] = ()
    ) -> None:
        self._rules, self._valuation, self._quantity, self._box = rules, valuation, quantity, box
        self._coordinates, self._many = rules.coordinates, len(rules.coordinates) > 1
        fixed, self._constants = hints_in(rules)
        self._parameters = fixed | {*parameters}
        self._extent = [1] * len(rules.coordinates)
        self._bounded = [False] * len(rules.coordinates)  # whether `where` seems to stop a coordinate early
        self.sample, self.has_undecided = self._table(self._extent, quantity), False
        reachable = [c for c in self._constants if c * _TIMES_A_CONSTANT <= _MOST[self._many]]
        self._grow([int(_TIMES_A_CONSTANT * max(reachable, default=0))] * len(self._extent))

    @property
    def bound(self) -> str:
        """The table's positions, in words."""
        ends = [f"{x.data} < {end}" for x, end in zip(self._coordinates, self._extent, strict=True)]
        if self.has_undecided:
            return f"the {len(self.sample):,} positions that could be decided among those with {', '.join(ends)}"
        return f"the {len(self.sample):,} positions with {', '.join(ends)}"

    @property
    def misses_a_number(self) -> bool:
        """Whether some number in the rules lies beyond the table."""
        return max(self._constants, default=0) >= max(self._extent)

    def sample_of(self, quantity: Quantity) -> Sample:
        """The table of any quantity, in the same box."""
        if quantity is self._quantity:
            return self.sample
        other = self._table(self._extent, quantity)
        return replace(self.sample, points=other.points, values=other.values)

    def include(self, position: Sequence[int]) -> bool:
        """Enlarge the table to well beyond this position. False if it is out of reach."""
        before = len(self.sample)
        if 2 * math.prod(x + 1 for x in position) > _MOST[self._many]:
            return False
        self._constants = (*{x for x in position if x > 12}, *self._constants)
        self._grow([int(x * (2 if self._many else _TIMES_A_CONSTANT)) + 1 for x in position])
        return len(self.sample) > before and all(map(int.__lt__, position, self._extent))

    def lengthen(self) -> bool:
        """A line may have a period that is longer than its table. False if there is no more to be had."""
        before = len(self.sample)
        if not self._many and not self.has_undecided:
            self._grow([max(1 << 20, 4 * before)], _SECONDS)
        return len(self.sample) > before

    def _grow(self, needed: Sequence[int], seconds: float = _SECONDS_IN_NEED) -> None:
        """Double the positions until there are the usual number, and then along the coordinates that need more."""
        started = time.process_time()
        while True:
            spent, size = time.process_time() - started, math.prod(self._extent)
            free = [i for i in range(len(needed)) if not self._bounded[i]]
            short = [i for i in free if self._extent[i] < needed[i]]
            is_empty = not len(self.sample) and not self.has_undecided
            if size * 1.2 < _USUAL[self._many] and (spent < _SECONDS or is_empty) and free:
                extent = self._larger(free, min(self._growth(size), _USUAL[self._many] / size))
            elif short and spent < seconds and size * 1.2 < _MOST[self._many]:
                factor = math.prod(needed[i] / self._extent[i] for i in short)
                extent = self._larger(short, min(2, max(factor, 1.2), _MOST[self._many] / size))
            else:
                break
            try:
                sample = self._table(extent, self._quantity)
            except TooHard:
                if len(self.sample) < 2 and not self.has_undecided:
                    raise
                break
            self.has_undecided = not self._valuation.must_end and UNDECIDED in self._box(extent, self._quantity)
            for i, top in enumerate(
                sample.points.max(axis=1).tolist() if len(sample) and not self.has_undecided else ()
            ):
                self._bounded[i] |= 4 * top + 4 < extent[i] and top == self._top(i) and len(sample) > len(self.sample)
                extent[i] = top + 1 if self._bounded[i] else extent[i]
            self.sample, self._extent = sample, extent
        constants = tuple(c for c in self._constants if 2 * c < max(self._extent))[:8]
        self.sample = replace(self.sample, parameters=self._parameters, constants=constants, parts=self._parts())
        unending = [x for i, x in enumerate(self._coordinates) if self._top(i) >= 0.9 * self._extent[i] - 2]
        stopped = {x for x, is_bounded in zip(self._coordinates, self._bounded, strict=True) if is_bounded}
        self.sample = replace(self.sample, unending=frozenset(unending) - stopped)

    def _growth(self, size: int) -> int:
        """Where a heap splits in three, or leaves any two heaps, twice the table takes eight times as long."""
        if self._rules.splits:
            return 2 if size > 100 else 16
        return 4 if size > 500 else 16

    def _top(self, axis: int) -> int:
        return int(self.sample.points[axis].max(initial=-1))

    def _larger(self, axes: Sequence[int], factor: float) -> list[int]:
        shares = {i: _PARAMETER_SHARE if self._coordinates[i] in self._parameters else 1 for i in axes}
        powers = [shares.get(i, 0) / sum(shares.values()) for i in range(len(self._extent))]
        return [max(end + (p > 0), round(end * factor**p)) for end, p in zip(self._extent, powers, strict=True)]

    def _table(self, extent: Sequence[int], quantity: Quantity) -> Sample:
        values = np.asarray(self._box(extent, quantity))
        legal = np.flatnonzero(values >= 0)
        points = np.array(np.unravel_index(legal, extent))
        return Sample(self._coordinates, points, values[legal].astype(bool if quantity.sort == BOOL else np.int64))

    def _parts(self) -> tuple[Term, ...]:
        """Each heap's own Grundy values, while the others are least. In a sum of games, their XOR is the answer."""
        if self._rules.splits:
            return ()
        summed = self._valuation.adds_by_xor
        changed = {sum(map(operator.is_not, move.to, self._coordinates)) for move in self._rules.moves}
        if not self._many or changed != {1} or self._parameters or not summed or not len(self.sample):
            return ()
        least, parts = self.sample.points[:, 0], []
        for i, x in enumerate(self._coordinates):
            extent = (least + 1).tolist()
            extent[i] = max(self._extent[i], 64 if len(self.sample) > 10_000 else 0)
            with suppress(TooHard):
                line = self._table(extent, summed)
                line = line.at((np.delete(least, i) == np.delete(line.points, i, 0).T).all(axis=1))
                parts.append(endless(x, line.values, int(least[i])))
        return tuple(part for part in parts if part and part.free)
