"""The values of some variables, as a player gives them: in order, or each with its name."""

import re
from collections.abc import Iterable, Sequence

from algebra.errors import InputError
from algebra.rules.graph import Position
from algebra.rules.typed import typed_values
from algebra.source import plain, quoted
from algebra.terms.domains import has_sort
from algebra.terms.sorts import REAL
from algebra.terms.tree import Term


def read_values(written: object, variables: Sequence[Term]) -> Position:
    """As in `3 4`, `(3, 4)`, `[1, 2] 0` or `n=3 m=4`, or from Python a list. A lone list needs no brackets."""
    names = [variable.data for variable in variables]
    has_lists = any(variable.sort.inner for variable in variables)
    each = f"one {'value' if has_lists else 'number'} for each of " if len(names) > 1 else ""
    needed = f"give {each}{', '.join(names)}{', with a list written as [3, 4]' if has_lists else ''}"
    is_listed = isinstance(written, Iterable) and not isinstance(written, str)
    text = " ".join(map(str, written)) if is_listed else plain(str(written))  # type: ignore[call-overload]
    values = _by_name(text, variables) if "=" in text else _in_order(text, variables)
    if values is None:
        raise InputError(f"{quoted(text)} cannot be read; {needed}")
    if not _fits(values, variables):
        raise InputError(needed)
    return values


def _fits(values: Position, variables: Sequence[Term]) -> bool:
    return len(values) == len(variables) and all(map(has_sort, values, [variable.sort for variable in variables]))


def _typed(text: str, variables: Sequence[Term]) -> Position | None:
    return typed_values(text, fractions=any(variable.sort == REAL for variable in variables))


def _in_order(text: str, variables: Sequence[Term]) -> Position | None:
    if not any(variable.sort.inner for variable in variables):
        return _typed(text.strip("()[] "), variables) or None
    values = _typed(text.replace("(", "[").replace(")", "]"), variables)
    if not values:
        return None
    readings = [values, (values,)]
    if len(values) == 1 and isinstance(values[0], tuple):
        readings.append(values[0])  # brackets around them all
    return next((reading for reading in readings if _fits(reading, variables)), values)


def _by_name(text: str, variables: Sequence[Term]) -> Position | None:
    names = [variable.data for variable in variables]
    before, *pieces = re.split(r"(\w+) ?=", text)
    if before.strip(" ,") or len(pieces) != 2 * len(names):
        return None
    given = {}
    for name, rest in zip(pieces[::2], pieces[1::2], strict=True):
        values = _typed(rest, variables) or ()
        if len(values) != 1:
            return None
        given[name if name in names else name.swapcase()] = values[0]
    return tuple(given[name] for name in names) if given.keys() == {*names} else None
