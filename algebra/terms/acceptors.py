"""Finite automata on the digits of natural numbers, as the operator `accepts` reads them.

The numbers are written one under another, padded with zeros to the length of the longest, and read a column at a
time from the most significant. Zero has no digits, so no column of leading zeros is read. The automaton starts in
state 0. It rejects where it has no transition, and whenever a number is negative.

    binary, base 3, ...    a digit is worth 1, k, k**2, ...
    zeckendorf             1, 2, 3, 5, 8, ...
    ostrowski a b ...      the different denominators of the convergents of 1/(a + 1/(b + ...)), where the list repeats

A number's digits are those that the greedy choice gives. If Ostrowski's list has several quotients, the words are
padded to a multiple of that many columns, so that an automaton can tell which place it reads.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle

from algebra.errors import TooLarge
from algebra.limits import AUTOMATON_BITS

BINARY, ZECKENDORF = "binary", "zeckendorf"
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LONGEST_PERIOD = 12


@dataclass(frozen=True)
class Numeration:
    """Place 0 is worth q(0) = 1, and q(i + 1) = a(i)*q(i) + b*q(i - 1).

    >>> pell = Numeration.named("ostrowski 2")
    >>> [pell.worth(place) for place in range(5)], list(pell.columns([4, 11]))
    ([1, 2, 5, 12, 29], ['02', '20', '01'])
    """

    quotients: tuple[int, ...]  # a(0), a(1), ..., which repeat
    earlier: int  # b: 0 in a base, and else 1
    before: int  # q(-1): 0 or 1

    @staticmethod
    @lru_cache(maxsize=64)
    def named(name: str) -> "Numeration":
        """Raises ValueError if there is none of that name."""
        kind, *numbers = {BINARY: "base 2", ZECKENDORF: "ostrowski 1"}.get(name, name).split(" ")
        if all(re.fullmatch("[1-9][0-9]?", number) for number in numbers):
            quotients = tuple(map(int, numbers))
            if kind == "base" and len(quotients) == 1 and 2 <= quotients[0] <= len(DIGITS):
                return Numeration(quotients, 0, 0)
            if kind == "ostrowski" and 1 <= len(quotients) <= LONGEST_PERIOD and max(quotients) < len(DIGITS):
                if quotients[0] == 1:  # the first two denominators are both 1
                    return Numeration((*quotients[1:], 1), 1, 1)
                return Numeration(quotients, 1, 0)
        raise ValueError(f"there is no numeration {name!r}")

    @property
    def period(self) -> int:
        return len(self.quotients)

    def top(self, place: int) -> int:
        """No digit at this place is greater. With Ostrowski's, this one is followed by a zero."""
        return self.quotients[place % self.period] - 1 + self.earlier

    def places(self) -> Iterator[int]:
        """What each digit is worth, from the least significant."""
        previous, worth = self.before, 1
        for quotient in cycle(self.quotients):
            yield worth
            previous, worth = worth, quotient * worth + self.earlier * previous

    def worth(self, place: int) -> int:
        """It is also how many numbers have at most this many digits."""
        return next(worth for i, worth in enumerate(self.places()) if i == place)

    def columns(self, numbers: Sequence[int]) -> Iterator[str]:
        """The word that an automaton reads."""
        left, largest, used = list(numbers), max(numbers), list[int]()
        if largest.bit_length() > AUTOMATON_BITS:
            raise TooLarge(f"an automaton reads numbers of at most {AUTOMATON_BITS:,} bits")
        for worth in self.places():
            if worth > largest and len(used) % self.period == 0:
                break
            used.append(worth)
        for worth in reversed(used):
            yield "".join(DIGITS[x // worth] for x in left)
            left = [x % worth for x in left]


def numeration_name(kind: str, numbers: Sequence[int]) -> str:
    """The usual name of a `base`, or of `ostrowski` with these quotients."""
    name = " ".join([kind, *map(str, numbers)])
    return {"base 2": BINARY, "ostrowski 1": ZECKENDORF}.get(name, name)


def digits_in_words(numeration: str) -> str:
    """
    >>> digits_in_words("base 3"), digits_in_words("ostrowski 1 2")
    ('base 3 digits', 'Ostrowski [1, 2] digits')
    """
    kind, *numbers = numeration.split(" ")
    if kind == "ostrowski":
        return f"Ostrowski [{', '.join(numbers)}] digits"
    return f"{numeration.title() if numeration == ZECKENDORF else numeration} digits"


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
        for column in Numeration.named(self.numeration).columns(numbers):
            if (state, column) not in self.next:
                return False
            state = self.next[state, column]
        return state in self.accept
