"""A sum's closed form or recurrence as a lemma, for a claim that is not an identity, such as a bound on the sum."""

from dataclasses import replace

from algebra.terms.logic import conj, conjuncts, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, ground, variables
from proofs.kernel import Theorem
from proofs.methods.closing.polynomial import wants_equation
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.portfolio import prove
from proofs.methods.sums.certificates import certificates, may_telescope, recurrence
from proofs.methods.sums.places import back
from proofs.methods.sums.shifts import Shifts


def by_telescoping(context: Context, goal: Term, level: Level) -> Theorem | None:
    simple = simplify(goal)
    premise, conclusion = premise_and_conclusion(simple)
    facts: list[Theorem] = []
    for node in filter(may_telescope, ground(simple)):
        for n in variables(node.args[1]):
            depends = n in node.args[3].free - {node.args[0]}
            if n.sort == INT and (depends or not wants_equation(conclusion)):
                facts += _lemma(context, node, n, premise, depends)
    if not facts:
        return None
    hints = replace(context.hints, facts=(*context.hints.facts, *facts))
    return next(filter(None, (prove(replace(context, hints=hints), goal, at) for at in (LEVELS[0], level))), None)


def _lemma(context: Context, node: Term, n: Term, premise: Term, depends: bool) -> list[Theorem]:
    """The recurrence is of the sums without their outermost terms, so the laws that take those off come with it."""
    certificate = next(certificates(context, node, n, premise), None)
    if certificate is None or (certificate.order and not depends):
        return []
    steps = range(certificate.order + 1)
    own = conj(*[part for part in conjuncts(premise) if part.free <= node.free])
    if not (found := recurrence(context, certificate, conj(*[back(own, n, j) for j in steps]))):
        return []
    equation, theorem = found
    rules = Shifts(context, [equation, *[back(node, n, j) for j in steps]], lambda _: False).rules
    return [theorem, *[law for atom, rule in rules.items() if atom.op == "sum" for law in rule.theorems]]
