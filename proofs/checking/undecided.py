"""Putting into words why a statement is undecided, and what might help."""

from collections.abc import Sequence
from dataclasses import dataclass

from algebra.terms.text import point_text
from proofs.methods.context import Context
from proofs.methods.search import Search
from proofs.statement import Statement


@dataclass
class Undecided:
    bound: str | None  # in words, where there is no counterexample
    reason: str


def why_undecided(statement: Statement, context: Context, search: Search, doubts: Sequence[str], late: bool) -> str:
    """`doubts` say why no proof could count, and `late` that the time ran out."""
    reasons = ["timeout"] if late else []
    reasons += doubts
    if search.skipped:
        point, error = search.skipped[0]
        reasons.append(f"it could not be evaluated{point_text(point, ' at ')}: {error}")
    if context.tried and not doubts:
        reasons.append(f"no proof was found by {', '.join(context.tried)}")

    if statement.exists and not context.hints.witness:
        advice = ["a `witness` may help"]
    elif any("timeout" in reason for reason in reasons):
        advice = ["a longer --timeout may help"]
    elif doubts:
        advice = []
    elif search.skipped and not search.passed:
        advice = ["smaller numbers may help"]
    else:
        advice = ["a lemma in `uses`, or a stronger claim, may help"]
    return "; ".join([*reasons, *advice])
