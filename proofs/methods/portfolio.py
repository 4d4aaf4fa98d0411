"""The methods of proof, in the order in which they are tried at one level."""

from dataclasses import replace

from algebra.terms.tree import Term
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.induction import by_induction
from proofs.methods.recurrence import by_recurrence
from proofs.methods.special import by_special_methods


def prove(context: Context, goal: Term, level: Level, nested: bool = False) -> Theorem | None:
    """Directly, or else by induction. A base case that still has variables may get one induction of its own."""
    plain = replace(context, hints=replace(context.hints, measure=(), smaller=()))

    def base(case: Term) -> Theorem | None:
        if not case.free and (theorem := context.evaluate(case)):
            return theorem
        theorem = directly(plain, case, level) or directly(plain, case, LEVELS[min(level.depth, len(LEVELS) - 1)])
        return theorem or (None if nested else prove(plain, case, level, nested=True))

    def inductively(part: Term) -> Theorem | None:
        return by_induction(context, part, level, base)

    if not nested and (theorem := by_special_methods(context, goal, level)):
        return theorem
    if context.hints.measure:
        return inductively(goal)
    if level is LEVELS[0] and (theorem := by_recurrence(context, goal, level, inductively)):
        return theorem
    if not nested and (theorem := directly(context, goal, level)):
        return theorem
    return inductively(goal)
