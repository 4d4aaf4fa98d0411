"""Claims of divisibility by a symbolic modulus: directly, or by an induction that carries the quotient along."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as with_fields
from functools import partial

from algebra.terms.definedness import sure
from algebra.terms.logic import conj, conjuncts, implies, plus, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import QUANTIFIERS, ZERO, Term, apply, fresh, ground, replace, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly, nonlinear, operators, pieces
from proofs.methods.invariants import sequence_facts
from proofs.methods.numbers.addition import by_addition
from proofs.methods.numbers.branches import by_branches
from proofs.methods.numbers.classics import with_classics
from proofs.methods.numbers.lemmas import division, over
from proofs.methods.numbers.multiples import Congruence, Multiples, combination, congruence, multiple
from proofs.methods.portfolio import prove
from proofs.methods.sums.places import along, back
from proofs.methods.sums.shifts import Rule

_PRODUCTS = {"mul", "ipow", "pow", "binomial", "factorial"}
_GROWING = {"ipow", "call", "sum", "factorial"}  # induction is on a variable in the last argument, or in the range


def _suits(condition: Term) -> bool:
    """Whether it speaks of a gcd, or of dividing by something that is not a constant."""
    for node in subterms(condition):
        if node.op == "gcd" or (node.op == "mod" and node.args[1].free) or combination(node):
            return True
        if (wanted := multiple(node)) and wanted.modulus.free:
            return True
    return False


def needs_lemmas(goal: Term) -> bool:
    """Whether it is of a kind that Z3 would only spend its time on: a product modulo a prime, or Bezout's lemma."""
    nodes = list(subterms(simplify(goal)))
    primes = {node.args[0] for node in nodes if node.op == "prime"}
    for every in (node for node in nodes if node.op in QUANTIFIERS):
        primes |= {node.args[0] for node in subterms(every) if node.op == "mod" and node.args[1] is every.args[0]}
    products = [node for node in nodes if node.op == "mod" and operators(node.args[0]) & _PRODUCTS]
    return any(node.args[1] in primes for node in products) or any(map(combination, nodes))


def by_divisibility(context: Context, goal: Term) -> Theorem | None:
    if not _suits(simplify(goal)):
        return None
    proved: list[Theorem] = []
    nonzero: list[tuple[Term, Term]] = []  # that a divisor is not 0, and under which premise
    for premise, conclusion in pieces(simplify(goal)):
        part = implies(premise, conclusion)
        known = conj(*[fact for where, fact in nonzero if {*conjuncts(where)} <= {*conjuncts(premise)}])
        is_about_values = conclusion.op in ("ne", "call", "all", "or") or not _suits(premise)
        attempts = [partial(_prove, context, part, known, proved)]
        if not _suits(conclusion) and (is_about_values or nonlinear(conclusion)):
            attempts.insert(0, partial(_plainly, context, part))
        if not (theorem := next(filter(None, (attempt() for attempt in attempts)), None)):
            return None
        if conclusion.op == "ne" and not _suits(conclusion):
            nonzero.append((premise, conclusion))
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
    for part in conjuncts(premise_and_conclusion(goal)[0]):
        given = congruence(part)
        is_residue = given and given.left in counters and given.right.op == "const"
        if given and is_residue and (theorem := _with_quotient(context, goal, part, given)):
            return theorem
    for n in sorted(counters, key=lambda n: n in nonzero.free):
        rules = {atom: rule for atom in grown if (rule := by_addition(context, atom, n))}
        has_sequence = any(node.op == "call" and node not in rules for node in grown)
        for order in (1, 2) if has_sequence else (1,):
            divisors = conj(*[back(nonzero, n, j) for j in range(order + 1)])
            earlier = [kernel.instantiate(fact, {n: plus(n, -j)}) for fact in shown for j in range(order + 1)]
            step = partial(_step, context, divisors, earlier, rules)
            if theorem := along(context, goal, n, order, step, partial(_base, context)):
                return theorem
    return None


def _by_quotients(context: Context, goal: Term, rules: Mapping[Term, Rule]) -> Theorem | None:
    return by_branches(context, goal, lambda case: Multiples(context, case, rules, with_classics).refutation())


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


def _with_quotient(context: Context, goal: Term, part: Term, given: Congruence) -> Theorem | None:
    """This part of the premise gives the remainder of an exponent or an index. Induction is then on its quotient."""
    premise, conclusion = premise_and_conclusion(goal)
    n, residue, m = given
    q = fresh("q", INT, [goal])
    # A bound on m*q would not carry over to m*(q - 1), and is seldom needed.
    others = conj(*[each for each in conjuncts(premise) if each is not part and not (m.free and n in each.free)])
    whole, natural = apply("add", apply("mul", m, q), residue), apply("ge", q, ZERO)
    general = implies(others, conclusion)
    theorem = by_divisibility(context, sure(implies(natural, substitute(general, {n: whole}))))
    if theorem is None:
        return None
    facts = [kernel.instantiate(each, {q: over(n, m)}) for each in (theorem, kernel.law("equals", general, n, whole))]
    return context.glue(goal, [*facts, division(n, m)])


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
