"""What the loop needs to know of a game.

state   everything that has happened and still matters. It is immutable, so taking a move back costs nothing.
value   what the learner can make sure of from a state, against perfect play. Higher is better for the learner.
mistake a move of the learner's that lowers the value.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import Generic, TypeVar

from algebra.errors import InputError
from algebra.limits import Deadline
from algebra.source import plain, quoted

S = TypeVar("S")
M = TypeVar("M")

YOU, MACHINE = "you", "machine"


class Playable(ABC, Generic[S, M]):
    """A game with states S and moves M. Each class takes a deadline, and then its options by keyword."""

    title: str
    rules: str
    how: str  # to type a move
    idea: str  # the first hint, which names no move
    start: S
    deadline: Deadline

    @abstractmethod
    def mover(self, state: S) -> str | None:
        """YOU, the name of another, or None once the game is over."""

    @abstractmethod
    def read(self, state: S, text: str) -> M:
        """Raises InputError unless the text is a legal move."""

    @abstractmethod
    def spell(self, state: S, move: M) -> str:
        """As `read` takes it."""

    @abstractmethod
    def after(self, state: S, move: M) -> S: ...

    @abstractmethod
    def best(self, state: S) -> M:
        """A perfect move for whoever is to move."""

    @abstractmethod
    def value(self, state: S) -> int | Fraction: ...

    @abstractmethod
    def show(self, state: S) -> list[str]: ...

    @abstractmethod
    def prospect(self, state: S) -> str:
        """The value in words, as a clause; at the end, the result."""

    @abstractmethod
    def reason(self, state: S) -> list[str]:
        """Why the state has its value."""

    def is_drawn(self, state: S) -> bool:
        """Whether perfect play goes on for ever from here."""
        return False

    def asks(self, state: S) -> bool:
        """Whether the loop waits for the learner here."""
        return self.mover(state) == YOU


def learner_starts(first: object) -> bool:
    word = plain(str(first)).lower()
    if word not in (YOU, "me", MACHINE, "computer"):
        raise InputError(f"first: {quoted(first)} is neither `{YOU}` nor `{MACHINE}`")
    return word in (YOU, "me")


def numbers(written: object, needed: str) -> tuple[int, ...]:
    """Whole numbers from 0 on, as in `3 4 5` or `(3, 4, 5)`, or from Python a list."""
    listed = isinstance(written, Iterable) and not isinstance(written, str)
    text = " ".join(map(str, written)) if listed else plain(str(written))  # type: ignore[call-overload]
    words = re.split(r"[ ,]+", text.strip("()[] "))
    if not all(re.fullmatch("[0-9]{1,18}", word) for word in words):
        raise InputError(f"{quoted(text)} cannot be read; {needed}")
    return tuple(map(int, words))


def win_or_loss(winning: bool, over: bool) -> str:
    if over:
        return "you win" if winning else "the machine wins"
    return "you can force a win" if winning else "the machine can force a win"
