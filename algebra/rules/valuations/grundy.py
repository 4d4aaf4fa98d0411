"""The Grundy value: the least natural number that is not the value of an option."""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from algebra.language.operations import collection
from algebra.rules.arguments import Argument, EveryMove, Everywhere, Label, Scan, SomeMove, Stressed
from algebra.rules.graph import Move, Position, Rules, position_text
from algebra.rules.valuations.cancelling import by_cancelling
from algebra.rules.valuations.valuation import Flaw, Functions, OfOptions, ValueAt, by_calling, by_formula
from algebra.terms.functions import callees
from algebra.terms.logic import conj, disj, equal, negate, nim_sum
from algebra.terms.primitives import Value
from algebra.terms.sorts import INT, set_of
from algebra.terms.text import value_text
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, empty, fold, fresh

if TYPE_CHECKING:
    from algebra.rules.positions import Positions

_ENDING = (
    "So the label is the least whole number that is missing among the labels one move away. The Grundy value obeys "
    "the same rule. Working up from the end of play, the two agree at every position."
)


class Grundy(OfOptions):
    name = meaning = "grundy"
    sort = INT
    noun = "Grundy value"
    letter = "G"
    definition_in_words = (
        "The ",
        Stressed("Grundy value"),
        " of a position is the least whole number, from 0 on, that is not the Grundy value of a position one move "
        "away. So a position with no move has the value 0.",
    )

    def part(self, move: Move, value_at: ValueAt) -> Term:
        return move.over("united", collection([self._after(move, value_at)], set_of(INT)))

    def _after(self, move: Move, value_at: ValueAt) -> Term:
        """The value of what the move leaves. That parts combine so is an obligation of a game that splits."""
        return nim_sum([value_at(self, part) for part in move.parts])

    def combined(self, rules: Rules, parts: Sequence[Term]) -> Term:
        return apply("mex", reduce(partial(apply, "union"), parts or [empty(set_of(INT))]))

    def from_options(self, values: Sequence[Value]) -> int:
        taken, least = set(values), 0
        while least in taken:
            least += 1
        return least

    def obeyed(self, rules: Rules, formula: Term) -> list[Term]:
        """Without `mex` and sets, which engines cannot read."""

        def reached(target: Term) -> Term:
            return disj(
                *[
                    move.over("any", equal(self._after(move, by_formula(rules, formula)), target))
                    for move in rules.moves
                ]
            )

        value = fresh("value", INT, rules.variables)
        each_smaller = fold("all", value, apply("range", ZERO, formula), TRUE, reached(value))
        return [apply("ge", formula, ZERO), negate(reached(formula)), each_smaller]

    def scans(self, rules: Rules, functions: Functions, claimed: Term) -> tuple[Scan, ...]:
        parts = tuple(self.part(move, by_calling(functions)) for move in rules.moves)
        mex = functions[self].body
        (values,) = mex.args
        return (Scan(parts, mex, claimed, laws=(("mex", values), ("mex.below", values, claimed))),)

    def argument(self, rules: Rules, functions: Functions, formula: Term) -> Argument:
        here, value = functions[self](*rules.coordinates), fresh("value", INT, rules.variables)
        afterwards = [self._after(move, by_formula(rules, formula)) for move in rules.moves]
        differs = tuple(apply("ne", there, formula) for there in afterwards)
        smaller = conj(apply("le", ZERO, value), apply("lt", value, formula))
        reaches = (
            Stressed("Every smaller label can be reached."),
            *(" Let ", value, " be a whole number below the label."),
            *(" Some move leads to a position whose label is ", value, "."),
        )
        return Argument(
            conclusion=equal(here, formula),
            unfolded=(here,),
            scans=self.scans(rules, functions, formula),
            conditions=(
                Everywhere("not negative", (Stressed("No label is negative."),), TRUE, apply("ge", formula, ZERO)),
                EveryMove("changes", (Stressed("Every move changes the label."),), TRUE, differs),
                SomeMove("reaches", reaches, smaller, tuple(equal(there, value) for there in afterwards)),
            ),
            values={value: functions[self].body},
            labels=(Label("label", formula),),
            idea="No move keeps the value of the formula, and some move reaches each smaller value.",
            ending=_ENDING,
        )

    def partial_argument(self, rules: Rules, functions: Functions, premise: Term, conclusion: Term) -> Argument | None:
        """Where moves split, who wins is a claim about where the value is 0."""
        if not rules.splits:
            return None
        value = functions[self](*rules.coordinates)
        is_zero = equal(value, ZERO)
        if conclusion is is_zero or conclusion is negate(is_zero):
            lost = const(conclusion is is_zero)
        elif conclusion.op == "eq" and is_zero in conclusion.args:
            lost = conclusion.args[1] if conclusion.args[0] is is_zero else conclusion.args[0]
        else:
            return None
        if functions[self] in callees(lost) or not lost.free <= set(rules.coordinates):
            return None
        cold, hot = conj(premise, lost), conj(premise, negate(lost))
        return by_cancelling(rules, value, self.scans(rules, functions, ZERO), cold, hot)

    def why(self, positions: "Positions", position: Position) -> list[str]:
        here, options = positions.text(position), positions.options(position)
        if not options:
            return [f"{here} has no move, so it is a loss"]
        own = value_text(positions.value(position, self))
        return [
            f"{here} has Grundy value {own}, the least that none of its options has",
            *positions.listed(options, lambda q: f"{positions.text(q)} has value {positions.value(q, self)}"),
        ]

    def flaw(self, position: Position, said: Value, options: Mapping[Position, Value]) -> Flaw:
        having = {value: option for option, value in options.items()}
        gives = f"Your formula gives {position_text(position)} the value {value_text(said)}"
        if not having:
            return Flaw("the end positions", f"{gives}, but it has no move.", "With no options, the mex is 0.")
        if said in having:
            return Flaw(
                "no move keeps the value",
                f"{gives}, and the same to {position_text(having[said])}, one move away.",
                "List the values of the options. The position's own must not be among them.",
            )
        missing = self.from_options(list(having))
        return Flaw(
            "every smaller value is reached",
            f"{gives}, and its options {', '.join(map(value_text, having))}. None of them is {missing}.",
            "The value is the least whole number, from 0 on, that no option has.",
        )
