"""A toy for claims about numbers: both sides at small values, for the reader to slide through."""

import itertools
import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.limits import Deadline, deep_stack
from algebra.terms.domains import Domain, points
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.primitives import Value
from algebra.terms.sorts import INT, REAL
from algebra.terms.text import value_text
from algebra.terms.tree import Term
from proofs.checking.examples import find_example
from proofs.claims.result import Result
from proofs.explanations import statement_mathml
from proofs.explanations.document import Math
from proofs.explanations.formats import html
from proofs.kernel import Refutation
from proofs.methods.context import Context
from proofs.statement import Statement

_VALUES = {1: 48, 2: 13, 3: 6}  # of each variable, by the number of variables
_MOST_CLAIMS = 12
_STEPS = 50_000  # of the evaluator, at one point
_SECONDS = 2  # for one claim
_EXAMPLE_SECONDS = 10  # an engine may have to be started
_LONGEST = 60  # characters of a value
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


def trials(results: Iterable[Result]) -> dict[str, Any]:
    """For each claim with one to three variables, all of them numbers."""
    found: list[dict[str, Any]] = []
    quotes = []
    for result in results:
        if result.origin and result.verdict != "invalid" and len(found) < _MOST_CLAIMS:
            statement = result.origin.statement
            if len(statement.forall) in _VALUES and all(v.sort in (INT, REAL) for v in statement.forall):
                refutation = result.evidence if isinstance(result.evidence, Refutation) else None
                example = _example(statement)
                with suppress(OutOfTime), deep_stack(), (deadline := Deadline(_SECONDS)).watched():
                    found.append({"id": result.id, **_tried(statement, example, refutation, Evaluator(deadline))})
                    sides = [html.line([Math(side, statement.names)]) for side in _sides(statement)]
                    quotes.append({"statement": statement_mathml(result), "sides": sides})
    return {"toy": found, "quotes": quotes}


def _sides(statement: Statement) -> tuple[Term, ...]:
    return statement.holds.args if statement.holds.op in _COMPARISONS and not statement.exists else ()


def _example(statement: Statement) -> Point | None:
    """A point that meets the assumption, however far out it is."""
    with suppress(OutOfTime, TooHard, Endless), deep_stack(), (deadline := Deadline(_EXAMPLE_SECONDS)).watched():
        return find_example(Context(deadline, Evaluator(deadline)), statement)
    return None


def _stops(domain: Domain, count: int, example: Value | None, failure: Value | None) -> list[Value]:
    """A slider's values: whole numbers around the example, and a few around the counterexample."""

    def around(value: Value, before: int, count: int) -> list[Value]:
        low = math.floor(value) - before
        if domain.high is not None:
            low = min(low, domain.high - count + 1)
        if domain.low is not None:
            low = max(low, domain.low)
        return [value, *[x for x in range(low, low + count) if domain.high is None or x <= domain.high]]

    example = next(points([domain]))[0] if example is None else example
    is_open = domain.low is None and abs(example) < count // 4  # then the slider goes both ways from about 0
    stops = around(example, count // 2 if is_open else count // 4, count)
    if failure is not None:
        stops += around(failure, count // 8, 2 * (count // 8) + 1)
    return sorted(set(stops))


def _tried(
    statement: Statement, example: Point | None, refutation: Refutation | None, evaluator: Evaluator
) -> dict[str, Any]:
    failure = refutation.point if refutation else None
    example = example or failure
    spans = {
        v: _stops(domain, _VALUES[len(statement.forall)], example and example[v], failure and failure[v])
        for v, domain in statement.forall.items()
    }
    sides = _sides(statement)

    def places(point: Point | None) -> list[int] | None:
        return [span.index(point[v]) for v, span in spans.items()] if point else None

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
            return [refutation.cause if refutation and point == failure else "hard"]

    return {
        "variables": [[v.data, list(map(value_text, span))] for v, span in spans.items()],
        "example": places(example),
        "failure": places(failure),
        "rows": [row(dict(zip(spans, values, strict=True))) for values in itertools.product(*spans.values())],
    }
