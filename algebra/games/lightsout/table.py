"""Every Grundy value of the two-player game on a small board, from the rules alone: no theorem is used."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algebra.errors import InputError
from algebra.games.lightsout.duel import flips
from algebra.games.lightsout.puzzles import Puzzle
from algebra.games.lightsout.sizes import TABLE_LIGHTS


def effect_masks(puzzle: Puzzle) -> tuple[int, ...]:
    """What each button flips, as a number whose highest bit is the first light.

    >>> from algebra.games.lightsout.puzzles import Grid
    >>> effect_masks(Grid(3, 3))[4]
    186
    """
    if puzzle.lights > TABLE_LIGHTS:
        raise InputError(f"a board of {puzzle.lights:,} lights is too large to tabulate: the limit is {TABLE_LIGHTS}")
    return tuple(sum(1 << puzzle.lights - 1 - light for light in effect) for effect in flips(puzzle))


def grundy_table(puzzle: Puzzle) -> tuple[bytes, ...]:
    """table[lit][unpressed], where each set of lights is a number whose highest bit is the first light.

    >>> from algebra.games.lightsout.puzzles import Grid
    >>> grundy_table(Grid(3, 3))[186][184]
    2
    """
    return tuple(row.tobytes() for row in np.ascontiguousarray(values(effect_masks(puzzle), puzzle.lights).T))


def values(effects: Sequence[int], lights: int) -> NDArray[np.uint8]:
    """values[unpressed, lit]. A press lowers the number of unpressed lights, so they are found in layers of that."""
    sets = np.arange(1 << lights)
    # powers[unpressed, lit] is 2**value. A value is at most the number of presses left, which is below 16.
    powers = np.ones((len(sets), len(sets)), np.uint16)
    for count in range(1, lights + 1):
        layer = sets[np.bitwise_count(sets) == count]
        seen = np.zeros((len(layer), len(sets)), np.uint16)
        for button, effect in enumerate(effects):
            bit = 1 << lights - 1 - button % lights
            able = np.flatnonzero(layer & bit)
            seen[able] |= powers[layer[able] ^ bit].take(sets ^ effect, axis=1)
        seen[:, 0] = 0  # a dark board has no moves
        powers[layer] = ~seen & (seen + 1)  # the lowest bit that is missing
    found: NDArray[np.uint8] = np.bitwise_count(powers - 1)
    return found
