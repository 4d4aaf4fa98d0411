"""The book's toy and pictures: a board with its quiet patterns, and the game for two."""

import itertools
import random
from collections import Counter
from typing import Any

from algebra.games.lightsout.table import effect_masks, grundy_table
from proofs.pages.toys import Data
from proofs.topics.lightsout import api as lightsout

_WIDTH, _LAYER = 640, 46  # of the layered graph
_START = 0b010_110_011  # its top. An even number of presses clear this board, so the value 2 occurs


def build(timeout: float) -> Data:
    grid, draw = lightsout.Grid(5, 5), random.Random(7)
    effects, basis = grid.effects(), lightsout.quiet_patterns(grid).generators

    def scrambled(presses: int) -> list[int]:
        pressed = draw.sample(effects, presses)
        return [sum(light in effect for effect in pressed) % 2 for light in range(grid.lights)]

    starts = {"Easy": scrambled(3), "Harder": scrambled(7), "All on": [1] * 25, "One corner": [1] + [0] * 24}
    sums = [some for size in range(1, len(basis) + 1) for some in itertools.combinations(basis, size)]
    toy = {
        "effects": effects,
        "quiet": [[sum(column) % 2 for column in zip(*some, strict=True)] for some in sums],
        "starts": [
            {"name": name, "lit": lit, "presses": lightsout.solve(grid, lit).presses} for name, lit in starts.items()
        ],
    }
    return {"toy": toy, "classes": lightsout.classify(), **_duel()}


def _duel() -> dict[str, Any]:
    """Two-player Lights Out with the cross, on 3 by 3: the game from one board, and the decision tree."""
    grid = lightsout.Grid(3, 3)
    effects, values, everything = effect_masks(grid), grundy_table(grid), 2**grid.lights - 1
    bits = [1 << grid.lights - 1 - light for light in range(grid.lights)]

    # One start has one board for each set of unpressed lights, so that set names the position.
    lit, layers, moves = {everything: _START}, [[everything]], list[tuple[int, int]]()
    while True:
        new: dict[int, int] = {}
        for free in filter(lit.__getitem__, layers[-1]):
            reached = {free ^ bit: lit[free] ^ effect for bit, effect in zip(bits, effects, strict=True) if free & bit}
            moves += [(free, after) for after in reached]
            new |= reached
        if not new:
            break
        lit |= new
        layers.append(sorted(new))
    widest = max(map(len, layers))
    at = {
        free: (round(_WIDTH * (0.5 + ((i + 0.5) / len(layer) - 0.5) * (len(layer) / widest) ** 0.5)), _LAYER * depth)
        for depth, layer in enumerate(layers)
        for i, free in enumerate(layer)
    }

    leaves: list[Counter[int]] = [Counter() for _ in range(4)]
    for board, row in enumerate(values):
        clearing = sum(bit for bit, effect in zip(bits, effects, strict=True) if effect == board)
        for free, value in enumerate(row):
            leaves[0 if not board else 1 if free.bit_count() % 2 else 2 if free & clearing else 3][value] += 1
    return {
        "start": f"{_START >> 6:03b}, {_START >> 3 & 7:03b} and {_START & 7:03b}",
        "layers": [[(*at[free], values[lit[free]][free], not lit[free]) for free in layer] for layer in layers],
        "moves": [(*at[a], *at[b]) for a, b in moves],
        "leaves": [(sorted(leaf), leaf.total()) for leaf in leaves],
    }
