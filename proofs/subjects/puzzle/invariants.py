"""The method of invariants: a condition that holds at the start, that every move keeps, and that implies the claim."""

import itertools
from collections.abc import Sequence

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.rules.graph import Rules
from algebra.terms.definedness import defined, sure
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, implies, plus
from algebra.terms.tree import Term, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.direct import directly
from proofs.methods.instances import Instances, unfolding
from proofs.methods.portfolio import prove
from proofs.subjects.game.strategies import choices


def kept(context: Context, rules: Rules, guesses: Sequence[Term], level: Level) -> list[Term]:
    """The largest set of the guesses that every move keeps, as a whole: drop those that a move breaks, and repeat."""
    guesses, settled = list(guesses), 0
    for move in itertools.cycle(rules.moves):
        if settled == len(rules.moves) or not guesses:
            break
        after = tuple(inline(rules.after(move, guess)) for guess in guesses)
        goal = inline(implies(conj(rules.legal, *guesses, move.when), conj(*after)))
        engine = Z3(Encoding(), level.effort, after)
        outcome = kernel.close(goal, Instances(context, level, goal).facts, engine, context.deadline)
        settled = settled + 1 if isinstance(outcome, Theorem) else 0
        if not isinstance(outcome, Theorem):
            unbroken = [guess for guess, there in zip(guesses, after, strict=True) if outcome.values.get(there, True)]
            guesses = unbroken if len(unbroken) < len(guesses) else guesses[: len(guesses) // 2]
    return guesses


def fewest(context: Context, rules: Rules, guesses: Sequence[Term], condition: Term, level: Level) -> Term | None:
    """An invariant made of few of the guesses that implies the condition, if there is one."""

    def enough(parts: Sequence[Term]) -> list[Term] | None:
        parts = kept(context, rules, parts, level)
        goal = inline(implies(conj(rules.legal, *parts), condition))
        return parts if directly(context, goal, level) else None

    if (parts := enough(guesses)) is None:
        return None
    size = len(parts)
    while size:  # leave out ever smaller runs of them, the complicated ones first
        for end in range(len(parts), 0, -size):
            smaller = enough(parts[: max(0, end - size)] + parts[end:]) if end <= len(parts) else None
            parts = parts if smaller is None else smaller
        size //= 2
    return conj(*parts)


def by_invariant(
    context: Context, rules: Rules, facts: Sequence[Sequence[Theorem]], always: Function, invariant: Term, level: Level
) -> Theorem | None:
    """That `always` holds of every legal state that meets the invariant, by induction on the number of moves.

    `facts` say of each move that it leads to a legal state.
    """
    steps, extra = always.parameters[0], always.parameters[1 + len(rules.coordinates) :]
    here, before = always(*always.parameters), inline(conj(rules.legal, invariant))
    goal = implies(conj(inline(always.guard), before), conj(defined(here), here))
    known = [prove(context, implies(before, sure(always.body.args[0])), level)]
    smaller = []
    for move, about in zip(rules.moves, facts, strict=True):
        keeps = prove(context, inline(implies(conj(before, move.when), rules.after(move, invariant))), level)
        if keeps is None:
            return None
        values, laws = choices(inline(move.over("all", always(plus(steps, -1), *move.to, *extra))), len(move.choose))
        chosen = dict(zip(move.choose, values, strict=True))
        there = [substitute(inline(to), chosen) for to in move.to]
        smaller.append({steps: plus(steps, -1), **dict(zip(rules.coordinates, there, strict=True))})
        known += [*laws, *[kernel.instantiate(fact, chosen) for fact in (keeps, *about)]]
    step = implies(kernel.hypothesis(goal, [steps], smaller), goal)
    known += [fact for node in (here, defined(here)) if node.op == "call" for fact in unfolding(node)]
    proved = context.glue(step, known) or (
        None not in known and directly(context, step, level, list(filter(None, known)))
    )
    return kernel.induct(goal, [steps], smaller, proved) if proved else None
