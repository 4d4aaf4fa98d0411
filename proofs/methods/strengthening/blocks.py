"""Sums whose limit leaps, as in H(2**n). If the terms fall or rise, a block lies between multiples of its ends."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from algebra.engines.smt import Z3
from algebra.terms.logic import conj, disj, equal, implies, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ONE, ZERO, Term, apply, const, fresh, substitute, var, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Hints
from proofs.methods.direct import operators, pieces
from proofs.methods.facts.families import at_index, index_of
from proofs.methods.portfolio import prove
from proofs.methods.strengthening.recurring import before, by_rule, change, lemma, recurring_in

_SAMPLES = (1, 2, 3, 4, 9, 10, 50)  # how long after the first index the terms are compared


def block_estimates(context: Context, goal: Term) -> Iterator[Theorem]:
    """For the blocks between two limits in the goal, and between a limit at n - 1 and at n."""
    inequalities = conj(*[part for _, part in pieces(goal) if part.op in ("lt", "le", "gt", "ge")])
    a, b = (fresh(name, INT, [goal]) for name in "ab")
    limits: dict[Term, list[Term]] = {}  # by the sum up to b
    for node in recurring_in(inequalities):
        if node.op != "prod" and (limit := index_of(node)):
            limits.setdefault(at_index(node, b), []).append(limit)
    for partial, ends in limits.items():
        steps = [(before(end, n), end) for end in ends for n in variables(end) if n.sort == INT]
        pairs = [pair for pair in [*itertools.permutations(ends, 2), *steps] if difference(*pair).free]
        if pairs and partial.free == {b} and (lemma := _estimate(context, partial, a, b)):
            yield from (kernel.instantiate(lemma, {a: low, b: high}) for low, high in pairs)


def _estimate(context: Context, partial: Term, a: Term, b: Term) -> Theorem | None:
    """For a <= b, the terms after a and up to b add up to between b - a times the first and b - a times the last."""
    if partial.op == "sum":
        last, first = change(partial, b), context.value(partial.args[1].args[0])
    else:
        last, first = by_rule(partial), partial.data.last_initial
        if difference(by_rule(partial, partial.data), last) is not before(partial, b):
            return None
    if first is None or "call" in operators(last):
        return None
    rise = difference(substitute(last, {b: plus(b, 1)}), last)
    for order in ("le", "ge"):
        if all(context.value(apply(order, rise, ZERO), {b: first + later}) for later in _SAMPLES):
            return _by_steps(context, partial, last, order, first, a, b)
    return None


def _by_steps(context: Context, partial: Term, last: Term, order: str, first: int, a: Term, b: Term) -> Theorem | None:
    """The products are taken care of apart, and over the reals, so that the induction's step is linear."""
    opening, previous = simplify(substitute(last, {b: plus(a, 1)})), before(last, b)
    block, count = difference(partial, substitute(partial, {b: a})), difference(b, a)
    inside = conj(apply("le", const(first), a), apply("le", a, b))

    def between(total: Term, terms: Term, one: Term, other: Term) -> Term:
        return conj(apply(order, apply("mul", terms, one), total), apply(order, total, apply("mul", terms, other)))

    total, c, new, old, head = names = [var(name, REAL) for name in ("total", "count", "new", "old", "head")]
    is_monotone = conj(apply(order, new, head), disj(equal(c, ONE), apply(order, new, old)))
    so_far = conj(apply("ge", c, ONE), is_monotone, between(total, plus(c, -1), old, head))
    grows = implies(so_far, between(apply("add", total, new), c, new, head))
    starts = implies(conj(equal(c, ZERO), equal(total, ZERO)), between(total, c, new, head))
    general = [context.close(fact, [], Z3()) for fact in (grows, starts)]
    earlier = dict(zip(names, [before(block, b), count, last, previous, opening], strict=True))
    monotone = lemma(context, implies(conj(inside, apply("lt", a, b)), substitute(is_monotone, earlier)))
    if not (general[0] and general[1] and monotone):
        return None
    now = {**earlier, total: block}
    facts = (monotone, kernel.instantiate(general[0], earlier), kernel.instantiate(general[1], now))
    hints = Hints(measure=(count,), smaller=({b: plus(b, -1)},), facts=facts)
    return prove(replace(context, hints=hints), implies(inside, between(block, count, last, opening)), LEVELS[0])
