"""How long play lasts: `distance` and `remoteness`, as Shinoda defines them. They depend on the moves alone.

A toss counts as a move, to any position that it can lead to but the present one.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from algebra.rules import best
from algebra.rules.arguments import Argument, EveryMove, Everywhere, Label, SomeMove, Stressed
from algebra.rules.best import Contest
from algebra.rules.graph import Move, Position, Rules
from algebra.rules.valuations.valuation import Functions, Quantity, ValueAt, by_calling
from algebra.terms.logic import conj, disj, equal, implies, negate, plus
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const

if TYPE_CHECKING:
    from algebra.rules.positions import Positions

_ENDING = (
    "So the label follows the rule that defines the {0}. Working up from the end of play, the two agree at every "
    "position."
)


def _is_even(number: Term) -> Term:
    return equal(apply("mod", number, const(2)), ZERO)


def _sooner(length: Term) -> Term:
    """The length of play with one more move, negated so that the greatest is the shortest."""
    return apply("neg", plus(length, 1))


class _Length(Quantity):
    sort = INT
    no_better: str  # what `_allows` says, in words

    def _contest(
        self, rules: Rules, value_at: ValueAt, worth: Callable[[Term], Term], counts: Callable[[Term], Term]
    ) -> Contest:
        """Among the options whose length counts."""

        def offers(move: Move) -> list[tuple[Term, Term]]:
            lengths = [(reached, value_at(self, part)) for reached, part in move.onward]
            return [(conj(reached, counts(length)), worth(length)) for reached, length in lengths]

        moves = [replace(move, when=conj(move.when, disj(*[on for on, _ in offers(move)]))) for move in rules.moves]
        return best.contest(replace(rules, moves=tuple(moves)), lambda move: best.greatest(offers(move)))

    @abstractmethod
    def _allows(self, own: Term, option: Term) -> Term:
        """That an option's length does not keep the position from having its own."""

    def argument(self, rules: Rules, functions: Functions, formula: Term) -> Argument:
        allowed, reached = [], []
        for move in rules.moves:
            options = [(goes, rules.at(formula, part)) for goes, part in move.onward]
            fits = [implies(goes, conj(apply("ge", formula, ONE), self._allows(formula, it))) for goes, it in options]
            allowed.append(conj(*fits))
            reached.append(disj(*[conj(goes, equal(plus(it, 1), formula)) for goes, it in options]))
        here, positive = self.here(rules, functions), apply("gt", formula, ZERO)
        one_less = Stressed("From a positive label, some move leads to the label that is one less.")
        return Argument(
            conclusion=conj(equal(here, formula), apply("ge", here, ZERO)),
            unfolded=(here,),
            scans=(),
            conditions=(
                Everywhere(
                    "not negative", (Stressed("No label is negative."),), TRUE, negate(apply("lt", formula, ZERO))
                ),
                EveryMove("no better", (Stressed(self.no_better),), TRUE, tuple(allowed)),
                SomeMove("one less", (one_less,), positive, tuple(reached)),
            ),
            followed=best.followed(self.contests(rules, by_calling(functions))),
            labels=(Label("label", formula),),
            idea="Some move lowers the formula by just 1, and no move does better.",
            ending=_ENDING.format(self.noun),
        )

    def why(self, positions: "Positions", position: Position) -> list[str]:
        here, options = positions.text(position), [p for p in positions.options(position) if p != position]
        if not options:
            return [f"{here} has no move, so its {self.noun} is 0"]
        return [
            f"{here} has {self.noun} {positions.value(position, self)}",
            *positions.listed(options, lambda q: f"{positions.text(q)} has {self.noun} {positions.value(q, self)}"),
        ]


class Distance(_Length):
    name = meaning = noun = "distance"
    letter = "D"
    no_better = "Where there is a move, the label is positive, and the move lowers it by at most 1."
    definition_in_words = ("The ", Stressed("distance"), " of a position is the fewest moves in which play can end.")

    def contests(self, rules: Rules, value_at: ValueAt) -> list[Contest]:
        return [self._contest(rules, value_at, _sooner, lambda length: TRUE)]

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        (shortest,) = self.contests(rules, value_at)
        return apply("neg", shortest.best)

    def _allows(self, own: Term, option: Term) -> Term:
        return apply("le", own, plus(option, 1))


class Remoteness(_Length):
    name = meaning = noun = "remoteness"
    letter = "R"
    no_better = (
        "Where there is a move, the label is positive. From an even label every move leads to a smaller odd one. From "
        "an odd label, a move to an even one lowers it by at most 1."
    )
    definition_in_words = (
        "The ",
        Stressed("remoteness"),
        " of a position is 0 if it has no move. Otherwise it is 1 more than the least even remoteness one move away, "
        "or, if there is none, than the greatest odd one. In normal play that is how long the game lasts, if the "
        "winner hurries and the loser delays.",
    )

    def contests(self, rules: Rules, value_at: ValueAt) -> list[Contest]:
        hurry = self._contest(rules, value_at, _sooner, _is_even)
        return [hurry, self._contest(rules, value_at, lambda length: plus(length, 1), lambda length: TRUE)]

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        hurry, delay = (contest.best for contest in self.contests(rules, value_at))
        return apply("ite", apply("lt", hurry, ZERO), apply("neg", hurry), delay)

    def _allows(self, own: Term, option: Term) -> Term:
        delays = conj(negate(_is_even(option)), apply("lt", option, own))
        hurries = implies(_is_even(option), apply("le", own, plus(option, 1)))
        return apply("ite", _is_even(own), delays, hurries)


LENGTHS = (Distance(), Remoteness())
