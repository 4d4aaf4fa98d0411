"""The tactics for a leaf: a condition on numbers, to be shown with no induction and nothing unfolded."""

from collections.abc import Callable

from algebra.terms.tree import Term
from proofs.lean.digits.closing import by_bits
from proofs.lean.slices import by_slices
from proofs.lean.stating.terms import Translator

Closer = Callable[[Term, Translator], str | None]  # it gives tactics, or None if the leaf is not of its kind


def _by_arithmetic(term: Term, translator: Translator) -> str:
    return "arithmetic" if term.free else "first | decide +kernel | arithmetic"


CLOSERS: tuple[Closer, ...] = (by_bits, by_slices, _by_arithmetic)


def tactic_for(term: Term, translator: Translator) -> str:
    return next(filter(None, (closer(term, translator) for closer in CLOSERS)))
