"""Who wins: a position is losing if no move leads to a losing one. In misere play it must also have a move."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from algebra.rules.arguments import Argument, Condition, EveryMove, Label, Scan, SomeMove, Stressed
from algebra.rules.graph import Move, Position, Rules, position_text
from algebra.rules.valuations.valuation import Flaw, Functions, OfOptions, ValueAt, by_calling
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, negate
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, Term

if TYPE_CHECKING:
    from algebra.rules.positions import Positions

_IDEA = (
    "Sort the positions into two kinds. From the first kind, every move leads to the second. From the second, some "
    "move leads back. The player who keeps moving back to the first kind wins."
)
_LISTED = 8  # options, in a sentence for a learner


class Losing(OfOptions):
    name = "losing"
    sort = BOOL
    noun = "outcome"
    adjectives = ("winning", "losing")
    letter = "P"
    definition_in_words = (
        "A position is ",
        Stressed("winning"),
        " if the player whose turn it is can force a win, and ",
        Stressed("losing"),
        " if the other player can.",
    )

    def __init__(self, misere: bool) -> None:
        self.misere = misere
        self.meaning = "misere losing" if misere else "losing"

    def part(self, move: Move, value_at: ValueAt) -> Term:
        return move.over("all", negate(value_at(self, move.to)))

    def combined(self, rules: Rules, parts: Sequence[Term]) -> Term:
        return conj(self._may_lose(rules), *parts)

    def _may_lose(self, rules: Rules) -> Term:
        return rules.can_move if self.misere else TRUE

    def from_options(self, values: Sequence[Value]) -> bool:
        if self.misere and not values:
            return False
        return not any(values)

    def scans(self, rules: Rules, functions: Functions, claimed: Term) -> tuple[Scan, ...]:
        no_escape = Scan(tuple(self.part(move, by_calling(functions)) for move in rules.moves))
        if not self.misere:
            return (no_escape,)
        return no_escape, Scan(tuple(move.over("any", TRUE) for move in rules.moves))

    def argument(self, rules: Rules, functions: Functions, formula: Term) -> Argument:
        conclusion = equal(functions[self](*rules.coordinates), formula)
        return self._cold_and_hot(rules, functions, formula, negate(formula), conclusion)

    def partial_argument(self, rules: Rules, functions: Functions, premise: Term, conclusion: Term) -> Argument | None:
        """That the positions which meet the premise are all losing, or all winning, whatever the others are.

        Those one move before them, or all of whose moves lead to them, are taken to have the other outcome.
        """
        losing = functions[self](*rules.coordinates)
        if conclusion is losing:
            enters = [move.over("any", rules.after(move, premise)) for move in rules.moves]
            cold, hot = inline(premise), inline(disj(negate(self._may_lose(rules)), *enters))
        elif conclusion is negate(losing):
            must_enter = [move.over("all", rules.after(move, premise)) for move in rules.moves]
            cold, hot = inline(conj(self._may_lose(rules), *must_enter)), inline(premise)
        else:
            return None
        both = conj(implies(cold, losing), implies(hot, negate(losing)))
        return self._cold_and_hot(rules, functions, cold, hot, both)

    def _cold_and_hot(self, rules: Rules, functions: Functions, cold: Term, hot: Term, conclusion: Term) -> Argument:
        from_cold = Stressed("From a cold position, every move leads to a hot one.")
        which = "a hot position that has a move" if self.misere else "a hot position"
        from_hot = Stressed(f"From {which}, some move leads to a cold one.")
        conditions: list[Condition] = [
            EveryMove("from cold", (from_cold,), cold, rules.after_each(hot)),
            SomeMove(
                "from hot", (from_hot,), conj(hot, self._may_lose(rules)), rules.after_each(cold), role="a winning move"
            ),
        ]
        ending = "So a player who moves to a cold position can do so again on every turn, and "
        if self.misere:
            conditions.append(
                SomeMove(
                    "cold can move", (Stressed("A cold position always has a move."),), cold, rules.after_each(TRUE)
                )
            )
            ending += "the opponent is never the one who is left with no move, which would be a win."
        else:
            ending += "is never left without a move."
        ending += " Since play ends, that player wins. So cold positions are losing, and hot ones are winning."
        return Argument(
            conclusion=conclusion,
            unfolded=(functions[self](*rules.coordinates),),
            scans=self.scans(rules, functions, cold),
            conditions=tuple(conditions),
            labels=(Label("cold", cold, "losing"), Label("hot", hot, "winning")),
            idea=_IDEA,
            ending=ending,
        )

    def why(self, positions: "Positions", position: Position) -> list[str]:
        return positions.why_it_stands(position)

    def flaw(self, position: Position, said: Value, options: Mapping[Position, Value]) -> Flaw:
        here = position_text(position)
        if not options:
            return Flaw(
                "the end positions",
                f"There is no move from {here}, so the player to move {'wins' if self.misere else 'loses'}. "
                f"Your formula calls it {'losing' if said else 'winning'}.",
                "Begin with the positions that have no move, and work upwards from them.",
            )
        called_losing = [option for option, value in options.items() if value]
        if said and called_losing:
            return Flaw(
                "no move from losing to losing",
                f"Your formula calls both {here} and {position_text(called_losing[0])} losing, and one move leads "
                "from the first to the second.",
                "Your condition lets in too much. Whoever can move to a losing position wins: cross those out.",
            )
        shown = [position_text(option) for option in options]
        if len(shown) > _LISTED:
            shown = [*shown[:_LISTED], "..."]
        return Flaw(
            "some move from winning to losing",
            f"Your formula calls {here} winning, and also all that it can move to: {', '.join(shown)}.",
            "Your condition leaves something out. If every move hands the opponent a win, the position is losing.",
        )
