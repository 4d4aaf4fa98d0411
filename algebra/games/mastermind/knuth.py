"""Knuth's rule: the guess whose largest class is smallest; then one that may be the secret; then the first."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algebra.compiling import compiled
from algebra.games.mastermind.tables import Tables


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
