"""Moves as their author gives them, and their reading as terms. Games and puzzles share this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from algebra.errors import InputError
from algebra.language.linking import Linker
from algebra.language.reading import Expression, as_list, as_name, as_text, declare, place
from algebra.language.scope import Scope
from algebra.rules import graph
from algebra.rules.valuations import RESERVED
from algebra.source import plain, quoted
from algebra.terms.domains import NAT, Domain, inside
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import Term, var


@dataclass(frozen=True, kw_only=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may move to the position `to`.

    In place of `to`, `into` lists positions that the move leaves side by side; a later move is made in one of them.
    """

    to: Expression | Sequence[Expression] = None
    choose: str | Sequence[str] = ()
    when: Expression = True
    name: str = ""
    into: Sequence[Expression | Sequence[Expression]] | None = None


class Coordinates:
    """The variables of a position, the parameters, and the condition that makes them legal."""

    def __init__(
        self, linker: Linker, key: str, position: Any, parameters: Any, where: Expression, domain: Domain
    ) -> None:
        self._linker = linker
        with place(key):
            moving = _declared(position, domain, [])
            if not moving:
                raise InputError("at least one name is needed")
        with place("parameters"):
            fixed = _declared(parameters, NAT, list(moving))
        self.position, self.parameters, self.domains = list(moving), list(fixed), {**moving, **fixed}
        scope = Scope().binding(list(self.domains)).assuming(inside(self.domains))
        self.where = linker.read("where", where, scope, BOOL)
        self.scope = scope.assuming(self.where)

    def rules(self, moves: Any) -> graph.Rules:
        read = tuple(self._move(number, move) for number, move in enumerate(as_list(moves), 1))
        return graph.Rules(self.domains, self.where, read)

    def place_at(self, key: str, written: Any, scope: Scope) -> tuple[Term, ...]:
        """A position, given by one expression for each of its variables, and then the parameters."""
        parts = as_list(written)
        if len(parts) != len(self.position):
            names = ", ".join(variable.data for variable in self.position)
            raise InputError(f"it needs one expression for each of {names}, but has {len(parts)}").within(key)
        with place(key):
            parts = list(map(_as_written, parts))
        read = [self._linker.read(key, part, scope, v.sort) for part, v in zip(parts, self.position, strict=True)]
        return (*read, *self.parameters)

    def _move(self, number: int, move: Move) -> graph.Move:
        if not isinstance(move, Move):
            raise InputError(f"moves: {quoted(move)} is not a Move")
        name = str(move.name or number)
        with place(f"move {quoted(name)}"):
            with place("choose"):
                choose = _variables(move.choose, list(self.domains))
            when = self._linker.read("when", move.when, scope := self.scope.binding(choose), BOOL)
            if (move.to is None) == (move.into is None):
                raise InputError("it needs `to`" if move.to is None else "it needs only one of `to` and `into`")
            key, parts = ("to", [move.to]) if move.into is None else ("into", as_list(move.into))
            places = tuple(self.place_at(key, part, scope.assuming(when)) for part in parts)
            return graph.Move(name, tuple(choose), when, places)


def _as_written(part: Any) -> Any:
    """A list of expressions stands for the expression that writes it out."""
    if isinstance(part, list | tuple | range):
        return f"[{', '.join(as_text(_as_written(item)) for item in part)}]"
    return part


def _declared(written: Any, default: Domain, taken: list[Term]) -> dict[Term, Domain]:
    """From names, which have the default domain, or from a table of names and their domains."""
    if not isinstance(written, Mapping):
        return dict.fromkeys(_variables(written, taken), default)
    _variables(list(written), taken)
    declared = declare(written)
    for variable, domain in declared.items():
        innermost = domain
        while innermost.items and innermost.sort.name == "list":
            innermost = innermost.items
        if innermost.sort != INT:
            raise InputError(f"integers, or lists of them, are needed, not `{domain}`").within(variable.data)
    return declared


def _variables(written: Any, taken: list[Term]) -> list[Term]:
    parts = [
        part for item in as_list(written) for part in (plain(item).split(",") if isinstance(item, str) else [item])
    ]
    found: list[Term] = []
    for variable in [var(as_name(part)) for part in parts]:
        if variable in found or variable.data in [other.data for other in taken] or variable.data in RESERVED:
            raise InputError(f"the name `{variable.data}` is taken")
        found.append(variable)
    return found
