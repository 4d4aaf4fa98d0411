"""Inductions that do not go through as they stand: each module finds a stronger claim, or the lemma that is missing."""

from dataclasses import replace

from algebra.terms.functions import reachable
from algebra.terms.logic import implies
from algebra.terms.simplify import simplify
from algebra.terms.tree import FOLDS, Term
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Hints
from proofs.methods.direct import directly, operators
from proofs.methods.induction import by_induction
from proofs.methods.parts import Prover
from proofs.methods.portfolio import prove
from proofs.methods.strengthening.blocks import block_estimates
from proofs.methods.strengthening.bounds import by_tighter_bounds
from proofs.methods.strengthening.halving import closed_forms, length_lemmas, products_with_lengths
from proofs.methods.strengthening.powers import has_tower, like_powers, towers
from proofs.methods.strengthening.shifts import shifted_sums


def by_strengthening(context: Context, goal: Term, plainly: Prover) -> Theorem | None:
    """The plain methods come first, except for a tower of powers with no fold, where they are slow to give up."""
    if _is_about_a_game(goal):
        return plainly(goal)
    bodies = [function.body for function in reachable(goal)]
    if has_tower(simplify(goal)) and not operators(goal, *bodies) & FOLDS:
        return _with_lemmas(context, goal) or plainly(goal)
    if theorem := plainly(goal):
        return theorem
    shifted, equations = shifted_sums(context, simplify(goal))
    if equations:
        theorem = by_tighter_bounds(context, shifted) or prove(context, shifted, LEVELS[1])
        return theorem and directly(context, goal, LEVELS[0], [theorem, *equations])
    return _with_lemmas(context, goal) or by_tighter_bounds(context, goal)


def by_closed_forms(context: Context, goal: Term) -> Theorem | None:
    """What is claimed of a recurrence that halves may follow from its closed form, and yet carry no induction."""
    for premise, equation in [] if _is_about_a_game(goal) else closed_forms(context, simplify(goal)):
        claim = implies(premise, equation)
        if lemma := _with_lemmas(context, claim) or prove(context, claim, LEVELS[0]):
            lemmas = [*context.lemmas, lemma, *length_lemmas(context, equation)]
            return directly(replace(context, lemmas=lemmas), goal, LEVELS[1])
    return None


def _is_about_a_game(goal: Term) -> bool:
    return any(function.basis for function in reachable(goal))


def _with_lemmas(context: Context, goal: Term) -> Theorem | None:
    simple, level = simplify(goal), LEVELS[0]
    sources = (block_estimates, like_powers, towers, products_with_lengths)
    facts = tuple(fact for source in sources for fact in source(context, simple))
    lemmas = length_lemmas(context, simple)
    if not facts and not lemmas:
        return None
    helped = replace(context, hints=Hints(facts=facts), lemmas=[*context.lemmas, *lemmas])

    def base(case: Term) -> Theorem | None:
        return (not case.free and context.evaluate(case)) or directly(context, case, level)

    return by_induction(helped, goal, level, base) or directly(helped, goal, level)
