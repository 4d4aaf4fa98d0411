"""Integers as words in any numeration: a letter of signs, and then the digits from the most significant.

With the sign 0 the digits spell x, and with the sign 1 they spell -1 - x. Each digit is written out in bits, so a
track has only zeros and ones, however large the base. A word is *canonical* if it has whole periods of the numeration
and each track has the greedy digits of a number. A *relation* accepts the canonical words of the points that satisfy
it, with any number of leading zeros. What it does with other words does not matter: they are removed before each
quantifier, and before a point is read off.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algebra.automata import machines, tracks
from algebra.automata.budget import OBJECT, ROUND, Budget
from algebra.automata.machines import Machine, table
from algebra.automata.subsets import determinise
from algebra.automata.tracks import AND, Reader
from algebra.errors import TooHard
from algebra.terms.acceptors import DIGITS, Acceptor, Numeration
from algebra.terms.tree import Term, var

_LARGEST = 1 << 20  # of a weight, a modulus, and a number in the state of a sum
_NO, _YES = 1, 2  # the states of a sum that are never left

# The slot, whether all bits so far were zeros, a declared automaton's state, and the digits of its unfinished column.
_Reading = tuple[int, bool, int | None, tuple[int, ...]] | str


class Slot(NamedTuple):
    """One bit of a period."""

    place: int
    shift: int  # it adds 2**shift to the digit
    is_first: bool  # of its digit


class Words:
    """Machines on the words of one numeration. Each is built once, whatever variables are put on its tracks."""

    def __init__(self, numeration: Numeration, budget: Budget) -> None:
        self.numeration, self._budget = numeration, budget
        widths = {place: numeration.top(place).bit_length() for place in reversed(range(numeration.period))}
        self.slots = [Slot(place, s, s == width - 1) for place, width in widths.items() for s in reversed(range(width))]
        self._canonical: dict[int, Machine] = {}
        self._sums: dict[tuple[tuple[int, ...], int, int | None], Machine] = {}
        self._declared: dict[tuple[str, tuple[int, ...]], Machine] = {}

    def number(self, word: Sequence[int], track: int) -> int:
        signs, *letters = word
        size, current = 0, len(letters) // len(self.slots) * self.numeration.period
        for i, letter in enumerate(letters):
            slot = self.slots[i % len(self.slots)]
            current -= slot.is_first
            size += (letter >> track & 1) * self.numeration.worth(current) << slot.shift
        return ~size if signs >> track & 1 else size

    def canonical(self, relation: Reader) -> Reader:
        """The relation without the other words."""
        count = len(relation.tracks)
        if count not in self._canonical:
            single, own = self._greedy(), tuple(var(f"track {i:03}") for i in range(count))
            counting = table([[1], *[[at % len(self.slots) + 1] for at in range(1, len(self.slots) + 1)]])
            whole = Reader((), Machine(counting, table(counting == 1)))  # the words that have whole periods
            for track in own:
                whole = tracks.combine(whole, Reader((track,), single), AND, self._budget)
            self._canonical[count] = tracks.widen(whole, own, self._budget)
        return tracks.combine(relation, Reader(relation.tracks, self._canonical[count]), AND, self._budget)

    def _greedy(self) -> Machine:
        """The canonical words of one track. A top digit of Ostrowski's is *full*: the next must be 0."""
        numeration = self.numeration

        def advance(memory: tuple[int, int, bool] | str, bit: int) -> tuple[tuple[int, int, bool] | str, int]:
            if isinstance(memory, str):
                return ((0, 0, False), True) if memory == "sign" else (memory, False)
            at, digit, full = memory
            place, shift, _ = self.slots[at]
            digit, at = digit + (bit << shift), (at + 1) % len(self.slots)
            if digit > (0 if full else numeration.top(place)):
                return "rejected", False
            if shift:
                return (at, digit, full), False
            full = digit == numeration.quotients[place]
            return (at, 0, full), at == 0 and (numeration.before == 1 or not full)

        start: tuple[int, int, bool] | str = "sign"
        return machines.minimise(machines.cascade(machines.stateless(0, 1), start, advance, self._budget), self._budget)

    def exists(self, variable: Term, relation: Reader) -> Reader:
        """The witness may need more digits than the others, so whole periods of zeros may follow their signs."""
        relation = self.canonical(relation) if variable in relation.tracks else relation
        if variable not in relation.tracks:
            return relation
        others, guesser = tracks.project(relation, variable)
        on_zero, first, outputs = guesser.step[:, 0].tolist(), [], []
        for signs, states in enumerate(guesser.step[0].tolist()):
            reached, newest, accepted = set(states), set(states), bool(guesser.accepts[0, signs])
            while newest:
                for _ in self.slots:
                    last, newest = newest, {following for state in newest for following in on_zero[state]}
                accepted |= bool(guesser.accepts[list(last), 0].any())
                newest -= reached
                reached |= newest
            self._budget.spend(ROUND + 200 * len(reached) * len(self.slots))
            first.append(list(reached))
            outputs.append(accepted)
        return tracks.minimal(others, determinise(guesser, self._budget, (first, outputs)), self._budget)

    def accepts(self, acceptor: Acceptor, args: Sequence[Term]) -> Reader:
        """The relation of a declared automaton on these variables."""
        own = tuple(dict.fromkeys(args))
        key = str(acceptor), tuple(map(own.index, args))
        if key not in self._declared:
            self._budget.require_room(1 << len(own))
            self._declared[key] = self._declare(acceptor, key[1])
        return Reader(own, self._declared[key])

    def _declare(self, acceptor: Acceptor, read: Sequence[int]) -> Machine:
        blank = (0,) * len(read)

        def advance(memory: _Reading, letter: int) -> tuple[_Reading, int]:
            if isinstance(memory, str):
                return (
                    ((0, True, 0, blank), 0 in acceptor.accept) if (memory, letter) == ("signs", 0) else ("no", False)
                )
            at, zeros, state, digits = memory
            place, shift, _ = self.slots[at]
            at, zeros = (at + 1) % len(self.slots), zeros and letter == 0
            digits = tuple(digit + ((letter >> track & 1) << shift) for digit, track in zip(digits, read, strict=True))
            if max(digits) > self.numeration.top(place):
                return "no", False
            if shift == 0:
                column = "".join(DIGITS[digit] for digit in digits)
                state, digits = None if state is None else acceptor.next.get((state, column)), blank
            if zeros and at == 0:
                state = 0
            if state is None and not zeros:
                return "no", False
            return (at, zeros, state, digits), at == 0 and state in acceptor.accept

        start: _Reading = "signs"
        letters = machines.stateless(*range(2 << max(read)))
        return machines.minimise(machines.cascade(letters, start, advance, self._budget), self._budget)

    def linear(self, parts: Sequence[tuple[Term, int]], offset: int, modulus: int | None) -> Reader:
        """That the modulus divides offset + the weighted sum; for 0, that this is 0; for None, at least 0."""
        parts = sorted(parts, key=lambda part: part[1])
        key = tuple(weight for _, weight in parts), offset, modulus
        if key not in self._sums:
            self._sums[key] = machines.minimise(self._sum(*key), self._budget)
        return Reader(tuple(variable for variable, _ in parts), self._sums[key])

    def _sum(self, weights: Sequence[int], offset: int, modulus: int | None) -> Machine:
        """A state has the next slot, the signs, and u and v: the digits so far are worth u*q(r) + v*q(r - 1).

        Here q(r) is the worth of the last place read. The numeration's recurrence moves u and v on by one place. The
        digits to come spell less than q(r), and 0 <= q(r - 1) <= q(r). So with `down` for the negative weights' total
        size, the sum will be at least (u + min(v, 0) - down)*q(r) + down, which is least for q(r) = 1 if that factor is
        not negative. Likewise from above. Only finitely many states stay undecided, since v is never far from a fixed
        share of u.
        """
        numeration, budget, letters = self.numeration, self._budget, 1 << len(weights)
        budget.require_room(letters**2)
        if max(map(abs, [*weights, offset, modulus or 0])) >= _LARGEST:
            raise TooHard("a number is too large for automata on these digits")
        bits = np.arange(letters)[:, None] >> np.arange(len(weights)) & 1
        totals = ((1 - 2 * bits) * np.array(weights, np.int64)) @ bits.T  # [signs, letter]
        offsets, up, down = offset - totals[0], totals.max(axis=1), -totals.min(axis=1)
        shape = (letters, 2 * _LARGEST, 2 * _LARGEST)
        numbers: dict[tuple[int, int], int] = {}  # by the slot, and the code of the signs, u and v
        steps, outputs = [], []

        def holds(total: NDArray[np.int64]) -> NDArray[np.bool_]:
            return np.asarray(total >= 0 if modulus is None else total % modulus == 0 if modulus else total == 0)

        def enter(at: int, signs: NDArray[np.int64], u: NDArray[np.int64], v: NDArray[np.int64]) -> NDArray[np.int64]:
            """Add the rows of some states, whose letters lead to these. It returns the codes of those that are new."""
            settled = np.zeros(u.shape, np.int32)
            output = holds(u + v * numeration.before + offsets[signs])
            if modulus:
                u, v = u % modulus, v % modulus
            elif self.slots[at].is_first:
                least, most = u + np.minimum(v, 0) - down[signs], u + np.maximum(v, 0) + up[signs]
                positive = (least >= 0) & (least + down[signs] + offsets[signs] >= (0 if modulus is None else 1))
                settled[positive] = _YES if modulus is None else _NO
                settled[(most <= 0) & (most - up[signs] + offsets[signs] < 0)] = _NO
            going = settled == 0
            outputs.append(np.where(going, output & (at == 0), settled == _YES))
            if max(np.abs(u[going]).max(initial=0), np.abs(v[going]).max(initial=0)) >= _LARGEST:
                raise TooHard("a number is too large for automata on these digits")
            reached = np.ravel_multi_index((signs[going], u[going] + _LARGEST, v[going] + _LARGEST), shape)
            codes, places = np.unique(reached, return_inverse=True)
            known = 3 + len(numbers)
            found = table([numbers.setdefault((at, code), 3 + len(numbers)) for code in codes.tolist()])
            settled[going] = found[places]
            steps.append(settled)
            budget.require_room(len(numbers) * letters)
            budget.spend(4 * ROUND + 30 * u.size + 2 * OBJECT * len(codes))
            return np.asarray(codes[found >= known])

        nothing = np.zeros((1, letters), np.int64)
        at, newest = 0, enter(0, np.arange(letters)[None], nothing, nothing)
        steps.append(table([[_NO] * letters, [_YES] * letters]))
        outputs.append(steps[-1] == _YES)
        while len(newest):
            signs, u, v = np.unravel_index(newest, shape)
            u, v, (place, shift, is_first) = u - _LARGEST, v - _LARGEST, self.slots[at]
            if is_first:
                u, v = numeration.quotients[place] * u + v, numeration.earlier * u
            at = (at + 1) % len(self.slots)
            newest = enter(at, *np.broadcast_arrays(signs[:, None], u[:, None] + (totals[signs] << shift), v[:, None]))
        return Machine(np.concatenate(steps), table(np.concatenate(outputs)))
