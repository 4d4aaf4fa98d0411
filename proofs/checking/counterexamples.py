"""What follows a first counterexample: shrinking it, and finding more."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from algebra.errors import OutOfTime, TooHard
from algebra.terms.evaluate import Point
from algebra.terms.logic import implies
from proofs.checking import budgets
from proofs.claims.subject import Candidate
from proofs.kernel import Refutation
from proofs.methods.context import LEVELS, Context
from proofs.methods.portfolio import prove
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import Search
from proofs.statement import Statement

_SHRINKING_SHARE = 0.9  # of the time that is left; the verdict is in hand, so little else needs any
_MOST_EXCLUDED = 200  # each point that an engine must avoid makes its goal longer


@dataclass
class Refuted:
    refutation: Refutation
    smallest: bool
    method: str
    explanation: str = ""  # if it is a proof, and not evaluation, that shows the failure
    more: list[Refutation] = field(default_factory=list)


@dataclass
class Counterexamples:
    """It goes on with the search and the hunt that gave the first one."""

    context: Context
    statement: Statement
    search: Search
    hunt: Hunt
    refute: Callable[[Candidate, str], Refuted]  # has the kernel replay a point, which the named method found

    def shrunk(self, point: Point, method: str) -> Refuted:
        """The smallest counterexample that is found in time, starting from this one."""
        refuted = self.refute(Candidate(point, smallest=False), method)
        with suppress(OutOfTime, TooHard), self.context.deadline.shortened(_SHRINKING_SHARE):
            least = point
            for least in self.hunt.shrink(point):
                refuted = self.refute(Candidate(least, smallest=False), method)
            if not self.hunt.ordered:
                return refuted
            refuted.smallest = self._is_proved_smallest(least)
            if not refuted.smallest:
                refuted = self._first_by_search(least) or refuted
        return refuted

    def _is_proved_smallest(self, point: Point) -> bool:
        holds_before = implies(self.hunt.before(point), self.statement.obligation)
        return any(prove(self.context, holds_before, level) for level in LEVELS[:2])

    def _first_by_search(self, known: Point) -> Refuted | None:
        """The longest search is made only if it might get as far as the counterexample that is known."""
        shorter, longest = budgets.SEARCH_STEPS[-2:]
        distance = sum(map(abs, known.values()))
        first = self.search.run(longest if distance < longest else shorter)
        if first is None:
            return None
        return self.refute(Candidate(first, smallest=not self.search.skipped), "search")

    def add_more(self, refuted: Refuted, count: int) -> None:
        """Fill `refuted.more` up to the count: from the search, and then from the engines."""
        found = [refuted.refutation.point]
        while len(refuted.more) < count:
            point = self.search.run(budgets.SEARCH_STEPS[2])
            if point is None:
                break
            if point not in found:
                found.append(point)
                refuted.more.append(self._refutation(point))
        if len(found) > _MOST_EXCLUDED:
            return
        for point in found:
            self.hunt.exclude(point)
        while len(refuted.more) < count:
            far = self.hunt.ask(LEVELS[0])
            if not isinstance(far, dict):
                break
            nearest = [far, *self.hunt.shrink(far)][-1]
            self.hunt.exclude(nearest)
            refuted.more.append(self._refutation(nearest))

    def _refutation(self, point: Point) -> Refutation:
        return self.refute(Candidate(point, smallest=False), "").refutation
