"""Games and puzzles. A certificate gives the moves; the definitions, and what must be proved of them, are made here.

A definition looks at a move's choices only between its `bounds`, which the prover guessed. So the steps must show
that the bounds leave out no move, and that every move leads to a legal position.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from .defined import defined, sure
from .logic import both, deny, either, falls, implies, plus
from .printing import Printer
from .terms import TRUE, ZERO, Function, Term, called, expand, leaf, make, require, substitute, var


@dataclass
class Move:
    """For any integers `choose` that satisfy `when`, a player may leave the `parts`: most often, one position."""

    choose: list[Term]
    when: Term
    parts: list[list[Term]]
    bounds: list[tuple[Term, Term]]  # low <= choice < high

    @property
    def to(self) -> list[Term]:
        require(len(self.parts) == 1, "a move splits, which this function does not allow")
        return self.parts[0]

    @property
    def terms(self) -> list[Term]:
        return [term for part in self.parts for term in part]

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

    @property
    def legal(self) -> Term:
        return both(self.inside, self.where)

    def terms(self) -> Iterator[Term]:
        yield from (self.where, *(self.measure or ()))
        for move in self.moves:
            yield from (move.when, *move.terms, *[end for ends in move.bounds for end in ends])

    def require_well_formed(self) -> None:
        known = set(self.coordinates)
        require(all(term.free <= known for term in (self.where, *(self.measure or ()))), "a variable is no coordinate")
        for move in self.moves:
            for part in move.parts:
                require(len(part) == len(self.coordinates), "a move needs one term for each coordinate")
                require(
                    all(a.sort == b.sort for a, b in zip(part, self.coordinates, strict=True)), "a move mixes sorts"
                )
            require(len(move.bounds) == len(move.choose), "a move needs bounds for each choice")
            known = set(self.coordinates)
            for choice, (low, high) in zip(move.choose, move.bounds, strict=True):
                require(choice.op == "var" and choice not in known, "a choice needs a variable of its own")
                require(low.free | high.free <= known, "a bound speaks of a choice that is not yet made")
                known.add(choice)
            require(all(term.free <= known for term in (move.when, *move.terms)), "a move has a variable of its own")

    def at(self, term: Term, position: Sequence[Term]) -> Term:
        return substitute(term, dict(zip(self.coordinates, position, strict=True)))

    def obligations(self) -> Iterator[Term]:
        """Each holds for all values of the coordinates and the choices."""
        for move in self.moves:
            arrives = both(*map(defined, move.terms), *[self.at(self.legal, part) for part in move.parts])
            yield implies(self.inside, sure(make("implies", self.where, make("implies", move.when, arrives))))
            reached = TRUE  # that the earlier choices are within their bounds
            for choice, (low, high) in zip(move.choose, move.bounds, strict=True):
                for end, within in ((low, make("ge", choice, low)), (high, make("lt", choice, high))):
                    yield expand(implies(self.legal, both(implies(reached, defined(end)), implies(move.when, within))))
                reached = both(reached, make("le", low, choice), make("lt", choice, high))
            if self.measure is not None:
                lower = [falls([self.at(term, part) for term in self.measure], self.measure) for part in move.parts]
                yield expand(implies(both(self.legal, move.when), both(*lower)))

    def texts(self, printer: Printer) -> Iterator[str]:
        """The rules as their author gave them. The bounds and the measure are no part of what they mean."""
        where = "" if self.where is TRUE else f", with {printer.text(self.where)}"
        yield f"{self.name} has the positions {self.declared(printer)}{where}"
        for move in self.moves:
            parts = [f"({', '.join(map(printer.text, part))})" for part in move.parts]
            line = f"{self.name} has a move to {' beside '.join(parts) or 'nothing'}"
            if move.choose:
                line += f" for any {', '.join(map(printer.name, move.choose))} in int"
            yield line if move.when is TRUE else f"{line} if {printer.text(move.when)}"


def _losing(graph: Graph, losing: Function) -> Term:
    return both(*[move.over("all", deny(losing(*move.to))) for move in graph.moves])


def _misere_losing(graph: Graph, losing: Function) -> Term:
    return both(either(*[move.over("any", TRUE) for move in graph.moves]), _losing(graph, losing))


def _grundy(graph: Graph, grundy: Function) -> Term:
    none = leaf("empty", "set[int]")
    values = [move.over("united", make("insert", grundy(*move.to), none)) for move in graph.moves]
    return make("mex", reduce(partial(make, "union"), values or [none]))


# What a function of a game can mean: its name, its sort, its rule, and that in words.
_OF_GAMES = {
    "losing": ("losing", "bool", _losing, "the player to move loses, if one who cannot move loses"),
    "misere losing": ("losing", "bool", _misere_losing, "the player to move loses, if one who cannot move wins"),
    "grundy": ("grundy", "int", _grundy, "the Grundy value"),
}


@dataclass
class Meaning:
    """What a function that has no body in the certificate stands for."""

    graph: Graph
    kind: str
    condition: Term | None  # for `always`

    @property
    def must_end(self) -> bool:
        return self.kind != "always"

    def define(self, function: Function) -> None:
        """Give the function its guard and its body."""
        require(not function.abbreviation, "a function of a graph is no abbreviation")
        if self.kind == "always":
            self._define_always(function)
            return
        require(self.kind in _OF_GAMES and self.condition is None, "there is no such function of a graph")
        name, sort, rule, _ = _OF_GAMES[self.kind]
        require((function.name, function.sort) == (name, sort), "its name or its sort is not that of its meaning")
        require(list(function.parameters) == self.graph.coordinates, "its parameters are not the coordinates")
        function.guard, function.body = self.graph.legal, rule(self.graph, function)

    def _define_always(self, always: Function) -> None:
        """Its parameters are a number of moves, the coordinates, and any others that the condition has."""
        graph, moves = self.graph, [move.primed() for move in self.graph.moves]
        require((always.name, always.sort) == ("always", "bool"), "its name or its sort is not that of its meaning")
        steps, *rest = always.parameters
        coordinates, others = rest[: len(graph.coordinates)], rest[len(graph.coordinates) :]
        require(steps.sort == "int" and coordinates == graph.coordinates, "its parameters are not the coordinates")
        require(all({*move.choose}.isdisjoint(always.parameters) for move in moves), "a choice hides a parameter")
        assert self.condition is not None
        require(steps not in self.condition.free, "its condition counts the moves")
        onward = [move.over("all", always(plus(steps, -1), *move.to, *others)) for move in moves]
        always.guard = both(make("ge", steps, ZERO), graph.legal)
        always.body = make("and", self.condition, make("or", make("eq", steps, ZERO), both(*onward)))

    def require_no_circle(self, of_graphs: Sequence[Function]) -> None:
        terms = [*self.graph.terms(), self.condition or TRUE]
        require({*of_graphs}.isdisjoint(called(*terms)), "the rules speak of a function of a graph")

    def text(self, function: Function, printer: Printer) -> str:
        if self.condition is None:
            return f"{printer.heading(function)} = in {self.graph.name}, {_OF_GAMES[self.kind][3]}"
        steps, condition = printer.name(function.parameters[0]), printer.text(self.condition)
        return f"{printer.heading(function)} = in {self.graph.name}, here and after at most {steps} moves, {condition}"
