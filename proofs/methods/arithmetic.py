"""The methods for the statements of a textbook: identities of sums, divisibility, primes and irrational roots."""

from algebra.terms.functions import reachable
from algebra.terms.tree import Term
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.direct import BIT_OPERATORS, operators
from proofs.methods.numbers.divisibility import by_divisibility
from proofs.methods.numbers.irrationals import by_irrationality
from proofs.methods.parts import Prover
from proofs.methods.sums.history import by_history
from proofs.methods.sums.summation import by_summation


def by_arithmetic(context: Context, goal: Term, others: Prover) -> Theorem | None:
    """`others` are the general methods. They come first, except for the sums that they have no chance with."""
    if context.hints.given or not _is_about_numbers(goal):
        return others(goal)
    return (
        by_summation(context, goal, hopeless=True)
        or others(goal)
        or by_history(context, goal)
        or by_summation(context, goal, hopeless=False)
        or by_irrationality(context, goal)
        or by_divisibility(context, goal)
    )


def _is_about_numbers(goal: Term) -> bool:
    if operators(goal) & BIT_OPERATORS or not all(variable.sort.is_number for variable in goal.free):
        return False
    return not any(function.basis for function in reachable(goal))
