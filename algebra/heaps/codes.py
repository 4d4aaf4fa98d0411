"""The moves of a heap game, read from an octal or hexadecimal code, or from a subtraction set."""

import re
from dataclasses import dataclass, field
from typing import TypeGuard

from algebra.errors import InputError
from algebra.source import plain, quoted
from algebra.takeaway import Take, take_set

MOST_MOVES = 500  # the digits of a code, or the members of a subtraction set
MOST_HEAPS = 100_000_000

_BEYOND_OCTAL = "[89A-F]"


@dataclass(frozen=True)
class Moves:
    """The numbers of stones that a move may take from a heap, by how many heaps it leaves in its place."""

    none: frozenset[int]
    one: frozenset[int]
    two: frozenset[int]
    name: str = field(default="", compare=False)

    @property
    def reach(self) -> int:
        """The most stones that a move takes."""
        return max(self.none | self.one | self.two, default=0)

    def work(self, heaps: int) -> int:
        """About how many options the first heaps have between them."""
        return heaps * (1 + len(self.one) + len(self.two) * heaps // 2)


@dataclass(frozen=True)
class Hexadecimal:
    """Likewise, where a move may also leave three heaps. No solver for `Moves` applies."""

    takes: tuple[frozenset[int], ...]  # by the number of heaps left
    name: str


def octal(code: str) -> Moves:
    """The digit at place k is the sum of 1, 2 and 4, if taking k stones may leave no heap, one heap and two.

    >>> sorted(octal("0.137").one)
    [2, 3]
    """
    first, rest = _digits(code)
    if wrong := re.search(_BEYOND_OCTAL, first + rest):
        raise InputError(f"code: {quoted(code)} has the digit {wrong[0]}, and octal digits end at 7")
    none, one, two, _ = _takes(code, first, rest)
    return Moves(none, one, two, f"{first}.{rest or 0}")


def octal_or_hexadecimal(code: str) -> Moves | Hexadecimal:
    """A digit has 8 in it, if the move may leave three heaps.

    >>> [sorted(sizes) for sizes in octal_or_hexadecimal("0.3f").takes]
    [[1, 2], [1, 2], [2], [2]]
    """
    first, rest = _digits(code)
    if not re.search(_BEYOND_OCTAL, first + rest):
        return octal(code)
    return Hexadecimal(_takes(code, first, rest), f"{first}.{rest or 0}")


def _digits(code: str) -> tuple[str, str]:
    """The digit before the point, and those after it."""
    if not isinstance(code, str):
        raise InputError(f'code: write it in quotes, as "0.137", not {quoted(code)}')
    written = re.sub("[*•。]", ".", plain(code)).replace(" ", "")  # books raise the point, which `plain` reads as `*`
    if not (parts := re.fullmatch(r"0*([0-9A-F]?)(?:\.([0-9A-F]*))?", written.upper())) or not written.strip("."):
        advice = "; a code with endless digits has no periodicity theorem" * bool(re.search(r"\.\.\.|…|\(", written))
        advice = "; a subtraction set follows --subtract" if "," in written and written[0] != "0" else advice
        raise InputError(f"code: {quoted(code)} is not an octal code such as 0.137 or 4.12{advice}")
    if "." not in written and written not in ("0", "4"):
        raise InputError(f"code: {quoted(code)} needs its point, as in 0.137")
    return parts[1] or "0", (parts[2] or "").rstrip("0")


def _takes(code: str, first: str, rest: str) -> tuple[frozenset[int], ...]:
    if first not in "048C":
        starts = "0, 4, 8 or C" if re.search(_BEYOND_OCTAL, first + rest) else "0 or 4"
        raise InputError(f"code: {quoted(code)} must start with {starts}: a move that takes nothing can only split")
    if len(rest) > MOST_MOVES:
        raise InputError(f"code: it may have {MOST_MOVES} digits after the point, not {len(rest):,}")
    return tuple(frozenset(k for k, digit in enumerate(first + rest) if int(digit, 16) & bit) for bit in (1, 2, 4, 8))


def subtraction(take: Take) -> Moves:
    sizes = take_set(take, MOST_MOVES, "subtract")
    return Moves(frozenset(sizes), frozenset(sizes), frozenset(), f"subtract {','.join(map(str, sizes))}")


def is_code(game: Take) -> TypeGuard[str]:
    """Text with one point in it is a code. So is a float, to be refused as one."""
    has_point = isinstance(game, str) and len(re.findall("[.*•。]", plain(game))) == 1 and "," not in game
    return has_point or isinstance(game, float)


def moves_of(game: Take) -> Moves:
    """An octal code, or else a subtraction set."""
    return octal(game) if is_code(game) else subtraction(game)
