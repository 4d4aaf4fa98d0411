"""Integers as words: two's complement, the least significant digit first.

The last digit of a word is the sign, and repeats for ever: 011 and 0111 are both -2. Two kinds of reader occur.

    A *stream* puts out the digits of a function of its variables, each as soon as it has read theirs at that place.
    A *relation* accepts the words of the points that satisfy it, however often their last letter is repeated.

A state of a relation P is itself a relation: the digits d lead from P(x) to P(2x + d), and the output for d is the
truth of P(-d). A condition is stored as an integer that is negative when it is true.
"""

from collections.abc import Callable, Sequence

import numpy as np

from algebra.automata import tracks
from algebra.automata.budget import OBJECT, ROUND, Budget
from algebra.automata.machines import Machine, Memory, cascade, table
from algebra.automata.subsets import Guesser, determinise
from algebra.automata.tracks import Reader
from algebra.terms.acceptors import Acceptor
from algebra.terms.tree import Term


def decode(word: Sequence[int], variables: Sequence[Term]) -> dict[Term, int]:
    """The integer on each track of a word."""
    return {
        variable: sum((letter >> track & 1) << place for place, letter in enumerate(word))
        - ((word[-1] >> track & 1) << len(word))
        for track, variable in enumerate(variables)
    }


class Sum:
    """offset + the sum of weight * stream, read one column of digits at a time.

    After some columns, the part of the sum that is still to come is a carry plus the weighted sum of the streams'
    remaining digits. If a column with total t repeats for ever, that part is carry + t + 2t + 4t + ... = carry - t.
    """

    def __init__(self, parts: Sequence[tuple[int, Reader]], offset: int, budget: Budget) -> None:
        self._offset, self._budget = offset, budget
        self._price = 1 + max(number.bit_length() for number in (offset, *(weight for weight, _ in parts))) // 256
        self._columns, self._totals = tracks.constant(0), [0]  # the reader's output is a place among the totals
        for weight, stream in parts:
            budget.spend(8 * OBJECT * self._price * len(self._totals))
            places: dict[int, int] = {}
            combined = [[places.setdefault(t + weight * d, len(places)) for d in (0, 1)] for t in self._totals]
            self._columns = tracks.combine(self._columns, stream, table(combined), budget)
            self._totals = list(places)

    def digits(self) -> Reader:
        """The stream of the sum."""
        machine = self._run(self._offset, lambda carry, total: divmod(carry + total, 2))
        return tracks.minimal(self._columns.tracks, machine, self._budget)

    def is_natural(self) -> Reader:
        """The relation sum >= 0. It rests on this: 2x + c >= 0 just when x + floor(c / 2) >= 0."""
        return self._relation(self._offset, lambda carry, total: ((carry + total) >> 1, carry >= total))

    def is_multiple(self, modulus: int) -> Reader:
        """The relation that the modulus divides the sum; for the modulus 0, that the sum is 0.

        For an even m, m | 2x + c just when c is even and m/2 | x + c/2. Modulo an odd m, 2 has an inverse.
        """

        def advance(memory: tuple[int, int] | None, total: int) -> tuple[tuple[int, int] | None, int]:
            if memory is None:
                return None, False
            carry, m = memory
            holds = (carry - total) % m == 0 if m else carry == total
            carry += total
            if m % 2:
                return ((carry + m * (carry % 2)) // 2 % m, m), holds
            if carry % 2:
                return None, holds
            return (carry % m // 2 if m else carry // 2, m // 2), holds

        self._price += modulus.bit_length() // 256
        start: tuple[int, int] | None = (self._offset, modulus)  # None once no multiple is within reach
        return self._relation(start, advance)

    def _run(self, start: Memory, advance: Callable[[Memory, int], tuple[Memory, int]]) -> Machine:
        totals, source = self._totals, self._columns.machine
        return cascade(source, start, lambda memory, place: advance(memory, totals[place]), self._budget, self._price)

    def _relation(self, start: Memory, advance: Callable[[Memory, int], tuple[Memory, int]]) -> Reader:
        """`advance` puts out whether the relation holds if the column repeats for ever."""
        machine = _settle(self._run(start, advance), self._budget)
        return tracks.minimal(self._columns.tracks, machine, self._budget)


def _settle(machine: Machine, budget: Budget) -> Machine:
    """Replace each output by the one that comes in the end, when its letter repeats for ever.

    A stream can be longer than its variables, so the columns become constant only some time after the letters do.
    From then on the output is constant too. Each round doubles the distance that it looks ahead.
    """
    letters = np.arange(machine.letters)
    output, ahead = machine.output, machine.step
    for _ in range(machine.states.bit_length() + 1):
        budget.spend(ROUND + 6 * output.size)
        if np.array_equal(output[machine.step, letters], output):
            return Machine(machine.step, output)
        output, ahead = output[ahead, letters], ahead[ahead, letters]
    raise AssertionError("a stream has no sign")


def accepts(acceptor: Acceptor, args: Sequence[Term], budget: Budget) -> Reader:
    """The relation of a declared automaton, which reads the other way round.

    The memory is the set of its states from which the digits so far would be accepted. One more state, the last,
    stands before the first column that is not all zeros.
    """
    own, rows = tracks.transitions(acceptor, args, budget)
    rows = np.vstack([rows, rows[0]])
    rows[-1, 0] = len(rows) - 1

    def advance(memory: bytes, letter: int) -> tuple[bytes, int]:
        budget.spend(10 * OBJECT + len(memory))
        earlier = np.frombuffer(memory + b"\0", np.uint8)[rows[:, letter]]
        return earlier.tobytes(), letter == 0 and int(earlier[-1])

    start = bytes([state in acceptor.accept for state in [*range(len(rows) - 1), 0]])
    return tracks.followed(own, start, advance, budget)


def exists(variable: Term, relation: Reader, budget: Budget) -> Reader:
    """The relation that some value of the variable satisfies this one.

    The witness may need more digits than the other variables. So a last letter is accepted if it leads to
    acceptance when it is repeated any number of times, while the guessing goes on.
    """
    if variable not in relation.tracks:
        return relation
    others, guesser = tracks.project(relation, variable)
    letters = np.arange(1 << len(others))
    accepts = guesser.accepts
    while True:
        budget.spend(ROUND + 2 * guesser.step.size)
        padded = accepts | accepts[guesser.step[:, :, 0], letters] | accepts[guesser.step[:, :, 1], letters]
        if np.array_equal(padded, accepts):
            return tracks.minimal(others, determinise(Guesser(guesser.step, accepts), budget), budget)
        accepts = padded
