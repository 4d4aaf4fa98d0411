"""Closing a goal about lists from the facts about their segments and items."""

from collections.abc import Sequence

from algebra.engines.smt import Z3
from algebra.terms.tree import Term, subterms
from proofs.kernel import Theorem
from proofs.methods.context import LINEAR, Context, Level
from proofs.methods.lists.facts import ListFacts

_EFFORT = 16  # times the level's: the facts are many, though each is easy


def is_about_lists(goal: Term) -> bool:
    """Whether the goal has a list of unknown length, and no function of the user's, which would need unfolding."""
    has_list = any(variable.sort.name == "list" for variable in goal.free)
    return has_list and all(node.op != "call" for node in subterms(goal))


def by_segments(context: Context, goal: Term, level: Level, given: Sequence[Theorem] = ()) -> Theorem | None:
    context.tried["cutting lists into segments"] = None
    known = ListFacts(context, goal, given)
    for rounds_left in range(level.depth + 1, -1, -1):
        if theorem := context.close(goal, known.facts, Z3(LINEAR, level.effort * _EFFORT)):
            return theorem
        if not rounds_left or not known.deepen():
            break
    return None
