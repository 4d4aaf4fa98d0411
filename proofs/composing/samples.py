"""Small cases, from which the lines about a game or a puzzle are guessed."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from algebra.rules.graph import Move
from algebra.terms.domains import Domains, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import equal
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import Term, apply, const
from algebra.terms.written import written_out
from proofs.methods.context import Context

_POINTS = 60  # for each variable, which is several for each remainder
_POINTS_TRIED = 3_000
_STEPS = 5_000


class Samples:
    def __init__(self, context: Context, found: Sequence[Point]) -> None:
        self._context, self.points = context, found

    @staticmethod
    def of(context: Context, domains: Domains, condition: Term) -> "Samples":
        tried = (dict(zip(domains, each, strict=True)) for each in islice(points([*domains.values()]), _POINTS_TRIED))
        met = (point for point in tried if context.value(condition, point, _STEPS))
        return Samples(context, list(islice(met, _POINTS * len(domains))))

    def __bool__(self) -> bool:
        return bool(self.points)

    def _value(self, term: Term, point: Point) -> Any:
        return self._context.value(term, point, _STEPS)

    def values(self, term: Term) -> list[Any]:
        return sorted({self._value(term, point) for point in self.points} - {None})

    def all(self, condition: Term) -> bool:
        return all(self._value(condition, point) for point in self.points)

    def where(self, condition: Term) -> "Samples":
        return Samples(self._context, [point for point in self.points if self._value(condition, point)])

    def with_each(self, variables: Sequence[Term], bounds: Sequence[tuple[Term, Term]], condition: Term) -> "Samples":
        """With all values of more variables, within their bounds."""
        found = self.points
        for variable, ends in zip(variables, bounds, strict=True):
            spans = [[self._value(end, point) or 0 for end in ends] for point in found]
            found = [
                {**point, variable: value}
                for point, (low, high) in zip(found, spans, strict=True)
                for value in range(low, min(high, low + _POINTS))
            ]
        return Samples(self._context, found).where(condition)

    def with_move(self, move: Move) -> "Samples":
        near = (const(-_POINTS // 4), const(_POINTS // 4))
        return self.with_each(move.choose, move.bounds or [near] * len(move.choose), inline(move.when))


def among(term: Term, values: Sequence[int]) -> Term:
    if len(values) == 1:
        return equal(term, const(values[0]))
    return apply("member", term, written_out(list(map(const, values)), list_of(INT)))
