"""Gaussian elimination over GF(2) by the method of the four Russians, compiled with numba.

Importing this module imports numba, so import it only when a large matrix is at hand.

    word     64 columns. The highest column is eliminated first.
    strip    LANES words of every row, stored together. One row of a strip is one vector for the processor.
    step     the elimination of one word. Up to 64 pivot rows are found, and eight tables hold the 256 sums
             of each eight of them. Any other row is then cleared by eight look-ups, where plain elimination
             would add 32 rows on average.
    journal  the steps that eliminated one strip, which every later strip repeats.

A strip needs only the journals of the strips before it, so threads take the strips in turn, and the tables
of one strip stay in the cache of one core. They are Python's threads, for OpenMP's do not survive a fork.
"""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic
from numpy.typing import NDArray

from algebra.compiling import compiled
from algebra.linear.bits import BitMatrix

LANES = 8
MOST_THREADS = 4

Words = NDArray[np.uint64]
Indices = NDArray[np.int64]

_BAND = 64  # rows converted from or to integers at once: few enough to stay in the cache
_ONE = np.uint64(1)
_leading_zeros: Any = numbers.leading_zeros
_trailing_zeros: Any = numbers.trailing_zeros


class _Journal(NamedTuple):
    """Entry i of each field describes step i of a strip."""

    tops: Indices  # the step's pivots go to the rows from tops[i] up to tops[i + 1]
    swaps: Indices  # the row that each of those is exchanged with
    recipes: Words  # for each bit of the word, which of those rows sum to its pivot row; 0 if it has none
    keys: Words  # for each row below them, the word as it was, which says what to look up


def rank(matrix: BitMatrix, threads: int | None = None) -> int:
    """The dimension of the row space."""
    return _eliminate(_to_strips(matrix), threads)


def echelon(matrix: BitMatrix, threads: int | None = None) -> list[int]:
    """A basis of the row space whose highest bits fall strictly."""
    strips = _to_strips(matrix)
    found = _eliminate(strips, threads)
    rows = strips[:, :found].transpose(1, 0, 2)
    bands = (np.ascontiguousarray(rows[top : top + _BAND], "<u8") for top in range(0, found, _BAND))
    return [int.from_bytes(row.tobytes(), "little") for band in bands for row in band]


def _to_strips(matrix: BitMatrix) -> Words:
    count, height = matrix.width // (64 * LANES) + 1, len(matrix.rows)
    strips = _aligned(count * height).reshape(count, height, LANES)
    for top in range(0, height, _BAND):
        data = b"".join([row.to_bytes(8 * LANES * count, "little") for row in matrix.rows[top : top + _BAND]])
        strips[:, top : top + _BAND] = np.frombuffer(data, "<u8").reshape(-1, count, LANES).transpose(1, 0, 2)
    return strips


def _aligned(height: int) -> Words:
    """Rows of zeros, none of which straddles more cache lines than it must."""
    space = np.zeros(height * LANES + 8, np.uint64)
    start = -space.ctypes.data % 64 // 8
    return space[start : start + height * LANES].reshape(height, LANES)


