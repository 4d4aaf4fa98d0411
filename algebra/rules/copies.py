"""A move that stands for all its rotations or orders: the copies that it has, each once."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import InputError
from algebra.limits import MOVE_COPIES
from algebra.rules.graph import Move
from algebra.terms.logic import operands
from algebra.terms.tree import Term, substitute

_IN_ANY_ORDER = {"and", "or", "add", "mul", "min", "max", "xor", "bitand", "bitor"}
_MIRRORED = {"gt": "lt", "ge": "le"}

Renaming = dict[Term, Term]


class Copy(NamedTuple):
    move: Move
    twins: list[tuple[int, Renaming]]  # the copies that it becomes, once its coordinates and choices are renamed so


def copies(move: Move, coordinates: Sequence[Term], renamings: Sequence[Renaming]) -> list[Copy]:
    """The move, and all that comes of it by renaming the coordinates in these ways, again and again."""
    if not renamings:
        return [Copy(move, [])]
    found, numbers = [Copy(move, [])], {spelling(move, coordinates): 0}
    for known, twins in found:
        for renaming in renamings:
            new = renamed(known, coordinates, renaming)
            number = numbers.setdefault(spelling(new, coordinates), len(found))
            if number == MOVE_COPIES:
                raise InputError(f"it stands for too many different moves; the limit is {MOVE_COPIES}")
            if number == len(found):
                found.append(Copy(new, []))
            twins.append((number, renaming | same_choices(new, found[number].move)))
    return found


def renamed(move: Move, coordinates: Sequence[Term], renaming: Renaming) -> Move:
    """The move that does to each coordinate's new name what this one does to that coordinate."""
    move = move.changed(lambda term: substitute(term, renaming))
    names = [renaming.get(x, x) for x in coordinates]
    return replace(move, parts=tuple(tuple(part[names.index(x)] for x in coordinates) for part in move.parts))


def spelling(move: Move, coordinates: Sequence[Term]) -> Hashable:
    """The same for moves that differ only in the names of their choices, and in the order of some operands."""
    names = {x: number for number, x in enumerate([*coordinates, *_choices_by_place(move)])}
    return move.by, len(move.choose), len(move.parts), *[_spelling(term, names) for term in move.terms]


def same_choices(move: Move, twin: Move) -> Renaming:
    """For two moves that have one spelling."""
    return dict(zip(_choices_by_place(move), _choices_by_place(twin), strict=True))


def _choices_by_place(move: Move) -> list[Term]:
    return sorted(move.choose, key=lambda k: [k not in to.free for part in move.parts for to in part])


def _spelling(term: Term, names: Mapping[Term, int]) -> Hashable:
    if term.op == "var":
        return names.get(term, term)
    if term.op in _MIRRORED:
        return _MIRRORED[term.op], term.sort, None, *[_spelling(arg, names) for arg in reversed(term.args)]
    if term.op in _IN_ANY_ORDER or term.op in ("eq", "ne"):
        parts = operands(term) if term.op in _IN_ANY_ORDER else term.args
        return term.op, frozenset(Counter(_spelling(part, names) for part in parts).items())
    return term.op, term.sort, term.data, *[_spelling(arg, names) for arg in term.args]
