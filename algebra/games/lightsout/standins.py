"""The fast code behind the definitions in rules.py and surveys.py. Each imports numpy only when it is called."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from algebra.engines import workers
from algebra.errors import InputError, TooLarge
from algebra.games.lightsout.nullity import cross_nullity
from algebra.games.lightsout.sizes import NULLITY_SIDE, TABLE_LIGHTS
from algebra.limits import Deadline
from algebra.linear.engines import GALOIS_WORKER, Engine, choose_engine

Arguments = tuple[Any, ...]


def _require_size(height: int, width: int, modulus: int, engine: Engine | None = None) -> None:
    try:
        choose_engine(height, width, modulus, engine)
    except InputError as error:
        raise TooLarge(str(error)) from None


def solutions(arguments: Arguments, deadline: Deadline) -> int | None:
    from algebra.linear import systems

    board, buttons, states = arguments
    if not board or not buttons:
        return None
    _require_size(len(board), len(buttons), states)
    return systems.solve(list(zip(*buttons, strict=True)), [-state for state in board], states).count


def rank(arguments: Arguments, deadline: Deadline) -> int | None:
    rows, prime = arguments
    if not rows:
        return None
    _require_size(len(rows), len(rows[0]), prime, "galois")
    return int(workers.run(GALOIS_WORKER, "rank", (rows, prime), deadline))


def nullity(arguments: Arguments, deadline: Deadline) -> int:
    if max(arguments) > NULLITY_SIDE:
        raise TooLarge(f"the nullity is found for sides up to {NULLITY_SIDE:,}")
    rows, columns = arguments
    return cross_nullity(rows, columns, deadline=deadline)


def _tabled(read: Callable[[ModuleType, tuple[int, ...]], Any]) -> Callable[[Arguments, Deadline], Any]:
    def compute(arguments: Arguments, deadline: Deadline) -> Any:
        (ops,) = arguments
        return read(import_module("algebra.games.lightsout.census"), ops) if len(ops) <= TABLE_LIGHTS else None

    return compute


value_counts = _tabled(lambda fast, ops: fast.census(ops).value_counts)
wrong_values = _tabled(lambda fast, ops: fast.census(ops).wrong_values)
wrong_winners = _tabled(lambda fast, ops: fast.census(ops).wrong_winners)
wrong_by_traps = _tabled(lambda fast, ops: fast.census(ops).wrong_by_traps)
lost_starts = _tabled(lambda fast, ops: fast.census(ops).lost_starts)
trees = _tabled(lambda fast, ops: fast.trees(ops))
