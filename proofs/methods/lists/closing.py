"""Closing a goal about lists from the facts about their segments and items."""

from collections.abc import Sequence

from algebra.engines.digits import Automata
from algebra.terms.logic import conj, conjuncts, implies, premise_and_conclusion
from algebra.terms.tree import Term, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.lists.facts import ListFacts
from proofs.methods.lists.numbers import Numbers

_ON_DIGITS = ("xored", "xor", "bitand", "bitor")


def is_about_lists(goal: Term) -> bool:
    """Whether the goal has a list of unknown length, and no function of the user's, which would need unfolding."""
    has_list = any(variable.sort.name == "list" for variable in goal.free)
    return has_list and all(node.op != "call" for node in subterms(goal))


def by_segments(context: Context, goal: Term, level: Level, given: Sequence[Theorem] = ()) -> Theorem | None:
    context.tried["cutting lists into segments"] = None
    known = ListFacts(context, level, goal, given)
    for rounds_left in range(level.depth + 1, -1, -1):
        if theorem := known.close(goal):
            return theorem
        if not rounds_left or not known.deepen():
            break
    if any(node.op in _ON_DIGITS for node in subterms(goal)):
        return _by_digits(context, goal, level, given)
    return None


def _by_digits(context: Context, goal: Term, level: Level, given: Sequence[Theorem]) -> Theorem | None:
    premise, conclusion = premise_and_conclusion(goal)
    numbers = Numbers(context, level, premise, [conclusion], given)
    parts = conjuncts(numbers.of(conclusion))
    easy = numbers.following(parts)
    wanted = conj(*[part for part in parts if part not in easy])
    on_digits = [part for part in conjuncts(numbers.of(premise)) if any(n.op in _ON_DIGITS for n in subterms(part))]
    assumed = numbers.assumptions(wanted.free.union(*[part.free for part in on_digits]))
    if assumed is None:
        return None
    theorem = context.close(implies(assumed[0], wanted), [], Automata(level.states))
    if theorem is None:
        return None
    return numbers.known.close(goal, [assumed[1], kernel.instantiate(theorem, numbers.values)])
