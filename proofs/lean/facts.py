"""Terms whose shape a Lean proof relies on."""

from typing import NamedTuple

from algebra.terms.tree import Term, apply


class Fact(NamedTuple):
    term: Term
    proof: str  # a Lean term, whose type unfolds to it


def chain(*terms: Term) -> Term:
    """Each implies the rest. Nothing is dropped, so a proof can be applied to them in turn."""
    return terms[0] if len(terms) == 1 else apply("implies", terms[0], chain(*terms[1:]))
