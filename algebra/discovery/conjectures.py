"""The search for a formula. It is fitted to a few thousand points, tested on all, and fitted again where it fails."""

import itertools
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import numpy as np

from algebra.arrays import Column
from algebra.discovery import conditions, numbers
from algebra.discovery.beatty import beatty
from algebra.discovery.bitwise import placewise
from algebra.discovery.edges import runs_to_the_edge
from algebra.discovery.literals import Budget, Literals, Points, members, packed
from algebra.discovery.samples import Sample, hints_in
from algebra.discovery.sequences import finite, of_one_number
from algebra.discovery.shapes import Shape, shape_of
from algebra.discovery.vocabulary import vocabulary
from algebra.discovery.writing import among, cheapest, cost, denied, either, remainder, weighted
from algebra.errors import OutOfTime, TooHard, Undefined
from algebra.limits import Deadline
from algebra.rules.graph import Position, Rules
from algebra.terms.tree import Term, const

WORK = 1.5e9  # words, for the whole search: a few seconds

_SHORT = 19  # a formula that costs no more than this ends the search
_LONGEST = 190  # of one that is searched for. A period may be longer
_WORKING_POINTS = 2_560
_LESSONS = 192  # points where a formula fails, added in one round
_TASTES = [conditions.Taste(linear, thrift) for thrift in (0.4, 1.5) for linear in (True, False)]
_ROUNDS = 8
_FEW_POINTS = 300  # on a line that ends so soon, they can be listed
_MOST_POINTS = 400_000  # that the general search looks at


def conjecture(sample: Sample, deadline: Deadline, work: float = WORK) -> Term | None:
    """The simplest formula found that has the sample's values at all its points.

    One whose list of exceptions runs to the table's edge is given only if there is no other.
    """
    formula = _simplest(sample, deadline, work, lambda _: True)
    if formula and work and runs_to_the_edge(formula, sample):
        with suppress(OutOfTime):
            return _simplest(sample, deadline, work / 2, lambda each: not runs_to_the_edge(each, sample)) or formula
    return formula


def _simplest(sample: Sample, deadline: Deadline, work: float, allowed: Callable[[Term], bool]) -> Term | None:
    if not len(sample) or (sample.values == sample.values[0]).all():
        return const(sample.values[0].item()) if len(sample) else None
    best = None
    if len(sample.coordinates) == 1:
        best = _fitting(sample, of_one_number(sample.coordinates[0], sample.points[0], sample.values))
        if not best and len(sample) <= _FEW_POINTS and np.ptp(line := sample.points[0]) < len(sample):
            best = finite(sample.coordinates[0], sample.values[np.argsort(line)], int(line.min()))
        best = best if best and allowed(best) else None
        if not work or len(sample) > _MOST_POINTS or (best and cost(best) <= 3 * _SHORT):
            return best
    if sloped := _fitting(sample, beatty(sample)):
        return sloped
    shape = shape_of(sample)
    places = placewise(sample) if sample.values.dtype == bool else None
    budget = Budget(work / 8 if best or places else work, deadline)
    try:
        for formula in _refined(sample, shape, budget, allowed):
            best, budget.left = cheapest([best, formula]), min(budget.left, work / 5)
    except (TooHard, OutOfTime):
        if not (best or places):
            deadline.check()
    return cheapest([best, _fitting(sample, places)]) or _by_classes(sample, shape)


def quick_conjecture(rules: Rules, values: Mapping[Position, int], deadline: Deadline) -> Term | None:
    """From a small table, with a fraction of a second's work."""
    return conjecture(sample_of(rules, values), deadline, WORK / 20)


def sample_of(rules: Rules, values: Mapping[Position, int]) -> Sample:
    points = np.array(list(values), np.int64).reshape(-1, len(rules.coordinates)).T
    return Sample(rules.coordinates, points, np.array(list(values.values())), *hints_in(rules))


def _by_classes(sample: Sample, shape: Shape) -> Term | None:
    """For a table that is periodic along every heap: a list of the classes, each known by one number."""
    if len(shape.periods) < 2:
        return None
    weights = list(itertools.accumulate([1, *shape.periods.values()], operator.mul))
    number = weighted([remainder(*item) for item in shape.periods.items()], weights[:-1])
    column = sample.columns()[number]
    table = np.zeros(column.max() + 1, sample.values.dtype)
    table[column] = sample.values
    return finite(number, table) if (table[column] == sample.values).all() else None


def _fitting(sample: Sample, formula: Term | None) -> Term | None:
    with suppress(Undefined):
        if formula and not len(sample.misfits(formula)):
            return formula
    return None


