"""Claims of divisibility by a symbolic modulus: directly, or by an induction that carries the quotient along."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as with_fields
from functools import partial

from algebra.terms.definedness import sure
from algebra.terms.logic import conj, conjuncts, implies, plus, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ZERO, Term, apply, fresh, ground, replace, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly, operators, pieces
from proofs.methods.invariants import sequence_facts
from proofs.methods.numbers.addition import by_addition
from proofs.methods.numbers.branches import by_branches
from proofs.methods.numbers.fermat import with_fermat
from proofs.methods.numbers.multiples import Multiples, combination, multiple
from proofs.methods.portfolio import prove
from proofs.methods.sums.places import along, back
from proofs.methods.sums.shifts import Rule

_GROWING = {"ipow", "call", "sum", "factorial"}  # induction is on a variable in the last argument, or in the range


def _suits(condition: Term) -> bool:
    """Whether it speaks of a gcd, or of dividing by something that is not a constant."""
    for node in subterms(condition):
        if node.op == "gcd" or (node.op == "mod" and node.args[1].free) or combination(node):
            return True
        if (wanted := multiple(node)) and wanted.modulus.free:
            return True
    return False


def by_divisibility(context: Context, goal: Term) -> Theorem | None:
    if not _suits(simplify(goal)):
        return None
    context.tried["a quotient as witness"] = None
    proved: list[Theorem] = []
    nonzero: list[tuple[Term, Term]] = []  # that a divisor is not 0, and under which premise
    for premise, conclusion in pieces(simplify(goal)):
        part = implies(premise, conclusion)
        theorem = None if _suits(conclusion) else _plainly(context, part)
        if theorem and conclusion.op == "ne":
            nonzero.append((premise, conclusion))
        known = [fact for where, fact in nonzero if {*conjuncts(where)} <= {*conjuncts(premise)}]
        if not (theorem := theorem or _prove(context, part, conj(*known), proved)):
            return None
        proved.append(theorem)
    return context.glue(goal, proved)


def _plainly(context: Context, goal: Term) -> Theorem | None:
    """That a term has a value, for example."""
    if theorem := directly(context, goal, LEVELS[0]):
        return theorem
    facts = sequence_facts(context, goal)
    return prove(with_fields(context, lemmas=[*context.lemmas, *facts]), goal, LEVELS[0]) if facts else None


def _prove(context: Context, goal: Term, nonzero: Term, shown: Sequence[Theorem]) -> Theorem | None:
    """What is `shown` implies that the divisors are `nonzero`."""
    for node in ground(goal):
        if node.op == "pow" and all(arg.sort == INT for arg in node.args):
            return _with_integer_power(context, goal, node)
    if theorem := _by_quotients(context, implies(nonzero, goal), {}):
        return theorem
    grown = [node for node in ground(goal) if node.op in _GROWING]
    limits = [node.args[1] if node.op == "sum" else node.args[-1] for node in grown if node.args]
    counters = [n for n in variables(*limits) if n.sort == INT]
    premise, _ = premise_and_conclusion(goal)
    for n in sorted(counters, key=lambda n: n in nonzero.free):
        rules = {atom: rule for atom in grown if (rule := by_addition(context, atom, n))}
        has_sequence = any(node.op == "call" and node not in rules for node in grown)
        has_parity = any(part.free == {n} and "mod" in operators(part) for part in conjuncts(premise))
        for order in (1, 2) if has_sequence or has_parity else (1,):
            divisors = conj(*[back(nonzero, n, j) for j in range(order + 1)])
            earlier = [kernel.instantiate(fact, {n: plus(n, -j)}) for fact in shown for j in range(order + 1)]
            step = partial(_step, context, divisors, earlier, rules)
            if theorem := along(context, goal, n, order, step, partial(_base, context)):
                return theorem
    return None


def _by_quotients(context: Context, goal: Term, rules: Mapping[Term, Rule]) -> Theorem | None:
    return by_branches(context, goal, lambda case: Multiples(context, case, rules, with_fermat).refutation())


def _step(
    context: Context, nonzero: Term, shown: Sequence[Theorem], rules: Mapping[Term, Rule], goal: Term
) -> Theorem | None:
    theorem = _by_quotients(context, implies(nonzero, goal), rules)
    return theorem and context.glue(goal, [theorem, *shown])


def _base(context: Context, goal: Term) -> Theorem | None:
    theorem = (not goal.free and context.evaluate(goal)) or directly(context, goal, LEVELS[0])
    if theorem is None and (defined := by_divisibility(context, sure(goal))):
        return context.glue(goal, [defined])
    return theorem


def _with_integer_power(context: Context, goal: Term, power: Term) -> Theorem | None:
    """A power was read as a real, since its exponent is not plainly natural, as p - 1 is for a prime."""
    premise, _ = premise_and_conclusion(goal)
    natural = apply("ge", power.args[1], ZERO)
    if not (sign := directly(context, implies(premise, natural), LEVELS[0])):
        return None
    name, whole = fresh("power", REAL, [goal]), apply("ipow", *power.args)
    general = replace(goal, {power: name})
    theorem = by_divisibility(context, sure(implies(natural, substitute(general, {name: whole}))))
    same = kernel.instantiate(kernel.law("equals", general, name, whole), {name: power})
    return context.glue(goal, [theorem, sign, same, kernel.law("ipow.real", *power.args)])
