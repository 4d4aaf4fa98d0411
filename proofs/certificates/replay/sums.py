"""Positions side by side: the game that is really played, if a move can split a position."""

from collections.abc import Sequence

from .graphs import Graph, Move
from .logic import both, plus
from .terms import TRUE, ZERO, Term, const, leaf, make, require, var


def _written(items: Sequence[Term], sort: str) -> Term:
    result = leaf("empty", sort)
    for item in reversed(items):
        result = make("cons", item, result)
    return result


class Sums:
    """A sum is a list of parts. Each is its one coordinate, or else the list of its coordinates."""

    def __init__(self, part: Graph) -> None:
        sorts = {coordinate.sort for coordinate in part.coordinates}
        require(len(sorts) == 1, "the coordinates of a part differ in sort")
        self._part, self._is_bare = part, len(part.coordinates) == 1
        sort = sorts.pop() if self._is_bare else f"list[{sorts.pop()}]"
        self._item, self._parts, self._place = var("part'", sort), var("parts'", f"list[{sort}]"), var("place'")
        require(
            {self._item, self._parts, self._place}.isdisjoint(part.variables), "a variable has a name that sums need"
        )

        count = const(len(part.coordinates))
        complete = TRUE if self._is_bare else make("eq", make("len", self._item), count)
        legal = make("all", self._item, self._parts, TRUE, both(complete, self._at(part.legal, self._item)))
        moves = [self._in_one_part(move) for move in part.moves]
        self.graph = Graph(part.name, [self._parts], part.declared, TRUE, legal, moves, None)

    def listed(self, positions: Sequence[Sequence[Term]]) -> Term:
        items = [position[0] if self._is_bare else _written(position, self._item.sort) for position in positions]
        return _written(items, self._parts.sort)

    def xored(self, term: Term) -> Term:
        """The XOR, over the parts, of a term in a part's coordinates."""
        return make("xored", self._item, self._parts, TRUE, self._at(term, self._item))

    def _at(self, term: Term, item: Term) -> Term:
        if self._is_bare:
            return self._part.at(term, [item])
        return self._part.at(term, [make("index", item, const(i)) for i in range(len(self._part.coordinates))])

    def _in_one_part(self, move: Move) -> Move:
        """The move is made in the part at some place, and what it leaves is put there."""
        parts, place, count = self._parts, self._place, make("len", self._parts)

        def there(term: Term) -> Term:
            return self._at(term, make("index", parts, place))

        when = make("and", make("le", ZERO, place), make("lt", place, count), there(move.when))
        left = self.listed([list(map(there, part)) for part in move.parts])
        to = make("append", make("take", parts, place), make("append", left, make("drop", parts, plus(place, 1))))
        bounds = [(there(low), there(high)) for low, high in move.bounds]
        return Move([place, *move.choose], when, [[to]], [(ZERO, count), *bounds], by=move.by)
