"""Seeded choices that are the same in every release and every version of Python, which `random` does not promise."""

import hashlib
import re
from collections.abc import Sequence
from typing import TypeVar

from algebra.errors import InputError
from algebra.source import plain, quoted

T = TypeVar("T")

PRINTED = "0"  # the seed that keeps the papers' own numbers


def read_seed(seed: object) -> str:
    """A seed is a number or a word. Case and leading zeros do not matter."""
    short = isinstance(seed, str) or (isinstance(seed, int) and seed.bit_length() < 200)
    if not short or not re.fullmatch("[a-z0-9][a-z0-9-]{0,59}", word := plain(str(seed)).lower()):
        shown = quoted(seed) if short else f"a {type(seed).__name__} like this"
        raise InputError(f"seed: up to 60 letters, digits and hyphens are needed, not {shown}")
    return str(int(word)) if word.isdigit() else word


class Draws:
    """Draw i is SHA-256 of `seed/purpose/i`, as a big-endian number, modulo the number of choices.

    >>> draws = Draws(7, "example")
    >>> [draws.below(100) for _ in range(3)]
    [87, 47, 96]
    """

    def __init__(self, seed: object, purpose: str) -> None:
        self.seed, self._purpose, self._count = read_seed(seed), purpose, 0

    def below(self, bound: int) -> int:
        self._count += 1
        digest = hashlib.sha256(f"{self.seed}/{self._purpose}/{self._count}".encode()).digest()
        return int.from_bytes(digest, "big") % bound

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def vary(self, printed: T, variants: Sequence[T]) -> T:
        return printed if self.seed == PRINTED else self.pick(variants)
