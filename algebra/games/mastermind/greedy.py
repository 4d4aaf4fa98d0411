"""A strategy for a size that is too large for the search. It needs no table of answers.

The first guess is Knuth's: its largest class is least. Each later one leaves the fewest secrets on average, of
a sample of guesses.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algebra.errors import OutOfTime
from algebra.games.mastermind.game import Code, Position, Size, Tree
from algebra.games.mastermind.replay import replay
from algebra.games.mastermind.tables import Numbers, packed_answers
from algebra.limits import Deadline

_SAMPLE, _SAMPLE_A_SECRET = 400, 20  # guesses from among the secrets, and as many from all the codes
_TRIES, _MOST_FAILURES = 4, 100  # in one state, and for one depth
_PAIRS = 1 << 20  # that are scored at a time
_ANSWERS = 16 * 9  # as they are packed


class Plan(NamedTuple):
    guess: Code
    low: int  # fewer guesses cannot always finish, by counting
    high: int | None  # the longest play of a replayed tree that starts so, unless the time ran out


def plan(position: Position, asked: Sequence[Code], deadline: Deadline) -> Plan:
    """For the classic game, where the guesses so far have left these secrets."""
    size, secrets = position.size, np.array(position.changed, np.int16)
    guesses = np.array(_distinct_guesses(position, asked), np.int16)
    rows, costs = max(1, _PAIRS // len(secrets)), list[int]()
    with suppress(OutOfTime):
        for start in range(0, len(guesses), rows):
            costs += _costs(secrets, guesses[start : start + rows]).tolist()
            deadline.check()
    first = guesses[costs.index(min(costs))]
    low = _counted(len(secrets), size)
    if len(costs) == len(guesses):
        low = max(low, 1 + _counted(min(costs) // 2, size))
    high = None
    with suppress(OutOfTime):
        high = replay(_Growth(size, deadline).shallowest(secrets, first, low), position, deadline=deadline)
    return Plan(tuple(first.tolist()), low, high)


def _distinct_guesses(position: Position, asked: Sequence[Code]) -> list[Code]:
    """One for each way of renaming the colours that no guess has had. At the start the order of pins is free too."""
    unused = [colour for colour in range(1, position.size.colours + 1) if all(colour not in code for code in asked)]

    def is_first(code: Code) -> bool:
        new = [colour for colour in dict.fromkeys(code) if colour in unused]
        return new == unused[: len(new)] and (bool(asked) or list(code) == sorted(code))

    return list(filter(is_first, position.size.codes()))


def _classes(secrets: Numbers, guesses: Numbers) -> NDArray[np.int64]:
    """For each guess, how many secrets give each answer that misses."""
    answers = packed_answers(secrets, guesses) + _ANSWERS * np.arange(len(guesses))[:, None]
    classes = np.bincount(answers.ravel(), minlength=_ANSWERS * len(guesses)).reshape(-1, _ANSWERS)
    return classes[:, : 16 * secrets.shape[1]]


def _costs(secrets: Numbers, guesses: Numbers) -> NDArray[np.int64]:
    """For each guess, twice its largest class, and one more if it cannot be the secret."""
    classes = _classes(secrets, guesses)
    costs: NDArray[np.int64] = 2 * classes.max(axis=1) + (classes.sum(axis=1) == len(secrets))
    return costs


def _counted(secrets: int, size: Size) -> int:
    """The fewest guesses that could finish so many secrets: each hits one, and sorts the rest by the other answers."""
    misses = (size.pins + 1) * (size.pins + 2) // 2 - 2
    guesses = capacity = 0
    while capacity < secrets:
        guesses, capacity = guesses + 1, 1 + misses * capacity
    return guesses


class _Growth:
    """Trees of a given depth. Where a guess does not finish in time another sample is tried, but not too often."""

    def __init__(self, size: Size, deadline: Deadline) -> None:
        self._size, self._deadline = size, deadline
        self._codes, self._random = np.array(size.codes(), np.int16), np.random.default_rng(0)
        self._failures = 0

    def shallowest(self, secrets: Numbers, first: Numbers, low: int) -> Tree:
        """It ends, since the best of a sample always leaves fewer secrets."""
        depth = low
        while not (tree := self._after(secrets, first, depth)):
            depth, self._failures = depth + 1, 0
        return tree

    def _after(self, secrets: Numbers, guess: Numbers, depth: int) -> Tree | None:
        self._deadline.check()
        (answers,), branches = packed_answers(secrets, guess[None]), {}
        for said, _ in Counter(answers.tolist()).most_common():
            if said != 16 * self._size.pins:
                if not (branch := self._finishing(secrets[answers == said], depth - 1)):
                    return None
                branches[f"{said // 16},{said % 16}"] = branch
        return {"guess": self._size.spell(guess.tolist()), "next": branches}

    def _finishing(self, secrets: Numbers, depth: int) -> Tree | None:
        if _counted(len(secrets), self._size) > depth:
            return None
        if len(secrets) == 1:
            return {"guess": self._size.spell(secrets[0].tolist())}
        if len(secrets) <= min(3, depth):
            return self._after(secrets, secrets[0], depth)
        for _ in range(_TRIES):
            if self._failures > _MOST_FAILURES:
                break
            if tree := self._after(secrets, self._best_of_a_sample(secrets), depth):
                return tree
            self._failures += 1
        return None

    def _best_of_a_sample(self, secrets: Numbers) -> Numbers:
        count, drawn = min(_SAMPLE, _SAMPLE_A_SECRET * len(secrets)), self._random.integers
        own = secrets if len(secrets) <= count else secrets[drawn(len(secrets), size=count)]
        guesses = np.concatenate([own, self._codes[drawn(len(self._codes), size=count)]])
        best: Numbers = guesses[np.square(_classes(secrets, guesses)).sum(axis=1).argmin()]
        return best
