"""Closing a goal about lists from the facts about their segments and items."""

from collections.abc import Sequence

from algebra.terms.logic import conj, conjuncts, implies, premise_and_conclusion
from algebra.terms.tree import Term, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.lists.digits import Prover, automata_for, leaf_facts
from proofs.methods.lists.facts import ListFacts
from proofs.methods.lists.numbers import Numbers
from proofs.methods.lists.samples import typical

_SAMPLES = 150  # they expose most false goals, in less time than one more round of facts takes
_STEPS = 2_000  # of the evaluator, for each
_ON_DIGITS = ("xored", "xor", "bitand", "bitor")


def is_about_lists(goal: Term) -> bool:
    """Whether the goal has a list of unknown length, and no function of the user's, which would need unfolding."""
    has_list = any(variable.sort.name == "list" for variable in goal.free)
    return has_list and all(node.op != "call" for node in subterms(goal))


def by_segments(
    context: Context, goal: Term, level: Level, given: Sequence[Theorem], on_integers: Prover
) -> Theorem | None:
    known = ListFacts(context, level, goal, given)
    if theorem := known.close(goal):
        return theorem
    if not context.blind and _is_seen_false(context, goal):
        return None
    for _ in range(level.depth + 1):
        if known.deepen() and (theorem := known.close(goal)):
            return theorem
    if any(node.op in _ON_DIGITS for node in subterms(goal)):
        return _by_digits(context, goal, level, given, on_integers)
    return None


def by_looking_ahead(context: Context, goal: Term, level: Level, given: Sequence[Theorem]) -> Theorem | None:
    """From the definitions at a position, at its options with the least and the greatest choices, and so on."""
    known = ListFacts(context, level, goal, given)
    for _ in range(level.depth + 1):
        known.unfold()
        known.deepen()
        if theorem := known.close(goal):
            return theorem
    return None


def _is_seen_false(context: Context, goal: Term) -> bool:
    return any(context.value(goal, point, _STEPS) is False for point in typical(goal, _SAMPLES))


def _by_digits(
    context: Context, goal: Term, level: Level, given: Sequence[Theorem], on_integers: Prover
) -> Theorem | None:
    premise, conclusion = premise_and_conclusion(goal)
    numbers = Numbers(context, level, premise, [conclusion], given)
    parts = conjuncts(numbers.of(conclusion))
    easy = numbers.following(parts)
    wanted = conj(*[part for part in parts if part not in easy])
    on_digits = [part for part in conjuncts(numbers.of(premise)) if any(n.op in _ON_DIGITS for n in subterms(part))]
    assumed = numbers.assumptions(wanted.free.union(*[part.free for part in on_digits]))
    if assumed is None:
        return None
    theorem = context.close(
        implies(assumed[0], wanted), leaf_facts(context, assumed[0], wanted, on_integers), automata_for(level)
    )
    if theorem is None:
        return None
    return numbers.known.close(goal, [assumed[1], kernel.instantiate(theorem, numbers.values)])
