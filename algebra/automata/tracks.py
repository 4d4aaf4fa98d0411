"""Machines that read several words of zeros and ones side by side, one track for each variable.

Bit i of a letter is the digit on track i. Nothing here depends on which number a word stands for.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from algebra.automata import machines
from algebra.automata.budget import OBJECT, ROUND, Budget
from algebra.automata.machines import Machine, Memory, Table, table
from algebra.automata.subsets import Guesser
from algebra.terms.acceptors import Acceptor
from algebra.terms.tree import Term, variables

AND, OR, XOR = table([[0, 0], [0, 1]]), table([[0, 1], [1, 1]]), table([[0, 1], [1, 0]])


@dataclass(frozen=True, eq=False)
class Reader:
    """A machine, and the variable on each of its tracks."""

    tracks: tuple[Term, ...]
    machine: Machine

    @property
    def is_empty(self) -> bool:
        """Whether an acceptor accepts nothing."""
        return not self.machine.output.any()


def constant(output: int) -> Reader:
    return Reader((), machines.stateless(output))


def digit(variable: Term) -> Reader:
    """It repeats the digits of one track."""
    return Reader((variable,), machines.stateless(0, 1))


def complement(acceptor: Reader) -> Reader:
    return Reader(acceptor.tracks, machines.complement(acceptor.machine))


def minimal(tracks: tuple[Term, ...], machine: Machine, budget: Budget) -> Reader:
    """The reader with the fewest states, and with no tracks if its output is constant."""
    if (machine.output == machine.output[0, 0]).all():
        return constant(int(machine.output[0, 0]))
    return Reader(tracks, machines.minimise(machine, budget))


def followed(
    tracks: tuple[Term, ...], start: Memory, advance: Callable[[Memory, int], tuple[Memory, int]], budget: Budget
) -> Reader:
    """The reader that `advance` gives as (memory, letter) -> (memory, output)."""
    budget.require_room(1 << len(tracks))
    letters = machines.stateless(*range(1 << len(tracks)))
    return minimal(tracks, machines.cascade(letters, start, advance, budget), budget)


def transitions(acceptor: Acceptor, args: Sequence[Term], budget: Budget) -> tuple[tuple[Term, ...], Table]:
    """The tracks of a declared automaton that reads these variables, and its steps, with -1 where it has none."""
    tracks = tuple(variables(*args))
    states = 1 + max([0, *acceptor.accept, *acceptor.next.values(), *[state for state, _ in acceptor.next]])
    budget.require_room(states << len(tracks))
    budget.spend(OBJECT * states << len(tracks))
    columns = ["".join(str(letter >> tracks.index(arg) & 1) for arg in args) for letter in range(1 << len(tracks))]
    return tracks, table([[acceptor.next.get((state, column), -1) for column in columns] for state in range(states)])


def combine(left: Reader, right: Reader, combined: Table, budget: Budget) -> Reader:
    """The product of two readers, over the tracks of both."""
    tracks = tuple(variables(*left.tracks, *right.tracks))
    both = machines.product(widen(left, tracks, budget), widen(right, tracks, budget), combined, budget)
    return minimal(tracks, both, budget)


def widen(reader: Reader, tracks: tuple[Term, ...], budget: Budget) -> Machine:
    """The same machine over more tracks, which it ignores."""
    entries = reader.machine.states << len(tracks)
    budget.require_room(entries)
    budget.spend(2 * ROUND + 3 * entries)
    if reader.tracks == tracks:
        return reader.machine
    seen = np.zeros(1, np.int64)
    for track in tracks:
        seen = np.concatenate([seen, seen + (1 << reader.tracks.index(track) if track in reader.tracks else 0)])
    return Machine(reader.machine.step.take(seen, axis=1), reader.machine.output.take(seen, axis=1))


def project(acceptor: Reader, variable: Term) -> tuple[tuple[Term, ...], Guesser]:
    """The other tracks, and an acceptor over them that guesses this one. The guessed word is as long as theirs."""
    place, machine = acceptor.tracks.index(variable), acceptor.machine

    def split(entries: Table) -> Table:
        return entries.reshape(machine.states, -1, 2, 1 << place).swapaxes(2, 3).reshape(machine.states, -1, 2)

    others = acceptor.tracks[:place] + acceptor.tracks[place + 1 :]
    return others, Guesser(split(machine.step), np.asarray(split(machine.output).any(axis=2)))
