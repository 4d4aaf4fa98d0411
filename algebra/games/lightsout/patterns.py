"""The 3 by 3 flip patterns, classified on a square board.

A pattern's number is its nine cells read as binary digits, the top left first: the cross is 186. Turning a pattern
turns the whole puzzle, so rotations form a class, named by its least number. There are (512 + 32 + 2*8) / 4 = 140.
"""

from dataclasses import dataclass
from functools import cache

from algebra.counts import require_between
from algebra.games.lightsout.census import Census, census
from algebra.games.lightsout.duel import flips, rule_applies
from algebra.games.lightsout.puzzles import Grid, Pattern, matrix
from algebra.games.lightsout.sizes import CLASSIFIED_SIDE
from algebra.games.lightsout.solver import quiet_patterns
from algebra.games.lightsout.table import effect_masks
from algebra.linear import systems
from algebra.linear.bits import pack, unpack
from algebra.linear.engines import Engine


@dataclass(frozen=True)
class PatternClass:
    """What one class does on one board, with two states."""

    number: int
    grid: Grid  # the puzzle with the pattern of that number
    rank: int
    distinct: bool  # no two lights have the same effect
    rule_applies: bool  # no two have the same nonzero effect, so the parity rule of `duel` gives every value
    engine: Engine  # that found the rank

    @property
    def nullity(self) -> int:
        return self.grid.lights - self.rank

    @property
    def invertible(self) -> bool:
        """Whether every board has exactly one solution."""
        return self.nullity == 0

    def kernel(self) -> tuple[tuple[int, ...], ...]:
        """A basis of the presses that change nothing."""
        return quiet_patterns(self.grid, self.engine).generators

    def census(self) -> Census:
        """Counts over all the positions of the two-player game, on a board up to 3 by 3."""
        return census(effect_masks(self.grid))


def pattern_of(number: int) -> Pattern:
    """The pattern with this number.

    >>> pattern_of(5)
    ((0, 0, 0), (0, 0, 0), (1, 0, 1))
    """
    require_between("the number of a pattern", number, 0, 511)
    cells = unpack(number, 9)
    return cells[:3], cells[3:6], cells[6:]


def class_of(number: int) -> int:
    """The least number among the four rotations of a pattern."""
    pattern, numbers = pattern_of(number), []
    for _ in range(4):
        pattern = tuple(zip(*reversed(pattern), strict=True))
        numbers.append(pack(cell for row in pattern for cell in row))
    return min(numbers)


@cache
def classes() -> tuple[int, ...]:
    """The numbers of the 140 classes, in rising order."""
    return tuple(number for number in range(512) if class_of(number) == number)


def classify(size: int = 3, torus: bool = False, engine: Engine | None = None) -> tuple[PatternClass, ...]:
    """Every class on the size by size board.

    >>> table = classify()
    >>> len(table), sum(row.distinct for row in table), sum(row.invertible for row in table)
    (140, 99, 44)
    """
    require_between("the size of the board", size, 1, CLASSIFIED_SIDE)
    return tuple(_described(number, Grid(size, size, [pattern_of(number)], torus), engine) for number in classes())


def _described(number: int, grid: Grid, engine: Engine | None) -> PatternClass:
    rank, effects = systems.rank(matrix(grid), engine=engine), flips(grid)
    distinct = len(set(effects)) == len(effects)
    return PatternClass(number, grid, rank.value, distinct, rule_applies(effects), rank.engine)
