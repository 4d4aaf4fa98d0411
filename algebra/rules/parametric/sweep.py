"""A real variable that sweeps the line from left to right, so that ordinary code can compute with it.

At any moment it lies in one cell: a point, or an open interval. Arithmetic on it gives rational functions. A
comparison is answered for the left end of the cell, and cuts the cell short where the answer might change. So what a
computation gives is right all through the cell as it then is, and the next cell starts where that one ends.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from algebra.rules.parametric.functions import Ratio, lowest, negated, of_number, plus, times
from algebra.rules.parametric.roots import End, Polynomial, between, first_root, sign_at
from algebra.terms.primitives import Value

T = TypeVar("T")


class Cell(NamedTuple):
    low: End
    high: End
    found: Any


class Sweep:
    def __init__(self, tick: Callable[[], None]) -> None:
        self.low: End = -math.inf
        self.high: End = math.inf
        self.is_point, self._tick = False, tick
        self.variable = Varying(self, ((1, 0), (1,)))

    def cells(self, compute: Callable[[], T]) -> Iterator[Cell]:
        """Intervals and points in turn, which cover the line, each with what is computed there."""
        self.low = -math.inf
        while True:
            self._tick()
            self.high, self.is_point = math.inf, False
            found = compute()
            yield Cell(self.low, self.high, found)
            if self.high == math.inf:
                return
            self.low, self.is_point = self.high, True
            yield Cell(self.low, self.low, compute())

    def stop_at(self, end: End) -> None:
        if not self.is_point and end < self.high:
            self.high = end

    def sign(self, polynomial: Polynomial) -> int:
        if len(polynomial) < 2:
            return sign_at(polynomial, 0)
        if self.is_point:
            return sign_at(polynomial, self.low)
        if len(polynomial) == 2:  # as a bonus gives; this spares the search for roots
            root, rising = Fraction(-polynomial[1], polynomial[0]), 1 if polynomial[0] > 0 else -1
            if root <= self.low:
                return rising
            self.stop_at(root)
            return -rising
        self._tick()
        self.high = first_root(polynomial, self.low, self.high)
        return sign_at(polynomial, between(self.low, self.high))


def ratio_of(number: Value) -> Ratio:
    return number.ratio if isinstance(number, Varying) else of_number(number)


class Varying:
    """A number that depends on the sweep's variable."""

    __slots__ = ("_sweep", "ratio")

    def __init__(self, sweep: Sweep, ratio: Ratio) -> None:
        self._sweep, self.ratio = sweep, ratio

    def _of(self, ratio: Ratio) -> "Varying":
        return Varying(self._sweep, ratio)

    def __add__(self, other: Value) -> "Varying":
        if type(other) is int and other == 0:
            return self
        return self._of(plus(self.ratio, ratio_of(other)))

    def __mul__(self, other: Value) -> "Varying":
        if type(other) is int and other == 1:
            return self
        return self._of(times(self.ratio, ratio_of(other)))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Varying":
        return self._of(negated(self.ratio))

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __truediv__(self, other: Value) -> "Varying":
        top, bottom = ratio_of(other)
        return self._of(times(self.ratio, (bottom, top)))

    def __rtruediv__(self, other: Value) -> Value:
        return self._of(lowest(list(self.ratio[1]), list(self.ratio[0]))) * other

    def __pow__(self, exponent: int) -> Value:
        if exponent < 0:
            return 1 / self**-exponent
        if exponent == 0:
            return 1
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def _against(self, other: Value) -> int:
        top, bottom = (self - other).ratio
        return self._sweep.sign(top) * self._sweep.sign(bottom)

    def __abs__(self) -> "Varying":
        return -self if self < 0 else self

    def __eq__(self, other: Value) -> bool:
        return self._against(other) == 0

    def __lt__(self, other: Value) -> bool:
        return self._against(other) < 0

    def __le__(self, other: Value) -> bool:
        return self._against(other) <= 0

    def __gt__(self, other: Value) -> bool:
        return self._against(other) > 0

    def __ge__(self, other: Value) -> bool:
        return self._against(other) >= 0
