"""The rules of a game, in Lean. They have the user's own `when` and `to`, and nothing guessed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from algebra.rules.graph import Move, Rules
from algebra.rules.obligations import always
from algebra.terms.definedness import defined
from algebra.terms.functions import Function
from algebra.terms.logic import conj
from algebra.terms.tree import TRUE, Term
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.names import comment
from proofs.lean.stating.terms import ATOM, OR, Text, Translator, applied, type_of


@dataclass
class Graph:
    """An impartial game. `Legal` and `Move` are its names in the file. kinds.py has the other kinds of subject."""

    # What the prelude calls each of its functions, by their meaning.
    heads: ClassVar[dict[str, str]] = {"losing": "Lose", "misere losing": "LoseMisere", "grundy": "grundy"}
    stays: ClassVar[str] = "∀ p q, Legal p → Move p q → Legal q"
    ends: ClassVar[str] = "∀ p, Legal p → Ends Move p"

    rules: Rules  # with the bounds and the measure that were guessed, which only proofs may use
    translator: Translator
    must_end: bool
    functions: dict[str, Function] = field(default_factory=dict)  # those that the claim mentions, by their meaning

    @property
    def hidden(self) -> tuple[Term, ...]:
        """Variables of the claim that its translation does without."""
        return ()

    @property
    def relations(self) -> dict[str, list[int]]:
        """The inductive definitions that make up `Move`, each with the numbers of its moves."""
        return {"Move": list(range(len(self.rules.moves)))}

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
        return [f"{comment('The positions, and the moves.')}\n{legal}", *map(self._inductive, self.relations)]

    def _inductive(self, relation: str) -> str:
        lines = [f"inductive {relation} : {self.type} → {self.result_type} → Prop"]
        for number in self.relations[relation]:
            move = self.rules.moves[number]
            when = "" if move.when is TRUE else f"{self.translator.proposition(with_guards(move.when), OR)} → "
            binders = self.translator.binders([*self.rules.coordinates, *move.choose])
            lines.append(f"  | {self.constructor(number)}{binders} : {when}{relation} {self.here} {self.result(move)}")
        return "\n".join(lines)

    @property
    def result_type(self) -> str:
        return self.type

    def result(self, move: Move) -> str:
        """What the move leaves."""
        return self.position(move.to).at(ATOM)

    def has_values(self, move: Move) -> Term:
        """That `where` and `when` have values, and so has what it leaves wherever it can be made."""
        return with_guards(always(self.rules, move, conj(*[defined(term) for part in move.parts for term in part])))

    def value(self, meaning: str, args: Sequence[Term]) -> Text:
        """A call of one of its functions."""
        return applied(self.heads[meaning], Text("Move", ATOM), self.position(args))
