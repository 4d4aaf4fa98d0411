"""What must be proved of a graph of moves before a function that is defined over it means what its name says.

A definition runs over each move's `bounds`, which are guessed, and is sound only if moves stay among the legal
positions. The conditions here are built from the very moves that the definition is built from. Each function
carries them as its `basis`, and the kernel gives no verdict on a statement that mentions it until they are proved.
"""

import itertools
from dataclasses import dataclass

from algebra.rules import chances
from algebra.rules.graph import Move, Rules
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, falls, implies
from algebra.terms.tree import FALSE, Term, apply
from algebra.threads import cached_property


def whenever(rules: Rules, move: Move, condition: Term) -> Term:
    """That the condition holds for this way to make the move, if it is one. `where` and `when` are evaluated first."""
    return apply("implies", rules.where, apply("implies", move.when, condition))


def arrives(rules: Rules, move: Move) -> Term:
    """That each part which the move leaves is defined, and is a legal position."""
    if move.outcomes:
        return conj(*[chances.arrives(rules, *each) for each in zip(move.outcomes, move.parts, strict=True)])
    return conj(*[defined(term) for part in move.parts for term in part], rules.after(move, rules.legal))


def always(rules: Rules, move: Move, condition: Term) -> Term:
    """At every legal position, and for every way to make the move, the condition is defined and true."""
    return implies(inside(rules.domains), sure(whenever(rules, move, condition)))


def from_low(rules: Rules, move: Move, choice: Term, low: Term) -> Term:
    """No way to make the move has this choice below `low`."""
    return _bounded(rules, move, choice, low, apply("ge", choice, low))


def below_high(rules: Rules, move: Move, choice: Term, high: Term) -> Term:
    """No way to make the move has this choice at `high` or above."""
    return _bounded(rules, move, choice, high, apply("lt", choice, high))


def _bounded(rules: Rules, move: Move, choice: Term, end: Term, within: Term) -> Term:
    """A bound needs a value wherever the earlier choices are within theirs."""
    earlier = list(zip(move.choose, move.bounds, strict=False))[: move.choose.index(choice)]
    reached = conj(*[conj(apply("le", low, k), apply("lt", k, high)) for k, (low, high) in earlier])
    return inline(implies(rules.legal, conj(implies(reached, defined(end)), implies(move.when, within))))


def lower(rules: Rules, move: Move, measure: tuple[Term, ...]) -> Term:
    """That the measure is lower in each part which the move leaves."""
    lowered = [(reached, falls([rules.at(term, part) for term in measure], measure)) for reached, part in move.onward]
    return conj(*itertools.starmap(implies, lowered))


def lowers(rules: Rules, move: Move, measure: tuple[Term, ...]) -> Term:
    """The move lowers the measure. If all moves do, play ends."""
    return inline(implies(conj(rules.legal, move.when), lower(rules, move, measure)))


def of_move(rules: Rules, move: Move) -> list[Term]:
    conditions = [always(rules, move, arrives(rules, move))]
    if move.outcomes:
        conditions.append(always(rules, move, chances.are_fair(move)))
    if move.visits or any(outcome.stays is not FALSE for outcome in move.outcomes):
        conditions += [always(rules, move, each) for each in chances.of_staying(rules, move)]
    if move.bounds:
        for choice, (low, high) in zip(move.choose, move.bounds, strict=True):
            conditions += [from_low(rules, move, choice, low), below_high(rules, move, choice, high)]
    if rules.measure is not None:
        conditions.append(lowers(rules, move, rules.measure))
    return conditions


@dataclass(frozen=True, eq=False)
class OverMoves:
    """The basis of a function that is defined over a graph of moves. A certificate stores this, and not the body."""

    rules: Rules
    meaning: str  # which function of the graph it is, by its name in docs/certificates.md
    must_end: bool  # whether it has that meaning only if all play ends
    condition: Term | None = None  # for a puzzle: what is claimed of each state

    @cached_property
    def _conditions(self) -> tuple[Term, ...]:
        return tuple(condition for move in self.rules.moves for condition in of_move(self.rules, move))

    def obligations(self, for_proof: bool) -> tuple[Term, ...]:
        """A counterexample shows its own play to end. A proof speaks of all play, so it needs a measure."""
        if for_proof and self.must_end and self.rules.measure is None:
            return (*self._conditions, FALSE)
        return self._conditions
