"""Linear algebra modulo k, for the two definitions that the checker knows by heart.

Lights Out counts its solutions by trying every way to press, and defines solvability and rank from that count. Where
a certificate's function is defined by exactly the text below, elimination gives the same number.
"""

import math
from collections.abc import Callable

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
_RANK = """
rank(buttons: list[list[int]], prime: int) =
    0 if buttons == [] else rank(buttons[1:], prime) + (1 if not solvable(buttons[0], buttons[1:], prime) else 0),
    only where 2 <= prime and all(len(effect) == len(buttons[0]) for effect in buttons)
    and all(prime % d != 0 for d in range(2, isqrt(prime) + 1))
solvable(board: list[int], buttons: list[list[int]], k: int) = solutions(board, buttons, k) > 0, only where 2 <= k
"""


def shortcut(function: Function) -> Callable[..., int] | None:
    if function.name not in ("solutions", "rank") or function.about:
        return None
    words = " ".join(map(Printer().definition, dict.fromkeys([function, *called(function.body)]))).split()
    return _solutions if words == _SOLUTIONS.split() else _rank if words == (_RANK + _SOLUTIONS).split() else None


def _rank(buttons: tuple[Vector, ...], prime: int) -> int:
    return round(math.log(_span(buttons, prime), prime))


def _solutions(board: Vector, buttons: tuple[Vector, ...], k: int) -> int:
    """Each vector in the span of the buttons is reached equally often. The board is cleared if it is one of them."""
    span = _span(buttons, k)
    return int(k ** len(buttons) // span) if _span((board, *buttons), k) == span else 0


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
