"""A toy for claims about numbers: both sides at small values, for the reader to slide through."""

import itertools
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.limits import Deadline, deep_stack
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.sorts import INT, REAL
from algebra.terms.text import text, value_text
from proofs.claims.result import Result
from proofs.explanations import statement_mathml
from proofs.statement import Statement

_VALUES = {1: 48, 2: 13, 3: 6}  # of each variable, by the number of variables
_MOST_CLAIMS = 12
_STEPS = 50_000  # of the evaluator, at one point
_SECONDS = 2  # for one claim
_LONGEST = 60  # characters of a value
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


def trials(results: Iterable[Result]) -> dict[str, Any]:
    """For each claim with one to three variables, all of them numbers. A real is tried at whole values."""
    found: list[dict[str, Any]] = []
    quotes = []
    for result in results:
        if result.origin and result.verdict != "invalid" and len(found) < _MOST_CLAIMS:
            statement = result.origin.statement
            if len(statement.forall) in _VALUES and all(v.sort in (INT, REAL) for v in statement.forall):
                with suppress(OutOfTime), deep_stack(), (deadline := Deadline(_SECONDS)).watched():
                    found.append({"id": result.id, **_tried(statement, Evaluator(deadline))})
                    quotes.append(statement_mathml(result))
    return {"toy": found, "quotes": quotes}


def _span(domain: Domain, count: int) -> range:
    low = domain.low if domain.low is not None else -(count // 2) if domain.high is None else domain.high - count + 1
    return range(low, low + count if domain.high is None else min(low + count, domain.high + 1))


def _tried(statement: Statement, evaluator: Evaluator) -> dict[str, Any]:
    spans = [_span(domain, _VALUES[len(statement.forall)]) for domain in statement.forall.values()]
    sides = statement.holds.args if statement.holds.op in _COMPARISONS and not statement.exists else ()

    def row(point: Point) -> list[str]:
        evaluator.allow(_STEPS)
        try:
            if not evaluator.value(statement.assume, point):
                return ["outside"]
            values = [value_text(evaluator.value(side, point)) for side in sides]
            shown = [value if len(value) <= _LONGEST else f"{value[:_LONGEST]}…" for value in values]
            return ["true" if evaluator.value(statement.conclusion, point) else "false", *shown]
        except Undefined:
            return ["undefined"]
        except (TooHard, Endless):
            return ["hard"]

    return {
        "variables": [[v.data, list(map(value_text, span))] for v, span in zip(statement.forall, spans, strict=True)],
        "sides": [text(side, statement.names) for side in sides],
        "rows": [row(dict(zip(statement.forall, values, strict=True))) for values in itertools.product(*spans)],
    }
