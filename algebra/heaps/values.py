"""The Grundy values of a heap game, as far as they are known, and the search for their period."""

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING

from algebra.errors import TooLarge
from algebra.heaps.codes import MOST_HEAPS, Moves
from algebra.limits import Deadline
from algebra.threads import per_thread

if TYPE_CHECKING:
    from algebra.heaps.sparse import Sieve

Progress = Callable[[int], object]  # is told how many heaps have a value

_UNCOMPILED_WORK = 300_000  # up to here, Python is done before numba is loaded


class Values:
    """The heaps below `known` have their values. It only ever grows, and only one thread may extend it."""

    def __init__(self, moves: Moves) -> None:
        self.moves, self.known = moves, 1
        self._table = array("H", [0])
        self._sieve: Sieve | None = None

    def extend(self, heaps: int, deadline: Deadline, progress: Progress | None = None) -> None:
        if heaps > MOST_HEAPS + 1:
            raise TooLarge(f"heaps of more than {MOST_HEAPS:,} stones are past the limit")
        if heaps > len(self._table):
            room = min(max(heaps, 2 * len(self._table)), MOST_HEAPS + 1)
            self._table = self._table + array("H", [0]) * (room - len(self._table))
        while self.known < heaps:
            deadline.check()
            if self._sieve is None and self.moves.work(heaps) <= _UNCOMPILED_WORK:
                self._step()
            else:
                self._burst(heaps)
                if progress:
                    progress(self.known)

    def _step(self) -> None:
        n, table, moves = self.known, self._table, self.moves
        options = {table[n - k] for k in moves.one if k < n} | ({0} if n in moves.none else set())
        options |= {table[a] ^ table[n - k - a] for k in moves.two for a in range(1, (n - k) // 2 + 1)}
        table[n] = min(set(range(len(options) + 1)) - options)
        self.known += 1

    def _burst(self, heaps: int) -> None:
        from algebra.heaps.sparse import Sieve

        self._sieve = self._sieve or Sieve(self.moves, max(self.between(0, self.known)))
        self.known = self._sieve.advance(self._table, self.known, heaps)

    def between(self, low: int, high: int) -> "array[int]":
        """A copy of the values from `low` up to `high`, which must be known."""
        if not 0 <= low <= high <= self.known:
            raise IndexError("these values are not known")
        return self._table[low:high]

    def text(self, low: int, high: int, step: int = 1) -> str:
        """One character for each value, since Python compares and searches text in linear time."""
        return self.between(low, high)[::step].tobytes().decode("utf-16")

    def period(self, heaps: int) -> tuple[int, int] | None:
        """The least pre-period and period, if the first heaps, which must be known, are enough to prove them."""
        reach = self.moves.reach
        tail = (heaps + reach + 3) // 2 if self.moves.two else reach + 1  # a window that proves a period covers this
        if tail >= heaps:
            return None
        backwards = self.text(0, heaps, -1)
        if (period := backwards.find(backwards[:tail], 1)) < 0:
            return None
        preperiod = heaps - period - common_prefix(backwards, backwards[period:])
        return (preperiod, period) if window_end(self.moves, preperiod, period) + period <= heaps else None


def window_end(moves: Moves, preperiod: int, period: int) -> int:
    """A period that holds from the pre-period up to this heap holds for ever."""
    return preperiod + moves.reach + 1 + (preperiod + period + 1 if moves.two else 0)


def common_prefix(first: str, second: str) -> int:
    """The length of the longest text that both start with."""
    same, most = 0, min(len(first), len(second))
    while same < most:
        middle = (same + most + 1) // 2
        same, most = (middle, most) if first[same:middle] == second[same:middle] else (same, middle - 1)
    return same


# The latest games keep their values, so that a proof does not compute again what the search did.
values_of = per_thread(Values, most=2)