def _refined(sample: Sample, shape: Shape, budget: Budget, allowed: Callable[[Term], bool]) -> Iterator[Term]:
    """Formulas that fit, each cheaper than the one before."""
    draw = np.random.default_rng(0)
    quantities, chosen, limit = vocabulary(sample, shape), _telling_points(sample), float(_LONGEST)
    for _ in range(_ROUNDS):
        chosen = chosen[np.argsort(sample.values[chosen], kind="stable")]
        search = _Search(sample, Literals(sample.at(chosen), shape, quantities, budget), limit)
        lessons = []
        for formula in filter(allowed, search.formulas()):
            try:
                wrong = sample.misfits(formula)
            except Undefined:
                continue
            if len(wrong):
                lessons.append(np.concatenate([wrong[: _LESSONS // 4], draw.choice(wrong, _LESSONS)]))
                if len(wrong) * 50 < len(sample):
                    break
            else:
                yield formula
                limit = search.limit = cost(formula) - 0.01
                if limit <= _SHORT:
                    return
        if not lessons:
            return
        chosen = np.unique(np.concatenate([chosen, *lessons]))


def _telling_points(sample: Sample) -> Column:
    """The smallest points, some of the rarer outcome with their neighbours, and some others."""
    if len(sample) <= _WORKING_POINTS:
        return np.arange(len(sample))
    draw, share = np.random.default_rng(0), _WORKING_POINTS // 8
    order = np.argsort(sample.points.sum(axis=0), kind="stable")
    zero = sample.values[order] == 0
    rare = order[zero if 2 * zero.sum() < len(zero) else ~zero]
    some = draw.choice(rare if len(rare) else order, 3 * share)
    steps = draw.integers(-1, 2, (len(sample.coordinates), 2 * share))
    near = sample.find(sample.points[:, some[: 2 * share]] + steps)
    scattered = order[(len(order) * draw.random(2 * share) ** 2).astype(int)]
    return np.unique(np.concatenate([order[:share], rare[: share // 2], some, near[near >= 0], scattered]))


class _Search:
    """One round, on the literals' points. Quick ways come first, and `limit` lets the slow ones give up early."""

    def __init__(self, whole: Sample, literals: Literals, limit: float) -> None:
        self._whole, self._literals, self.limit = whole, literals, limit
        self._shape: Shape = literals.shape
        self._values = literals.sample.values

    def formulas(self) -> Iterator[Term]:
        for formula in self._candidates():
            if formula and cost(formula) <= self.limit:
                yield formula

    def _candidates(self) -> Iterator[Term | None]:
        everywhere = self._literals.everywhere
        yield self._directly(everywhere, self._whole)
        yield from map(self._by_flag, self._shape.flags[:2])
        yield from self._at_length(everywhere)

    def _sides(self, region: Points) -> tuple[Points, Points]:
        return packed(self._values) & region, packed(~self._values) & region

    def _directly(self, region: Points, whole: Sample) -> Term | None:
        """`whole` is the part of the whole sample that lies in the region."""
        if (whole.values == whole.values[0]).all():
            return const(whole.values[0].item())
        if self._values.dtype == bool:
            simple = self._simple(*self._sides(region))
        else:
            simple = numbers.combined(self._literals, members(region))
        return cheapest([simple, *self._of_one_quantity(members(region), whole, cost(simple) if simple else np.inf)])

    def _simple(self, yes: Points, no: Points) -> Term | None:
        literals = self._literals
        clause, opposite = conditions.conjunction(literals, yes, no), conditions.conjunction(literals, no, yes)
        return cheapest(
            [literals.term(clause) if clause else None, denied(literals.term(opposite)) if opposite else None]
        )

    def _of_one_quantity(self, chosen: Column, whole: Sample, limit: float) -> Iterator[Term | None]:
        values, tried = self._values[chosen], 0
        for quantity, column in self._literals.quantities.items():
            if tried == 6 or cost(quantity.left) + cost(quantity.right) > limit:
                return
            keys = column[chosen] - column[chosen].min()
            if keys.max() < 2 * len(whole):
                table = np.empty(keys.max() + 1, values.dtype)
                table[keys] = values
                if (table[keys] == values).all():
                    tried += 1
                    with suppress(Undefined):
                        column = whole.columns()[quantity.term]
                        yield _fitting(whole, of_one_number(quantity.term, column, whole.values))

    def _by_flag(self, flag: Term) -> Term | None:
        """A case for each value of a small coordinate."""
        everywhere, here = self._whole.columns()[flag], self._literals.columns[flag]
        cases: dict[Term, list[int]] = {}
        for value in np.unique(here).tolist():
            region = packed(here == value)
            formula = self._directly(region, self._whole.at(everywhere == value))
            if not formula or cost(formula) > 2 * _SHORT:
                formula = cheapest([formula, *self._at_length(region)])
            if formula is None:
                return None
            cases.setdefault(formula, []).append(value)
        formula, later = cases.popitem()
        for case, values in reversed(cases.items()):
            formula, later = either(among(flag, values, later), case, formula), later + values
        return formula

    def _at_length(self, region: Points) -> Iterator[Term | None]:
        if self._values.dtype == bool:
            yield from self._compound(*self._sides(region))
        else:
            yield numbers.by_cases(self._literals, region, self._condition)

    def _compound(self, yes: Points, no: Points) -> Iterator[Term | None]:
        yield conditions.in_two_cases(self._literals, yes, no)
        for taste in _TASTES:
            yield conditions.alternatives(self._literals, yes, no, self.limit, taste)
        opposite = conditions.alternatives(self._literals, no, yes, self.limit / 3, _TASTES[1])
        yield opposite and denied(opposite)

    def _condition(self, yes: Points, no: Points) -> Term | None:
        return self._simple(yes, no) or next(filter(None, self._compound(yes, no)), None)
