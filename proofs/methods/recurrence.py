"""Equations about a system of linear recurrences: both sides obey one recurrence, and they start alike.

This needs no formula for the system's other members, and no roots. The recurrence comes from the system's
determinant, and SymPy checks that the difference of the two sides obeys it. Induction does the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from algebra.engines.polynomials import is_equation
from algebra.engines.smt import Z3
from algebra.recurrences.systems import NotLinear, System, calls_in, member_and_shift, shifted, system_of
from algebra.terms.definedness import defined
from algebra.terms.logic import conj, equal, implies, plus, total
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ZERO, Term, apply, const, substitute, var, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.admitted import unfolded_body
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.derived import induction
from proofs.methods.direct import BY_CASES, as_identity, directly, operators, pieces
from proofs.methods.facts.instances import unfolding
from proofs.methods.induction import first_regular, least_value

_MOST_BASES = 24


def by_recurrence(
    context: Context, goal: Term, level: Level, others: Callable[[Term], Theorem | None]
) -> Theorem | None:
    """`others` proves the rest of the goal by induction. This declines what one plain step of induction suits."""
    parts = list(pieces(simplify(goal)))
    for n in (variable for variable in variables(goal) if variable.sort == INT):
        equations = [(premise, part) for premise, part in parts if is_equation(part) and calls_in([part], n)]
        wanted = [equation for _, equation in equations]
        if not wanted or operators(*wanted) & BY_CASES or calls_in([premise for premise, _ in equations], n):
            continue
        try:
            system = system_of(calls := calls_in(wanted, n), n, unfolded_body)
        except NotLinear:
            continue
        unnamed = system.rules.keys() - {member_and_shift(call, n)[0] for call in calls}
        if not unnamed and not operators(*wanted) & {"sin", "cos"}:
            continue
        proved = []
        for premise, equation in equations:
            if not (theorem := _equation(context, premise, equation, system)):
                return None
            proved.append(theorem)
        rest = conj(*[implies(*part) for part in parts if part not in equations])
        everywhere = implies(equations[0][0], conj(*map(defined, system.rules)))
        if not (theorem := directly(context, rest, level)) and (values := others(everywhere)):
            theorem = directly(context, rest, level, [values, kernel.instantiate(values, {n: plus(n, 1)})])
        return context.glue(goal, [*proved, theorem])
    return None


def _equation(context: Context, premise: Term, equation: Term, system: System) -> Theorem | None:
    n, order, goal = system.index, system.order, implies(premise, equation)
    if (context.hints.facts or context.lemmas) and (theorem := as_identity(context, goal)):
        return theorem
    if (first := least_value(n, premise)) is None:
        return None
    shifts = [member_and_shift(call, n)[1] for call in calls_in([equation], n)]
    rules = [
        rule
        for member in system.rules
        for shift in range(min(shifts) - order + system.lag(member), max(shifts) + 1)
        for rule in unfolding(shifted(member, n, shift))
    ]
    shallow = replace(LEVELS[0], depth=0)
    start = first_regular(context, conj(*[rule.term for rule in rules]), n, first, shallow, _MOST_BASES)
    start = max(start, first + order)
    parts: list[Theorem | None] = []
    for value in map(const, range(first, start)):
        case = substitute(goal, {n: value})
        if not (base := (not case.free and context.evaluate(case)) or as_identity(context, case)):
            return None
        parts += [base, kernel.law("equals", goal, n, value)]
    gaps, weights = [shifted(difference(*equation.args), n, -i) for i in range(order + 1)], system.weights()
    obeys = implies(conj(premise, apply("ge", n, const(start))), _obeys(gaps, weights))
    parts += [as_identity(context, obeys, rules), _stays_zero(context, gaps, weights)]
    measure, smaller = [plus(n, -first)], [{n: plus(n, -i)} for i in range(1, order + 1)]
    return induction(context, goal, measure, smaller, parts)


def _obeys(values: Sequence[Term], weights: Sequence[Term]) -> Term:
    return equal(values[0], total([apply("mul", *pair) for pair in zip(weights, values[1:], strict=True)]))


def _stays_zero(context: Context, gaps: Sequence[Term], weights: Sequence[Term]) -> Theorem | None:
    """That the first gap is zero if it obeys the recurrence and the earlier ones are."""
    xs, cs = ([var(f"{letter}{i}", REAL) for i in range(len(terms))] for letter, terms in (("x", gaps), ("c", weights)))
    zeros = [equal(x, ZERO) for x in xs]
    general = context.close(implies(conj(_obeys(xs, cs), *zeros[1:]), zeros[0]), [], Z3())
    return general and kernel.instantiate(general, dict(zip([*xs, *cs], [*gaps, *weights], strict=True)))
