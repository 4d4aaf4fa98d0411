"""A guess at an automaton for a table of values: prefixes are merged if they agree on all tabulated completions."""

import itertools
import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algebra.terms.acceptors import DIGITS, Acceptor, Numeration

Values = NDArray[np.int32]
Column = tuple[int, ...]
Prefix = tuple[Column, ...]
_MOST_STATES = 400


@dataclass(frozen=True)
class Guess:
    """It starts in state 0, and gives 0 where it has no transition."""

    next: list[dict[str, int]]
    values: list[int]

    def acceptor(self, numeration: str) -> Acceptor:
        """It accepts where the value is not 0."""
        steps = {(state, column): to for state, row in enumerate(self.next) for column, to in row.items()}
        return Acceptor(numeration, frozenset(state for state, value in enumerate(self.values) if value), steps)


def side(numeration: str, digits: int) -> int:
    """How many numbers have at most this many digits."""
    return Numeration.named(numeration).worth(digits)


def learn(flat: Sequence[int], dimension: int, numeration: str, digits: int) -> Guess | None:
    """From the values at all points of at most this many digits, in row-major order. A negative one counts as 0.

    The guess is right on the whole table, and much smaller than it. Every state is reached with two digits to spare.
    """
    system = Numeration.named(numeration)
    if digits % system.period:
        return None
    table = np.maximum(np.asarray(flat, np.int32), 0).reshape((system.worth(digits),) * dimension)
    guess = _merged(table, system, digits)
    if guess is None or not np.array_equal(_tabulated(guess, system, digits, dimension), table):
        return None
    return tidied(guess, system)


def tidied(guess: Guess, numeration: Numeration) -> Guess:
    """With few states. It must have a transition for each column that can come next, and for no other."""
    return _trimmed(_shrunk(guess) if numeration.earlier else guess)


def next_columns(numeration: Numeration, prefix: Prefix, count: int) -> list[Column]:
    """Those that can follow in the digits of so many numbers."""
    top = numeration.top(-len(prefix) - 1)
    return list(itertools.product(*[range(1 if full else top + 1) for full in fullness(numeration, prefix, count)]))


def fullness(numeration: Numeration, prefix: Prefix, count: int) -> tuple[bool, ...]:
    """For each track, whether its next digit must be 0."""
    quotient = numeration.quotients[-len(prefix) % numeration.period]
    return tuple(digit == quotient for digit in prefix[-1]) if prefix else (False,) * count


def corner(prefix: Prefix, worths: Sequence[int], count: int) -> list[int]:
    """The numbers that a prefix spells, if its places have these worths from its last column on."""
    return [sum(column[i] * worth for column, worth in zip(prefix[::-1], worths, strict=False)) for i in range(count)]


def spelled(column: Column) -> str:
    return "".join(DIGITS[digit] for digit in column)


def _merged(table: Values, numeration: Numeration, digits: int) -> Guess | None:
    """Breadth first, so that a state's own prefix has every completion that a later one has."""
    worth, count = list(itertools.islice(numeration.places(), digits + 1)), table.ndim

    def box(prefix: Prefix, more: int) -> Values:
        """The values after so many further digits."""
        shorter = worth[more - 1] if more else numeration.before
        sides = [shorter if full else worth[more] for full in fullness(numeration, prefix, count)]
        return table[tuple(slice(x, x + n) for x, n in zip(corner(prefix, worth[more:], count), sides, strict=True))]

    def completions(prefix: Prefix, most: int) -> tuple[object, ...]:
        lengths = range(-len(prefix) % numeration.period, most + 1, numeration.period)
        return lengths.start, fullness(numeration, prefix, count), *[box(prefix, more).tobytes() for more in lengths]

    prefixes: list[Prefix] = [()]
    guess, known, length = Guess([], []), dict[tuple[object, ...], int](), 0
    for prefix in prefixes:
        if len(prefixes) > min(_MOST_STATES, math.isqrt(table.size)) or len(prefix) > digits - 2:
            return None
        if len(prefix) == length:
            length += 1
            known = {completions(other, digits - length): n for n, other in reversed(list(enumerate(prefixes)))}
        row = {}
        for column in next_columns(numeration, prefix, count):
            longer = (*prefix, column)
            state = row[spelled(column)] = known.setdefault(completions(longer, digits - length), len(prefixes))
            if state == len(prefixes):
                prefixes.append(longer)
        guess.next.append(row)
        guess.values.append(0 if len(prefix) % numeration.period else int(box(prefix, 0).sum()))
    return guess


def _tabulated(guess: Guess, numeration: Numeration, digits: int, dimension: int) -> Values:
    radix = max(map(numeration.top, range(numeration.period))) + 1
    steps = np.zeros((len(guess.next), radix**dimension), np.int32)
    for state, row in enumerate(guess.next):
        for column, following in row.items():
            steps[state, int(column, radix)] = following
    left, states = np.arange(numeration.worth(digits)), np.zeros((1,) * dimension, np.int32)
    for place in reversed(range(digits)):
        digit, left = np.divmod(left, numeration.worth(place))
        axes = np.ix_(*[digit.astype(np.int32)] * dimension)
        states = steps[states, sum(axis * radix**i for i, axis in enumerate(axes[::-1]))]
    return np.asarray(guess.values, np.int32)[states]


def _live(guess: Guess) -> set[int]:
    """The states from which a value other than 0 can be reached."""
    live = {state for state, value in enumerate(guess.values) if value}
    while more := {s for s, row in enumerate(guess.next) if s not in live and not live.isdisjoint(row.values())}:
        live |= more
    return live


def _shrunk(guess: Guess) -> Guess:
    """Not every digit can follow another in Ostrowski's. So states are one if they agree on the columns both meet."""
    live, dead = _live(guess), len(guess.next)
    rows = [{column: to if to in live else dead for column, to in row.items()} for row in guess.next]
    rows.append(dict.fromkeys(rows[0], dead))
    values, leaders = [*guess.values, 0], dict[int, int]()

    def leader(state: int, links: Mapping[int, int]) -> int:
        while state in links:
            state = links[state]
        return state

    def merge(first: int, second: int) -> bool:
        links, wider, pending = ChainMap({}, leaders), dict[int, dict[str, int]](), [(first, second)]
        while pending:
            kept, gone = sorted(leader(state, links) for state in pending.pop())
            if kept != gone:
                if values[kept] != values[gone] or gone == dead:
                    return False
                links[gone] = kept
                own, other = (wider.get(state, rows[state]) for state in (kept, gone))
                pending += [(own[column], other[column]) for column in own if column in other]
                wider[kept] = other | own
        leaders.update(links.maps[0])
        for state, row in wider.items():
            rows[state] = row
        return True

    for state in sorted(live):
        if state not in leaders:
            any(merge(earlier, state) for earlier in range(state) if earlier in live and earlier not in leaders)
    return Guess([{column: leader(to, leaders) for column, to in row.items()} for row in rows], values)


def _trimmed(guess: Guess) -> Guess:
    """Without the states that give only 0, and numbered breadth first. State 0 keeps its column of zeros."""
    live, order, rows = _live(guess), [0], []
    for state in order:
        row = {column: to for column, to in sorted(guess.next[state].items()) if to in live}
        order += [to for to in dict.fromkeys(row.values()) if to not in order]
        rows.append({column: order.index(to) for column, to in row.items()})
    rows[0] = rows[0] or {min(guess.next[0]): 0}
    return Guess(rows, [guess.values[state] for state in order])
