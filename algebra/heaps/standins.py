"""The sparse-space method, behind the definitions in rules.py."""

from typing import Any

from algebra.heaps.codes import Moves
from algebra.heaps.values import Values, values_of
from algebra.limits import Deadline

PLAIN_WORK = 10_000  # below this the definitions are evaluated as they stand, and the solver need not be trusted

Arguments = tuple[Any, ...]


def _known(game: Arguments, heaps: int, deadline: Deadline) -> Values:
    none, one, two = (frozenset(k for k in takes if k >= least) for takes, least in zip(game, (1, 1, 0), strict=False))
    values = values_of(Moves(none, one, two))
    values.extend(heaps, deadline)
    return values


def _is_small(game: Arguments, heaps: int) -> bool:
    return heaps <= 0 or Moves(*game[:3]).work(heaps) < PLAIN_WORK


def heap_value(arguments: Arguments, deadline: Deadline) -> int | None:
    n = arguments[3]
    return None if _is_small(arguments, n) else _known(arguments, n + 1, deadline).between(n, n + 1)[0]


def agrees(arguments: Arguments, deadline: Deadline) -> bool | None:
    low, high, p = arguments[3:]
    if not 0 <= low <= high or p < 0 or _is_small(arguments, high + p):
        return None
    values = _known(arguments, high + p, deadline)
    return values.between(low, high) == values.between(low + p, high + p)


def none_shorter(arguments: Arguments, deadline: Deadline) -> bool | None:
    s, p = arguments[3:]
    if s < 0 or p < 1 or _is_small(arguments, s + 2 * p):
        return None
    values = _known(arguments, s + 2 * p - 1, deadline)
    return values.text(s, s + p) not in values.text(s + 1, s + 2 * p - 1)


def alike(arguments: Arguments, deadline: Deadline) -> bool | None:
    games, high = (arguments[:3], arguments[3:6]), arguments[6]
    if all(_is_small(game, high) for game in games):
        return None
    first, second = (_known(game, high, deadline).between(0, high) for game in games)
    return first == second
