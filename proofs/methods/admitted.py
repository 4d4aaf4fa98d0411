"""What the methods keep about a function whose definition the kernel has admitted. No trusted code reads it."""

from typing import NamedTuple

from algebra.terms.functions import Function, Note
from algebra.terms.tree import Term
from proofs.kernel import Theorem


class Admitted(NamedTuple):
    equation: Theorem
    measure: tuple[Term, ...]  # by which it was shown to end
    total: Theorem | None  # for the condition that a function has a value: that it says no more than the guard


ADMITTED = Note[Admitted]()


def totality(function: Function) -> Theorem | None:
    admitted = ADMITTED.get(function)
    return admitted.total if admitted else None


def proved_measure(function: Function) -> tuple[Term, ...]:
    admitted = ADMITTED.get(function.about or function)
    return admitted.measure if admitted else ()
