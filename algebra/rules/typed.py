"""Coordinates as a user types them, or passes them from Python: integers, and lists of them."""

import re
from fractions import Fraction
from typing import Any

from algebra.source import plain
from algebra.terms.domains import has_sort
from algebra.terms.primitives import Value
from algebra.terms.sorts import Sort

_DEEPEST = 25  # lists within lists; no domain that can be written is deeper


def frozen(value: Any) -> Value:
    """With tuples for its lists, as the evaluator has them."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def coordinate_value(given: object, sort: Sort) -> Value | None:
    """None if it is not of this sort."""
    value = frozen(given)
    return value if has_sort(value, sort) else None


def typed_values(text: str, fractions: bool = False) -> tuple[Value, ...] | None:
    """The integers and lists in a text such as `[3, 4] -1`, parted by commas or spaces. None if it has more.

    With `fractions`, a number may also be written as `1/6` or `0.25`.
    """
    more = r"(?:/0{0,17}[1-9][0-9]{0,17}|\.[0-9]{1,18})?" if fractions else ""
    open_lists: list[list[Value]] = [[]]
    for token in re.findall(f"-?[0-9]+{'(?:[/.][0-9]+)?' if fractions else ''}|[^ ,]", plain(text)):
        if token == "[" and len(open_lists) <= _DEEPEST:
            open_lists.append([])
        elif token == "]" and len(open_lists) > 1:
            items = tuple(open_lists.pop())
            open_lists[-1].append(items)
        elif re.fullmatch(f"-?[0-9]{{1,18}}{more}", token):
            number = Fraction(token)
            open_lists[-1].append(number.numerator if number.denominator == 1 else number)
        else:
            return None
    return tuple(open_lists[0]) if len(open_lists) == 1 else None
