"""Exhaustion, where the domains, the assumptions or the conclusion leave finitely many points that could fail."""

import math

from algebra.terms.definedness import defined, sure
from algebra.terms.domains import Domain, Domains, inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, implies, negate
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, Term, apply, const
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly, nonlinear, operators
from proofs.statement import Statement

_MOST_POINTS = 20_000_000
_FEW_POINTS = 5_000  # which are evaluated before the harder levels of proof
_LINEAR = {"var", "const", "add", "neg", "mul", "abs", "min", "max", "and", "or", "not", "implies", *COMPARISONS}


def count(domains: Domains) -> float:
    def values(domain: Domain) -> float:
        if domain.low is None or domain.high is None:
            return 2 if domain.sort == BOOL else math.inf
        return max(0, min(domain.high - domain.low + 1, 10**30))

    counts = [values(domain) for domain in domains.values()]
    return 0 if 0 in counts else math.prod(map(float, counts))


def where_it_may_fail(statement: Statement) -> Term:
    """What a failure of the conclusion says in linear terms: `n < 6`, if it is `n >= 6` or `n >= 6 or prime(n)`."""

    def denials(term: Term) -> list[Term]:
        if term.op == "or":
            return [part for arg in term.args for part in denials(arg)]
        if term.op == "implies":
            return [*conjuncts(term.args[0]), *denials(term.args[1])]
        return conjuncts(negate(term))

    parts = denials(simplify(inline(statement.conclusion)))
    return conj(*[part for part in parts if _is_linear(part)])


def exempts_points(statement: Statement) -> bool:
    """Whether the conclusion has such terms for every variable that has no end, and the rest is harder than they."""
    endless = {variable for variable, domain in statement.forall.items() if count({variable: domain}) == math.inf}
    if {variable.sort for variable in endless} != {INT}:
        return False
    return endless <= where_it_may_fail(statement).free and not _is_linear(statement.body)


def _is_linear(term: Term) -> bool:
    return operators(term) <= _LINEAR and not nonlinear(term)


def boxed(
    context: Context, statement: Statement, failing: Term | None = None, most: int = _MOST_POINTS
) -> tuple[Domains, Theorem] | None:
    """A finite box, and the proof that the statement holds outside it.

    The box is around the points that meet `failing`, by default the assumptions.
    """
    allowed = conj(inside(statement.forall), inline(statement.assume) if failing is None else failing)
    box = dict(statement.forall)
    if count({variable: domain for variable, domain in box.items() if domain.sort != INT}) > most:
        return None
    for variable, domain in box.items():
        if domain.sort == INT:
            low = domain.low if domain.low is not None else _reach(context, allowed, variable, -1, most)
            high = domain.high if domain.high is not None else _reach(context, allowed, variable, 1, most)
            if low is None or high is None:
                return None
            box[variable] = Domain(INT, low, high)
    if count(box) > most:
        return None
    beyond = conj(inside(statement.forall), negate(inside(box)))
    goal = implies(negate(inside(box)), statement.obligation)
    reasons = [sure(negate(statement.assume))]
    if failing is not None and where_it_may_fail(statement).free:
        reasons.insert(0, defined(statement.body))
    proofs = (context.glue(goal, [directly(context, implies(beyond, reason), LEVELS[0])]) for reason in reasons)
    outside = next(filter(None, proofs), None) or directly(context, goal, LEVELS[0])
    return None if outside is None else (box, outside)


def by_exhaustion(context: Context, statement: Statement, is_brief: bool = False) -> Theorem | None:
    """Evaluate inside such a box. A brief attempt wants a small one, from the conclusion. Raises kernel.Fails."""
    failing = conj(TRUE if is_brief else inline(statement.assume), where_it_may_fail(statement))
    found = boxed(context, statement, failing, _FEW_POINTS if is_brief else _MOST_POINTS)
    if found is None:
        return None
    box, outside = found
    context.evaluator.allow(math.inf)
    return context.glue(statement.obligation, [outside, kernel.evaluate(statement.body, box, context.evaluator)])


def _reach(context: Context, allowed: Term, variable: Term, sign: int, most: int) -> int | None:
    """How far the condition lets the variable go in this direction, to within a few per cent."""

    def stays_within(limit: int) -> bool:
        goal = implies(allowed, apply("le" if sign > 0 else "ge", variable, const(sign * limit)))
        return directly(context, goal, LEVELS[0]) is not None

    low, high = 0, most
    if not stays_within(high):
        return None
    while high - low > 1 + high // 32:
        middle = max(math.isqrt(low * high), low + 1)
        low, high = (low, middle) if stays_within(middle) else (middle, high)
    return sign * high
