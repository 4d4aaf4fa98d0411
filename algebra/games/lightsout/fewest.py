"""The solution with the fewest presses. It is a shortest word in a coset, so every solution has to be weighed."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from algebra.games.lightsout.sizes import FEWEST_ENTRIES, FEWEST_NULLITY
from algebra.linear.residues import Entries

_ENTRIES_AT_ONCE = 1 << 20


def within_reach(solutions: int, buttons: int, states: int) -> bool:
    return solutions <= 1 << FEWEST_NULLITY if states == 2 else solutions * buttons <= FEWEST_ENTRIES


def lightest(presses: Entries, generators: Iterable[Entries], spans: Sequence[int], states: int) -> Entries:
    """Of the presses + sum of c_i * generators[i] with 0 <= c_i < spans[i], one whose entries have the least sum."""
    if states == 2:
        return _lightest_binary(presses, generators)
    generators = list(generators)
    block, rest = presses[np.newaxis], []
    for generator, span in zip(generators, spans, strict=True):
        # Write c = c' + step * c'', and take as many values of c' at once as there is room for.
        step = max(1, min(span, _ENTRIES_AT_ONCE // block.size))
        block = (block + np.arange(step).reshape(-1, 1, 1) * generator).reshape(-1, len(presses)) % states
        rest.append(range(0, span, step))

    def best_beside(coefficients: tuple[int, ...]) -> Entries:
        shift = sum(c * generator % states for c, generator in zip(coefficients, generators, strict=True))
        candidates = (block + shift) % states
        return np.array(candidates[candidates.sum(axis=1).argmin()])

    return min(map(best_beside, product(*rest)), key=lambda candidate: int(candidate.sum()))


def _lightest_binary(presses: Entries, basis: Iterable[Entries]) -> Entries:
    """Weigh all 2**d solutions in d * 2**d steps, however many buttons there are.

    Label each button by the set of basis vectors that press it. The solution c presses it when x + label . c is odd.
    So unpressed less pressed buttons is the sum of (-1)**(x + label . c), which is a Walsh-Hadamard transform.
    """
    labels, dimension = np.zeros(len(presses), np.int64), 0
    for vector in basis:
        labels |= vector << dimension
        dimension += 1
    balance = np.zeros(1 << dimension, np.int32)
    np.add.at(balance, labels, (1 - 2 * presses).astype(np.int32))
    for _ in range(dimension):  # transform the lowest bit of the index and move it to the top
        even, odd = balance[::2], balance[1::2]
        balance = np.concatenate((even + odd, even - odd))
    added: Entries = np.bitwise_count(labels & int(balance.argmax())).astype(np.int64)
    return (presses + added) % 2
