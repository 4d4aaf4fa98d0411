"""Positions side by side. If a move can split a position, then what is really played on is a list of parts.

`Sums.rules` is that game: an ordinary graph, none of whose moves split. Its moves are those of a part, so it is well
formed, and ends, if the rules of a part are and do.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from algebra.errors import InputError
from algebra.rules.graph import Move, Position, Rules
from algebra.terms.domains import Domain
from algebra.terms.logic import conj, equal, plus
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL, Sort, list_of
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, fold, var
from algebra.terms.written import written_out
from algebra.threads import cached_property

PLACE = var("place'")  # in the list, of the part in which a move is made


@dataclass(frozen=True, eq=False)
class Sums:
    """An item of the list is a part's one coordinate, or else the list of its coordinates."""

    part: Rules

    def __post_init__(self) -> None:
        if any(coordinate.sort == REAL for coordinate in self.part.coordinates):
            raise InputError("`into` is not supported with a real parameter")
        if len({coordinate.sort for coordinate in self.part.coordinates}) != 1:
            raise InputError("`into` is not supported where a position and its parameters mix lists and integers")

    @property
    def _is_bare(self) -> bool:
        return len(self.part.coordinates) == 1

    @property
    def _sort(self) -> Sort:
        sort = self.part.coordinates[0].sort
        return sort if self._is_bare else list_of(sort)

    @cached_property
    def parts(self) -> Term:
        """The one coordinate of a sum."""
        return var("parts'", list_of(self._sort))

    @cached_property
    def item(self) -> Term:
        """The variable of a fold over the parts."""
        return var("part'", self._sort)

    def listed(self, positions: Sequence[Sequence[Term]]) -> Term:
        items = [position[0] if self._is_bare else written_out(position, self._sort) for position in positions]
        return written_out(items, self.parts.sort)

    def position(self, item: Term) -> list[Term]:
        if self._is_bare:
            return [item]
        return [apply("index", item, const(i)) for i in range(len(self.part.coordinates))]

    def at(self, term: Term, item: Term) -> Term:
        """A term in a part's coordinates, at an item of the list."""
        return self.part.at(term, self.position(item))

    def over(self, op: str, term: Term) -> Term:
        """A fold, over the parts, of a term in a part's coordinates."""
        return fold(op, self.item, self.parts, TRUE, self.at(term, self.item))

    @cached_property
    def rules(self) -> Rules:
        """The moves of a part need their bounds."""
        complete = TRUE if self._is_bare else equal(apply("len", self.item), const(len(self.part.coordinates)))
        legal = fold("all", self.item, self.parts, TRUE, conj(complete, self.at(self.part.legal, self.item)))
        return Rules({self.parts: Domain.of(self.parts.sort)}, legal, tuple(map(self._in_one_part, self.part.moves)))

    def _in_one_part(self, move: Move) -> Move:
        parts, count = self.parts, apply("len", self.parts)
        there = move.changed(lambda term: self.at(term, apply("index", parts, PLACE)))
        when = apply("and", apply("le", ZERO, PLACE), apply("lt", PLACE, count), there.when)
        later = apply("append", self.listed(there.parts), apply("drop", parts, plus(PLACE, 1)))
        to = apply("append", apply("take", parts, PLACE), later)
        bounds = ((ZERO, count), *there.bounds)
        return Move(move.name, (PLACE, *move.choose), when, ((to,),), bounds, by=move.by, does=move.does)

    def joined(self, positions: Sequence[Position]) -> Position:
        """These positions side by side, as a position of `rules`."""
        return (tuple(position[0] if self._is_bare else position for position in positions),)

    def apart(self, position: Position) -> list[Position]:
        items: tuple[Value, ...] = position[0]
        return [(item,) if self._is_bare else item for item in items]
