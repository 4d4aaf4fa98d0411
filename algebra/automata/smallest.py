"""The smallest point of a relation on binary digits."""

import heapq
from collections.abc import Mapping, Sequence

import numpy as np

from algebra.automata.binary import decode
from algebra.automata.budget import OBJECT, ROUND, Budget
from algebra.automata.machines import Machine, shortest_word
from algebra.automata.tracks import Reader
from algebra.terms.tree import Term

Cost = tuple[int, ...]


def size(point: Mapping[Term, int], order: Sequence[Term]) -> tuple[int, list[tuple[int, bool]]]:
    """The key by which points are compared. A variable without a value counts as 0."""
    values = [point.get(variable, 0) for variable in order]
    return sum(map(abs, values)), [(abs(value), value < 0) for value in values]


def smallest_point(relation: Reader, order: Sequence[Term], budget: Budget) -> dict[Term, int] | None:
    """A point of the relation that has the least `size`; None if the relation is empty."""
    machine = relation.machine
    places = [relation.tracks.index(variable) for variable in order if variable in relation.tracks]
    if not places:
        word = shortest_word(machine, budget)
        return None if word is None else decode(word, relation.tracks)
    mask = sum(1 << place for place in set(places))
    best: dict[Term, int] | None = None
    for signs in sorted(set((np.flatnonzero(machine.output.any(axis=0)) & mask).tolist()), key=int.bit_count):
        if best is not None and signs.bit_count() > size(best, order)[0]:
            break
        point = decode(_cheapest_word(machine, places, signs, budget), relation.tracks)
        if best is None or size(point, order) < size(best, order):
            best = point
    return best


def _cheapest_word(machine: Machine, places: Sequence[int], signs: int, budget: Budget) -> list[int]:
    """The word of the smallest point that has these signs on these tracks. There must be such a point.

    With the signs fixed, |x| is y or y + 1, where y is x with its digits flipped if it is negative. So the cost
    (sum of all y, y1, y2, ...) orders points as `size` does. A letter in front of a word takes its cost c to 2c + d.
    That map keeps the order and lowers no cost, so Dijkstra's search applies, from the last letter backwards.
    """
    budget.spend(6 * ROUND + 20 * machine.step.size + 4 * OBJECT * machine.letters)
    digits = (np.arange(machine.letters) ^ signs)[:, None] >> np.array(places) & 1
    costs = np.column_stack([digits.sum(axis=1), digits])
    by_cost = np.lexsort(costs.T[::-1])
    added = costs.tolist()

    # The cheapest letter from each state to each other, grouped by where it leads.
    codes = machine.step[:, by_cost].astype(np.int64) * machine.states + np.arange(machine.states)[:, None]
    edges, firsts = np.unique(codes, return_index=True)
    sources, letters = edges % machine.states, by_cost[firsts % machine.letters]
    bounds = np.searchsorted(edges // machine.states, np.arange(machine.states + 1))

    last_letters = np.flatnonzero(costs[:, 0] == 0)
    accepting = machine.output[:, last_letters]
    ends = np.flatnonzero(accepting.any(axis=1))
    budget.spend(4 * OBJECT * len(ends))
    free: Cost = (0,) * costs.shape[1]
    heap = [
        (free, 1, state, letter)
        for state, letter in zip(ends.tolist(), last_letters[accepting[ends].argmax(axis=1)].tolist(), strict=True)
    ]
    chosen: dict[int, tuple[int, int]] = {}  # state -> the length and the first letter of its cheapest word
    while 0 not in chosen:
        cost, length, state, letter = heapq.heappop(heap)
        if state in chosen:
            continue
        chosen[state] = length, letter
        into = slice(bounds[state], bounds[state + 1])
        budget.spend(12 * OBJECT * (1 + int(into.stop - into.start)) * (1 + length // 1024))
        for source, before in zip(sources[into].tolist(), letters[into].tolist(), strict=True):
            if source not in chosen:
                longer = tuple([2 * c + d for c, d in zip(cost, added[before], strict=True)])
                heapq.heappush(heap, (longer, length + 1, source, before))

    word, state = [], 0
    for _ in range(chosen[0][0]):
        word.append(chosen[state][1])
        state = int(machine.step[state, word[-1]])
    return word
