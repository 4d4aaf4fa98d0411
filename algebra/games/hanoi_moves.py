"""Any move of the Tower of Hanoi's shortest solution, from the binary digits of its number.

The formulas are the library's `hanoi.kth-disc`, `hanoi.kth-move` and `hanoi.position`.
"""

from dataclasses import dataclass
from operator import index
from typing import SupportsIndex

from algebra.errors import InputError

MOST_DISCS = 10_000


@dataclass(frozen=True)
class Step:
    """Disc `disc` (1 is the smallest) goes from peg `source` to peg `target`."""

    disc: int
    source: int
    target: int
    pegs: tuple[int, ...]  # of discs 1, 2, ..., after the move

    def pile(self, peg: int) -> tuple[int, ...]:
        """The discs on a peg after the move, from the bottom up."""
        return tuple(disc for disc in range(len(self.pegs), 0, -1) if self.pegs[disc - 1] == peg)


def kth_move(discs: int, move: int) -> Step:
    """A move, counted from 1, of the one shortest solution from peg 1 to peg 3. No earlier move is played.

    Move k moves disc v2(k) + 1. By then disc d has moved (k >> d - 1) - (k >> d) times, always round the pegs in
    the same direction.

    >>> kth_move(6, 25)
    Step(disc=1, source=1, target=2, pegs=(2, 1, 1, 2, 2, 1))
    """
    discs, move = _whole("discs", discs), _whole("move", move)
    if not 1 <= discs <= MOST_DISCS:
        raise InputError(f"discs: a number from 1 to {MOST_DISCS:,} is needed")
    if not 1 <= move < 1 << discs:
        last = f"{(1 << discs) - 1}" if discs <= 64 else f"2**{discs} - 1"
        raise InputError(f"move: with {discs} disc{'s' * (discs > 1)}, the moves are numbered from 1 to {last}")

    def peg(disc: int, moves: int) -> int:
        turns = (moves >> disc - 1) - (moves >> disc)
        return 1 + (turns if (discs - disc) % 2 else -turns) % 3

    moved = (move & -move).bit_length()
    return Step(moved, peg(moved, move - 1), peg(moved, move), tuple(peg(disc, move) for disc in range(1, discs + 1)))


def _whole(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise InputError(f"{name}: a whole number is needed, not a {type(value).__name__}")
    return index(value)
