"""Games whose moves split, games of Left and Right, and puzzles; and which kind of subject a claim is about."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from algebra.rules import turns
from algebra.rules.graph import LEFT, RIGHT, SIDES, Move
from algebra.rules.obligations import OverMoves
from algebra.rules.reachable import condition_in
from algebra.terms.definedness import sure
from algebra.terms.functions import Function
from algebra.terms.tree import Term
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.names import Declined, comment
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.terms import APPLIED, ATOM, LOOSE, Text, Translator, applied, negated


class Splitting(Graph):
    """`Move` leads from a position to a list of parts. A position's values are those of the list of just itself."""

    stays = "∀ p qs, Legal p → Move p qs → ∀ q ∈ qs, Legal q"
    ends = "∀ p, Legal p → Ends (InOnePart Move) [p]"

    @property
    def result_type(self) -> str:
        return f"List ({self.type})" if " " in self.type else f"List {self.type}"

    def result(self, move: Move) -> str:
        return self._listed(move.parts).text

    def value(self, meaning: str, args: Sequence[Term]) -> Text:
        return applied(self.heads[meaning], Text("InOnePart Move", APPLIED), self._listed([args]))

    def _listed(self, parts: Sequence[Sequence[Term]]) -> Text:
        return Text(f"[{', '.join(self.position(part).text for part in parts)}]", ATOM)


class Sides(Graph):
    """`Move` is a `LeftMove` or a `RightMove`. Our functions say that the side to move loses, which is not to win."""

    heads: ClassVar[dict[str, str]] = {"losing in turns": "WinsFirst", "misere losing in turns": "WinsFirstMisere"}

    @property
    def relations(self) -> dict[str, list[int]]:
        moves = list(enumerate(self.rules.moves))
        return {self.relation(side): [number for number, move in moves if move.is_open_to(side)] for side in SIDES}

    @staticmethod
    def relation(side: str) -> str:
        return f"{side.title()}Move"

    def definitions(self) -> list[str]:
        either = f"def Move (p q : {self.type}) : Prop := {self.relation(LEFT)} p q ∨ {self.relation(RIGHT)} p q"
        return [*super().definitions(), either]

    def value(self, meaning: str, args: Sequence[Term]) -> Text:
        *position, turn = args
        (side,) = [side for side in SIDES if turns.turn_of(side) is turn]
        mine, theirs = (Text(self.relation(each), ATOM) for each in (side, turns.other(side)))
        return negated(applied(self.heads[meaning], mine, theirs, self.position(position)))


class Puzzle(Graph):
    """Ours says, for every number of steps, that a condition holds within so many. Here it holds wherever moves lead.

    `Holds` is the condition, at the claim's own variables and then at a state.
    """

    heads: ClassVar[dict[str, str]] = {"always": "Reachable"}

    @property
    def hidden(self) -> tuple[Term, ...]:
        return self.functions["always"].parameters[:1]

    @property
    def extra(self) -> tuple[Term, ...]:
        return self.functions["always"].parameters[1 + len(self.rules.coordinates) :]

    @property
    def condition(self) -> Term:
        """With its having a value."""
        return with_guards(sure(condition_in(self.functions["always"])))

    @property
    def terms(self) -> list[Term]:
        return [*super().terms, self.condition]

    def definitions(self) -> list[str]:
        head = f"def Holds{self.translator.binders(self.extra)} : {self.type} → Prop"
        case = f"  | {self.here} => {self.translator.proposition(self.condition)}"
        return [*super().definitions(), f"{comment('What is claimed of each state.')}\n{head}\n{case}"]

    def value(self, meaning: str, args: Sequence[Term]) -> Text:
        end, state = 1 + len(self.rules.coordinates), Text("state", ATOM)
        reached = applied(self.heads[meaning], Text("Move", ATOM), self.position(args[1:end]), state)
        holds = applied("Holds", *map(self.translator.value, args[end:]), state)
        return Text(f"∀ state, {reached.text} → {holds.text}", LOOSE)


def graph_of(functions: Sequence[Function], translator: Translator) -> Graph | None:
    """The subject that these functions belong to, if any does. The translator learns what they mean."""
    graph = None
    for function in functions:
        basis = function.basis
        if basis is None:
            continue
        if not isinstance(basis, OverMoves) or basis.meaning not in (kind := _kind_of(basis)).heads:
            raise Declined(f"`{function.name}` of this kind of game has no translation")
        graph = graph or kind(basis.rules, translator, basis.must_end)
        if graph.rules is not basis.rules or graph.functions.setdefault(basis.meaning, function) is not function:
            raise Declined("it is about more than one game")
        translator.meanings[function] = partial(graph.value, basis.meaning)
    return graph


def _kind_of(basis: OverMoves) -> type[Graph]:
    rules = basis.rules
    if basis.condition is not None:
        return Puzzle
    if rules.players:
        raise Declined("play for points has no translation")
    if not basis.must_end:
        raise Declined("a game with draws has no translation")
    if not rules.is_partizan:
        return Splitting if rules.splits else Graph
    if rules.splits:
        raise Declined("a game of Left and Right whose moves split has no translation")
    if basis.meaning not in Sides.heads:
        raise Declined("a value as a `number` and a `nimber` has no translation")
    return Sides
