"""The ways in which a computation ends without a value."""

from collections.abc import Mapping
from typing import Any


class InputError(ValueError):
    """What the user wrote cannot be read. The message gives the place and the cause."""

    places: tuple[str, ...] = ()  # outermost first

    def within(self, place: str) -> "InputError":
        """The same error, with an enclosing place (a file, a claim, a key) in front."""
        error = InputError(f"{place}: {self}")
        error.places = (place, *self.places)
        return error


class Undefined(ArithmeticError):
    """The expression has no value here, as 1/0 has none."""


class TooHard(Exception):
    """There may be a value, but finding it is beyond a limit. This never decides a verdict."""


class TooLarge(TooHard):
    """A number, a list or a term would pass the size budget."""


class OutOfTime(Exception):
    """The deadline has passed. Unlike TooHard, it ends the work on the whole claim."""


class IllPosed(Exception):
    """A statement, or the rules that it is about, make no sense. It may name the point where that shows."""

    def __init__(self, reason: str, point: Mapping[Any, Any] | None = None) -> None:
        super().__init__(reason)
        self.point = point


class Endless(Exception):
    """A recursive function needs its own value, so its definition does not terminate."""

    def __init__(self, cycle: list[tuple[str, tuple[object, ...]]]) -> None:
        super().__init__(cycle)
        self.cycle = cycle  # (function name, arguments) of each call; the last repeats the first

    def __str__(self) -> str:
        calls = [f"{name}({', '.join(map(str, values))})" for name, values in self.cycle]
        return "the recursion does not end: " + " needs ".join(
            calls if len(calls) <= 8 else [*calls[:4], "...", *calls[-2:]]
        )
