"""What must be proved of a move's outcomes: its chances are chances, and a toss that stays in place is solved rightly.

Let `shares[j]` be the chance that a move leaves the position as it is, and moves the turn on by j seats. The game then
stays there for a while, and the player t seats after the mover has the turn `visits[t]` times, on average. These obey
a linear system. If the shares add up to less than 1, it has just one solution, so the visits may be guessed.
"""

from collections.abc import Sequence

from algebra.rules.graph import Move, Outcome, Rules
from algebra.terms.definedness import defined
from algebra.terms.logic import conj, disj, equal, implies, negate, total
from algebra.terms.tree import FALSE, ONE, ZERO, Term, apply, const


def are_fair(move: Move) -> Term:
    """That no chance is negative, and that they add up to 1."""
    chances = [outcome.chance for outcome in move.outcomes]
    return conj(*[apply("ge", chance, ZERO) for chance in chances], equal(total(chances), ONE))


def arrives(rules: Rules, outcome: Outcome, to: Sequence[Term]) -> Term:
    """That an outcome is passed over just if it has no chance, and else leads where it is said to.

    One with no chance adds nothing to the points, but `distance` and `remoteness` would count it as a move.
    """
    is_defined = conj(*map(defined, (*to, outcome.score, outcome.next)))
    arrived = conj(is_defined, rules.at(rules.legal, to), implies(outcome.stays, rules.is_here(to)))
    is_void = equal(outcome.chance, ZERO)
    return conj(disj(outcome.happens, is_void), implies(outcome.happens, conj(negate(is_void), arrived)))


def shares(rules: Rules, move: Move) -> list[Term]:
    def share(outcome: Outcome, seats: int) -> Term:
        moves_on = equal(rules.seat(outcome.next), const(seats))
        return apply("ite", conj(outcome.happens, outcome.stays, moves_on), outcome.chance, ZERO)

    staying = [outcome for outcome in move.outcomes if outcome.stays is not FALSE]
    return [total([share(outcome, seats) for outcome in staying]) for seats in range(rules.players)]


def gets_away(shares: Sequence[Term]) -> Term:
    return apply("lt", total(shares), ONE)


def are_solved(shares: Sequence[Term], visits: Sequence[Term]) -> Term:
    """The mover has the turn once to begin with. Each further turn comes from an outcome that stays."""
    equations = []
    for seat, count in enumerate(visits):
        further = [apply("mul", share, visits[(seat - j) % len(visits)]) for j, share in enumerate(shares)]
        equations.append(equal(count, total([const(int(seat == 0)), *further])))
    return conj(*equations)


def is_the_only_way(rules: Rules, move: Move) -> Term:
    """That the move, with these choices, is the only way to move, if it has a chance to stay in place."""
    alone = []
    for place, other in enumerate(rules.moves):
        twin = other.primed()
        same = conj(*map(equal, twin.choose, move.choose)) if place == rules.moves.index(move) else FALSE
        alone.append(implies(twin.when, same))
    return implies(apply("gt", total(shares(rules, move)), ZERO), conj(*alone))


def of_staying(rules: Rules, move: Move) -> list[Term]:
    """Each must hold for every way to make a move that has an outcome which may stay."""
    if len(move.visits) != rules.players:
        return [FALSE]
    own = shares(rules, move)
    return [gets_away(own), are_solved(own, move.visits), is_the_only_way(rules, move)]
