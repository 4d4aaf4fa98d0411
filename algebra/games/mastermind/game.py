"""The game in plain Python: codes, answers, the readings of the rule of change, and how users write them."""

import itertools
import math
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import eq
from typing import Any, NamedTuple

from algebra.counts import require_between
from algebra.errors import InputError
from algebra.source import did_you_mean, plain, quoted

Code = tuple[int, ...]
Answer = tuple[int, int]  # hits, blows
Tree = dict[str, Any]  # {"guess": "1123", "next": {"3,0": a tree, ...}}

MOST_PINS = 8
MOST_COLOURS = len(string.ascii_uppercase)
MOST_CODES = 8_000  # the table of answers has a byte for each pair of codes
MOST_ADVISED = 100_000  # codes; `advise` needs no such table
MOST_GUESSES = 64  # more than any size within these limits needs

READINGS = ("hidden", "announced", "instead")
CHANGED = "changed"  # in a tree: after an answer if the change is announced, or instead of one


def score(secret: Code, guess: Code) -> Answer:
    """The pins that are right in colour and place, and the others that are right in colour."""
    hits, unpaired = sum(map(eq, secret, guess)), list(secret)
    for colour in guess:
        if colour in unpaired:
            unpaired.remove(colour)
    return hits, len(secret) - len(unpaired) - hits


def read_code(text: object, what: str, pins: int | None = None, colours: int = MOST_COLOURS) -> Code:
    """A code from digits or letters: `1123` is `AABC`."""
    groups = re.findall("[^ ,]+", plain(str(text))) if isinstance(text, str | int) else []
    word = "".join(groups)
    if not re.fullmatch("[0-9]+|[A-Za-z]+", word):
        raise InputError(f"{what} {quoted(text)}: write a code in digits or in letters, as in 1123 or AABC")
    if 1 < len(groups) < len(word):  # `11,2` would otherwise pass for three pins
        raise InputError(f"{what} {quoted(text)}: write one sign for each pin; past 9 colours, use letters")
    if pins is not None and len(word) != pins:
        raise InputError(f"{what} {quoted(text)}: its length is {len(word)}, and the number of pins is {pins}")
    signs = string.digits[1:] if word.isdigit() else string.ascii_uppercase
    allowed = signs[:colours]
    for place, sign in enumerate(word.upper(), 1):
        if sign not in allowed:
            raise InputError(
                f"{what} {quoted(text)}: the colour `{sign}` of pin {place} is outside {allowed[0]} to {allowed[-1]}"
            )
    return tuple(signs.index(sign) + 1 for sign in word.upper())


@dataclass(frozen=True)
class Size:
    pins: int
    colours: int
    repeats: bool = True  # whether a code may have a colour twice
    most: int = field(default=MOST_CODES, compare=False, repr=False)  # codes; more are refused

    def __post_init__(self) -> None:
        object.__setattr__(self, "pins", require_between("pins", self.pins, 1, MOST_PINS))
        object.__setattr__(self, "colours", require_between("colours", self.colours, 1, MOST_COLOURS))
        if not isinstance(self.repeats, bool):
            raise InputError(f"repeats: True or False is needed, not {quoted(self.repeats)}")
        if not self.count:
            raise InputError(f"with no repeats, {self.pins} pins need at least as many colours, not {self.colours}")
        if self.count > self.most:
            raise InputError(
                f"{self.pins} pins and {self.colours} colours make {self.count:,} codes; the limit is {self.most:,}"
            )

    @property
    def count(self) -> int:
        return int(self.colours**self.pins) if self.repeats else math.perm(self.colours, self.pins)

    def codes(self) -> tuple[Code, ...]:
        colours = range(1, self.colours + 1)
        if not self.repeats:
            return tuple(itertools.permutations(colours, self.pins))
        return tuple(itertools.product(colours, repeat=self.pins))

    def neighbours(self, code: Code) -> Iterator[Code]:
        """The codes that differ from this one in exactly one pin."""
        for place, old in enumerate(code):
            for new in range(1, self.colours + 1):
                if new != old and (self.repeats or new not in code):
                    yield (*code[:place], new, *code[place + 1 :])

    def read(self, text: object, what: str = "code") -> Code:
        return read_code(text, what, self.pins, self.colours)

    def spell(self, code: Code) -> str:
        signs = string.digits[1:] if self.colours < 10 else string.ascii_uppercase
        return "".join(signs[colour - 1] for colour in code)


class Position(NamedTuple):
    """What the breaker knows. The classic game is the one in which every secret counts as changed already.

    The readings of the rule of change:

        hidden      after any answer the maker may recolour one pin, once and silently
        announced   the same, but the maker says so
        instead     the maker changes a pin in place of answering, and says so
        a number    the maker must change a pin after that many more answers, and at no other time
    """

    size: Size
    kept: tuple[Code, ...]  # the possible secrets, if the maker has not changed a pin
    changed: tuple[Code, ...]  # and if the maker has
    reading: str | int = "hidden"


def start(size: Size, changes: int, reading: str | int = "hidden") -> Position:
    require_between("changes", changes, 0, 1)
    if not isinstance(reading, str):
        reading = require_between("the turn of the change", reading, 1, MOST_GUESSES // 2)
    elif reading not in READINGS:
        advice = did_you_mean(reading, READINGS)
        raise InputError(f"reading: {quoted(reading)} is not {', '.join(READINGS)} or the number of a turn.{advice}")
    if not changes and reading != "hidden":
        raise InputError(f"the reading {quoted(reading)} is about a change, and the number of changes is 0")
    if changes and not size.repeats:
        raise InputError("a change of a pin is not supported in a game with no repeats")
    if changes and size.count > MOST_CODES:
        raise InputError(f"there are {size.count:,} codes; with a change, the limit is {MOST_CODES:,}")
    return Position(size, size.codes(), (), reading) if changes else Position(size, (), size.codes())
