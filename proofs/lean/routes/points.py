"""The points at which a claim is evaluated: its counterexample, or all of a finite domain."""

from algebra.terms.domains import literal
from algebra.terms.tree import Term, substitute
from proofs.kernel import Refutation
from proofs.lean.stating.theorems import Stated


def at_counterexample(stated: Stated) -> Term:
    """The claim itself, if it is proved."""
    point = stated.evidence.point if isinstance(stated.evidence, Refutation) else {}
    return substitute(stated.claim, {variable: literal(value, variable.sort) for variable, value in point.items()})
