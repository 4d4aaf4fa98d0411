"""The rules of a game or a puzzle, in Lean. They have the user's own `when` and `to`, and nothing guessed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from algebra.rules.graph import Move, Rules
from algebra.rules.obligations import OverMoves, always, arrives
from algebra.terms.functions import Function
from algebra.terms.tree import TRUE, Term
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.names import Declined, comment
from proofs.lean.stating.terms import ATOM, OR, Text, Translator, applied, type_of

# What the prelude calls each function of a graph of moves, by its meaning.
_VALUES = {"losing": "Lose", "misere losing": "LoseMisere", "grundy": "grundy"}


@dataclass
class Graph:
    """`Legal` and `Move` are its names in the file."""

    rules: Rules  # with the bounds and the measure that were guessed, which only proofs may use
    translator: Translator
    must_end: bool
    functions: dict[str, Function] = field(default_factory=dict)  # those that the claim mentions, by their meaning

    @property
    def type(self) -> str:
        return " × ".join(type_of(coordinate.sort) for coordinate in self.rules.coordinates)

    def position(self, terms: Sequence[Term]) -> Text:
        pairs = zip(terms, self.rules.coordinates, strict=True)
        parts = [self.translator.value(with_guards(term), coordinate.sort) for term, coordinate in pairs]
        return parts[0] if len(parts) == 1 else Text(f"({', '.join(part.text for part in parts)})", ATOM)

    @property
    def here(self) -> str:
        return self.position(self.rules.coordinates).text

    def constructor(self, number: int) -> str:
        """The name of a move, by its place among the rules' moves."""
        move = self.rules.moves[number]
        return self.translator.names.of((self.rules, number), move.name if move.is_named else f"m{move.name}")

    @property
    def terms(self) -> list[Term]:
        return [self.rules.legal, *[term for move in self.rules.moves for term in move.terms]]

    def definitions(self) -> list[str]:
        translator, rules = self.translator, self.rules
        legal = f"def Legal : {self.type} → Prop\n  | {self.here} => {translator.proposition(with_guards(rules.legal))}"
        moves = [f"inductive Move : {self.type} → {self.type} → Prop"]
        moves += [self._constructor(number, move) for number, move in enumerate(rules.moves)]
        return [f"{comment('The positions, and the moves.')}\n{legal}", "\n".join(moves)]

    def _constructor(self, number: int, move: Move) -> str:
        when = "" if move.when is TRUE else f"{self.translator.proposition(with_guards(move.when), OR)} → "
        binders = self.translator.binders([*self.rules.coordinates, *move.choose])
        return f"  | {self.constructor(number)}{binders} : {when}Move {self.here} {self.position(move.to).at(ATOM)}"

    def stays_legal(self, move: Move) -> Term:
        """That wherever it can be made, it has a value and leads to a legal position."""
        return with_guards(always(self.rules, move, arrives(self.rules, move)))

    def value(self, head: str, args: Sequence[Term]) -> Text:
        return applied(head, Text("Move", ATOM), self.position(args))


def graph_of(functions: Sequence[Function], translator: Translator) -> Graph | None:
    """The game that these functions belong to, if any does. The translator learns what they mean."""
    graph = None
    for function in functions:
        basis = function.basis
        if basis is None:
            continue
        if (
            not isinstance(basis, OverMoves)
            or basis.meaning not in _VALUES
            or basis.rules.splits
            or basis.rules.players
        ):
            raise Declined(f"`{function.name}` of this kind of game has no translation")
        graph = graph or Graph(basis.rules, translator, basis.must_end)
        if graph.rules is not basis.rules:
            raise Declined("it is about more than one game")
        graph.functions[basis.meaning] = function
        translator.meanings[function] = partial(graph.value, _VALUES[basis.meaning])
    return graph
