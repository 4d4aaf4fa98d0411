"""The codes of one size by number, with their answers, neighbours and symmetries as arrays."""

import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from algebra.games.mastermind.game import Answer, Code, Size
from algebra.threads import cached_property

Numbers = NDArray[np.int16]


def packed_answers(secrets: Numbers, guesses: Numbers) -> NDArray[np.uint8]:
    """hits*16 + blows, with a row for each guess. The arguments have a row for each code."""
    result = np.zeros((len(guesses), len(secrets)), np.uint8)
    for place in range(secrets.shape[1]):
        result += (guesses[:, place, None] == secrets[:, place]) * np.uint8(15)
    for colour in np.unique(guesses):
        copies = [(codes == colour).sum(axis=1, dtype=np.uint8) for codes in (guesses, secrets)]
        result += np.minimum.outer(*copies)
    return result


class Tables:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.codes = size.codes()
        self.number = {code: number for number, code in enumerate(self.codes)}
        self._pins = np.array(self.codes, np.int16)
        packed = packed_answers(self._pins, self._pins)
        often = sum(len(alike) * np.bincount(packed[code], minlength=256) for code, alike in self.shapes.items())
        order = sorted(np.flatnonzero(often).tolist(), key=lambda said: (said == 16 * size.pins, -np.take(often, said)))
        places = np.zeros(256, np.uint8)
        places[order] = range(len(order))
        self.answers: list[Answer] = [divmod(said, 16) for said in order]  # the commonest first; the last one wins
        self.table: NDArray[np.uint8] = places[packed]  # for a guess and a secret, a place in `answers`

    def numbers(self, codes: Sequence[Code]) -> list[int]:
        return [self.number[code] for code in codes]

    @cached_property
    def shapes(self) -> dict[int, list[int]]:
        """The codes that differ only by the names of colours and the order of pins, under the least of them."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for number, code in enumerate(self.codes):
            groups.setdefault(tuple(sorted(map(code.count, set(code)))), []).append(number)
        return {group[0]: group for group in groups.values()}

    @cached_property
    def neighbours(self) -> Numbers:
        return np.array([self.numbers(list(self.size.neighbours(code))) for code in self.codes], np.int16)

    @cached_property
    def symmetries(self) -> Numbers:
        """Maps of the codes that keep every answer: swap up to two pairs of pins, and up to one pair of colours."""
        pins, colours = self.size.pins, self.size.colours
        worth = colours ** np.arange(pins - 1, -1, -1)
        maps = [
            np.array(renamed)[self._pins[:, order] - 1] @ worth
            for order in _swaps(pins, 2)
            for renamed in _swaps(colours, 1)
        ]
        return np.searchsorted((self._pins - 1) @ worth, maps).astype(np.int16)[1:]


def _swaps(count: int, most: int) -> Iterator[list[int]]:
    """The permutations that exchange at most so many separate pairs, the identity first."""
    for many in range(most + 1):
        for pairs in itertools.combinations(itertools.combinations(range(count), 2), many):
            moved = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
            if len(moved) == 2 * many:
                yield [moved.get(item, item) for item in range(count)]


tables = lru_cache(maxsize=8)(Tables)
