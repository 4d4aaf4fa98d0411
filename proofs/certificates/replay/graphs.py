"""Games and puzzles. A certificate gives the moves; what must be proved of them is made here.

A definition looks at a move's choices only between its `bounds`, which the prover guessed. So the steps must show
that the bounds leave out no move, and that every move leads to a legal position.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from .chances import Outcome, conditions
from .defined import defined, sure
from .logic import both, deny, falls, implies
from .printing import Printer
from .terms import TRUE, Term, const, expand, leaf, make, require, substitute, var


@dataclass
class Move:
    """For any integers `choose` that satisfy `when`, a player may leave the `parts`: most often, one position."""

    choose: list[Term]
    when: Term
    parts: list[list[Term]]
    bounds: list[tuple[Term, Term]]  # low <= choice < high
    outcomes: Sequence[Outcome] = ()  # if there is one for each part, chance picks one of the parts
    visits: Sequence[Term] = ()
    by: str = ""  # "left" or "right", if only that player may make it

    @property
    def to(self) -> list[Term]:
        require(len(self.parts) == 1, "a move splits, which this function does not allow")
        return self.parts[0]

    @property
    def terms(self) -> list[Term]:
        return [term for part in (*self.parts, *self.outcomes, self.visits) for term in part]

    def over(self, op: str, body: Term) -> Term:
        """A fold over every way to make the move."""
        if not self.choose and op == "united":
            return make("ite", self.when, body, leaf("empty", body.sort))
        if not self.choose:
            return make("implies" if op == "all" else "and", self.when, body)
        keep = self.when
        for choice, ends in reversed(list(zip(self.choose, self.bounds, strict=True))):
            body, keep = make(op, choice, make("range", *ends), keep, body), TRUE
        return body

    def primed(self) -> "Move":
        """With a prime on the name of each choice."""
        names = {choice: var(f"{choice.data}'") for choice in self.choose}
        renamed = partial(substitute, values=names)
        bounds = [(renamed(low), renamed(high)) for low, high in self.bounds]
        return Move(list(names.values()), renamed(self.when), [list(map(renamed, p)) for p in self.parts], bounds)


@dataclass(eq=False)
class Graph:
    name: str  # for printing
    coordinates: list[Term]
    declared: Callable[[Printer], str]  # them, with their domains
    inside: Term  # that they are in their domains
    where: Term
    moves: list[Move]
    measure: list[Term] | None  # what every move is said to lower
    players: int = 0  # in play for points, and then every move has outcomes

    @property
    def legal(self) -> Term:
        return both(self.inside, self.where)

    @property
    def splits(self) -> bool:
        return not self.players and any(len(move.parts) != 1 for move in self.moves)

    @property
    def variables(self) -> list[Term]:
        return [*self.coordinates, *[choice for move in self.moves for choice in move.choose]]

    def seat(self, count: Term) -> Term:
        return make("mod", count, const(self.players))

    def terms(self) -> Iterator[Term]:
        yield from (self.where, *(self.measure or ()))
        for move in self.moves:
            yield from (move.when, *move.terms, *[end for ends in move.bounds for end in ends])

    def require_well_formed(self) -> None:
        known = set(self.coordinates)
        require(all(term.free <= known for term in (self.where, *(self.measure or ()))), "a variable is no coordinate")
        require(not self.players or all("'" not in x.data for x in known), "a coordinate's name has a prime")
        for move in self.moves:
            for part in move.parts:
                require(len(part) == len(self.coordinates), "a move needs one term for each coordinate")
                require(
                    all(a.sort == b.sort for a, b in zip(part, self.coordinates, strict=True)), "a move mixes sorts"
                )
            require(len(move.outcomes) == (len(move.parts) if self.players else 0), "the outcomes do not fit the move")
            require(len(move.visits) in (0, self.players), "a move needs visits for each player, or none")
            require(move.by in ("", "left", "right"), "a move is by neither left nor right")
            require(len(move.bounds) == len(move.choose), "a move needs bounds for each choice")
            known = set(self.coordinates)
            for choice, (low, high) in zip(move.choose, move.bounds, strict=True):
                require(choice.op == "var" and choice not in known, "a choice needs a variable of its own")
                require(not self.players or "'" not in choice.data, "a choice's name has a prime")
                require(low.free | high.free <= known, "a bound speaks of a choice that is not yet made")
                known.add(choice)
            require(all(term.free <= known for term in (move.when, *move.terms)), "a move has a variable of its own")

    def at(self, term: Term, position: Sequence[Term]) -> Term:
        return substitute(term, dict(zip(self.coordinates, position, strict=True)))

    def obligations(self) -> Iterator[Term]:
        """Each holds for all values of the coordinates and the choices."""
        for move in self.moves:
            for each in conditions(self, move) if self.players else [self._arrives(move)]:
                yield implies(self.inside, sure(make("implies", self.where, make("implies", move.when, each))))
            reached = TRUE  # that the earlier choices are within their bounds
            for choice, (low, high) in zip(move.choose, move.bounds, strict=True):
                for end, within in ((low, make("ge", choice, low)), (high, make("lt", choice, high))):
                    yield expand(implies(self.legal, both(implies(reached, defined(end)), implies(move.when, within))))
                reached = both(reached, make("le", low, choice), make("lt", choice, high))
            if self.measure is not None:
                lower = [falls([self.at(term, part) for term in self.measure], self.measure) for part in move.parts]
                for place, outcome in enumerate(move.outcomes):
                    lower[place] = implies(both(outcome.happens, deny(outcome.stays)), lower[place])
                yield expand(implies(both(self.legal, move.when), both(*lower)))

    def _arrives(self, move: Move) -> Term:
        return both(*map(defined, move.terms), *[self.at(self.legal, part) for part in move.parts])

    def texts(self, printer: Printer) -> Iterator[str]:
        """The rules as their author gave them. The bounds and the measure are no part of what they mean."""
        where = "" if self.where is TRUE else f", with {printer.text(self.where)}"
        yield f"{self.name} has the positions {self.declared(printer)}{where}"
        if self.players:
            yield f"{self.name} is played for points by {self.players}, and a tie goes to the first move and choices"
        for move in self.moves:
            parts = [f"({', '.join(map(printer.text, part))})" for part in move.parts]
            for place, outcome in enumerate(move.outcomes):
                chance, score, step = map(printer.text, outcome[:3])
                parts[place] += f" [chance {chance}, score {score}, next {step}]"
            whose = f" for {move.by.title()} alone" if move.by else ""
            line = (
                f"{self.name} has a move{whose} to {(' or ' if self.players else ' beside ').join(parts) or 'nothing'}"
            )
            if move.choose:
                line += f" for any {', '.join(map(printer.name, move.choose))} in int"
            yield line if move.when is TRUE else f"{line} if {printer.text(move.when)}"
