"""The definitions of `points` and `lead`: the expected totals, when each player makes the first of the best moves.

`points(seat, position)` counts the seats from the mover. Of two players each makes its lead greatest, and otherwise
its own points.
"""

from collections.abc import Callable, Sequence

from algebra.rules.graph import Move, Outcome, Rules
from algebra.terms.logic import equal, total
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const

AtPosition = Callable[[Sequence[Term]], Term]
AtSeat = Callable[[Term, Sequence[Term]], Term]


def lead_by(rules: Rules, move: Move, lead: AtPosition) -> Term:
    """The mover's lead, if this move is made."""

    def later(outcome: Outcome, to: Sequence[Term]) -> Term:
        return apply("ite", equal(rules.seat(outcome.next), ZERO), lead(to), apply("neg", lead(to)))

    once = _expected(move, lambda outcome: outcome.score, later)
    if not move.visits:
        return once
    own, other = move.visits
    return apply("mul", apply("add", own, apply("neg", other)), once)


def points_by(rules: Rules, move: Move, seat: Term, points: AtSeat) -> Term:
    """A seat's points, if this move is made."""

    def once(seat: Term) -> Term:
        return _expected(
            move,
            lambda outcome: apply("ite", equal(seat, ZERO), outcome.score, ZERO),
            lambda outcome, to: points(rules.seat(apply("add", seat, apply("neg", outcome.next))), to),
        )

    if not move.visits:
        return once(seat)
    seats = [rules.seat(apply("add", seat, const(-turn))) for turn in range(rules.players)]
    return total([apply("mul", count, once(each)) for count, each in zip(move.visits, seats, strict=True)])


def _expected(move: Move, now: Callable[[Outcome], Term], later: Callable[[Outcome, Sequence[Term]], Term]) -> Term:
    """What one toss gives. After an outcome that stays, the rest is counted by the move's `visits`."""
    summands = []
    for outcome, to in zip(move.outcomes, move.parts, strict=True):
        gain = apply("add", now(outcome), apply("ite", outcome.stays, ZERO, later(outcome, to)))
        weighted = gain if outcome.chance is ONE else apply("mul", outcome.chance, gain)
        summands.append(weighted if outcome.happens is TRUE else apply("ite", outcome.happens, weighted, ZERO))
    return total(summands)
