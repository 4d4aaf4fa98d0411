"""The tactics for a leaf: a condition on numbers, to be shown with no induction and nothing unfolded."""

from collections.abc import Callable

from algebra.terms.tree import Term
from proofs.lean.arithmetic.closing import by_arithmetic
from proofs.lean.digits.closing import by_bits
from proofs.lean.slices import by_slices
from proofs.lean.stating.terms import Translator

Closer = Callable[[Term, Translator], str | None]  # it gives tactics, or None if the leaf is not of its kind


CLOSERS: tuple[Closer, ...] = (by_bits, by_slices, by_arithmetic)


def tactic_for(term: Term, translator: Translator) -> str:
    return next(filter(None, (closer(term, translator) for closer in CLOSERS)))
