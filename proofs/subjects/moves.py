"""Moves as their author gives them, and their reading as terms. Games and puzzles share this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from algebra.errors import InputError
from algebra.language.linking import Linker
from algebra.language.reading import Expression, as_list, as_name, place
from algebra.language.scope import Scope
from algebra.rules import graph
from algebra.rules.valuations import RESERVED
from algebra.source import plain, quoted
from algebra.terms.domains import NAT, Domain, inside
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import Term, var


@dataclass(frozen=True, kw_only=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may move to the position `to`."""

    to: Expression | Sequence[Expression]
    choose: str | Sequence[str] = ()
    when: Expression = True
    name: str = ""


class Coordinates:
    """The variables of a position, the parameters, and the condition that makes them legal."""

    def __init__(
        self, linker: Linker, key: str, position: Any, parameters: Any, where: Expression, domain: Domain
    ) -> None:
        self._linker = linker
        with place(key):
            self.position = _variables(position, [])
            if not self.position:
                raise InputError("at least one name is needed")
        with place("parameters"):
            self.parameters = _variables(parameters, self.position)
        self.domains = {**dict.fromkeys(self.position, domain), **dict.fromkeys(self.parameters, NAT)}
        scope = Scope().binding(list(self.domains)).assuming(inside(self.domains))
        self.where = linker.read("where", where, scope, BOOL)
        self.scope = scope.assuming(self.where)

    def rules(self, moves: Any) -> graph.Rules:
        read = tuple(self._move(number, move) for number, move in enumerate(as_list(moves), 1))
        return graph.Rules(self.domains, self.where, read)

    def place_at(self, key: str, written: Any, scope: Scope) -> tuple[Term, ...]:
        """A position, given by one expression for each of its variables, and then the parameters."""
        if len(parts := as_list(written)) != len(self.position):
            names = ", ".join(variable.data for variable in self.position)
            raise InputError(f"it needs one expression for each of {names}, but has {len(parts)}").within(key)
        return (*[self._linker.read(key, part, scope, INT) for part in parts], *self.parameters)

    def _move(self, number: int, move: Move) -> graph.Move:
        if not isinstance(move, Move):
            raise InputError(f"moves: {quoted(move)} is not a Move")
        name = str(move.name or number)
        with place(f"move {quoted(name)}"):
            with place("choose"):
                choose = _variables(move.choose, list(self.domains))
            when = self._linker.read("when", move.when, scope := self.scope.binding(choose), BOOL)
            return graph.Move(name, tuple(choose), when, self.place_at("to", move.to, scope.assuming(when)))


def _variables(written: Any, taken: list[Term]) -> list[Term]:
    parts = [
        part for item in as_list(written) for part in (plain(item).split(",") if isinstance(item, str) else [item])
    ]
    found: list[Term] = []
    for variable in [var(as_name(part)) for part in parts]:
        if variable in found or variable in taken or variable.data in RESERVED:
            raise InputError(f"the name `{variable.data}` is taken")
        found.append(variable)
    return found
