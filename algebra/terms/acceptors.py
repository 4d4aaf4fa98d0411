"""Finite automata on the digits of natural numbers, as the operator `accepts` reads them.

The numbers are written one under another, padded with zeros to the length of the longest, and read a column at a
time from the most significant. Zero has no digits, so no column of leading zeros is read. The automaton starts in
state 0. It rejects where it has no transition, and whenever a number is negative.

A digit is worth 1, 2, 4, 8, ... in binary, and 1, 2, 3, 5, 8, ... in Zeckendorf's numeration, where no two ones are
neighbours. In both, a number's digits are those that the greedy choice gives.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from algebra.errors import TooLarge
from algebra.limits import AUTOMATON_BITS

BINARY, ZECKENDORF = NUMERATIONS = ("binary", "zeckendorf")


def places(numeration: str) -> Iterator[int]:
    """What each digit is worth, from the least significant."""
    worth, following = 1, 2
    while True:
        yield worth
        worth, following = following, following + (following if numeration == BINARY else worth)


def columns(numbers: Sequence[int], numeration: str) -> Iterator[str]:
    """The word that an automaton reads.

    >>> list(columns([3, 5], "zeckendorf"))
    ['01', '10', '00', '00']
    """
    left, largest, used = list(numbers), max(numbers), []
    if largest.bit_length() > AUTOMATON_BITS:
        raise TooLarge(f"an automaton reads numbers of at most {AUTOMATON_BITS:,} bits")
    for worth in places(numeration):
        if worth > largest:
            break
        used.append(worth)
    for worth in reversed(used):
        yield "".join("01"[x >= worth] for x in left)
        left = [x - worth if x >= worth else x for x in left]


@dataclass(frozen=True)
class Acceptor:
    """A term holds its text, which says all that there is to it.

    >>> even = Acceptor.read("binary; accept 0; 0:0>0 0:1>1 1:0>0 1:1>1")
    >>> [n for n in range(-3, 6) if even.accepts(n)]
    [0, 2, 4]
    """

    numeration: str
    accept: frozenset[int]
    next: Mapping[tuple[int, str], int]  # from a state and a column

    def __str__(self) -> str:
        steps = [f"{state}:{column}>{to}" for (state, column), to in sorted(self.next.items())]
        return "; ".join([self.numeration, " ".join(["accept", *map(str, sorted(self.accept))]), " ".join(steps)])

    @staticmethod
    @lru_cache(maxsize=256)
    def read(text: str) -> "Acceptor":
        numeration, accept, steps = text.split("; ")
        triples = [step.replace(">", ":").split(":") for step in steps.split()]
        following = {(int(state), column): int(to) for state, column, to in triples}
        return Acceptor(numeration, frozenset(map(int, accept.split()[1:])), following)

    def accepts(self, *numbers: int) -> bool:
        if min(numbers) < 0:
            return False
        state = 0
        for column in columns(numbers, self.numeration):
            if (state, column) not in self.next:
                return False
            state = self.next[state, column]
        return state in self.accept
