"""The graph of a game or a puzzle: its positions, and the moves between them. It says nothing of who wins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from algebra.language.operations import collection
from algebra.terms.domains import Domains, inside
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.logic import conj, disj
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.text import point_text, value_text
from algebra.terms.tree import TRUE, Term, apply, empty, everything, fold, substitute, var
from algebra.threads import cached_property

Position = tuple[Value, ...]


@dataclass(frozen=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may leave the `parts`: most often, one position."""

    name: str
    choose: tuple[Term, ...]
    when: Term
    parts: tuple[tuple[Term, ...], ...]  # each has a term for each coordinate; several are played side by side
    # For each chosen variable, a (low, high) that may mention the coordinates and the variables chosen earlier.
    # Definitions look only at low <= k < high, so obligations.py demands a proof that this leaves out no move.
    bounds: tuple[tuple[Term, Term], ...] = ()

    @property
    def to(self) -> tuple[Term, ...]:
        """The position that a move which does not split leads to."""
        (position,) = self.parts
        return position

    @property
    def terms(self) -> list[Term]:
        """All that its author wrote."""
        return [self.when, *[term for part in self.parts for term in part]]

    def changed(self, change: Callable[[Term], Term]) -> "Move":
        """The move with this change made to each of its terms."""
        parts = tuple(tuple(map(change, part)) for part in self.parts)
        bounds = tuple((change(low), change(high)) for low, high in self.bounds)
        return replace(self, when=change(self.when), parts=parts, bounds=bounds)

    def chosen(self, values: Sequence[Term]) -> dict[Term, Term]:
        """The substitution that makes these choices."""
        return dict(zip(self.choose, values, strict=True))

    def primed(self) -> "Move":
        """The same move, with names for its choices that no user can write."""
        names = self.chosen([var(f"{k.data}'") for k in self.choose])
        return replace(self.changed(lambda term: substitute(term, names)), choose=tuple(names.values()))

    def over(self, op: str, body: Term) -> Term:
        """A fold of the body over every way to make this move. It binds the choices' names in the body."""
        if not self.choose:
            if op in ("all", "any"):
                return apply("implies" if op == "all" else "and", self.when, body)
            return apply("ite", self.when, body, empty(body.sort))
        sources = [apply("range", *ends) for ends in self.bounds] or [everything(INT)] * len(self.choose)
        condition = self.when
        for variable, source in reversed(list(zip(self.choose, sources, strict=True))):
            body, condition = fold(op, variable, source, condition, body), TRUE
        return body

    def unbounded(self) -> "Move":
        """The move as its author wrote it."""
        return replace(self, bounds=())


class Way(NamedTuple):
    """One way to move from a position."""

    move: Move
    choices: tuple[int, ...]
    parts: tuple[Position, ...]

    @property
    def option(self) -> Position:
        (position,) = self.parts
        return position


@dataclass(frozen=True, eq=False)
class Rules:
    domains: Domains  # of the coordinates: the position's variables, then the parameters, which every move keeps
    where: Term
    moves: tuple[Move, ...]
    measure: tuple[Term, ...] | None = None  # what every move lowers, lexicographically, if that is known

    @cached_property
    def coordinates(self) -> tuple[Term, ...]:
        return tuple(self.domains)

    @cached_property
    def legal(self) -> Term:
        return conj(inside(self.domains), self.where)

    @cached_property
    def splits(self) -> bool:
        """Whether a move can leave several positions, or none."""
        return any(len(move.parts) != 1 for move in self.moves)

    @cached_property
    def has_lists(self) -> bool:
        return any(domain.items for domain in self.domains.values())

    @cached_property
    def on_naturals(self) -> bool:
        """Whether each coordinate is a natural number, as compiled tables and fitted formulas need."""
        return all(domain.low is not None and domain.low >= 0 for domain in self.domains.values())

    @cached_property
    def can_move(self) -> Term:
        return disj(*[move.over("any", TRUE) for move in self.moves])

    @cached_property
    def variables(self) -> tuple[Term, ...]:
        """The coordinates and the choices: the names that a new variable must avoid."""
        return (*self.coordinates, *[k for move in self.moves for k in move.choose])

    def completed(self, guessed: "Rules") -> "Rules":
        """These rules with another's bounds and measure. Nothing else of what untrusted code worked out is taken."""
        moves = [replace(move, bounds=other.bounds) for move, other in zip(self.moves, guessed.moves, strict=True)]
        return replace(self, moves=tuple(moves), measure=guessed.measure)

    def narrowed(self, condition: Term) -> "Rules":
        """With a condition put first in `where`, the rest of which may rely on it."""
        if condition is TRUE:
            return self
        return replace(self, where=condition if self.where is TRUE else apply("and", condition, self.where))

    def point(self, position: Position) -> Point:
        return dict(zip(self.coordinates, position, strict=True))

    def position(self, point: Point) -> Position:
        return tuple(point[coordinate] for coordinate in self.coordinates)

    def at(self, term: Term, position: Sequence[Term]) -> Term:
        """A term in the coordinates, at another position."""
        return substitute(term, dict(zip(self.coordinates, position, strict=True)))

    def after(self, move: Move, term: Term) -> Term:
        """A term in the coordinates, where the move leads. If it splits, that a condition holds of each part."""
        if len(move.parts) != 1 and term.sort == BOOL:
            return conj(*[self.at(term, part) for part in move.parts])
        return self.at(term, move.to)

    def after_each(self, term: Term) -> tuple[Term, ...]:
        return tuple(self.after(move, term) for move in self.moves)

    @cached_property
    def _option_lists(self) -> list[Term] | None:
        """For each move, a list of the parts that it can leave. None if a position is no list: its sorts differ."""
        sorts = {coordinate.sort for coordinate in self.coordinates}
        if len(sorts) != 1:
            return None
        position = list_of(*sorts)
        lists = [
            collection([collection(part, position) for part in move.parts], list_of(position)) for move in self.moves
        ]
        return [move.over("joined", parts) for move, parts in zip(self.moves, lists, strict=True)]

    def options(self, position: Position, evaluator: Evaluator) -> list[Position]:
        """The positions that one move can reach, or leave as a part. The moves need their bounds."""
        if self._option_lists is None:
            return list(dict.fromkeys(part for way in self.ways(position, evaluator) for part in way.parts))
        point = self.point(position)
        return list(dict.fromkeys(option for term in self._option_lists for option in evaluator.value(term, point)))

    def ways(self, position: Position, evaluator: Evaluator) -> Iterator[Way]:
        """Each way to move, by the order of the moves and then of the choices. The moves need their bounds."""

        def onward(move: Move, choices: tuple[int, ...]) -> Iterator[Way]:
            point = {**self.point(position), **dict(zip(move.choose, choices, strict=False))}
            if len(choices) < len(move.choose):
                low, high = (evaluator.value(end, point) for end in move.bounds[len(choices)])
                for k in range(low, high):
                    yield from onward(move, (*choices, k))
            elif evaluator.value(move.when, point):
                parts = [tuple(evaluator.value(term, point) for term in part) for part in move.parts]
                yield Way(move, choices, tuple(parts))

        for move in self.moves:
            yield from onward(move, ())


def move_text(move: Move, choices: Sequence[Value]) -> str:
    """A move with its choices, as in `slide (i = 15, j = 14)`."""
    name = f"move {move.name}" if move.name.isdigit() else move.name
    return f"{name} ({point_text(dict(zip(move.choose, choices, strict=True)))})" if choices else name


def position_text(position: Position) -> str:
    numbers = ", ".join(map(value_text, position))
    return numbers if len(position) == 1 else f"({numbers})"
