"""Guesses for a game for points. Each value of the small coordinates is a case, with a table of its own."""

import itertools
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np

from algebra.discovery.lines import Line, Piece, Pieces
from algebra.discovery.planes import piecewise
from algebra.discovery.samples import LARGEST, Sample, hints_in
from algebra.discovery.writing import by_value
from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.graph import Rules
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import Term, apply, const, subterms
from proofs.discovery.exact_values import ExactValues, closed_form

_MOST_VALUES = 6  # of a coordinate that is taken case by case
_MOST_CASES = 36
_LENGTH = 1_600  # of a line of numbers: four times the longest period
_LENGTH_WITH_A_REAL = 100
_LONGEST = 40_000
_TIMES_A_CONSTANT = 9  # a period is often twice the largest move, and must be seen four times
_POSITIONS = 5_000  # in a box
_MOST_POSITIONS = 100_000
_PARAMETER_SHARE = 0.5  # a parameter's range is this power of a heap's, so that a heap goes through several periods
_RATIONAL = {"var", "add", "neg", "mul", "div", "and", "lt", "le", "gt", "ge"}
_TABLE_SHARE = 0.2  # of the time that is left, for one line
_SECONDS = 3  # of processor time; a line that took longer is cut short


class PayoffGuesser:
    """The payoff is a sum of the seats' points, with these weights. Raises TooHard for rules that it cannot table."""

    def __init__(self, rules: Rules, weights: Sequence[int], deadline: Deadline) -> None:
        self._rules, self._deadline, domains = rules, deadline, rules.domains
        reals = [x for x in rules.coordinates if x.sort == REAL]
        reals = reals or _like_reals(rules)[:1]
        integers = [x for x in rules.coordinates if x.sort == INT and x not in reals]
        self._sizes = {x: _size(domains[x]) for x in integers}
        self._long = [x for x in integers if self._sizes[x] > _MOST_VALUES] or integers[:1]
        self._small = [x for x in integers if x not in self._long]
        if len(reals) > 1 or (reals and len(self._long) > 1):
            raise TooHard("with a real parameter, a formula is sought only in that one and in one long coordinate")
        if math.prod(self._sizes[x] for x in self._small) > _MOST_CASES:
            raise TooHard(f"the small coordinates have more than {_MOST_CASES} values together")
        self._real = next(iter(reals), None)
        self._values = ExactValues(rules, weights, self._real, deadline)
        self._parameters, constants = hints_in(rules)
        self._is_line = len(self._long) == 1 and (self._real is not None or domains[self._long[0]].low is not None)
        if self._is_line:
            needed = [_TIMES_A_CONSTANT * c for c in constants if _TIMES_A_CONSTANT * c <= _LONGEST]
            usual = _LENGTH_WITH_A_REAL if reals else max([_LENGTH, *needed])
            self._extent = {self._long[0]: usual}
        else:
            shares = {x: _PARAMETER_SHARE if x in self._parameters else 1 for x in self._long}
            self._extent = {x: round(_POSITIONS ** (share / sum(shares.values()))) for x, share in shares.items()}
        self._settled = -math.inf  # a closed form is fitted to the values past this
        self._constants = tuple(c for c in constants if 2 * c < max(self._extent.values()))

    @property
    def bound(self) -> str:
        """The table's positions, in words."""
        ends = [f"{self._span(x).start} <= {x.data} < {self._span(x).stop}" for x in self._long]
        return f"the positions with {', '.join(ends)}"

    def include(self, position: Mapping[str, object]) -> bool:
        """Enlarge the table to well beyond this position. False if it is out of reach."""
        far = {x: abs(n) for x in self._long if isinstance(n := position.get(x.data), int)}
        extent = {x: max(end, 3 * far.get(x, 0)) for x, end in self._extent.items()}
        if math.prod(extent.values()) > (_LONGEST if self._is_line else _MOST_POSITIONS):
            return False
        before = self._extent, self._settled
        self._extent = extent
        if self._is_line:
            self._settled = max([self._settled, *far.values()])
        return before != (self._extent, self._settled)

    def guess(self) -> Term | None:
        """It fits the table, of which a closed form has seen only a part."""
        with suppress(_NoFit):
            return self._by_cases({}, self._small)
        return None

    def _span(self, x: Term) -> range:
        domain, length = self._rules.domains[x], self._extent.get(x, _MOST_VALUES)
        low = -(length // 2) if domain.low is None else domain.low
        return range(low, low + int(min(length, self._sizes[x])))

    def _by_cases(self, fixed: Point, small: Sequence[Term]) -> Term | None:
        """None if no position is legal."""
        if not small:
            return self._on_line(fixed) if self._is_line else self._in_box(fixed)
        x, *others = small
        cases = {n: self._by_cases({**fixed, x: n}, others) for n in self._span(x)}
        legal = {n: case for n, case in cases.items() if case is not None}
        return by_value(x, legal) if legal else None

    def _line(self, fixed: Point) -> Iterator[tuple[int, Pieces]]:
        (x,), started = self._long, time.process_time()
        seconds = min(_SECONDS, _TABLE_SHARE * self._deadline.remaining())
        for count, n in enumerate(self._span(x), 1):
            if pieces := self._values.at({**fixed, x: n}):
                yield n, pieces
            if time.process_time() - started > seconds:
                self._extent[x] = count
                return

    def _on_line(self, fixed: Point) -> Term | None:
        (x,), values = self._long, dict(self._line(fixed))
        if not values:
            return None
        is_whole = len(span := self._span(x)) == self._sizes[x] or max(values) < span[len(span) // 2]

        def closed(index: Term, first: int, column: Sequence[Piece]) -> tuple[Term, int] | None:
            return closed_form(index, first, column, self._real, self._deadline)

        formula, counts = (
            Line(x, self._real, values, is_whole, self._settled).formula(closed, self._deadline),
            [*map(len, values.values())],
        )
        if formula is None and self._real and max(counts) > max(counts[: len(counts) // 2], default=math.inf):
            name = self._real.data
            raise TooHard(f"the value has ever more pieces in `{name}`; a `where` that bounds `{name}` may help")
        return _required(formula)

    def _in_box(self, fixed: Point) -> Term | None:
        values: dict[tuple[int, ...], Fraction] = {}
        for position in itertools.product(*map(self._span, self._long)):
            if pieces := self._values.at({**fixed, **dict(zip(self._long, position, strict=True))}):
                values[position] = pieces[0].top[0]
                if values[position].denominator > LARGEST:
                    raise _NoFit
        if not values:
            return None
        unit = math.lcm(*{value.denominator for value in values.values()})
        if unit * max(map(abs, values.values())) > LARGEST:
            raise _NoFit
        points, scaled = np.array(list(values)).T, np.array([int(value * unit) for value in values.values()])
        sample = Sample(tuple(self._long), points, scaled, self._parameters & {*self._long}, self._constants)
        formula = _required(piecewise(sample, self._deadline))
        return formula if unit == 1 else apply("div", formula, const(unit))


class _NoFit(Exception):
    """One case has no formula, so the others are not tried."""


def _like_reals(rules: Rules) -> list[Term]:
    """Integer parameters that chances are rational functions of, beside one heap. No move depends on them."""
    fixed, found = hints_in(rules)[0], []
    long = [x for x in rules.coordinates if _size(rules.domains[x]) > _MOST_VALUES]
    outcomes = [outcome for move in rules.moves for outcome in move.outcomes]
    for x in long if len(long) == 2 else ():
        moving = [term for move in rules.moves for to in move.parts for term in (move.when, *to) if term is not x]
        is_idle = x in fixed and not any(x in term.free for term in [*moving, *[each.next for each in outcomes]])
        numbers = subterms(*[inline(term) for each in outcomes for term in (each.chance, each.score)], rules.where)
        is_rational = all(node.op in _RATIONAL for node in numbers if x in node.free)
        if is_idle and is_rational and any(x in each.chance.free for each in outcomes):
            found.append(x)
    return found


def _size(domain: Domain) -> float:
    return math.inf if domain.low is None or domain.high is None else domain.high - domain.low + 1


def _required(formula: Term | None) -> Term:
    if formula is None:
        raise _NoFit
    return formula
