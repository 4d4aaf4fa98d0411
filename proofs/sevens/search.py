"""The search for a counterexample among positions, the fewest cards first."""

import math
from collections.abc import Callable, Generator, Iterator

from algebra.errors import TooHard, Undefined
from algebra.games.sevens.positions import positions
from algebra.terms.domains import Domains, points
from algebra.terms.evaluate import Point
from proofs.methods.context import Context
from proofs.methods.search import Search
from proofs.sevens.layout import Layout
from proofs.statement import Statement

MOST_EXTRA_POINTS = 1_000  # of a claim's own variables; with more, the search is the general one
_FIRST_RUN = 300  # positions that are tried before any proof is
_STEPS_A_POINT = 3_000_000
_MOST_SKIPPED = 3


def fails_at(context: Context, statement: Statement, point: Point) -> bool | None:
    """None if that is too hard to tell."""
    context.evaluator.allow(_STEPS_A_POINT)
    try:
        return not context.evaluator.value(statement.body, point)
    except Undefined:
        return True
    except TooHard:
        return None


class PositionSearch(Search):
    """Its first run is short, and the later ones go to the bound, on whole arrays of positions where they can."""

    def __init__(
        self,
        context: Context,
        statement: Statement,
        layout: Layout,
        cards: int,
        extra: Domains,
        far_example: Callable[[], Point | None],
    ) -> None:
        super().__init__(statement, context.evaluator)
        self._context, self._layout, self._extra = context, layout, extra
        self._cards, self._runs = cards, 0
        self._covered, self._met = 0, 0  # every position to so many cards is decided, and so many met the assumptions
        self._outcomes, self._far_example = self._all(), far_example

    @property
    def is_done(self) -> bool:
        return self._covered == self._cards and not self.skipped

    def run(self, steps: float) -> Point | None:
        self._runs += 1
        for outcome in self._outcomes:
            if outcome is not None:
                return outcome
            if len(self.skipped) >= _MOST_SKIPPED:
                self._outcomes = iter(())
                break
            if self._runs == 1 and self.example is not None and self.visited >= _FIRST_RUN:
                break
        return None

    def _all(self) -> Iterator[Point | None]:
        """Each counterexample, and None wherever the search may pause."""
        for cards in range(1, self._cards + 1):
            yield None
            if self.visited < _FIRST_RUN or self._extra or not (yield from self._swept(cards)):
                yield from self._one_by_one(cards)
            if not self.skipped:
                self._covered, self._met = cards, self.passed
        self.example = self.example or self._far_example()

    def _one_by_one(self, cards: int) -> Iterator[Point | None]:
        layout, values = self._layout, list(points(list(self._extra.values())))
        each = positions(len(layout.hands) + 1, len(layout.suits), cards)
        for position, extra in ((position, extra) for position in each for extra in values):
            point = {**layout.point(position), **dict(zip(self._extra, extra, strict=True))}
            self.visited += 1
            self._evaluator.allow(_STEPS_A_POINT)
            try:
                holds = self._holds(point)
            except TooHard as error:
                self.skipped.append((point, error))
                holds = True
            yield None if holds else point

    def _swept(self, cards: int) -> Generator[Point | None, None, bool]:
        """Returns False if the claim cannot be evaluated on arrays."""
        from proofs.sevens.sweep import batches

        passed = self.passed
        try:
            for batch in batches(self._layout, cards, self._context.deadline):
                met, failed = batch.outcome(self._statement)
                if self.example is None and len(met):
                    self.example = batch.point(met[0])
                self.visited, self.passed = self.visited + len(batch), self.passed + len(met) - len(failed)
                yield from (point for point in map(batch.point, failed) if self._fails(point))
        except TooHard:
            self.passed = passed
            return False
        return True

    def _fails(self, point: Point) -> bool:
        if not fails_at(self._context, self._statement, point):
            raise TooHard("the exact evaluator does not confirm the arrays")
        return True

    def steps_to_finish(self) -> float:
        return math.inf

    def bound(self) -> str:
        return f"every position of up to {self._covered} cards ({self._met:,} meet the assumptions)"
