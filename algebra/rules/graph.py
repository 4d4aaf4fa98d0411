"""The graph of a game or a puzzle: its positions, and the moves between them. It says nothing of who wins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from algebra.language.operations import collection
from algebra.source import quoted
from algebra.terms.domains import Domains, inside
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.logic import conj, disj, equal, implies, negate
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.text import point_text, value_text
from algebra.terms.tree import TRUE, Term, apply, const, empty, everything, fold, substitute, var
from algebra.threads import cached_property

Position = tuple[Value, ...]

LEFT, RIGHT = SIDES = ("left", "right")


class Outcome(NamedTuple):
    """In play for points: what comes with one of the positions that a move can lead to."""

    chance: Term
    score: Term  # for the mover
    next: Term  # how many seats the turn moves on
    # These two are guessed, to keep definitions short, so chances.py demands a proof of them.
    happens: Term  # true just where the chance is not 0
    stays: Term  # true only where the position is left as it is


@dataclass(frozen=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may leave the `parts`: most often, one position.

    If there are `outcomes`, one for each part, then chance picks one of the parts.
    """

    name: str
    choose: tuple[Term, ...]
    when: Term
    parts: tuple[tuple[Term, ...], ...]  # each has a term for each coordinate; several are played side by side
    # For each chosen variable, a (low, high) that may mention the coordinates and the variables chosen earlier.
    # Definitions look only at low <= k < high, so obligations.py demands a proof that this leaves out no move.
    bounds: tuple[tuple[Term, Term], ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    visits: tuple[Term, ...] = ()  # if an outcome may stay: one for each seat, guessed too. See chances.py
    by: str = ""  # the one of the SIDES who may make it; both may if this is empty
    number: int = 0  # its place among the moves as they were written, from 1; the copies of one move share it
    does: str = ""  # as in `to (a - k, b)`, where the name does not tell which move this is

    @property
    def is_named(self) -> bool:
        return not self.name.isdigit()

    @property
    def to(self) -> tuple[Term, ...]:
        """The position that a move which does not split leads to."""
        (position,) = self.parts
        return position

    @property
    def terms(self) -> list[Term]:
        """All that its author wrote."""
        paid = [term for outcome in self.outcomes for term in (outcome.chance, outcome.score, outcome.next)]
        return [self.when, *[term for part in self.parts for term in part], *paid]

    def is_open_to(self, side: str) -> bool:
        return self.by in ("", side)

    @property
    def splits(self) -> bool:
        return len(self.parts) != 1 and not self.outcomes

    @property
    def onward(self) -> list[tuple[Term, tuple[Term, ...]]]:
        """Each part, after the condition under which play goes on there, and not where it was."""
        conditions = [conj(outcome.happens, negate(outcome.stays)) for outcome in self.outcomes]
        return list(zip(conditions or [TRUE] * len(self.parts), self.parts, strict=True))

    def changed(self, change: Callable[[Term], Term]) -> "Move":
        """The move with this change made to each of its terms."""
        parts = tuple(tuple(map(change, part)) for part in self.parts)
        bounds = tuple((change(low), change(high)) for low, high in self.bounds)
        outcomes = tuple(Outcome(*map(change, outcome)) for outcome in self.outcomes)
        visits = tuple(map(change, self.visits))
        return replace(self, when=change(self.when), parts=parts, bounds=bounds, outcomes=outcomes, visits=visits)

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
    outcomes: tuple[Outcome, ...] = ()  # those of the move that have a chance here, one for each part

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
    players: int = 0  # how many, if they play for points; every move then has outcomes

    @cached_property
    def coordinates(self) -> tuple[Term, ...]:
        return tuple(self.domains)

    @cached_property
    def legal(self) -> Term:
        return conj(inside(self.domains), self.where)

    @cached_property
    def splits(self) -> bool:
        """Whether a move can leave several positions, or none."""
        return any(move.splits for move in self.moves)

    @cached_property
    def is_partizan(self) -> bool:
        """Whether some move is only Left's, or only Right's."""
        return any(move.by for move in self.moves)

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
        """These rules with another's guesses. Nothing else of what untrusted code worked out is taken."""
        moves = []
        for move, other in zip(self.moves, guessed.moves, strict=True):
            pairs = zip(move.outcomes, other.outcomes, strict=True)
            outcomes = tuple(own._replace(happens=guess.happens, stays=guess.stays) for own, guess in pairs)
            moves.append(replace(move, bounds=other.bounds, outcomes=outcomes, visits=other.visits))
        return replace(self, moves=tuple(moves), measure=guessed.measure)

    def narrowed(self, condition: Term) -> "Rules":
        """With a condition put first in `where`, the rest of which may rely on it."""
        if condition is TRUE:
            return self
        return replace(self, where=condition if self.where is TRUE else apply("and", condition, self.where))

    def seat(self, count: Term) -> Term:
        """The seat that is this many after the mover's."""
        return apply("mod", count, const(self.players))

    def is_here(self, position: Sequence[Term]) -> Term:
        return conj(*[equal(term, x) for term, x in zip(position, self.coordinates, strict=True) if term is not x])

    def point(self, position: Position) -> Point:
        return dict(zip(self.coordinates, position, strict=True))

    def position(self, point: Point) -> Position:
        return tuple(point[coordinate] for coordinate in self.coordinates)

    def at(self, term: Term, position: Sequence[Term]) -> Term:
        """A term in the coordinates, at another position."""
        return substitute(term, dict(zip(self.coordinates, position, strict=True)))

    def after(self, move: Move, term: Term) -> Term:
        """A term in the coordinates, where the move leads. Of several parts, that a condition holds of each."""
        if term.sort == BOOL and (len(move.parts) != 1 or move.outcomes):
            return conj(*[implies(reached, self.at(term, part)) for reached, part in move.onward])
        return self.at(term, move.to)

    def after_each(self, term: Term) -> tuple[Term, ...]:
        return tuple(self.after(move, term) for move in self.moves)

    @cached_property
    def _option_lists(self) -> list[Term] | None:
        """For each move, a list of the parts that it can leave. None with chance, or with mixed sorts."""
        sorts = {coordinate.sort for coordinate in self.coordinates}
        if len(sorts) != 1 or self.players:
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
                void = {i for i, outcome in enumerate(move.outcomes) if not evaluator.value(outcome.chance, point)}
                parts = [part for i, part in enumerate(move.parts) if i not in void]
                reached = tuple(tuple(evaluator.value(term, point) for term in part) for part in parts)
                yield Way(move, choices, reached, tuple(each for i, each in enumerate(move.outcomes) if i not in void))

        for move in self.moves:
            yield from onward(move, ())


def move_text(move: Move, choices: Sequence[Value] = (), noun: str = "the move") -> str:
    """A move with its choices, as in `slide (i = 15, j = 14)`, or `the move to n - k with k = 2` if it has no name."""
    values = point_text(dict(zip(move.choose, choices, strict=True))) if choices else ""
    if move.does:
        return f"{move.name if move.is_named else noun} {move.does}{' with ' if values else ''}{values}".lstrip()
    name = move.name if move.is_named else f"move {move.name}"
    return f"{name} ({values})" if values else name


def move_quoted(move: Move) -> str:
    """For a complaint about the rules, which must lead to the place where the move is written."""
    return f"move {quoted(move.name)}" + (f" ({move.does})" if move.does else "")


def position_text(position: Position) -> str:
    numbers = ", ".join(map(value_text, position))
    return numbers if len(position) == 1 else f"({numbers})"
