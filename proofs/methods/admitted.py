"""What the methods keep about a function whose definition the kernel has admitted. No trusted code reads it."""

from typing import NamedTuple

from algebra.terms.functions import Function, Note
from algebra.terms.tree import Term
from proofs.kernel import Theorem


class Recurrence(NamedTuple):
    """A proved equation that serves proofs better than the function's definition does."""

    body: Term  # in the function's parameters
    theorem: Theorem


class Admitted(NamedTuple):
    equation: Theorem
    measure: tuple[Term, ...]  # by which it was shown to end
    total: Theorem | None  # for the condition that a function has a value: that it says no more than the guard
    recurrence: Recurrence | None = None


ADMITTED = Note[Admitted]()


def totality(function: Function) -> Theorem | None:
    admitted = ADMITTED.get(function)
    return admitted.total if admitted else None


def recurrence_of(function: Function) -> Recurrence | None:
    admitted = ADMITTED.get(function)
    return admitted.recurrence if admitted else None


def unfolded_body(function: Function) -> Term:
    """What proofs take the function to be."""
    recurrence = recurrence_of(function)
    return recurrence.body if recurrence else function.body


def proved_measure(function: Function) -> tuple[Term, ...]:
    admitted = ADMITTED.get(function.about or function)
    return admitted.measure if admitted else ()
