"""The methods for the statements of a textbook: identities of sums, divisibility, primes and irrational roots."""

from collections.abc import Callable
from functools import partial

from algebra.terms.functions import reachable
from algebra.terms.tree import Term
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.direct import BIT_OPERATORS, operators
from proofs.methods.numbers.divisibility import by_divisibility, needs_lemmas
from proofs.methods.numbers.irrationals import by_irrationality
from proofs.methods.parts import Prover
from proofs.methods.sums.history import by_history
from proofs.methods.sums.summation import by_summation


def by_arithmetic(context: Context, goal: Term, others: Prover) -> Theorem | None:
    """`others` are the general methods. They come first, except where they have no chance."""
    if context.hints.given or not _is_about_numbers(goal):
        return others(goal)
    methods: list[Callable[[Context, Term], Theorem | None]]
    methods = [partial(by_summation, hopeless=True), lambda _, goal: others(goal), by_history]
    methods += [partial(by_summation, hopeless=False), by_irrationality]
    methods.insert(0 if needs_lemmas(goal) else len(methods), by_divisibility)
    return next(filter(None, (method(context, goal) for method in methods)), None)


def _is_about_numbers(goal: Term) -> bool:
    if operators(goal) & BIT_OPERATORS or not all(variable.sort.is_number for variable in goal.free):
        return False
    return not any(function.basis for function in reachable(goal))
