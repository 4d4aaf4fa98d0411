"""A way to a state where a claim fails, as a proof. Evaluating the claim would try every other way that is as long."""

from collections.abc import Sequence

from algebra.rules.graph import Position, Rules, Way
from algebra.rules.reachable import condition_in
from algebra.terms.domains import literal
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, equal, implies, negate, plus
from algebra.terms.tree import ONE, ZERO, Term, apply, const, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context
from proofs.methods.facts.instances import unfolding
from proofs.methods.recursion import Facts
from proofs.statement import Statement

_STEPS = 1_000_000  # of the evaluator, for one move


def denial_along(
    context: Context, rules: Rules, facts: Facts, statement: Statement, start: Position, ways: Sequence[Way]
) -> Theorem | None:
    """That the statement fails for this many moves. The rules' choices are primed, as those of its function are."""
    always: Function = statement.holds.data
    steps, here, legal = always.parameters[0], always(*always.parameters), inline(rules.legal)

    def at(left: int, state: Position) -> dict[Term, Term]:
        return {steps: const(left), **{v: literal(x, v.sort) for v, x in rules.point(state).items()}}

    onward = {}
    for move, about in zip(rules.moves, facts.by_move, strict=True):
        after = inline(always(plus(steps, -1), *move.to))
        laws = derived.instances(inline(move.over("all", after)), *move.choose)
        goal = implies(conj(apply("ge", steps, ONE), legal, inline(move.when), here), after)
        onward[move.unbounded()] = context.glue(goal, [*unfolding(here), *laws, *about])
    condition = inline(condition_in(always))
    holds_here = context.glue(implies(conj(apply("ge", steps, ZERO), legal, here), condition), unfolding(here))
    if holds_here is None:
        return None

    states = [start, *[way.option for way in ways]]
    later = at(0, states[-1])
    fails = context.evaluate(substitute(conj(legal, negate(condition)), later), _STEPS)
    denied = context.glue(negate(substitute(here, later)), [fails, kernel.instantiate(holds_here, later)])
    for left, (state, way) in enumerate(reversed(list(zip(states, ways, strict=False))), 1):
        move = way.move.primed().unbounded()
        lemma = onward[move]
        if denied is None or lemma is None:
            return None
        values = {**at(left, state), **move.chosen(list(map(const, way.choices)))}
        arrives = [equal(term, later[v]) for term, v in zip(move.to, rules.coordinates, strict=True)]
        made = context.evaluate(substitute(inline(conj(legal, move.when, *arrives)), values), _STEPS)
        denied = context.glue(negate(substitute(here, values)), [denied, made, kernel.instantiate(lemma, values)])
        later = at(left, state)
    starts = conj(*[equal(term, later[v]) for term, v in zip(statement.holds.args[1:], rules.coordinates, strict=True)])
    known = [denied, context.evaluate(conj(starts, statement.assume), _STEPS)]
    return context.glue(kernel.denial(statement, {steps: len(ways)}), known)
