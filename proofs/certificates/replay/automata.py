from collections.abc import Callable

from .terms import Term


def valid(goal: Term, numeration: str, spend: Callable[[int], None]) -> bool | None:
    return None
