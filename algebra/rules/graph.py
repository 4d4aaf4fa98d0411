"""The graph of a game or a puzzle: its positions, and the moves between them. It says nothing of who wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from algebra.language.operations import collection
from algebra.terms.domains import Domains, inside
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.logic import conj, disj
from algebra.terms.sorts import INT, list_of
from algebra.terms.text import value_text
from algebra.terms.tree import TRUE, Term, apply, empty, everything, fold, substitute, var
from algebra.threads import cached_property

Position = tuple[int, ...]


@dataclass(frozen=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may move to the position `to`."""

    name: str
    choose: tuple[Term, ...]
    when: Term
    to: tuple[Term, ...]  # one term for each coordinate
    # For each chosen variable, a (low, high) that may mention the coordinates and the variables chosen earlier.
    # Definitions look only at low <= k < high, so obligations.py demands a proof that this leaves out no move.
    bounds: tuple[tuple[Term, Term], ...] = ()

    def chosen(self, values: Sequence[Term]) -> dict[Term, Term]:
        """The substitution that makes these choices."""
        return dict(zip(self.choose, values, strict=True))

    def primed(self) -> "Move":
        """The same move, with names for its choices that no user can write."""
        names = self.chosen([var(f"{k.data}'") for k in self.choose])
        return replace(
            self,
            choose=tuple(names.values()),
            when=substitute(self.when, names),
            to=tuple(substitute(part, names) for part in self.to),
            bounds=tuple((substitute(low, names), substitute(high, names)) for low, high in self.bounds),
        )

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
    option: Position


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

    def point(self, position: Position) -> Point:
        return dict(zip(self.coordinates, position, strict=True))

    def position(self, point: Point) -> Position:
        return tuple(point[coordinate] for coordinate in self.coordinates)

    def at(self, term: Term, position: Sequence[Term]) -> Term:
        """A term in the coordinates, at another position."""
        return substitute(term, dict(zip(self.coordinates, position, strict=True)))

    def after(self, move: Move, term: Term) -> Term:
        """A term in the coordinates, at the position that the move leads to."""
        return self.at(term, move.to)

    def after_each(self, term: Term) -> tuple[Term, ...]:
        return tuple(self.after(move, term) for move in self.moves)

    @cached_property
    def _option_lists(self) -> list[Term]:
        return [
            move.over("joined", collection([collection(move.to, list_of(INT))], list_of(list_of(INT))))
            for move in self.moves
        ]

    def options(self, position: Position, evaluator: Evaluator) -> list[Position]:
        """The positions that one move can reach. The moves need their bounds."""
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
                yield Way(move, choices, tuple(evaluator.value(part, point) for part in move.to))

        for move in self.moves:
            yield from onward(move, ())


def position_text(position: Position) -> str:
    numbers = ", ".join(map(value_text, position))
    return numbers if len(position) == 1 else f"({numbers})"
