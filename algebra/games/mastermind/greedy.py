"""A strategy for a size that is too large for the search. It needs no table of answers.

The first guess is Knuth's: its largest class is least. Each later one leaves the fewest secrets on average, of
a sample of guesses.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algebra.errors import OutOfTime
from algebra.games.mastermind.game import Code, Position, Tree
from algebra.games.mastermind.replay import replay
from algebra.games.mastermind.tables import Numbers, packed_answers
from algebra.limits import Deadline

_SAMPLE, _SAMPLE_A_SECRET = 400, 20  # guesses from among the secrets, and as many from all the codes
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
    first, misses = guesses[costs.index(min(costs))], (size.pins + 1) * (size.pins + 2) // 2 - 2
    low = _counted(len(secrets), misses)
    if len(costs) == len(guesses):
        low = max(low, 1 + _counted(min(costs) // 2, misses))
    high = None
    with suppress(OutOfTime):
        high = replay(_tree(position, secrets, first, deadline), position, deadline=deadline)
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


def _counted(secrets: int, misses: int) -> int:
    """The fewest guesses that could finish so many secrets: each hits one, and sorts the rest by the other answers."""
    guesses = capacity = 0
    while capacity < secrets:
        guesses, capacity = guesses + 1, 1 + misses * capacity
    return guesses


def _tree(position: Position, secrets: Numbers, first: Numbers, deadline: Deadline) -> Tree:
    size, random = position.size, np.random.default_rng(0)
    codes = np.array(size.codes(), np.int16)

    def chosen(left: Numbers) -> Numbers:
        best: Numbers = left[0]
        if len(left) > 2:
            count = min(_SAMPLE, _SAMPLE_A_SECRET * len(left))
            own = left if len(left) <= count else left[random.integers(len(left), size=count)]
            guesses = np.concatenate([own, codes[random.integers(len(codes), size=count)]])
            best = guesses[np.square(_classes(left, guesses)).sum(axis=1).argmin()]
        return best

    def grow(left: Numbers, guess: Numbers) -> Tree:
        deadline.check()
        tree: Tree = {"guess": size.spell(guess.tolist()), "next": {}}
        if len(left) > 1:
            (answers,) = packed_answers(left, guess[None])
            for said in sorted(set(answers.tolist()) - {16 * size.pins}):
                some = left[answers == said]
                tree["next"][f"{said // 16},{said % 16}"] = grow(some, chosen(some))
        return tree

    return grow(secrets, first)
