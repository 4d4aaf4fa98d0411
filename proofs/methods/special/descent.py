"""That a line of irrational slope meets no pair of integers but the origin, which no engine finds by itself.

If a quadratic form is a multiple of a prime only when both its variables are, a zero can be divided down for ever.
"""

import itertools
from collections.abc import Iterator

from algebra.terms.logic import conj, equal, implies, total
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, ground, replace, rewrite, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction_step
from proofs.methods.direct import directly, nonlinear

_OTHER_STRICTNESS = {"lt": "le", "le": "lt", "gt": "ge", "ge": "gt"}
_PRIMES = (2, 3, 5, 7, 11, 13)
_MOST_CHOICES = 3
_MOST_FORMS = 4


def irrational_slopes(context: Context, condition: Term) -> list[Theorem]:
    """For each comparison of quadratic forms in the condition, that its sides are equal only at the origin."""
    forms = dict.fromkeys(form for node in ground(condition) if _is_quadratic(node) for form in _forms(context, node))
    return list(filter(None, (_no_zero(context, *form) for form in list(forms)[:_MOST_FORMS])))


def with_other_strictness(condition: Term) -> Term:
    """Those theorems make this the same condition, but for the origin. One of the two may be easier to argue for."""
    return rewrite(condition, lambda n: apply(_OTHER_STRICTNESS[n.op], *n.args) if _is_quadratic(n) else n)


def _is_quadratic(node: Term) -> bool:
    return node.op in _OTHER_STRICTNESS and [v.sort for v in node.free] == [INT, INT] and nonlinear(node)


def _forms(context: Context, comparison: Term) -> Iterator[tuple[Term, Term, int, int, int]]:
    """x, y and the coefficients of x*x, x*y and y*y, for each way that `abs`, `min` and `max` can go."""
    x, y = variables(comparison)
    gap = apply("add", comparison.args[0], apply("neg", comparison.args[1]))
    choices = [node for node in ground(gap) if node.op in ("abs", "min", "max")][:_MOST_CHOICES]
    ways = [(node.args[0], apply("neg", node.args[0])) if node.op == "abs" else node.args for node in choices]
    for way in itertools.product(*ways):
        case = replace(gap, dict(zip(choices, way, strict=True)))
        a, c, both, far = (context.value(case, {x: i, y: j}) for i, j in ((1, 0), (0, 1), (1, 1), (7, 11)))
        if all(type(value) is int for value in (a, c, both)) and far == 49 * a + 77 * (both - a - c) + 121 * c:
            sign = 1 if a > 0 else -1
            yield x, y, sign * a, sign * (both - a - c), sign * c


def _no_zero(context: Context, x: Term, y: Term, a: int, b: int, c: int) -> Theorem | None:
    prime = next((p for p in _PRIMES if a % p and all((a * t * t + b * t + c) % p for t in range(p))), None)
    if prime is None or b * b < 4 * a * c:
        return None
    form = total([apply("mul", const(k), *pair) for k, pair in ((a, (x, x)), (b, (x, y)), (c, (y, y)))])
    whole, *parts = (equal(apply("mod", term, const(prime)), ZERO) for term in (form, x, y))
    if not (divisible := directly(context, implies(whole, conj(*parts)), LEVELS[1])):
        return None
    goal = implies(equal(form, ZERO), conj(equal(x, ZERO), equal(y, ZERO)))
    measure = [total([apply("abs", x), apply("abs", y)])]
    smaller = [{v: apply("floordiv", v, const(prime)) for v in (x, y)}]
    step = directly(context, induction_step(goal, measure, smaller), LEVELS[1], [divisible])
    return step and kernel.induct(goal, measure, smaller, step)
