"""Compiling a hot loop with numba. Importing this module imports numba, which is slow."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
from numba.core.compiler_lock import global_compiler_lock

from algebra.threads import hold_at_fork

Function = TypeVar("Function", bound=Callable[..., Any])

hold_at_fork(vars(global_compiler_lock)["_lock"])
hold_at_fork(llvmlite.binding.ffi.lib._lock._lock)


def compiled(function: Function, signature: Any = None, **options: Any) -> Function:
    """Kept on disk between runs, and free of the interpreter's lock. A function that calls itself needs a signature."""
    try:
        return cast(Function, numba.njit(signature, cache=True, nogil=True, **options)(function))
    except RuntimeError:  # there is no folder that numba can write its cache in
        return cast(Function, numba.njit(signature, nogil=True, **options)(function))


def uncounted(function: Function, signature: Any = None) -> Function:
    """For a function that allocates nothing: the arrays that it passes on need no reference counts."""
    return compiled(function, signature, _nrt=False)
