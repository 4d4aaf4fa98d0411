"""Counts over every position of the two-player game on a small board: the fast solvers of `surveys`.

Each array here is indexed [unpressed, lit], by two numbers whose highest bit is the first light.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from algebra.games.lightsout.table import values

Effects = tuple[int, ...]  # one for each light
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Census:
    """The Grundy values of all the positions of one game, and how far the parity rule agrees with them."""

    value_counts: tuple[int, ...]  # the number of positions of value 0, 1, ..., up to the greatest
    wrong_values: int  # positions where the parity rule gives another value
    wrong_winners: int  # those of them where it names the wrong winner
    lost_starts: tuple[int, ...]  # the lit boards that the first player loses, with no light pressed yet
    effects: Effects = field(repr=False)

    @property
    def wrong_by_traps(self) -> int:
        """At how many positions the trap rule names the wrong winner."""
        return _wrong_by_traps(self.effects)


@lru_cache(maxsize=512)
def census(effects: Effects) -> Census:
    """Count over the table of all Grundy values.

    >>> census((3, 3))
    Census(value_counts=(9, 7), wrong_values=1, wrong_winners=0, lost_starts=(1, 2))
    """
    true = values(effects, len(effects))
    ruled = np.where(_odd(len(effects)), np.uint8(1), _present(effects) * np.uint8(2))
    ruled[:, 0] = 0
    return Census(
        value_counts=tuple(int(np.count_nonzero(true == value)) for value in range(int(true.max()) + 1)),
        wrong_values=int(np.count_nonzero(true != ruled)),
        wrong_winners=int(np.count_nonzero((true == 0) != (ruled == 0))),
        lost_starts=tuple(np.flatnonzero(true[-1] == 0).tolist()[1:]),
        effects=effects,
    )


@lru_cache(maxsize=512)
def _wrong_by_traps(effects: Effects) -> int:
    odd, present, sets = _odd(len(effects)), _present(effects), np.arange(1 << len(effects))
    traps = odd & ~present
    for effect in set(effects):
        twins = sum(bit for bit, other in _lights(effects) if other == effect)
        traps &= present.take(sets ^ effect, axis=1) | ~odd[sets & twins]
    traps[:, 0] = False
    to_trap = np.zeros_like(traps)
    for bit, effect in _lights(effects):
        able = sets[sets & bit > 0]
        to_trap[able] |= traps[able ^ bit].take(sets ^ effect, axis=1)
    wins = np.where(odd, ~traps, present | to_trap)
    wins[:, 0] = False
    return int(np.count_nonzero(wins != (values(effects, len(effects)) > 0)))


@lru_cache(maxsize=256)
def trees(effects: Effects) -> tuple[tuple[int, int, int], ...]:
    """For each starting board, how many positions play can reach, how many moves join them, and in how many layers.

    The unpressed lights and the start fix the board, so these arrays are indexed [unpressed, start].
    """
    sets = np.arange(1 << len(effects))
    counts, change = np.bitwise_count(sets), np.zeros_like(sets)
    for bit, effect in _lights(effects):
        change[sets & bit == 0] ^= effect
    reached = np.zeros((len(sets), len(sets)), np.bool_)
    reached[-1] = True
    positions, moves, layers = np.zeros((3, len(sets)), np.int64)
    for count in range(len(effects), -1, -1):
        layer = sets[counts == count]
        here = reached[layer]
        size = here.sum(axis=0, dtype=np.int16)
        here[np.arange(len(layer)), change[layer]] = False  # the board is dark, so play stops
        positions += size
        layers += size > 0
        moves += count * here.sum(axis=0, dtype=np.int16)
        for bit, _ in _lights(effects):
            able = layer & bit > 0
            reached[layer[able] ^ bit] |= here[able]
    return tuple(zip(positions.tolist(), moves.tolist(), layers.tolist(), strict=True))


def _lights(effects: Effects) -> Iterator[tuple[int, int]]:
    """The bit and the effect of each light."""
    return ((1 << place, effect) for place, effect in enumerate(reversed(effects)))


def _odd(lights: int) -> Flags:
    """Whether an odd number of lights are unpressed, as one column."""
    return np.asarray(np.bitwise_count(np.arange(1 << lights)) % 2 == 1)[:, np.newaxis]


def _present(effects: Effects) -> Flags:
    """Whether the board is the effect of an unpressed light."""
    sets = np.arange(1 << len(effects))
    present = np.zeros((len(sets), len(sets)), np.bool_)
    for bit, effect in _lights(effects):
        present[sets & bit > 0, effect] = True
    return present
