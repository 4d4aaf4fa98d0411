"""Coordinates as a user types them, or passes them from Python: integers, and lists of them."""

import json
import re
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


def typed_values(text: str) -> tuple[Value, ...] | None:
    """The integers and lists in a text such as `[3, 4] -1`, parted by commas or spaces. None if it has more."""
    tokens = re.findall(r"-?[0-9]+|[^ ,]", plain(text))
    depth = 0
    for token in tokens:
        depth += (token == "[") - (token == "]")
        if not 0 <= depth <= _DEEPEST or not re.fullmatch(r"-?[0-9]{1,18}|[][]", token):
            return None
    if depth:
        return None
    listed = ",".join(token if token in "[]" else str(int(token)) for token in ["[", *tokens, "]"])
    values: tuple[Value, ...] = frozen(json.loads(listed.replace("[,", "[").replace(",]", "]")))
    return values
