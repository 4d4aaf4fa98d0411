"""Whether bounds on some sums of unknowns can all be met, in exact arithmetic, with the multiples that show why not.

There are few unknowns and many sums. So it keeps one sum for each unknown at a chosen value, and the inverse of their
matrix, as integers over one denominator.
"""

from operator import mul
from typing import NamedTuple

Form = tuple[int, ...]  # the factor of each unknown
LOW, HIGH = range(2)


class Bound(NamedTuple):
    value: int
    literal: int  # that says so


class Simplex:
    def __init__(self, size: int) -> None:
        self._forms: list[Form] = []
        self._numbers: dict[Form, int] = {}
        self.bounds: tuple[dict[int, Bound], dict[int, Bound]] = ({}, {})  # by side, and by the form's number
        self._columns = [[int(i == j) for i in range(size)] for j in range(size)]
        self._held = [self.number(tuple(column)) for column in self._columns]
        self._values, self._denominator = [0] * size, 1
        self.pivots = 0

    def number(self, form: Form) -> int:
        if form not in self._numbers:
            self._numbers[form] = len(self._forms)
            self._forms.append(form)
        return self._numbers[form]

    def _point(self) -> list[int]:
        return [sum(map(mul, row, self._values)) for row in zip(*self._columns, strict=True)]

    def _row(self, form: Form) -> list[int]:
        return [sum(map(mul, form, column)) for column in self._columns]

    def conflict(self) -> list[tuple[int, int]] | None:
        """Multiples of bounds, with their literals, that add up to something false. None if all can be met."""
        lows, highs = self.bounds
        for j, held in enumerate(self._held):
            if held in lows:
                self._values[j] = max(self._values[j], lows[held].value)
            if held in highs:
                self._values[j] = min(self._values[j], highs[held].value)
        while broken := self._broken():
            number, side = broken
            row, bound = self._row(self._forms[number]), self.bounds[side][number]
            stuck, free = [(self._denominator, bound.literal)], []
            for j, factor in enumerate(row):
                if factor:
                    limit = self.bounds[HIGH if (factor > 0) == (side == LOW) else LOW].get(self._held[j])
                    if limit and limit.value == self._values[j]:
                        stuck.append((abs(factor), limit.literal))
                    else:
                        free.append(j)
            if not free:
                return stuck
            self._pivot(min(free, key=self._held.__getitem__), row, number, bound.value)
        return None

    def _broken(self) -> tuple[int, int] | None:
        """The first, which is Bland's rule against going round in circles."""
        point, (lows, highs) = self._point(), self.bounds
        for number in sorted(lows.keys() | highs.keys()):
            value = sum(map(mul, self._forms[number], point))
            if number in lows and value < lows[number].value * self._denominator:
                return number, LOW
            if number in highs and value > highs[number].value * self._denominator:
                return number, HIGH
        return None

    def _pivot(self, j: int, row: list[int], number: int, value: int) -> None:
        old, own = self._columns[j], row[j]
        divisor = self._denominator if own > 0 else -self._denominator
        self._columns = [
            [(x * own - y * factor) // divisor for x, y in zip(column, old, strict=True)]
            for column, factor in zip(self._columns, row, strict=True)
        ]
        self._columns[j] = old if own > 0 else [-y for y in old]
        self._held[j], self._values[j], self._denominator = number, value, abs(own)
        self.pivots += 1

    def split(self) -> tuple[Form, int] | None:
        """A form that lies strictly between this integer and the next, or None if the unknowns are integers.

        As in Gomory's cuts, it is an unknown less whole multiples of the forms that are held, so few of those move it.
        """
        point, denominator, size = self._point(), self._denominator, len(self._held)
        lows, highs = self.bounds
        widths = [highs[n].value - lows[n].value if n in lows and n in highs else _WIDE for n in self._held]
        found = []
        for i in [i for i, value in enumerate(point) if value % denominator]:
            form, width = [int(k == i) for k in range(size)], 0
            for column, held, own in zip(self._columns, self._held, widths, strict=True):
                whole = (2 * column[i] + denominator) // (2 * denominator)
                form = [x - whole * y for x, y in zip(form, self._forms[held], strict=True)]
                width += abs(column[i] - whole * denominator) * own
            found.append((width, sum(map(abs, form)), tuple(form)))
        if not found:
            return None
        best = min(found)[-1]
        return best, sum(map(mul, best, point)) // denominator


_WIDE = 1 << 40
