"""Backward induction in play for points. No verdict rests on it; valuations/payoffs.py has the definitions.

The points at a position are kept as integers over one denominator, which spares nearly all the greatest common
divisors that fractions would take. Numerators may be other numbers too, if the rules make them so.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any, Generic, TypeVar, cast

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.graph import Position, position_text
from algebra.rules.offers import Label, Offer, Offers
from algebra.terms.primitives import Value

T = TypeVar("T")
Totals = tuple[int, tuple[Value, ...], tuple[Label, ...]]  # a denominator, each seat's points over it, the best moves

MOST_POSITIONS = 3_000_000  # which take about 1 GB
_MOST_BITS = 1 << 33  # in all the points together: another 1 GB
_SHORT = 1 << 256  # a denominator below this is put in lowest terms, so that values which stay short stay cheap
_MOST_CANCELLED = 8  # times; a numerator that shares yet more with its denominator is left to Euclid


class Missing(Exception):
    """The values of these options are needed first."""

    def __init__(self, options: Iterable[Position]) -> None:
        self.options = list(options)


@Rational.register
@dataclass(slots=True)
class _InLowestTerms:
    """`Fraction` takes any rational number's terms as they are."""

    numerator: int
    denominator: int


class Induction(ABC, Generic[T]):
    """Finds what `step` gives at a position, once it is `known` at the options. It needs no recursion."""

    def __init__(self, offers: Offers, players: int, deadline: Deadline) -> None:
        self.offers, self.players, self.deadline = offers, players, deadline
        self.known: dict[Position, T] = {}
        self._bits = 0
        self.primes = 1  # a multiple of every prime that divides a denominator

    @abstractmethod
    def step(self, position: Position) -> T:
        """Raises Missing."""

    def value(self, position: Position) -> T:
        known, stack, waiting = self.known, [position], set()
        while stack:
            self.deadline.check()
            if (top := stack[-1]) not in known:
                try:
                    known[top] = self.step(top)
                except Missing as missing:
                    waiting.add(top)
                    self._require_an_end(missing.options, waiting, len(stack))
                    stack += missing.options
                    continue
                waiting.discard(top)
            stack.pop()
        return known[position]

    def _require_an_end(self, options: Sequence[Position], waiting: set[Position], depth: int) -> None:
        if again := waiting.intersection(options):
            raise TooHard(f"play need not end: it can come back to {position_text(min(again))}")
        if max(len(self.known), depth) > MOST_POSITIONS:
            raise TooHard(f"play can reach more than {MOST_POSITIONS:,} positions")

    def totals(self, position: Position, known: Mapping[Position, Totals]) -> Totals:
        """Raises Missing."""
        offers = self.offers.at(*position)
        try:
            return self._best(offers, known) if offers else (1, (0,) * self.players, ())
        except KeyError:
            raise Missing(option for option in _options(offers) if option not in self.known) from None

    def _best(self, offers: Sequence[Offer], known: Mapping[Position, Totals]) -> Totals:
        are_two, most, most_unit = self.players == 2, 0, 0
        points: Sequence[Value]
        for label, score, seat, target in offers:
            if seat is None:
                (unit, points), seat = self._tossed(known, *target), 0
            else:
                unit, points, _ = known[target]
            if type(score) is Fraction:
                score, below = score.as_integer_ratio()
                if unit % below:
                    unit, points = unit * self._noted(below), [x * below for x in points]
                score *= unit // below
            elif unit != 1:
                score = score * unit
            worth = score + points[-seat] - points[1 - seat] if are_two else score + points[-seat]
            gain = worth - most if unit == most_unit else worth * most_unit - most * unit
            if not most_unit or gain > 0:
                most, most_unit, best, made = worth, unit, [label], (score, seat, points)
            elif gain == 0:
                best.append(label)
        score, seat, points = made
        if most_unit >= _SHORT:
            self.afford(most_unit.bit_length() * self.players)
        if are_two:
            return most_unit, (points[seat] + score, points[1 - seat]), tuple(best)
        points = [*points[-seat:], *points[:-seat]]
        points[0] += score
        return most_unit, tuple(points), tuple(best)

    def _tossed(
        self, known: Mapping[Position, Totals], chances: Any, outcomes: Any, visits: Any
    ) -> tuple[int, list[Value]]:
        """The expected points of each seat, over a denominator."""
        whole, weights = chances
        unit, sums = 0, [0] * self.players
        scored: Value = 0
        for weight, outcome in zip(weights, outcomes, strict=True):
            if outcome is None:
                continue
            score, seat, option = outcome
            scored += weight * score
            if option is None:
                continue
            own, points, _ = known[option]
            points = points[-seat:] + points[:-seat]
            if not unit:
                unit, sums = own, [weight * x for x in points]
                continue
            common = math.gcd(unit, own)
            factor, weight = own // common, weight * (unit // common)
            unit, sums = unit * factor, [factor * x + weight * y for x, y in zip(sums, points, strict=True)]
        if type(scored) is Fraction:
            scored, below = scored.as_integer_ratio()
            scored, unit, sums = scored * unit, unit * self._noted(below), [x * below for x in sums]
        else:
            scored *= unit
        sums[0] += scored
        if visits:
            whole, sums = whole * visits[0], _convolved(visits[1], sums)
        unit *= self._noted(whole)
        try:
            common = math.gcd(unit if unit < _SHORT else whole, *sums)
        except TypeError:  # not all are integers
            return 1, [quotient(self.primes, x, unit) for x in sums]
        return (unit, sums) if common == 1 else (unit // common, [x // common for x in sums])

    def _noted(self, factor: int) -> int:
        """Every new factor of a denominator passes through here."""
        if self.primes % factor:
            self.primes = math.lcm(self.primes, factor)
        return factor

    def afford(self, bits: int) -> None:
        self._bits += bits
        if self._bits > _MOST_BITS:
            raise TooHard("the exact values grow too long to keep")


class AtFixedReals(Induction[Totals]):
    def step(self, position: Position) -> Totals:
        return self.totals(position, self.known)

    def values(self, positions: Iterable[Position]) -> list[Totals | None]:
        """With None where a position is not legal. Most often a position's options come before it."""
        known, is_legal, check = self.known, self.offers.is_legal, self.deadline.check
        found: list[Totals | None] = []
        for position in positions:
            check()
            totals = known.get(position)
            if totals is None and is_legal(*position):
                try:
                    totals = known[position] = self.totals(position, known)
                except Missing:
                    totals = self.value(position)
            found.append(totals)
        return found


def quotient(primes: int, top: Value, unit: int) -> Value:
    """Of a numerator and its denominator: in lowest terms, and an integer if it is whole.

    `primes` is a multiple of every prime that divides the denominator.
    """
    if unit == 1:
        return top
    if type(top) is not int:
        return top / unit
    if unit < _SHORT:
        return _short_quotient(top, unit)
    if not top % unit:
        return top // unit
    for _ in range(_MOST_CANCELLED):  # a long denominator has few primes, and trying those is much quicker than Euclid
        primes = math.gcd(primes, top, unit)
        if primes == 1:
            return Fraction(cast(Fraction, _InLowestTerms(top, unit)))
        top, unit = top // primes, unit // primes
    return Fraction(top, unit)


@lru_cache(1024)  # most of a position's points are those of an option, some rows above
def _short_quotient(top: int, unit: int) -> Fraction | int:
    return Fraction(top, unit) if top % unit else top // unit


def _convolved(visits: Sequence[Value], once: Sequence[Value]) -> list[Value]:
    """What each seat gets in all, if the seat t has the turn `visits[t]` times, and each turn gives `once`."""
    sums = [visits[0] * x for x in once]
    for turn, count in enumerate(visits[1:], 1):
        if type(count) is not int or count:
            sums = [x + count * y for x, y in zip(sums, [*once[-turn:], *once[:-turn]], strict=True)]
    return sums


def _options(offers: Sequence[Offer]) -> Iterator[Position]:
    for _, _, seat, target in offers:
        if seat is not None:
            yield target
        else:
            yield from (outcome[2] for outcome in target[1] if outcome is not None and outcome[2] is not None)
