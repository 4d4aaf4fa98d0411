"""Everything that one thing leads to."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def closure(start: T, following: Callable[[T], Iterable[T]]) -> set[T]:
    """
    >>> sorted(closure(12, lambda n: [n // 2]))
    [0, 1, 3, 6, 12]
    """
    found, stack = {start}, [start]
    while stack:
        new = set(following(stack.pop())) - found
        found |= new
        stack += new
    return found
