"""Knuth's rule: the guess whose largest class is smallest; then one that may be the secret; then the first."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algebra.compiling import compiled
from algebra.games.mastermind.game import Size, Tree
from algebra.games.mastermind.tables import Tables, tables


@compiled
def _minimax(table: NDArray[np.uint8], secrets: NDArray[np.int64], answers: int) -> int:
    sizes, best, least = np.zeros(answers, np.int64), 0, 2 * len(secrets) + 2
    for guess in range(len(table)):
        sizes[:] = largest = 0
        for secret in secrets:
            said = table[guess, secret]
            sizes[said] += 1
            largest = max(largest, sizes[said])
            if 2 * largest >= least:
                break
        else:
            cost = 2 * largest + (sizes[answers - 1] == 0)
            if cost < least:
                best, least = guess, cost
    return best


def best_guess(own: Tables, secrets: Sequence[int]) -> int:
    """Codes come and go by their numbers. There must be a secret."""
    if len(set(secrets)) == len(secrets) <= 2:
        return min(secrets)
    return _minimax(own.table, np.array(secrets, np.int64), len(own.answers))


def knuth_tree(size: Size) -> Tree:
    """Knuth's strategy for the classic game."""
    own = tables(size)

    def grow(secrets: list[int]) -> Tree:
        guess = best_guess(own, secrets)
        row, classes = own.table[guess].data, dict[int, list[int]]()
        for secret in secrets:
            if secret != guess:
                classes.setdefault(row[secret], []).append(secret)
        branches = {"{},{}".format(*own.answers[said]): grow(some) for said, some in classes.items()}
        return {"guess": size.spell(own.codes[guess]), "next": branches}

    return grow(list(range(len(own.codes))))
