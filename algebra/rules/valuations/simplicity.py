"""The simplicity rule, as an argument: what the moves must do for each position to equal number + *nimber.

Its conclusion compares the position with every such game, and not only with its own value, since the options are
compared with that one.
"""

from collections.abc import Iterator
from typing import NamedTuple

from algebra.rules.arguments import (
    Argument,
    Condition,
    EveryMove,
    Everywhere,
    Indexed,
    Label,
    Law,
    Scan,
    SomeMove,
    Stressed,
)
from algebra.rules.graph import SIDES, Move, Rules
from algebra.rules.valuations.comparisons import (
    AT_LEAST,
    AT_MOST,
    INDEX,
    NIMBER,
    NUMBER,
    favours,
    given_up,
    is_dyadic,
    last_place,
)
from algebra.rules.valuations.valuation import Functions, by_calling
from algebra.terms import folds
from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, negate, nim_sum, total
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, fresh

IS_A_VALUE, NO_MOVE_GAINS = "is a value", "no move gains"

_IDEA = "No move gains anything on the label, and each player has every move that the label's simplest form has."
_ENDING = (
    "So whoever moves first in the position less its label loses: a move in either one can be answered so as to "
    "leave the mover no better off. Working up from the end of play, each position equals its label."
)


class GameValue(NamedTuple):
    """The game number + *nimber."""

    number: Term
    nimber: Term

    def is_as_good(self, side: str, than: "GameValue") -> Term:
        """A nimber is less than any difference between numbers, and two different nimbers are not in order."""
        if self.nimber is than.nimber:
            return negate(favours(side, than.number, self.number))
        return disj(favours(side, self.number, than.number), self.equals(than))

    def equals(self, it: "GameValue") -> Term:
        return conj(*[equal(own, its) for own, its in zip(self, it, strict=True) if own is not its])

    def after(self, rules: Rules, move: Move) -> "GameValue":
        """Parts side by side have the sum of their numbers, and the XOR of their nimbers."""
        numbers, nimbers = ([rules.at(term, part) for part in move.parts] for term in self)
        return GameValue(total(numbers), ZERO if self.nimber is ZERO else nim_sum(nimbers))


def in_nimber(side: str) -> str:
    return f"{side} lowers the nimber"


def in_number(side: str) -> str:
    return f"{side} moves in the number"


def lower_nimber(rules: Rules) -> Term:
    return fresh("j", INT, rules.variables)


def conditions(rules: Rules, value: GameValue, step: Term) -> Iterator[Condition]:
    """`step` is a formula for the worth of the number's last binary place. A smaller one asks more of the moves."""
    number, nimber = value
    is_value = conj(is_dyadic(number), apply("le", step, last_place(number)), apply("ge", nimber, ZERO))
    says = Stressed("Each label is a fraction whose denominator is a power of 2, with a nimber.")
    yield Everywhere(IS_A_VALUE, (says,), TRUE, is_value)

    def gains_nothing(move: Move) -> Term:
        there = value.after(rules, move)
        return conj(*[negate(there.is_as_good(side, value)) for side in SIDES if move.is_open_to(side)])

    says = Stressed("No move leads to a label that is as good for the mover.")
    yield EveryMove(NO_MOVE_GAINS, (says,), TRUE, tuple(map(gains_nothing, rules.moves)))

    def reaching(side: str, wanted: GameValue) -> tuple[Term, ...]:
        return tuple(
            value.after(rules, move).is_as_good(side, wanted) if move.is_open_to(side) else FALSE
            for move in rules.moves
        )

    for side in SIDES:
        who, j = side.title(), lower_nimber(rules)
        if nimber is not ZERO:
            lowers = (
                Stressed(f"{who} can lower the nimber."),
                *(" Let ", j, f" be a whole number below it. {who} has a move to a label that is at least as good as "),
                *("the same number with the nimber ", j, "."),
            )
            is_lower = conj(apply("le", ZERO, j), apply("lt", j, nimber))
            yield SomeMove(in_nimber(side), lowers, is_lower, reaching(side, GameValue(number, j)))
        sign = "positive" if side == AT_LEAST.side else "negative"
        gives_up = (
            Stressed(f"From a number that is {sign}, or not whole, {who} has a move that costs little."),
            *(" It gives up at most ", step, "."),
        )
        has_move = disj(favours(side, number, ZERO), FALSE if step is ONE else apply("lt", step, ONE))
        premise = conj(TRUE if nimber is ZERO else equal(nimber, ZERO), has_move)
        yield SomeMove(
            in_number(side), gives_up, premise, reaching(side, GameValue(given_up(side, number, step), ZERO))
        )


def simplicity(rules: Rules, functions: Functions, value: GameValue, step: Term) -> Argument:
    """For rules none of whose moves split."""
    value_at, orders, any_value = by_calling(functions), (AT_LEAST, AT_MOST), GameValue(NUMBER, NIMBER)
    calls = [value_at(each, (*INDEX, *rules.coordinates)) for each in orders]
    agree = [equal(call, value.is_as_good(each.side, any_value)) for call, each in zip(calls, orders, strict=True)]
    nearby: list[dict[Term, Term]] = [{NIMBER: nimber} for nimber in dict.fromkeys([ZERO, value.nimber])]
    laws: list[Law] = [("places", NUMBER), ("places", value.number), ("places.near", NUMBER)]
    laws += [("places.apart", NUMBER, value.number), ("places.apart", value.number, NUMBER)]
    for each in orders:
        lowered = inline(each.in_nimber(rules, value_at))
        nearby += [{NIMBER: folds.chosen(lowered)}, {NUMBER: each.next_number, NIMBER: ZERO}]
        laws += [("witness", lowered), ("instance", lowered, ZERO), ("instance", lowered, value.nimber)]
    labels = [Label("number", value.number), *[Label("nimber", value.nimber)] * (value.nimber is not ZERO)]
    return Argument(
        conclusion=implies(conj(is_dyadic(NUMBER), inside(INDEX)), conj(*agree)),
        unfolded=tuple(calls),
        scans=tuple(Scan(tuple(each.part(move, value_at) for move in rules.moves)) for each in orders),
        conditions=tuple(conditions(rules, value, step)),
        values={lower_nimber(rules): NIMBER},
        indexed=Indexed(AT_LEAST.measure(rules), {}, tuple(nearby), tuple(laws)),
        labels=tuple(labels),
        idea=_IDEA,
        ending=_ENDING,
    )
