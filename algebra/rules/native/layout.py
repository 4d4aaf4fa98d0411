"""What Python and the compiled functions agree on. Each function takes the state, and returns a value or a Status.

word     a signed 64-bit integer
state    an array of words: the Fields, then `extent` and `reach`, which have a word for each coordinate
cell     0 while a position's value is unknown, then that value plus 1
box      the cells of all positions with each coordinate below its extent, in row-major order
slot     a cell (padded to a word) and its position: an entry of the hash table, for positions outside the box
frame    a position whose value is being found, the place to resume at, and the counters of a move's loops
cursor   the position in the bottom frame, which is the one asked about
"""

import ctypes
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

WORD = 8  # bytes
WORDS = range(-(1 << 63), 1 << 63)
SLICE = 1 << 16  # the fuel for one call: at most a few milliseconds, even if each step misses the cache

# A Grundy value g takes g * g / 2 moves to reach, so this limit is many minutes away. It must be a power of two.
GRUNDY_VALUES = 1 << 20

Words: TypeAlias = "ctypes.Array[ctypes.c_int64]"


def words(values: Sequence[int]) -> Words:
    return (ctypes.c_int64 * len(values))(*values)


class Field(IntEnum):
    FUEL = 0  # steps left before the function must return; a fold may overdraw it
    STACK = auto()  # the address of the frames
    FRAMES = auto()  # how many fit
    DEPTH = auto()  # the index of the top one
    BOX = auto()  # the address of the cells
    SLOTS = auto()  # the address of the hash table
    MASK = auto()  # its number of slots, less 1
    ROOM = auto()  # how many more of them may be filled
    KNOWN = auto()  # how many positions have a value
    MARKS = auto()  # the address of a word for each Grundy value, equal to STAMP if an option has that value
    STAMP = auto()
    STALE = auto()  # whether other positions have used the marks since the top frame began
    MOVED = auto()  # whether the top frame has found a move, which misere play must know
    SOLVE = auto()  # the address of the function that finds the cursor's value
    JOB = auto()  # the address of a sweep's own words


class Status(IntEnum):
    ILLEGAL = -1  # the cursor is not a legal position
    # After these three the function can be called again, and goes on where it stopped.
    PAUSED = -2
    STACK_FULL = -3
    SLOTS_FULL = -4
    DONE = -5
    SUSPECT = -6  # the condition is not known to hold at the cursor
    # The rest are faults of the rules, at the top frame.
    CYCLE = -7  # the top frame's position is also lower in the stack
    STRAYED = -8  # a move led to the top frame's position, which is not legal
    UNDEFINED_MOVE = -9
    UNDEFINED_LEGALITY = -10
    BEYOND = -11  # a number does not fit a word, a fold is too long, or a move's bounds have no value


class Layout(NamedTuple):
    dimension: int
    cell_bytes: int

    @property
    def cell(self) -> str:
        return f"i{8 * self.cell_bytes}"

    @property
    def slot_words(self) -> int:
        return 1 + self.dimension

    @property
    def extent(self) -> range:
        return range(len(Field), len(Field) + self.dimension)

    @property
    def reach(self) -> range:
        """Where the state keeps the largest coordinates among the positions lately put into slots."""
        return range(self.extent.stop, self.extent.stop + self.dimension)
