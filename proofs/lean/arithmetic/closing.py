"""The closer for arithmetic: open the quantifiers, add the laws of products, and decide what is left."""

from contextlib import suppress

from algebra.errors import TooHard
from algebra.terms.tree import Term
from proofs.lean.arithmetic.certificates import certificate
from proofs.lean.arithmetic.laws import is_nonlinear, needed_laws
from proofs.lean.arithmetic.quantifiers import without_quantifiers
from proofs.lean.stating.terms import Translator

_EASY = 30  # conflicts. With no more, `grind` is quicker than reading the checker
_FEW_LAWS = 4  # with more, `grind` loses its way among the products


def by_arithmetic(term: Term, translator: Translator) -> str:
    if not term.free:
        return "first | decide +kernel | arithmetic"
    term, steps = without_quantifiers(term, translator)
    laws = needed_laws(term, translator) if is_nonlinear(term) else []
    with suppress(TooHard):
        found = certificate(term, laws, translator)
        if found and (found.conflicts > _EASY or len(laws) > _FEW_LAWS):
            return "\n".join([*steps, found.tactics])
    return "\n".join([*steps, *[f"have := {law.proof}" for law in laws], "arithmetic"])
