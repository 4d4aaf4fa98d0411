"""A quotient such as `a // b` is beyond automata, but that it has a given value is a pair of linear comparisons."""

import itertools

from algebra.terms.logic import conj, conjuncts, disj, equal, implies
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, ground, replace, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.digits.spelled import Spelled
from proofs.methods.direct import directly

_VALUES = range(3)
_MOST_QUOTIENTS = 2
_X, _Y = var("x"), var("y")


def is_quotient(node: Term) -> bool:
    return node.op == "floordiv" and node.args[0].sort == node.args[1].sort == INT and bool(node.args[1].free)


def with_small_quotients(context: Context, condition: Term) -> Spelled:
    """A stronger condition, in which each quotient is small. It serves to show that something exists."""
    parts, used = [], list[Term]()
    for part in conjuncts(condition):
        quotients = [node for node in ground(part) if is_quotient(node)]
        if len(quotients) > _MOST_QUOTIENTS or part.op == "any":
            quotients = []
        cases = []
        for values in itertools.product(_VALUES, repeat=len(quotients)):
            known = dict(zip(quotients, values, strict=True))
            replaced = replace(part, {quotient: const(value) for quotient, value in known.items()})
            cases.append(conj(*[_has_value(q.args[0], q.args[1], value) for q, value in known.items()], replaced))
        parts.append(disj(*cases))
        used += quotients

    def facts() -> list[Theorem | None]:
        cases = [
            implies(_has_value(_X, _Y, value), equal(apply("floordiv", _X, _Y), const(value))) for value in _VALUES
        ]
        lemma = directly(context, conj(*cases), LEVELS[1])
        return [lemma and kernel.instantiate(lemma, {_X: node.args[0], _Y: node.args[1]}) for node in used]

    return Spelled(simplify(conj(*parts)), facts) if used else Spelled(condition)


def _has_value(x: Term, y: Term, value: int) -> Term:
    low, high = (apply("mul", const(multiple), y) for multiple in (value, value + 1))
    return conj(apply("gt", y, ZERO), apply("le", low, x), apply("lt", x, high))
