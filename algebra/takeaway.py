"""What take-away games are given: exact numbers and take sets, as people write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from algebra.counts import require_between
from algebra.errors import InputError
from algebra.source import plain, quoted
from algebra.terms.text import value_text

Number = int | float | str | Fraction | Decimal
Take = str | Iterable[int]

MOST_MOVES = 100  # in a take set
MOST_DEFINED = 20  # in one whose game is written as definitions, which compare each move with every other
LARGEST_TAKE = 1_000_000

_DECIMAL = r"(?:[0-9]{1,100}(?:\.[0-9]{0,100})?|\.[0-9]{1,100})(?:[eE][-+]?[0-9]{1,2})?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL}) ?(?:/ ?({_DECIMAL}))? ?(%)?")


def _written(value: object) -> str:
    return value_text(value) if isinstance(value, int | Fraction) else str(value)


def exact(name: str, value: Number) -> Fraction:
    """`0.25`, `1/4` and `25%` are one number. A float means what it prints as, so 0.1 is 1/10."""
    if not (parts := _NUMBER.fullmatch(plain(written := _written(value)))):
        raise InputError(f"{name}: {quoted(written)} is not a number such as 0.25, 1/4 or 25%, of up to 100 digits")
    if not (divisor := Fraction(parts[2] or 1)):
        raise InputError(f"{name}: {quoted(written)} divides by zero")
    if abs(number := Fraction(parts[1]) / divisor / (100 if parts[3] else 1)) >= 10**100:
        raise InputError(f"{name}: {quoted(written)} has more than 100 digits before the point")
    return number


def take_set(take: Take, most: int = MOST_MOVES, name: str = "take") -> tuple[int, ...]:
    """The numbers of stones that a move may take, in rising order. As text it is `1,3,4`, or with a range `1..3,7`."""
    sizes: list[Any] = []
    if isinstance(take, str):
        for word in plain(take).strip("{}[]() ").replace(",", " ").split():
            if not (ends := re.fullmatch(r"(-?[0-9]{1,18})(?:\.\.([0-9]{1,18}))?", word)):
                raise InputError(f"{name}: {quoted(word)} is not a number of stones; write the moves as in 1,3,4")
            if not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
                raise InputError(f"{name}: the range {quoted(word)} is empty")
            sizes += span[: most + 1]
    elif isinstance(take, Iterable):
        sizes += [size for size, _ in zip(take, range(most + 1), strict=False)]
    else:
        raise InputError(f"{name}: the sizes of the moves are needed, as in (1, 3, 4), not {quoted(_written(take))}")
    if not 1 <= len(sizes) <= most:
        raise InputError(f"{name}: from 1 to {most} sizes of move are needed")
    return tuple(sorted({require_between(name, size, 1, LARGEST_TAKE) for size in sizes}))