def _eliminate(strips: Words, threads: int | None) -> int:
    """Bring the strips to echelon form in place, and give the rank."""
    journals: list[Future[_Journal]] = []

    def finish(strip: Words, earlier: list[Future[_Journal]]) -> _Journal:
        tables = _aligned(8 * 256)
        journal = _Journal(
            tops=np.zeros(LANES + 1, np.int64),
            swaps=np.zeros((LANES, 64), np.int64),
            recipes=np.zeros((LANES, 64), np.uint64),
            keys=np.empty((LANES, len(strip)), np.uint64),
        )
        for future in earlier:
            _repeat(strip, tables, *future.result())
            journal.tops[0] = future.result().tops[-1]
        _factor(strip, tables, *journal)
        return journal

    # Tasks start in order and wait only for earlier ones, so they cannot deadlock.
    with ThreadPoolExecutor(threads or min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        for strip in strips[::-1]:
            journals.append(pool.submit(finish, strip, journals.copy()))
    return int(journals[-1].result().tops[-1])


def _vector_sum(_typing: Any, target: Any, row: Any, first: Any, start: Any, second: Any, others: Any) -> Any:
    """target[row] = first[start] ^ second[others[0]] ^ second[others[1]] ^ ..., on contiguous rows of LANES words.

    This is written in LLVM's vector type because numba's loops are too short here to be vectorised.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = ir.VectorType(ir.IntType(64), LANES)

        def address(argument: int, index: Any) -> Any:
            data = context.make_array(signature.args[argument])(context, builder, values[argument]).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [index])

        total = builder.load(address(2, values[3]), align=8)
        for position in range(len(others)):
            total = builder.xor(total, builder.load(address(4, builder.extract_value(values[5], position)), align=8))
        builder.store(total, address(0, values[1]), align=8)
        return context.get_dummy_value()

    return numba.void(target, numba.intp, first, numba.intp, second, others), generate


_set_sum: Any = intrinsic(_vector_sum)


@compiled
def _factor(strip: Words, tables: Words, tops: Indices, swaps: Indices, recipes: Words, keys: Words) -> None:
    """Eliminate the strip's own columns, from row tops[0] down, and write the journal."""
    for step in range(LANES):
        for row in range(tops[step], len(strip)):
            keys[step, row] = strip[row, LANES - 1 - step]
        tops[step + 1] = _choose_pivots(tops[step], swaps[step], recipes[step], keys[step])
        _step(strip, tables, tops[step], tops[step + 1], swaps[step], recipes[step], keys[step])


@compiled
def _repeat(strip: Words, tables: Words, tops: Indices, swaps: Indices, recipes: Words, keys: Words) -> None:
    """Do to this strip the row operations of another strip's journal."""
    for step in range(LANES):
        _step(strip, tables, tops[step], tops[step + 1], swaps[step], recipes[step], keys[step])


@compiled
def _choose_pivots(top: int, swaps: Indices, recipes: Words, keys: Words) -> int:
    """Move a basis of keys[top:] to its front, and give the row where that basis ends.

    reduced[b] is the sum of the chosen keys that recipes[b] names. Its highest bit is b, and it has no other pivot bit.
    """
    reduced = np.zeros(64, np.uint64)
    pivots = np.uint64(0)
    found = 0
    for row in range(top, len(keys)):
        word, recipe = keys[row], _ONE << np.uint64(found)
        while word & pivots:
            bit = _trailing_zeros(word & pivots)
            word ^= reduced[bit]
            recipe ^= recipes[bit]
        if word == 0:
            continue
        highest = np.uint64(63) - _leading_zeros(word)
        for other in range(64):
            if reduced[other] >> highest & _ONE:
                reduced[other] ^= word
                recipes[other] ^= recipe
        reduced[highest], recipes[highest] = word, recipe
        pivots |= _ONE << highest
        swaps[found] = row
        keys[row], keys[top + found] = keys[top + found], keys[row]
        found += 1
        if found == 64:
            break
    return top + found


@compiled
def _step(strip: Words, tables: Words, top: int, end: int, swaps: Indices, recipes: Words, keys: Words) -> None:
    """Put the pivot rows in strip[top:end], and add to each row below them the pivot rows that its key names."""
    if top == end:
        return
    for row in range(top, end):
        other = swaps[row - top]
        for lane in range(LANES):
            strip[row, lane], strip[other, lane] = strip[other, lane], strip[row, lane]
    _fill_tables(strip, tables, top, recipes)
    for bit in range(63, -1, -1):
        if recipes[bit]:
            _set_sum(strip, top, tables, 256 * (bit // 8) + (1 << bit % 8), tables, (0,))
            top += 1
    for row in range(end, len(strip)):
        key = np.int64(keys[np.uint64(row)])
        if key:
            entries = (
                key & 255,
                256 + (key >> 8 & 255),
                512 + (key >> 16 & 255),
                768 + (key >> 24 & 255),
                1024 + (key >> 32 & 255),
                1280 + (key >> 40 & 255),
                1536 + (key >> 48 & 255),
                1792 + (key >> 56 & 255),
            )
            _set_sum(strip, row, strip, row, tables, entries)


@compiled
def _fill_tables(strip: Words, tables: Words, top: int, recipes: Words) -> None:
    """Make tables[256*t + v] the sum of the pivot rows of the bits of v << 8*t. Entry 0 of each table stays zero."""
    for bit in range(64):
        table, size = 256 * (bit // 8), 1 << bit % 8
        pivot = table + size
        _set_sum(tables, pivot, tables, 0, tables, (0,))
        recipe = recipes[bit]
        while recipe:
            _set_sum(tables, pivot, tables, pivot, strip, (top + np.int64(_trailing_zeros(recipe)),))
            recipe &= recipe - _ONE
        for entry in range(1, size):
            _set_sum(tables, pivot + entry, tables, pivot, tables, (table + entry,))
