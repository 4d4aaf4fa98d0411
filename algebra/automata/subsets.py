"""Acceptors that guess, and the subset construction that makes them deterministic."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algebra.automata.budget import OBJECT, ROUND, Budget
from algebra.automata.machines import BATCH, Machine, Table, table


@dataclass(frozen=True, eq=False)
class Guesser:
    """It accepts a word if some guesses lead from state 0 to a state that accepts the last letter."""

    step: Table  # [state, letter, guess] -> state
    accepts: NDArray[np.bool_]  # [state, letter]


def determinise(guesser: Guesser, budget: Budget, first: tuple[list[list[int]], list[bool]] | None = None) -> Machine:
    """The acceptor whose state is the set of states that the guesser may be in.

    A set is a row of states in falling order, numbered from 1 and padded with zeros. A state that is never left is
    dropped if it accepts nothing, and stands alone if it accepts everything. `first` gives, for each letter as
    the first of a word, the states that it leads to and whether it is accepted, in place of those of state 0.
    """
    states, letters, guesses = guesser.step.shape
    stays = (guesser.step == np.arange(states)[:, None, None]).all(axis=(1, 2))
    renamed = table(np.where(stays & ~guesser.accepts.any(axis=1), 0, np.arange(1, states + 1)))
    certain = renamed[stays & guesser.accepts.all(axis=1)][:1]
    step = np.concatenate([np.zeros((1, letters, guesses), np.int32), renamed[guesser.step]])
    accepts = np.concatenate([np.zeros((1, letters), bool), guesser.accepts])

    queue: list[bytes] = _keys(renamed[:1, None])
    numbers = {queue[0]: 0}
    steps, outputs, done, widest = [], [], 0, 1
    if first:
        widest = max(map(len, first[0]))
        keys = _keys(_tidy(table([[*renamed[states], *[0] * (widest - len(states))] for states in first[0]])))
        queue, done = [b"", *dict.fromkeys(keys)], 1
        numbers = {key: number for number, key in enumerate(queue[1:], 1)}
        steps.append(table([[numbers[key] for key in keys]]))
        outputs.append(table([first[1]]))
    while batch := queue[done : done + max(1, BATCH // (letters * guesses * widest))]:
        done += len(batch)
        sets = _rows(batch)
        entries = sets.size * letters * guesses
        budget.require_room(max(entries, len(queue) * letters))
        budget.spend(3 * ROUND + 6 * entries + OBJECT * len(batch) * letters)
        outputs.append(table(accepts[sets].any(axis=1)))
        reached = step[sets].transpose(0, 2, 1, 3).reshape(len(batch) * letters, -1)
        for state in certain:
            sure = (reached == state).any(axis=1)
            reached[sure] = state
        reached = _tidy(reached)
        widest = max(widest, reached.shape[1])
        keys = _keys(reached)
        for key in dict.fromkeys(keys):
            if key not in numbers:
                numbers[key] = len(queue)
                queue.append(key)
                budget.spend(2 * OBJECT + 2 * len(key))
        steps.append(table([numbers[key] for key in keys]).reshape(len(batch), letters))
    return Machine(np.concatenate(steps), np.concatenate(outputs))


def _tidy(rows: Table) -> Table:
    """Each row as a set, with no more padding than the largest needs."""
    rows = np.sort(rows, axis=1)
    rows[:, :-1][rows[:, :-1] == rows[:, 1:]] = 0
    rows.sort(axis=1)
    return rows[:, ::-1][:, : max(1, np.count_nonzero(rows.any(axis=0)))]


def _keys(sets: Table) -> list[bytes]:
    """The bytes of each set. numpy drops the zeros at their end, so a key does not depend on the padding."""
    return list(np.ascontiguousarray(sets).view(f"S{4 * sets.shape[1]}").ravel().tolist())


def _rows(keys: list[bytes]) -> Table:
    width = max(1, (max(map(len, keys)) + 3) // 4)
    return np.array(keys, dtype=f"S{4 * width}").view(np.int32).reshape(len(keys), width)
