"""Compiling a hot loop with numba. Importing this module imports numba, which is slow."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, signature: Any = None, **options: Any) -> Function:
    """Kept on disk between runs, and free of the interpreter's lock. A function that calls itself needs a signature."""
    try:
        return cast(Function, numba.njit(signature, cache=True, nogil=True, **options)(function))
    except RuntimeError:  # there is no folder that numba can write its cache in
        return cast(Function, numba.njit(signature, nogil=True, **options)(function))


def uncounted(function: Function, signature: Any = None) -> Function:
    """For a function that allocates nothing: the arrays that it passes on need no reference counts."""
    return compiled(function, signature, _nrt=False)
