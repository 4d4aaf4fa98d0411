"""Sums whose limit leaps, as in H(2**n). If the terms fall or rise, a block lies between multiples of its ends."""

import itertools
from collections.abc import Iterator

from algebra.terms.logic import conj, implies, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, fresh, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import operators, pieces
from proofs.methods.families import at_index, index_of
from proofs.methods.portfolio import prove
from proofs.methods.strengthening.recurring import before, by_rule, change, recurring_in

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
            context.tried["estimates of a sum by blocks"] = None
            block, count = difference(partial, substitute(partial, {b: a})), difference(b, a)
            ends = [apply("mul", count, simplify(term)) for term in (last, substitute(last, {b: plus(a, 1)}))]
            between = conj(apply(order, ends[0], block), apply(order, block, ends[1]))
            return prove(context, implies(conj(apply("le", const(first), a), apply("le", a, b)), between), LEVELS[0])
    return None
