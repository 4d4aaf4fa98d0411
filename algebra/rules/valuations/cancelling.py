"""Who wins a game that splits, without its Grundy values: losing parts count for nothing, and equal ones cancel."""

import itertools
from collections.abc import Sequence

from algebra.rules.arguments import Argument, EveryMove, Label, Scan, SomeMove, Stressed
from algebra.rules.graph import Move, Rules
from algebra.terms.logic import conj, disj, equal, implies, negate
from algebra.terms.tree import ZERO, Term

_FROM_COLD = "From a cold position, every move leaves one hot part, and any others are cold."
_FROM_HOT = "From a hot position, some move leaves only cold parts, but perhaps for two that are equal."
_IDEA = "A part whose Grundy value is 0 changes nothing in a sum, and two equal parts cancel."
_ENDING = (
    "Working up from the end of play, no move from a cold position reaches the value 0, and some move from a hot one "
    "does. So cold positions have the value 0, and are losing; and hot ones are winning."
)


def by_cancelling(rules: Rules, value: Term, scans: tuple[Scan, ...], cold: Term, hot: Term) -> Argument:
    """That the Grundy value is 0 where a position is cold, and not where it is hot."""

    def all_cold(move: Move, but: Sequence[int] = ()) -> Term:
        return conj(*[rules.at(cold, part) for i, part in enumerate(move.parts) if i not in but])

    def one_hot(move: Move) -> Term:
        return disj(*[conj(rules.at(hot, part), all_cold(move, [i])) for i, part in enumerate(move.parts)])

    def cancels(move: Move) -> Term:
        pairs = itertools.combinations(range(len(move.parts)), 2)
        twins = [conj(*map(equal, move.parts[i], move.parts[j]), all_cold(move, [i, j])) for i, j in pairs]
        return disj(all_cold(move), *twins)

    is_zero = equal(value, ZERO)
    return Argument(
        conclusion=conj(implies(cold, is_zero), implies(hot, negate(is_zero))),
        unfolded=(value,),
        scans=scans,
        conditions=(
            EveryMove("from cold", (Stressed(_FROM_COLD),), cold, tuple(map(one_hot, rules.moves))),
            SomeMove("from hot", (Stressed(_FROM_HOT),), hot, tuple(map(cancels, rules.moves)), role="a winning move"),
        ),
        labels=(Label("cold", cold, "losing"), Label("hot", hot, "winning")),
        idea=_IDEA,
        ending=_ENDING,
    )
