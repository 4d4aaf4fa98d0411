"""The moves of a heap game, read from an octal code or a subtraction set."""

import re
from dataclasses import dataclass, field

from algebra.errors import InputError
from algebra.source import plain, quoted
from algebra.takeaway import Take, take_set

MOST_MOVES = 500  # the digits of a code, or the members of a subtraction set
MOST_HEAPS = 100_000_000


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


def octal(code: str) -> Moves:
    """The digit at place k is the sum of 1, 2 and 4, if taking k stones may leave no heap, one heap and two.

    >>> sorted(octal("0.137").one)
    [2, 3]
    """
    if not isinstance(code, str):
        raise InputError(f'code: write it in quotes, as "0.137", not {quoted(code)}')
    written = re.sub("[*•。]", ".", plain(code)).replace(" ", "")  # books raise the point, which `plain` reads as `*`
    if not (parts := re.fullmatch(r"0*([0-9]?)(?:\.([0-9]*))?", written)) or not written.strip("."):
        advice = "; a code with endless digits has no periodicity theorem" * bool(re.search(r"\.\.\.|…|\(", written))
        advice = "; a subtraction set follows --subtract" if "," in written and written[0] != "0" else advice
        raise InputError(f"code: {quoted(code)} is not an octal code such as 0.137 or 4.12{advice}")
    if "." not in written and written not in ("0", "4"):
        raise InputError(f"code: {quoted(code)} needs its point, as in 0.137")
    first, rest = parts[1] or "0", (parts[2] or "").rstrip("0")
    if wrong := re.search("[89]", first + rest):
        raise InputError(f"code: {quoted(code)} has the digit {wrong[0]}, and octal digits end at 7")
    if first not in "04":
        raise InputError(f"code: {quoted(code)} must start with 0 or 4: a move that takes nothing can only split")
    if len(rest) > MOST_MOVES:
        raise InputError(f"code: it may have {MOST_MOVES} digits after the point, not {len(rest):,}")
    none, one, two = (frozenset(k for k, digit in enumerate(first + rest) if int(digit) & bit) for bit in (1, 2, 4))
    return Moves(none, one, two, f"{first}.{rest or 0}")


def subtraction(take: Take) -> Moves:
    sizes = take_set(take, MOST_MOVES, "subtract")
    return Moves(frozenset(sizes), frozenset(sizes), frozenset(), f"subtract {','.join(map(str, sizes))}")


def moves_of(game: Take) -> Moves:
    """Text with one point in it is an octal code. Anything else is a subtraction set."""
    is_code = isinstance(game, str) and len(re.findall("[.*•。]", plain(game))) == 1 and "," not in game
    return octal(game) if is_code or isinstance(game, float) else subtraction(game)  # type: ignore[arg-type]
