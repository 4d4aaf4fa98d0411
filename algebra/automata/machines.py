"""Deterministic finite automata that give an output with each letter (Mealy machines).

States, letters and outputs are numbered from 0, and state 0 is the start. Every state can be reached. An *acceptor*
is a machine with outputs 0 and 1; it accepts the non-empty words whose last output is 1.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from algebra.automata.budget import OBJECT, ROUND, Budget

Table = NDArray[np.int32]
Memory = TypeVar("Memory", bound=Hashable)

BATCH = 1 << 19  # transitions that are worked out at once
_DENSE_PAIRS = 1 << 24


@dataclass(frozen=True, eq=False)
class Machine:
    step: Table  # [state, letter] -> state
    output: Table  # [state, letter] -> output

    @property
    def states(self) -> int:
        return len(self.step)

    @property
    def letters(self) -> int:
        return int(self.step.shape[1])


def table(rows: object) -> Table:
    return np.asarray(rows, dtype=np.int32)


def stateless(*outputs: int) -> Machine:
    """The machine whose output depends only on the letter."""
    return Machine(table([[0] * len(outputs)]), table([outputs]))


def complement(acceptor: Machine) -> Machine:
    return Machine(acceptor.step, table(1 - acceptor.output))


def sinks(machine: Machine) -> NDArray[np.bool_]:
    """For each state, whether it is never left and has only one output."""
    stays = machine.step == np.arange(machine.states)[:, None]
    return np.asarray((stays & (machine.output == machine.output[:, :1])).all(axis=1))


class _Numbering:
    """Numbers for codes below a bound, given out from 0 as the codes appear. Code 0 comes first."""

    def __init__(self, bound: int, budget: Budget) -> None:
        self.codes = [0]
        self._budget = budget
        self._sparse = {0: 0}
        self._dense = np.zeros(bound, np.int32) if bound <= _DENSE_PAIRS else None

    def numbers(self, codes: NDArray[np.int64]) -> Table:
        known = len(self.codes)
        if self._dense is not None:
            new = np.unique(codes[(self._dense[codes] == 0) & (codes != 0)], return_counts=True)[0]
            self._dense[new] = np.arange(known, known + len(new))
            self.codes += new.tolist()
            self._budget.spend(OBJECT * len(new))
            return self._dense[codes]
        distinct, places = np.unique(codes, return_inverse=True)
        self._budget.spend(20 * codes.size + 2 * OBJECT * len(distinct))
        numbers = table([self._sparse.setdefault(code, len(self._sparse)) for code in distinct.tolist()])
        self.codes += distinct[numbers >= known].tolist()
        return numbers[places].reshape(codes.shape)


def product(left: Machine, right: Machine, combined: Table, budget: Budget) -> Machine:
    """Run two machines on one word. Their outputs x and y give the output `combined[x, y]`.

    Once one machine is in a sink that fixes the combined output, the state of the other is forgotten.
    """
    left_decides = sinks(left) & (combined == combined[:, :1]).all(axis=1)[left.output[:, 0]]
    right_decides = sinks(right) & (combined == combined[:1]).all(axis=0)[right.output[:, 0]]
    pairs = _Numbering(left.states * right.states, budget)
    steps, outputs, done = [], [], 0
    while batch := pairs.codes[done : done + max(1, BATCH // left.letters)]:
        done += len(batch)
        budget.require_room(len(pairs.codes) * left.letters)
        budget.spend(2 * ROUND + 10 * len(batch) * left.letters)
        p, q = np.divmod(np.array(batch), right.states)
        outputs.append(combined[left.output[p], right.output[q]])
        p, q = left.step[p], right.step[q]
        q[left_decides[p]] = 0
        p[right_decides[q]] = 0
        steps.append(pairs.numbers(p.astype(np.int64) * right.states + q))
    return Machine(np.concatenate(steps), np.concatenate(outputs))


def cascade(
    source: Machine, start: Memory, advance: Callable[[Memory, int], tuple[Memory, int]], budget: Budget, price: int = 1
) -> Machine:
    """Feed one machine's outputs to another, which `advance` gives as (memory, input) -> (memory, output).

    Only the memories that occur are visited. One call of `advance` costs `price` times the usual.
    """
    # Letters that act alike in a state are followed once: `kind[state, letter]` is a place in `moves[state]`.
    budget.spend(ROUND + 12 * source.step.size)
    width = int(source.output.max()) + 1
    codes = (np.arange(source.states)[:, None] * source.states + source.step) * width + source.output
    distinct, places = np.unique(codes, return_inverse=True)
    first = np.searchsorted(distinct // (source.states * width), np.arange(source.states + 1))
    kind = places.reshape(codes.shape) - first[:-1, None]
    budget.spend(4 * OBJECT * len(distinct))
    every = list(zip((distinct // width % source.states).tolist(), (distinct % width).tolist(), strict=True))
    moves = [every[low:high] for low, high in zip(first[:-1].tolist(), first[1:].tolist(), strict=True)]

    queue = [(0, start)]
    numbers = {queue[0]: 0}
    offsets: list[int] = []
    steps: list[int] = []
    outputs: list[int] = []
    for state, memory in queue:
        budget.require_room(len(queue) * source.letters)
        budget.spend(6 * OBJECT * price * (1 + len(moves[state])) + 4 * source.letters)
        offsets.append(len(steps))
        for following, given in moves[state]:
            remembered, output = advance(memory, given)
            number = numbers.setdefault((following, remembered), len(queue))
            if number == len(queue):
                queue.append((following, remembered))
            steps.append(number)
            outputs.append(output)
    entries = kind[[state for state, _ in queue]] + np.array(offsets)[:, None]
    return Machine(table(steps)[entries], table(outputs)[entries])


def _scramble(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    values = (values ^ (values >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ (values >> np.uint64(29))


def minimise(machine: Machine, budget: Budget) -> Machine:
    """Merge the states that give the same outputs on all words.

    This is Moore's refinement, with a digest standing for each class. The classes are then checked exactly, so a
    collision of digests can cost the merging but cannot change what the machine does.
    """
    if machine.states == 1:
        return machine
    weights = _scramble(_scramble(np.arange(1, machine.letters + 1, dtype=np.uint64))) | np.uint64(1)
    digests = _scramble(machine.output.astype(np.uint64) @ weights)
    before, count = 0, 1
    while before < count < machine.states:
        budget.spend(ROUND + machine.step.size + 4 * machine.states)
        digests = _scramble(_scramble(digests + np.uint64(1)) + digests[machine.step] @ weights)
        ordered = np.sort(digests)
        before, count = count, 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
    if count == machine.states:
        return machine
    budget.spend(2 * ROUND + 4 * machine.step.size + 20 * machine.states)
    _, firsts, places = np.unique(digests, return_index=True, return_inverse=True)
    kept = np.sort(firsts)
    classes = table(np.searchsorted(kept, firsts))[places]
    step = classes[machine.step]
    merged = Machine(step[kept], machine.output[kept])
    exact = np.array_equal(merged.step[classes], step) and np.array_equal(merged.output[classes], machine.output)
    return merged if exact else machine


def shortest_word(acceptor: Machine, budget: Budget) -> list[int] | None:
    """A shortest accepted word, by breadth-first search; None if there is none."""
    came_by = np.full(acceptor.states, -1)  # state * letters + letter
    frontier = np.array([0])
    while not (accepting := np.argwhere(acceptor.output[frontier])).size:
        budget.spend(ROUND + 10 * len(frontier) * acceptor.letters)
        reached, places = np.unique(acceptor.step[frontier], return_index=True)
        new = (came_by[reached] < 0) & (reached != 0)
        if not new.any():
            return None
        rows, letters = np.divmod(places[new], acceptor.letters)
        came_by[reached[new]] = frontier[rows] * acceptor.letters + letters
        frontier = reached[new]
    state, word = int(frontier[accepting[0, 0]]), [int(accepting[0, 1])]
    while state:
        state, letter = divmod(int(came_by[state]), acceptor.letters)
        word.append(letter)
    return word[::-1]
