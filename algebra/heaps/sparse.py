"""Grundy values by the sparse-space method, compiled.

Sort values by the parity of their bits under a mask. In many games one parity is taken by only a few heaps, the rare
ones. Two common heaps XOR to a value of the rare parity, so every option of the common parity that comes from a split
has a rare heap in it. Once those few splits are marked, a common value that is unmarked is surely missing. Only the
rare values below it need a search among the other splits, and that search nearly always ends early.

If all splitting moves take numbers of one parity, the parity of the heap may count as one more bit of the mask. The
values are right whatever the mask is; a poor one is only slow. The mask 0 stands for looking at every split.
"""

from array import array
from typing import Any

import numpy as np

from algebra.compiling import compiled
from algebra.errors import TooLarge
from algebra.heaps.codes import Moves

Array = Any

_VALUES = 1 << 15  # every value is below this
_BURST = 40_000_000  # steps between two looks at the clock
_CHUNK = 32  # the fewest splits between two looks at the mex


class Sieve:
    def __init__(self, moves: Moves, largest: int) -> None:
        self._width = 1 << largest.bit_length()  # every value so far is below it, and so is the XOR of two
        self._takes = [np.array(sorted(takes), np.int64) for takes in (moves.none, moves.one, moves.two)]
        parities = {k % 2 for k in moves.two}
        self._shift = min(parities) if len(parities) == 1 else -1
        self._mask = self._alternates = self._chosen_at = self._count = self._listed = 0
        self._rare = np.zeros(0, np.uint32)

    def advance(self, table: "array[int]", start: int, stop: int) -> int:
        """Fill in some of the values from `start` to `stop`, and give the first heap that is still unknown."""
        values = np.frombuffer(table, np.uint16)
        listed, self._listed = self._listed, 0  # an interruption may leave the list of rare heaps half made
        if len(self._takes[2]):
            if listed != start or start >= 2 * self._chosen_at or self._count == len(self._rare):
                self._mask, self._alternates, self._rare, self._count = _sparsest(values[:start], self._shift)
                self._chosen_at = start
            stop = min(stop, 2 * self._chosen_at)
        if self._width > _VALUES:
            raise TooLarge(f"the heap of {start:,} has the value {_VALUES:,}, which is past the limit")
        none, one, two = self._takes
        space = self._mask, self._alternates, self._shift
        start, self._count, self._width = _extend(
            values, start, stop, none, one, two, *space, self._rare, self._count, self._width
        )
        self._listed = start
        return start


@compiled
def _is_rare(value: int, heap: int, mask: int, alternates: int, shift: int) -> bool:
    bits = value & mask
    for width in (8, 4, 2, 1):
        bits ^= bits >> width
    return bits & 1 == alternates & (heap - shift)


@compiled
def _sparsest(values: Array, shift: int) -> tuple[int, int, Array, int]:
    """The mask with the fewest rare heaps, whether it alternates, and those heaps, with room for more."""
    size = 1
    for value in values:
        while value >= size:
            size *= 2
    balance = np.zeros(2 * size, np.int64)  # by value, and then by the heap's parity
    for heap in range(1, len(values)):
        balance[values[heap] + size * ((heap - shift) & 1)] += 1
    width = 1
    while width <= size:  # the Walsh-Hadamard transform gives rare heaps less common ones, for every mask at once
        for i in range(2 * size):
            if not i & width:
                balance[i], balance[i + width] = balance[i] + balance[i + width], balance[i] - balance[i + width]
        width *= 2
    best = 0
    for i in range(size if shift < 0 else 2 * size):
        if balance[i] < balance[best]:
            best = i
    mask, alternates, count = best % size, best // size, (len(values) - 1 + balance[best]) // 2
    if 4 * count > len(values):
        mask = count = 0
    rare, found = np.zeros(2 * count + 64, np.uint32), 0
    for heap in range(1, len(values) if mask else 0):
        if _is_rare(values[heap], heap, mask, alternates, shift):
            rare[found] = heap
            found += 1
    return mask, alternates, rare, found


@compiled
def _mark_rare(marks: Array, values: Array, m: int, rare: Array) -> None:
    for i in range(len(rare)):
        marks[np.uint16(values[rare[i]] ^ values[np.uint32(m - rare[i])])] = m


@compiled
def _mark_run(marks: Array, values: Array, m: int, low: int, high: int) -> None:
    for a in range(low, high):
        marks[np.uint16(values[np.uint64(a)] ^ values[np.uint64(m - a)])] = m


@compiled
def _extend(
    values: Array,
    start: int,
    stop: int,
    none: Array,
    one: Array,
    two: Array,
    mask: int,
    alternates: int,
    shift: int,
    rare: Array,
    count: int,
    width: int,
) -> tuple[int, int, int]:
    """Gives the next heap and the number of rare ones. Indices are unsigned, which spares numba's test for a sign.

    The splits of m stones serve every move that leaves m, so they are marked once, in a row of their own.
    """
    rows = 1
    while len(two) and rows <= two[-1] - two[0]:
        rows *= 2
    marked = np.zeros(width + 1, np.uint32)  # for each value, the last heap that had it as an option with no split
    sums = np.zeros((rows, width + 1), np.uint32)  # and the last m of this row that had it as the value of a split
    owners, looked = np.zeros(rows, np.int64), np.zeros(rows, np.int64)  # each row's m, and its next split
    steps = 0
    for n in range(start, stop):
        if steps > _BURST or (mask and count == len(rare)):
            return n, count, width
        if len(none) and n <= none[-1] and none[np.searchsorted(none, n)] == n:
            marked[0] = n
        for k in one:
            if k < n:
                marked[values[np.uint64(n - k)]] = n
        takes = len(two)
        while takes and n - two[takes - 1] < 2:
            takes -= 1
        for j in range(takes):
            m = n - two[j]
            row = np.uint64(m & (rows - 1))
            if owners[row] != m:
                owners[row], looked[row], usable = m, 1, count
                while usable and rare[usable - 1] >= m:
                    usable -= 1
                _mark_rare(sums[row], values, m, rare[:usable])
        value, split = 0, 1
        while True:
            found = marked[np.uint64(value)] == n
            for j in range(takes):
                m = n - two[j]
                found |= sums[np.uint64(m & (rows - 1)), np.uint64(value)] == m
                if found:
                    break
            if found:
                value += 1
                continue
            common = mask != 0 and not _is_rare(value, n, mask, alternates, shift)
            if common or takes == 0 or 2 * split > n:
                break
            split += max(_CHUNK, split // 4)
            for j in range(takes):
                m = n - two[j]
                row = np.uint64(m & (rows - 1))
                _mark_run(sums[row], values, m, looked[row], min(split, m // 2 + 1))
                looked[row] = max(looked[row], split)
        if value == width:
            return n, count, 2 * width
        values[n] = value
        if mask and not common:
            rare[count] = n
            count += 1
        steps += 4 + len(one) + count + split + value * (1 + takes)
    return stop, count, width
