"""Counts in messages: checking one that a user gave, and putting one into words."""

from collections.abc import Iterable
from numbers import Integral, Rational

from algebra.errors import InputError
from algebra.source import quoted

_LEAST_UNSHOWN = 10**60  # a message has no room for more digits, and Python refuses to print very many


def require_between(name: str, value: object, least: int, most: int) -> int:
    """The value as a Python integer, which one of numpy's is not. The error has the name as its place."""
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    if isinstance(value, Rational) and max(abs(int(value.numerator)), int(value.denominator)) >= _LEAST_UNSHOWN:
        shown = "a number so long"
    elif isinstance(value, str):
        shown = f"{quoted(value)}, which is text"
    else:
        shown = quoted(value)
    raise InputError(f"a whole number from {least} to {most:,} is needed, not {shown}").within(name)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def either(items: Iterable[object], word: str = "or") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last
