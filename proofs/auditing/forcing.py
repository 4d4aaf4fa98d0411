"""The two sides of an audit, kept apart: evaluation with no prover, and the provers with no evaluation first."""

from collections.abc import Sequence

from algebra.terms.evaluate import Point
from proofs.checking.deciding import Decider
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Level
from proofs.methods.searching.hunt import Hunt

_SEARCH_STEPS = 60_000


def brute_force(decider: Decider) -> Point | None:
    """A point where the statement is false or undefined, among the smallest, or near one of its constants."""
    context, statement = decider.context, decider.statement
    point = decider.setting.search(context, statement).run(_SEARCH_STEPS)
    return Hunt(context, statement).probe() if point is None else point


def is_forced_through(decider: Decider, levels: Sequence[Level]) -> bool:
    """Whether the methods give a theorem for the statement, when nothing stops them from trying."""
    context = decider.context
    context.blind = True
    decider.admit()
    if context.hints.effort > 1:
        return isinstance(Hunt(context, decider.statement).ask_sparingly(LEVELS[-1]), Theorem)
    return any(decider.attempt_proof(context, level) for level in levels)
