"""What makes the package safe from threads, and after a fork. In the order of preference:

`per_thread`     State that changes for a long time, such as a table, is not shared. Nobody waits for it.
`once`           What is worked out and then kept is not locked either. Threads may race, but all get one result.
`new_lock`       A short step on state that must be shared takes a lock. A fork waits until these locks are free,
                 so a child never finds one held, or a step half done.
"""

import _imp
import importlib._bootstrap
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import lru_cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")

_LARGE_STACK = 32 << 20  # bytes; eight times what the longest expression needs
_PATIENCE = 0.02  # seconds that a fork waits for one lock while it holds others, whose waiters may hold that one
# What is imported late, and so perhaps in another thread. A user's own import may never end, so it is not waited for.
_PACKAGES = {
    "algebra",
    "proofs",
    "distributed",
    "galois",
    "llvmlite",
    "matplotlib",
    "mpmath",
    "numba",
    "numpy",
    "sympy",
}


def per_thread(function: Callable[P, T], most: int = 1) -> Callable[P, T]:
    """Like `lru_cache`, but each thread has values of its own. They are freed when it ends."""
    own = threading.local()

    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        if not hasattr(own, "cached"):
            own.cached = lru_cache(most)(function)
        return cast(T, own.cached(*args, **kwargs))

    return cached


def once(function: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, but threads that ask at the same moment get the same object too."""
    values: dict[Hashable, T] = {}

    @wraps(function)
    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        key = args, tuple(kwargs.items())
        if key not in values:
            values.setdefault(key, function(*args, **kwargs))
        return values[key]

    return cached


class cached_property(Generic[T]):
    """`once` for an attribute. In Python 3.11 that of `functools` has one lock for all instances, which deadlocks."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return cast(T, self)
        return cast(T, vars(instance).setdefault(self._method.__name__, self._method(instance)))


_locks: list[threading.RLock] = []
_forking = threading.local()


def new_lock() -> threading.RLock:
    """A lock for a whole module. If its steps can take long, wait for it with `limits.holding`."""
    lock = threading.RLock()
    hold_at_fork(lock)
    return lock


def hold_at_fork(lock: threading.RLock) -> None:
    """Treat a library's lock as one of ours."""
    if lock not in _locks:
        _locks.append(lock)


_resizing = new_lock()


def on_a_large_stack(function: Callable[[], T]) -> T:
    """For C code that recurses as deep as its input, which would overrun the stack that some threads have."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    with _resizing:
        usual = threading.stack_size(_LARGE_STACK)
        try:
            threading.Thread(target=run, daemon=True).start()
        finally:
            threading.stack_size(usual)
    return outcome.result()


def _another_is_importing() -> bool:
    """Python leaves such a module locked for ever in a child. It has no public way to tell."""
    for name, reference in vars(importlib._bootstrap)["_module_locks"].copy().items():
        package, lock = name.partition(".")[0], reference()
        needed = package in _PACKAGES or package in sys.stdlib_module_names
        if needed and lock is not None and lock.owner not in (None, threading.get_ident()):
            return True
    return False


def _take_all(held: ExitStack) -> bool:
    for lock in _locks:
        if not lock.acquire(timeout=_PATIENCE):
            return False
        held.callback(lock.release)
    count = len(_locks)
    _imp.acquire_lock()  # no import can begin now
    held.callback(_imp.release_lock)
    return not _another_is_importing() and len(_locks) == count


def _before_fork() -> None:
    _forking.held = ExitStack()
    while not _take_all(_forking.held):
        _forking.held.close()
        time.sleep(_PATIENCE)


def _after_fork() -> None:
    _forking.held.close()


def in_each_child(step: Callable[[], object]) -> None:
    """Take this step after a fork, in the child."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=step)


if hasattr(os, "register_at_fork"):
    # These take locks of their own at a fork, which an import that we wait for may need. If they register before
    # us, they take them after us.
    importlib.import_module("logging")
    with suppress(RuntimeError):  # it refuses once the main thread has ended
        importlib.import_module("concurrent.futures.thread")
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
