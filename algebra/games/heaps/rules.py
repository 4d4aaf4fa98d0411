"""The rules of a heap game as definitions, with the sparse-space method behind them.

`none`, `one` and `two` hold the numbers of stones that a move may take, if it leaves no heap, one heap or two.
"""

from collections.abc import Callable
from typing import Any

from algebra.games.heaps.codes import Moves
from algebra.games.heaps.values import Values, values_of
from algebra.language.declarations import Definition, with_solver
from algebra.limits import Deadline
from algebra.terms.functions import Solver

SOLVER = "sparse-space method"
GAME = {"none": "set[int]", "one": "set[int]", "two": "set[int]"}
OTHER = {f"{name}2": domain for name, domain in GAME.items()}

PLAIN_WORK = 10_000  # below this the definitions are evaluated as they stand, and the solver need not be trusted

Arguments = tuple[Any, ...]


def _known(game: Arguments, heaps: int, deadline: Deadline) -> Values:
    none, one, two = (frozenset(k for k in takes if k >= least) for takes, least in zip(game, (1, 1, 0), strict=False))
    values = values_of(Moves(none, one, two))
    values.extend(heaps, deadline)
    return values


def _is_small(game: Arguments, heaps: int) -> bool:
    return heaps <= 0 or Moves(*game[:3]).work(heaps) < PLAIN_WORK


def _value(arguments: Arguments, deadline: Deadline) -> int | None:
    n = arguments[3]
    return None if _is_small(arguments, n) else _known(arguments, n + 1, deadline).between(n, n + 1)[0]


def _agrees(arguments: Arguments, deadline: Deadline) -> bool | None:
    low, high, p = arguments[3:]
    if not 0 <= low <= high or p < 0 or _is_small(arguments, high + p):
        return None
    values = _known(arguments, high + p, deadline)
    return values.between(low, high) == values.between(low + p, high + p)


def _none_shorter(arguments: Arguments, deadline: Deadline) -> bool | None:
    s, p = arguments[3:]
    if s < 0 or p < 1 or _is_small(arguments, s + 2 * p):
        return None
    values = _known(arguments, s + 2 * p - 1, deadline)
    return values.text(s, s + p) not in values.text(s + 1, s + 2 * p - 1)


def _alike(arguments: Arguments, deadline: Deadline) -> bool | None:
    games, high = (arguments[:3], arguments[3:6]), arguments[6]
    if all(_is_small(game, high) for game in games):
        return None
    first, second = (_known(game, high, deadline).between(0, high) for game in games)
    return first == second


def _solved(definition: Definition, compute: Callable[[Arguments, Deadline], Any]) -> Definition:
    return with_solver(definition, Solver(SOLVER, compute))


heap_value = _solved(
    Definition(
        "heap_value",
        {**GAME, "n": "int"},
        """mex({0 for k in none if 1 <= k and k == n}
        | {heap_value(none, one, two, n - k) for k in one if 1 <= k < n}
        | {heap_value(none, one, two, a) ^ heap_value(none, one, two, n - k - a)
           for k in two if 0 <= k for a in range(1, n - k)})""",
        decreases="n",
    ),
    _value,
)
repeats = Definition(
    "repeats",
    {**GAME, "s": "int", "p": "int"},
    "all(heap_value(none, one, two, n + p) == heap_value(none, one, two, n) for n in int if n >= s)",
    using=[heap_value],
)

# The finite conditions that a proof evaluates.

agrees = _solved(
    Definition(
        "agrees",
        {**GAME, "low": "int", "high": "int", "p": "int"},
        "all(heap_value(none, one, two, n + p) == heap_value(none, one, two, n) for n in range(low, high))",
        using=[heap_value],
    ),
    _agrees,
)
none_shorter = _solved(
    Definition(
        "none_shorter",
        {**GAME, "s": "int", "p": "int"},
        """all(any(heap_value(none, one, two, n + q) != heap_value(none, one, two, n) for n in range(s, s + p))
        for q in range(1, p))""",
        using=[heap_value],
    ),
    _none_shorter,
)
alike = _solved(
    Definition(
        "alike",
        {**GAME, **OTHER, "high": "int"},
        "all(heap_value(none, one, two, n) == heap_value(none2, one2, two2, n) for n in range(high))",
        using=[heap_value],
    ),
    _alike,
)
