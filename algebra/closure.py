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


def components(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """The strongly connected components that the starts lead to, each after those that it leads to (Tarjan).

    >>> components([1], {1: [2], 2: [3], 3: [2, 4], 4: []}.get)
    [[4], [2, 3], [1]]
    """
    found: list[list[T]] = []
    done: set[T] = set()
    waiting: list[T] = []  # met, but in no component yet
    places: dict[T, int] = {}  # of each in `waiting`
    lowest = [0]  # for each step of the path, the earliest place that it leads back to
    path: list[T] = []
    branches = [iter(starts)]
    while branches:
        for node in branches[-1]:
            if node not in places:
                places[node] = len(waiting)
                waiting.append(node)
                path.append(node)
                lowest.append(places[node])
                branches.append(iter(following(node)))
                break
            if node not in done:
                lowest[-1] = min(lowest[-1], places[node])
        else:
            branches.pop()
            low = lowest.pop()
            if path and low == places[path.pop()]:
                found.append(waiting[low:])
                done.update(waiting[low:])
                del waiting[low:]
            elif lowest:
                lowest[-1] = min(lowest[-1], low)
    return found
