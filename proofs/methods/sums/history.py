"""A closed form for a sequence whose rule sums over its earlier terms, as that of the Catalan numbers does.

By strong induction the closed form may stand for each earlier term. What is left is an identity of sums.
"""

from collections.abc import Callable

from algebra.engines.polynomials import is_equation
from algebra.terms import folds
from algebra.terms.functions import Function
from algebra.terms.logic import conj, equal, implies, negate, plus, premise_and_conclusion
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, apply, const, fold, fresh, ground, replace, substitute, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction, instances, witnesses
from proofs.methods.direct import directly, pieces
from proofs.methods.facts.instances import definition_at
from proofs.methods.induction import least_value
from proofs.methods.sums.identities import by_shifts
from proofs.methods.sums.shifts import atoms
from proofs.methods.sums.summation import prove_identity

_MOST_BASES = 12


def by_history(context: Context, goal: Term) -> Theorem | None:
    parts = list(pieces(simplify(goal)))
    found = [_closed_form(conclusion) for _, conclusion in parts]
    if not any(found):
        return None
    proved = []
    for (premise, conclusion), sides in zip(parts, found, strict=True):
        plain = implies(premise, conclusion)
        if not (theorem := _by_induction(context, premise, *sides) if sides else directly(context, plain, LEVELS[0])):
            return None
        proved.append(theorem)
    return context.glue(goal, proved)


def _closed_form(equation: Term) -> tuple[Term, Term] | None:
    """A term of such a sequence at a variable, and the other side."""
    for call, formula in (equation.args, reversed(equation.args)) if is_equation(equation) else ():
        if call.op == "call" and [arg.op for arg in call.args] == ["var"] and equation.free == call.free:
            sums = [node for node in subterms(call.data.body) if node.op == "sum"]
            if call.args[0].sort == INT and _calls(call.data, *sums) and not _calls(call.data, formula):
                return call, formula
    return None


def _calls(sequence: Function, *terms: Term) -> list[Term]:
    return [node for node in subterms(*terms) if node.op == "call" and node.data is sequence]


def _by_induction(context: Context, premise: Term, call: Term, formula: Term) -> Theorem | None:
    sequence, (n,) = call.data, call.args
    goal, first, definition = implies(premise, equal(call, formula)), least_value(n, premise), definition_at(call)
    start = max(first or 0, (sequence.last_initial or 0) + 1)
    if first is None or not definition or start - first > _MOST_BASES:
        return None
    usual, rule = premise_and_conclusion(simplify(definition[0].term))
    usual, rule = conj(premise, usual, apply("ge", n, const(start))), rule.args[1]
    while rule.op == "ite":  # past the initial values
        usual, rule = conj(usual, negate(rule.args[0])), rule.args[2]

    def closed(term: Term) -> Term:
        values = {each: substitute(formula, {n: each.args[0]}) for each in _calls(sequence, term)}
        return simplify(replace(term, values))

    j = fresh("j", INT, [goal])
    earlier = fold("all", j, apply("range", const(first), n), TRUE, substitute(goal, {n: j}))
    (exception,), laws = witnesses(earlier, 1)
    facts: list[Theorem | None] = [*laws, *definition]
    used = [atom for atom in dict.fromkeys(atoms(rule)) if _calls(sequence, atom)]
    for atom in used:
        if atom.op == "call":
            facts += instances(earlier, *atom.args)
        elif atom.op == "sum" and atom.args[1].op == "range":
            facts.append(_term_by_term(context, usual, earlier, atom, closed))
    identity = equal(closed(rule), formula)
    facts.append(prove_identity(context, simplify(implies(usual, identity))))
    equations = [equal(call, rule), *[equal(atom, closed(atom)) for atom in used], identity]
    facts.append(by_shifts(context, implies(conj(usual, *equations), equal(call, formula))))
    for value in map(const, range(first, start)):
        facts += [context.evaluate(substitute(goal, {n: value})), kernel.law("equals", goal, n, value)]
    return induction(context, goal, [plus(n, -first)], [{n: exception}], facts)


def _term_by_term(
    context: Context, premise: Term, earlier: Term, node: Term, closed: Callable[[Term], Term]
) -> Theorem | None:
    """That the sum is its closed form, if the `earlier` terms of the sequence are theirs."""
    low, high = node.args[1].args
    m = fresh("m", INT, [node, premise, node.args[0]])
    sums = [
        folds.over(each, apply("range", low, m)) for each in (node, replace(node, {node.args[3]: closed(node.args[3])}))
    ]
    last = simplify(folds.part(node, plus(m, -1)))
    calls = [each for each in ground(last) if each.op == "call" and closed(each) is not each]
    inside = conj(premise, apply("lt", low, m), apply("le", m, high), *[equal(each, closed(each)) for each in calls])
    facts = [by_shifts(context, implies(inside, equal(last, closed(last))))]
    facts += [kernel.law("unroll", each) for each in sums]
    facts += [law for each in calls for law in instances(earlier, *each.args)]
    goal = implies(conj(premise, earlier, apply("le", m, high)), equal(*sums))
    theorem = induction(context, goal, [difference(m, low)], [{m: plus(m, -1)}], facts)
    return theorem and kernel.instantiate(theorem, {m: high})
