"""Linear algebra modulo k, for the one definition that the checker knows by heart.

Lights Out counts its solutions by trying every way to press, and defines solvability and rank from that count. Where
a certificate's function is defined by exactly the text below, elimination gives the same number.
"""

from collections.abc import Callable
from functools import lru_cache

from .printing import Printer
from .terms import Clock, Function, called

Vector = tuple[int, ...]

_SOLUTIONS = """
solutions(board: list[int], buttons: list[list[int]], k: int) =
    (1 if all(state % k == 0 for state in board) else 0) if buttons == []
    else sum(solutions(pressed(board, buttons[0], count, k), buttons[1:], k) for count in range(0, k)),
    only where 2 <= k and all(len(effect) == len(board) for effect in buttons)
pressed(board: list[int], effect: list[int], count: int, k: int) =
    board if board == [] or effect == []
    else [(board[0] + count * effect[0]) % k, *pressed(board[1:], effect[1:], count, k)],
    only where 2 <= k
"""


def shortcut(function: Function) -> Callable[..., int] | None:
    if function.name != "solutions" or function.about:
        return None
    definitions = map(Printer().definition, dict.fromkeys([function, *called(function.guard, function.body)]))
    return _solutions if " ".join(definitions).split() == _SOLUTIONS.split() else None


def _solutions(board: Vector, buttons: tuple[Vector, ...], k: int) -> int:
    """Each vector in the span of the buttons is reached equally often. The board is cleared if it is one of them."""
    span = _span(buttons, k)
    return int(k ** len(buttons) // span) if _span((board, *buttons), k) == span else 0


@lru_cache(maxsize=4)
def _span(vectors: tuple[Vector, ...], k: int) -> int:
    """How many vectors these span modulo k. Euclid's algorithm clears each column in turn."""
    rows, size = [[entry % k for entry in vector] for vector in vectors], 1
    while rows and rows[0]:
        Clock.check()
        pivot, rest = [k] + [0] * (len(rows[0]) - 1), []
        for row in rows:
            while row[0]:
                times = pivot[0] // row[0]
                pivot, row = row, [(a - times * b) % k for a, b in zip(pivot, row, strict=True)]
            rest.append(row[1:])
        rows, size = rest, size * (k // pivot[0])
    return size
