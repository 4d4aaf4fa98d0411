"""An equation that is one of rational functions, once its terms are shifted to the lowest of their families.

Where a rule has a pole, that case is taken apart: a variable is solved for, and the equation is proved again.
"""

from collections.abc import Mapping

from algebra.engines.polynomials import SymPy, divisors, is_equation
from algebra.engines.smt import Z3
from algebra.terms.logic import conj, conjuncts, equal, implies, premise_and_conclusion
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const
from proofs.kernel import Theorem
from proofs.methods.context import LINEAR, Context
from proofs.methods.general import plain_lemma
from proofs.methods.parts import Prover
from proofs.methods.sums.places import Known, where_zero
from proofs.methods.sums.shifts import Rule, Shifts, product

_MOST_EXCEPTIONS = 4  # values at which an inequality fails, each of which becomes a case


def by_shifts(context: Context, goal: Term) -> Theorem | None:
    """Equations among the premises are used, and so are the premises that a term is not 0."""
    premise, wanted = premise_and_conclusion(simplify(goal))
    if not is_equation(wanted):
        return context.close(goal, [], Z3(LINEAR))
    known = Known(context, premise)
    given = list(filter(is_equation, conjuncts(premise)))
    tried = None
    for thorough in (False, True):
        rules = Shifts(context, [wanted, *given], known.holds, thorough=thorough).rules
        if rules.keys() == tried:
            break
        tried = rules.keys()
        outcome = by_rules(context, premise, wanted, rules, known)
        if isinstance(outcome, Theorem):
            return context.close(goal, [outcome], None) or context.glue(goal, [outcome])
        if outcome is not None:
            return apart(context, goal, outcome, known, lambda case: by_shifts(context, case))
    return context.close(goal, [], Z3(LINEAR))


def by_rules(
    context: Context, premise: Term, wanted: Term, rules: Mapping[Term, Rule], known: Known
) -> Theorem | Term | None:
    """That the premise implies the equation; or else a condition that the rules need, and that is not known."""
    given = list(filter(is_equation, conjuncts(premise)))
    units = [difference(*part.args) for part in conjuncts(premise) if part.op == "ne" and part.args[0].sort.is_number]
    units = units if given else []
    equations = [equal(atom, rule.value) for atom, rule in rules.items()] + given
    equations += [equal(product(unit, apply("div", ONE, unit)), ONE) for unit in units]
    equations = list(filter(is_equation, map(simplify, equations)))
    nonzero = divisors([*equations, wanted])
    conditions = [part for rule in rules.values() for part in conjuncts(rule.condition)]
    sides = known.all_of(list(dict.fromkeys([*conditions, *nonzero])))
    if isinstance(sides, Term):
        return sides
    if not (algebra := context.close(implies(conj(*equations, *nonzero), wanted), [], SymPy())):
        return None
    facts = [theorem for rule in rules.values() for theorem in rule.theorems]
    facts += [theorem for unit in units for theorem in reciprocal(context, unit)]
    return context.glue(implies(premise, wanted), [algebra, *sides, *dict.fromkeys(facts)])


def apart(context: Context, goal: Term, needed: Term, known: Known, prove: Prover) -> Theorem | None:
    """Prove the goal at a place where the condition fails, and then elsewhere."""
    zero = _failure(needed, known)
    if zero is None or not (there := where_zero(goal, zero, prove)):
        return None
    return context.glue(goal, [*there, prove(implies(apply("ne", zero, ZERO), goal))])


def _failure(needed: Term, known: Known) -> Term | None:
    """A term that is 0 at one of the few places where the condition may fail."""
    if needed.op == "or":
        return next(filter(None, (_failure(part, known) for part in reversed(needed.args))), None)
    if needed.op == "ne" or (needed.op == "not" and is_equation(needed.args[0])):
        return difference(*(needed if needed.op == "ne" else needed.args[0]).args)
    if needed.op not in ("ge", "gt", "le", "lt") or any(side.sort != INT for side in needed.args):
        return None
    gap = difference(*(needed.args if needed.op in ("ge", "gt") else reversed(needed.args)))
    first = 0 if needed.op in ("ge", "le") else 1
    for value in range(first - 1, first - 1 - _MOST_EXCEPTIONS, -1):
        if known.holds(apply("ge", gap, const(value))):
            return difference(gap, const(value))
    return None


# As a premise, this tells SymPy that it may divide by x.
reciprocal = plain_lemma("x", "implies(x != 0, x*(1/x) == 1)")
