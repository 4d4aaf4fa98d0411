"""Addition in the fields GF(2**w). An element is a polynomial over GF(2), numbered by its coefficients as digits."""

from typing import Any

from algebra.engines import workers
from algebra.language.declarations import Definition, Opaque
from algebra.limits import Deadline

WIDEST = 10  # whose table galois is asked for: it has 4**w entries

field_sum = Definition(
    "field_sum",
    {"w": "int", "a": "int", "b": "int"},
    "0 if w <= 0 else 2*field_sum(w - 1, a // 2, b // 2) + (a + b) % 2",
)


def galois_table(width: int) -> tuple[tuple[int, ...], ...]:
    """The addition table of GF(2**width), by galois. This runs in a worker."""
    import galois

    galois.GF(2, compile="python-calculate")  # compiling takes seconds, and each field is built on this one
    field = galois.GF(2**width, compile="python-calculate")
    return tuple(map(tuple, (field.elements[:, None] + field.elements[None, :]).tolist()))


def ask_galois(args: tuple[Any, ...], deadline: Deadline) -> Any:
    return workers.run(__name__, "galois_table", args, deadline) if args[0] <= WIDEST else None


addition_table = Opaque(
    "addition_table",
    {"w": "1.."},
    "[[field_sum(w, a, b) for b in range(2**w)] for a in range(2**w)]",
    returns="list[list[int]]",
    using=[field_sum],
)
