"""A guess at an automaton for a table of values: prefixes are merged if they agree on all tabulated completions."""

import itertools
import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algebra.terms.acceptors import BINARY, Acceptor, places

Values = NDArray[np.int32]
_Prefix = tuple[tuple[int, ...], ...]  # its columns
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
    return next(itertools.islice(places(numeration), digits, None))


def learn(flat: Sequence[int], dimension: int, numeration: str, digits: int) -> Guess | None:
    """From the values at all points of at most this many digits, in row-major order. A negative one counts as 0.

    The guess is right on the whole table, and much smaller than it. Every state is reached with two digits to spare.
    """
    table = np.maximum(np.asarray(flat, np.int32), 0).reshape((side(numeration, digits),) * dimension)
    guess = _merged(table, numeration, digits)
    if guess is None or not np.array_equal(_tabulated(guess, numeration, digits, dimension), table):
        return None
    return _trimmed(guess if numeration == BINARY else _shrunk(guess))


def _merged(table: Values, numeration: str, digits: int) -> Guess | None:
    """Breadth first, so that a state's own prefix has every completion that a later one has."""
    worth = [side(numeration, place) for place in range(digits + 1)]
    letters = list(itertools.product((0, 1), repeat=table.ndim))

    def barred(prefix: _Prefix) -> tuple[int, ...]:
        """The tracks whose next digit must be 0."""
        return prefix[-1] if prefix and numeration != BINARY else letters[0]

    def completions(prefix: _Prefix, most: int) -> tuple[object, ...]:
        """The values after each number of further digits: each is a box within the table."""
        boxes = []
        for more in range(most + 1):
            corner = [
                sum(d * w for d, w in zip(row[::-1], worth[more:], strict=False)) for row in zip(*prefix, strict=True)
            ]
            sides = [worth[max(more - bar, 0)] for bar in barred(prefix)]
            box = tuple(slice(x, x + n) for x, n in zip(corner or letters[0], sides, strict=True))
            boxes.append(table[box].tobytes())
        return barred(prefix), *boxes

    prefixes: list[_Prefix] = [()]
    guess, known, length = Guess([], []), dict[tuple[object, ...], int](), 0
    for prefix in prefixes:
        if len(prefixes) > min(_MOST_STATES, math.isqrt(table.size)) or len(prefix) > digits - 2:
            return None
        if len(prefix) == length:
            length += 1
            known = {completions(other, digits - length): n for n, other in reversed(list(enumerate(prefixes)))}
        row = {}
        for letter in letters:
            if not any(map(min, letter, barred(prefix))):
                longer = (*prefix, letter)
                state = row["".join(map(str, letter))] = known.setdefault(
                    completions(longer, digits - length), len(prefixes)
                )
                if state == len(prefixes):
                    prefixes.append(longer)
        guess.next.append(row)
        point = [sum(d * w for d, w in zip(track[::-1], worth, strict=False)) for track in zip(*prefix, strict=True)]
        guess.values.append(int(table[tuple(point or letters[0])]))
    return guess


def _tabulated(guess: Guess, numeration: str, digits: int, dimension: int) -> Values:
    steps = np.zeros((len(guess.next), 1 << dimension), np.int32)
    for state, row in enumerate(guess.next):
        for column, following in row.items():
            steps[state, int(column, 2)] = following
    left, states = np.arange(side(numeration, digits)), np.zeros((1,) * dimension, np.int32)
    for place in reversed(range(digits)):
        digit = left >= side(numeration, place)
        left = left - digit * side(numeration, place)
        states = steps[
            states, sum(axis << i for i, axis in enumerate(np.ix_(*[digit.astype(np.int32)] * dimension)[::-1]))
        ]
    return np.asarray(guess.values, np.int32)[states]


def _live(guess: Guess) -> set[int]:
    """The states from which a value other than 0 can be reached."""
    live = {state for state, value in enumerate(guess.values) if value}
    while more := {s for s, row in enumerate(guess.next) if s not in live and not live.isdisjoint(row.values())}:
        live |= more
    return live


def _shrunk(guess: Guess) -> Guess:
    """Zeckendorf words never have two ones in a row. So states may be one that differ only in the columns they meet."""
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
