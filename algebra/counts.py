"""Counts in messages: checking one that a user gave, and putting one into words."""

from collections.abc import Iterable
from numbers import Integral

from algebra.errors import InputError
from algebra.source import quoted


def require_between(what: str, value: object, least: int, most: int) -> int:
    """The value as a Python integer, which one of numpy's is not."""
    if isinstance(value, bool) or not isinstance(value, int | Integral) or not least <= int(value) <= most:
        shown = "far outside that" if isinstance(value, int) and value.bit_length() > 64 else quoted(value)
        kind = "the text " * isinstance(value, str)
        raise InputError(f"{what} must be an integer from {least} to {most:,}, and it is {kind}{shown}")
    return int(value)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def either(items: Iterable[object], word: str = "or") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last
