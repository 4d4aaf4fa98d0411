"""A change of variable in a sum or product: that of 1/(n + k) for k up to n is that of 1/j for j from n + 1 to 2*n.

The second has terms that are free of n, so it comes from its own value at n - 1.
"""

import itertools

from algebra.terms import folds
from algebra.terms.logic import equal, implies
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, const, fold, fresh, ground, replace, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.strengthening.recurring import lemma

_MULTIPLES = (1, 2, 3, -1)  # of n, that may be added to the variable


def shifted_sums(context: Context, goal: Term) -> tuple[Term, list[Theorem]]:
    """The goal with such folds changed, and the theorems that they are equal to what they were."""
    changes, equations = {}, []
    for node in ground(goal):
        if node.op in ("sum", "prod") and node.args[1].op == "range" and (found := _shifted(context, node)):
            changes[node], equation = found
            equations.append(equation)
    return replace(goal, changes), equations


def _shifted(context: Context, node: Term) -> tuple[Term, Theorem] | None:
    k, source, condition, body = node.args
    outer = [n for n in variables(condition, body) if n is not k and n.sort == INT]
    for n, multiple in itertools.product(outer, _MULTIPLES):
        shift = apply("mul", const(multiple), n)
        parts = [simplify(substitute(part, {k: difference(k, shift)})) for part in (condition, body)]
        if any(n in part.free for part in parts):
            continue
        (low, high), end = source.args, fresh("end", INT, [node, k])
        moved = fold(node.op, k, apply("range", apply("add", low, shift), apply("add", end, shift)), *parts)
        same = equal(folds.over(node, apply("range", low, end)), moved)
        if theorem := lemma(context, implies(apply("le", low, end), same), on=difference(end, low), counter=end):
            return simplify(substitute(moved, {end: high})), kernel.instantiate(theorem, {end: high})
    return None
