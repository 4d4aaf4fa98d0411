"""Exhaustion, where the domains or the assumptions leave finitely many points."""

import math

from algebra.terms.definedness import sure
from algebra.terms.domains import Domain, Domains, inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies, negate
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import Term, apply, const
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.statement import Statement

_MOST_POINTS = 20_000_000


def count(domains: Domains) -> float:
    def values(domain: Domain) -> float:
        if domain.low is None or domain.high is None:
            return 2 if domain.sort == BOOL else math.inf
        return max(0, min(domain.high - domain.low + 1, 10**30))

    counts = [values(domain) for domain in domains.values()]
    return 0 if 0 in counts else math.prod(map(float, counts))


def boxed(context: Context, statement: Statement) -> tuple[Domains, Theorem] | None:
    """A finite box, and the proof that the statement holds outside it, where the assumptions allow nothing."""
    box = dict(statement.forall)
    if count({variable: domain for variable, domain in box.items() if domain.sort != INT}) > _MOST_POINTS:
        return None
    for variable, domain in box.items():
        if domain.sort == INT:
            low = domain.low if domain.low is not None else _reach(context, statement, variable, -1)
            high = domain.high if domain.high is not None else _reach(context, statement, variable, 1)
            box[variable] = Domain(INT, low, high)
    if count(box) > _MOST_POINTS:
        return None
    beyond = conj(inside(statement.forall), negate(inside(box)))
    goal = implies(negate(inside(box)), statement.obligation)
    excluded = directly(context, implies(beyond, sure(negate(statement.assume))), LEVELS[0])
    outside = context.glue(goal, [excluded]) or directly(context, goal, LEVELS[0])
    return None if outside is None else (box, outside)


def by_exhaustion(context: Context, statement: Statement) -> Theorem | None:
    """Evaluate inside such a box. Raises kernel.Fails."""
    found = boxed(context, statement)
    if found is None:
        return None
    box, outside = found
    context.tried["exhaustion"] = None
    context.evaluator.allow(math.inf)
    return context.glue(statement.obligation, [outside, kernel.evaluate(statement.body, box, context.evaluator)])


def _reach(context: Context, statement: Statement, variable: Term, sign: int) -> int | None:
    """How far the assumptions let the variable go in this direction, to within a few per cent."""
    allowed = conj(inside(statement.forall), inline(statement.assume))

    def stays_within(limit: int) -> bool:
        goal = implies(allowed, apply("le" if sign > 0 else "ge", variable, const(sign * limit)))
        return directly(context, goal, LEVELS[0]) is not None

    low, high = 0, _MOST_POINTS
    if not stays_within(high):
        return None
    while high - low > 1 + high // 32:
        middle = max(math.isqrt(low * high), low + 1)
        low, high = (low, middle) if stays_within(middle) else (middle, high)
    return sign * high
