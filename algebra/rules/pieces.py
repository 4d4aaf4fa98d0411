"""Measures for a list whose items are kinds of piece, and not amounts: each piece is worth so much where it stands."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import partial

from algebra.rules.graph import Position
from algebra.terms.logic import equal, plus
from algebra.terms.simplify import difference
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh

_MOST_KINDS = 5  # of piece, which give 4**5 measures


class _Worth(IntEnum):
    """What a piece counts for. One that only moves to the right has its distance from the right end."""

    NOTHING = 0
    ONE = 1
    FROM_THE_RIGHT = 2
    FROM_THE_LEFT = 3


_Tally = Counter[tuple[int, _Worth]]  # for each kind of piece, what all those on a board would count for


def piece_measures(
    coordinates: Sequence[Term], steps: Sequence[tuple[Position, Position]]
) -> Iterator[tuple[Term, Callable[[Position], int]]]:
    """Each with its value at the positions of these steps. Those that are easiest to reason about come first."""
    for number, board in enumerate(coordinates):
        if board.sort.inner != INT:
            continue
        kinds = sorted({piece for p, q in steps for piece in _changed(p[number], q[number])})
        if len(kinds) > _MOST_KINDS:
            continue
        tallies = {position: _tally(position[number]) for step in steps for position in step}
        for worths in sorted(itertools.product(_Worth, repeat=len(kinds)), key=_difficulty)[1:]:
            counted = [(kind, worth) for kind, worth in zip(kinds, worths, strict=True) if worth]
            yield _term(board, counted), partial(_value, counted, tallies)


def _changed(before: Sequence[int], after: Sequence[int]) -> set[int]:
    """The kinds of piece that come to a place or leave it."""
    pairs = itertools.zip_longest(before, after)
    return {piece for pair in pairs if pair[0] != pair[1] for piece in pair if piece is not None}


def _difficulty(worths: Sequence[_Worth]) -> tuple[bool, int, Sequence[_Worth]]:
    return any(worth > _Worth.ONE for worth in worths), sum(map(bool, worths)), worths


def _tally(board: Sequence[int]) -> _Tally:
    tally: _Tally = Counter()
    for place, piece in enumerate(board):
        tally[piece, _Worth.ONE] += 1
        tally[piece, _Worth.FROM_THE_RIGHT] += len(board) - place
        tally[piece, _Worth.FROM_THE_LEFT] += place + 1
    return tally


def _value(counted: Sequence[tuple[int, _Worth]], tallies: Mapping[Position, _Tally], position: Position) -> int:
    return sum(map(tallies[position].__getitem__, counted))


def _term(board: Term, counted: Sequence[tuple[int, _Worth]]) -> Term:
    place, length = fresh("place", INT, [board]), apply("len", board)
    variable, source, piece = place, apply("range", ZERO, length), apply("index", board, place)
    if all(worth == _Worth.ONE for _, worth in counted):
        variable = piece = fresh("each", INT, [board])
        source = board
    terms = {_Worth.ONE: ONE, _Worth.FROM_THE_RIGHT: difference(length, place), _Worth.FROM_THE_LEFT: plus(place, 1)}
    body = ZERO
    for kind, worth in reversed(counted):
        body = apply("ite", equal(piece, const(kind)), terms[worth], body)
    return fold("sum", variable, source, TRUE, body)
