"""Plain facts about a sequence that an induction often needs: its sign, and that it rises or falls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from algebra.terms.functions import Function, reachable
from algebra.terms.logic import conj, implies, plus
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const
from proofs.kernel import Theorem
from proofs.methods.admitted import ADMITTED
from proofs.methods.context import LEVELS, Context, Hints
from proofs.methods.direct import directly
from proofs.methods.induction import by_induction

_TERMS_TRIED = 12


def sequence_facts(context: Context, goal: Term) -> list[Theorem]:
    proved: list[Theorem] = []
    for function in reversed(reachable(goal)):
        if function.group and not function.about and function.sort.is_number and ADMITTED.get(function):
            for guess in _guesses(context, function):
                plain = replace(context, hints=Hints(), lemmas=list(proved))
                base = partial(directly, plain, level=LEVELS[0])
                proved += filter(None, [by_induction(plain, guess, LEVELS[0], base)])
    return proved


def _guesses(context: Context, function: Function) -> Iterator[Term]:
    if [parameter.sort for parameter in function.parameters] != [INT]:
        return
    (n,) = function.parameters
    indices = [i for i in range(-2, _TERMS_TRIED) if context.value(function.guard, {n: i})]
    partners = [other for other in function.group if not other.transparent and other.parameters == (n,)]

    def from_where(condition: Term) -> Iterator[Term]:
        failures = [i for i in indices if not context.value(condition, {n: i})]
        start = max(failures) + 1 if failures else indices[0]
        if start <= indices[0] + 3:
            yield implies(apply("ge", n, const(start)), condition)

    if indices and partners:
        for op, bound in (("ge", ZERO), ("gt", ZERO), ("ge", ONE)):
            yield from from_where(conj(*[apply(op, other(n), bound) for other in partners]))
        for op in ("le", "ge"):
            yield from from_where(apply(op, function(n), function(plus(n, 1))))
