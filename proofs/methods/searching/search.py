"""Exact search, smallest point first."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

from algebra.counts import counted
from algebra.errors import OutOfTime, TooHard, Undefined
from algebra.terms import loops
from algebra.terms.domains import Domains, points, size
from algebra.terms.evaluate import Evaluator, OutOfSteps, Point
from algebra.terms.logic import conjuncts
from algebra.terms.primitives import Value
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL, fits
from algebra.terms.tree import TRUE, Term
from proofs.methods.searching.finite import count
from proofs.methods.searching.leaps import Leaps
from proofs.statement import Statement

_MOST_SKIPPED = 20
_LEAP_SHARE = 0.25  # of a run's steps, which is all that is lost if a leap proves too long
_STEPS_A_VALUE = {"int": 2, "bool": 2, "real": 6, "list": 30, "set": 60}  # to make one, besides the evaluator's count

_Points = Callable[[], Iterator[tuple[Value, ...]]]


class Search:
    """Can be run again and again, and goes on where it stopped."""

    has_plain_order = True  # that of `domains.points`, so that a search of fewer points can take its place

    def __init__(self, statement: Statement, evaluator: Evaluator, among: _Points | None = None) -> None:
        """`among` gives some of the points, in order, if the statement is known to hold at the others."""
        self._statement, self._evaluator = statement, evaluator
        self._among = among or partial(_points_of, statement)
        self._points: Iterator[tuple[object, ...]] = self._among()
        self._next = next(self._points, None)
        self.example: Point | None = None  # the first point that meets the assumptions
        self.passed = 0  # how many points met the assumptions and the statement, before any was skipped
        self._passed_before = 0  # the same, without the present point
        self.visited = 0
        self.steps = 0
        self.skipped: list[tuple[Point, TooHard]] = []  # the points that could not be evaluated
        self._cleared = 0  # every point of a smaller size than this has been decided
        self._begun = -1  # the size of the last point that was taken up alone
        self._leapt = 0  # what `visited` was when the present stream of points began
        self._may_leap = among is None and type(evaluator) is Evaluator
        self._leaps: Leaps | None = None

    @property
    def finished(self) -> bool:
        return self._next is None

    @property
    def is_compiled(self) -> bool:
        return self._may_leap and self._leaps is not None and self._leaps.is_compiled

    def run(self, steps: float) -> Point | None:
        """The next counterexample, if one is met within this many steps."""
        statement, evaluator = self._statement, self._evaluator
        end = self.steps + steps
        while self._next is not None and self.steps < end and len(self.skipped) < _MOST_SKIPPED:
            if self._may_leap and self.steps >= loops.WARM and self._leap(steps * _LEAP_SHARE):
                continue
            point, before = dict(zip(statement.forall, self._next, strict=True)), evaluator.steps
            if not self.skipped:
                self._cleared = self._begun = sum(map(size, self._next))
            evaluator.allow(steps)
            try:
                holds = self._holds(point)
            except OutOfSteps:
                return None
            except TooHard as error:
                self.skipped.append((point, error))
                holds = True
            finally:
                self.steps += evaluator.steps - before + 2 + sum(_STEPS_A_VALUE[v.sort.name] for v in point)
            self._advance()
            if not holds:
                return point
        return None

    def _leap(self, steps: float) -> bool:
        """If the next point is the first of its size, try to pass over all the points of some sizes."""
        assert self._next is not None
        reached = sum(map(size, self._next))
        if self.skipped or reached == self._begun:
            return False
        if self._leaps is None and Leaps.suit(self._statement):
            self._leaps = Leaps(self._statement, self._evaluator)
        if self._leaps is None or not self._leaps.is_useful:
            self._may_leap = False
            return False
        before = self._evaluator.steps
        landing = self._leaps.leap(reached, steps, needs_example=self.example is None)
        if landing is None:
            return False
        beyond, passed = landing
        among = partial(points, list(self._statement.forall.values()), beyond)
        stream = among()
        self._next = next(stream, None)
        self._among, self._points, self._cleared = among, stream, beyond
        self.steps += self._evaluator.steps - before + 2
        self.passed = self._passed_before = self.passed + passed
        self.visited = self._leapt = self.visited + passed  # at least
        return True

    def _advance(self) -> None:
        try:
            self._next = next(self._points, None)
        except (
            OutOfTime,
            RecursionError,
        ):  # the generator has ended, but the domain has not
            self._points = itertools.islice(self._among(), self.visited - self._leapt + 1, None)
            self.passed = self._passed_before  # the point is visited again
            raise
        self.visited += 1
        self._passed_before = self.passed

    def _holds(self, point: Point) -> bool:
        try:
            if not self._evaluator.value(self._statement.assume, point):
                return True
            self.example = point if self.example is None else self.example
            holds = bool(self._evaluator.value(self._statement.conclusion, point))
        except Undefined:
            return False
        self.passed += holds and not self.skipped
        return holds

    def steps_to_finish(self) -> float:
        """An estimate, from the points so far."""
        if self.finished:
            return 0
        return (count(self._statement.forall) - self.visited) * max(self.steps, 1) / max(self.visited, 1)

    def bound(self) -> str:
        """In words, the part of the domain that has been checked."""
        domains = self._statement.forall
        passed = counted(self.passed, "point")
        if self.finished and not self.skipped:
            return f"all {passed}"
        if any(domain.sort != INT for domain in domains.values()) or self._cleared <= 0:
            return f"the simplest {passed}"
        return f"{size_text(self._statement)} < {self._cleared} ({passed})"


def _points_of(statement: Statement) -> Iterator[tuple[Value, ...]]:
    """A real such as 49/100 comes very late in the order. So if it is assumed, every other point is given it.

    The first point is the origin, as ever. With a real variable, no later one is said to be the smallest.
    """
    everywhere, pinned = points(list(statement.forall.values())), _pinned(statement)
    return _in_turn(everywhere, _points_with(statement.forall, pinned)) if pinned else everywhere


def _pinned(statement: Statement) -> Point:
    """The variables that are assumed to equal a constant, in a statement with a real variable."""
    pinned: dict[Term, Value] = {}
    if any(variable.sort == REAL for variable in statement.forall):
        for equation in [part for part in conjuncts(statement.assume) if part.op == "eq"]:
            for variable, other in itertools.permutations(equation.args):
                if variable not in statement.forall or not variable.sort.is_number or other.free:
                    continue
                value = simplify(other)
                is_typed = value.op == "const" and fits(value.sort, variable.sort)
                if is_typed and simplify(statement.forall[variable].contains(value)) is TRUE:
                    pinned[variable] = value.data
    return pinned


def _points_with(domains: Domains, pinned: Point) -> Iterator[tuple[Value, ...]]:
    free = {variable: domain for variable, domain in domains.items() if variable not in pinned}
    for values in points(list(free.values())):
        point = {**pinned, **dict(zip(free, values, strict=True))}
        yield tuple(point[variable] for variable in domains)


def _in_turn(*streams: Iterator[tuple[Value, ...]]) -> Iterator[tuple[Value, ...]]:
    """Each point once."""
    seen: set[tuple[Value, ...]] = set()
    for point in itertools.chain.from_iterable(itertools.zip_longest(*streams)):
        if point is not None and point not in seen:
            seen.add(point)
            yield point


def size_text(statement: Statement) -> str:
    signed = {variable: domain.low is None or domain.low < 0 for variable, domain in statement.forall.items()}
    return " + ".join(f"abs({variable.data})" if sign else variable.data for variable, sign in signed.items())
