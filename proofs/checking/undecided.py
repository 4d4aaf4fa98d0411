"""Putting into words why a statement is undecided, and what might help."""

from collections.abc import Sequence
from dataclasses import dataclass

from algebra.terms.text import point_text
from proofs.methods.searching.search import Search


@dataclass
class Undecided:
    bound: str | None  # in words, where there is no counterexample
    reason: str
    is_open: bool  # whether the reason leaves something to say of what a proof needs


def why_undecided(search: Search, doubts: Sequence[str], faults: Sequence[str], is_spent: bool, late: bool) -> str:
    """`doubts` say why no proof could count, and `is_spent` that each method had all the time that it wanted."""
    reasons = [*doubts, *faults]
    if search.skipped:
        point, error = search.skipped[0]
        reasons.append(f"it could not be evaluated{point_text(point, ' at ')}: {error}")
    if doubts:
        reasons += ["a step reached its timeout"] * late
    elif is_spent:
        reasons += ["no proof was found, and the methods are spent", *["the search stopped at the timeout"] * late]
    elif late:
        reasons.append("timeout, before the methods were spent; a longer --timeout may help")
    elif search.skipped and not search.passed:
        reasons.append("smaller numbers may help")
    return "; ".join(reasons or ["no proof was found"])
