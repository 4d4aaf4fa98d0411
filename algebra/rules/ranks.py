"""Guessing why a win can be forced, from sample moves: a rank that one player lowers, and the other does not raise."""

import itertools
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.measures import amounts, room, weightings
from algebra.rules.valuations.forcing import Rank
from algebra.terms.logic import negate
from algebra.terms.simplify import difference, from_linear
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import ONE, ZERO, Term, apply

Evaluate = Callable[[Term, Position], int | None]

_MOST_TERMS = 3


class _Feature(NamedTuple):
    term: Term
    value: Callable[[Position], int | None]

    def change(self, start: Position, end: Position) -> int:
        """-1 if it falls and stays natural, 0 if it stays as it is, and otherwise 1."""
        before, after = self.value(start), self.value(end)
        if before is None or after is None or after < 0:
            return 1
        return (after > before) - (after < before)


class Plays(NamedTuple):
    wins: Mapping[Position, Sequence[Position]]  # where the winner is to move, the moves that keep the win
    losses: Sequence[tuple[Position, Position]]  # all the loser's moves

    def allow(self, feature: _Feature) -> bool:
        if any(feature.change(start, end) > 0 for start, end in self.losses):
            return False
        return all(any(feature.change(start, end) <= 0 for end in ends) for start, ends in self.wins.items())

    def left_by(self, feature: _Feature) -> "Plays":
        """Those that it leaves to a later term of the rank."""
        wins = {}
        for start, ends in self.wins.items():
            changes = [feature.change(start, end) for end in ends]
            if min(changes) == 0:
                wins[start] = [end for end, change in zip(ends, changes, strict=True) if change == 0]
        return Plays(wins, [step for step in self.losses if feature.change(*step) == 0])

    @property
    def size(self) -> int:
        return len(self.wins) + len(self.losses)


def ranks_of(terms: Sequence[Term], plays: Plays, evaluate: Evaluate) -> Iterator[Rank]:
    """These terms as a rank, if they fit."""
    for term in terms:
        feature = _Feature(term, cache(partial(evaluate, term)))
        if not plays.allow(feature):
            return
        plays = plays.left_by(feature)
    yield from [Rank(tuple(terms), by_winner=True)] * (not plays.wins)
    yield from [Rank(tuple(terms), by_winner=False)] * (not plays.losses)


def misfit(terms: Sequence[Term], plays: Plays, evaluate: Evaluate) -> str:
    """Why these terms are not a rank."""
    for term in terms:
        feature = _Feature(term, cache(partial(evaluate, term)))
        for start, end in plays.losses:
            if feature.change(start, end) > 0:
                ends = f"from {position_text(start)} to {position_text(end)}"
                return f"the loser's move {ends} raises it, or leaves it negative"
        for start, options in plays.wins.items():
            if all(feature.change(start, end) > 0 for end in options):
                return f"each winning move from {position_text(start)} raises it, or leaves it negative"
        plays = plays.left_by(feature)
    won, lost = position_text(next(iter(plays.wins))), position_text(plays.losses[0][0])
    return f"no winning move lowers it from {won}, and the loser need not lower it from {lost}"


def fitting_rank(rules: Rules, plays: Plays, evaluate: Evaluate, tests: Sequence[Term], offset: int) -> Rank | None:
    """Each term is a weighted sum of the coordinates, a gap between two, or 1 or 0 by one of the tests.

    A sum with a negative weight may count down from `offset`.
    """
    features, terms = list(_features(rules, cache(evaluate), tests, offset)), list[Term]()
    while len(terms) < _MOST_TERMS:
        best, fewest = None, plays
        for feature in filter(plays.allow, features):
            left = plays.left_by(feature)
            if not left.wins or (plays.losses and not left.losses):
                return Rank((*terms, feature.term), by_winner=not left.wins)
            if left.size < fewest.size:
                best, fewest = feature, left
        if best is None:
            break
        terms.append(best.term)
        plays = fewest
    return Rank(tuple(terms) or (ZERO,), by_winner=False) if not plays.losses else None


def _features(rules: Rules, evaluate: Evaluate, tests: Sequence[Term], offset: int) -> Iterator[_Feature]:
    """The plainest come first."""
    numbers = [amount for x in rules.coordinates if x.sort != REAL for amount in amounts(x)]

    @cache
    def counts(position: Position) -> list[int]:
        return [evaluate(number, position) or 0 for number in numbers]

    def weighted(weights: Sequence[int], start: int) -> _Feature:
        form = from_linear({**dict(zip(numbers, map(Fraction, weights), strict=True)), ONE: Fraction(start)})

        def value(position: Position) -> int:
            total = start + sum(map(operator.mul, weights, counts(position)))
            return max(total, 0) if start else total

        return _Feature(apply("max", ZERO, form) if start else form, value)

    every = sorted(weightings(len(numbers), signed=True), key=lambda weights: (sum(map(abs, weights)), -sum(weights)))
    yield from (weighted(weights, 0) for weights in every if any(weights))

    pairs = list(itertools.combinations([x for x in rules.coordinates if x.sort == INT], 2))
    others = [apply("abs", difference(*pair)) for pair in pairs]
    others += [apply(op, *pair) for op in ("max", "min") for pair in pairs]
    others += filter(None, (room(x, domain) for x, domain in rules.domains.items() if x.sort.inner))
    others += [amount for x in rules.coordinates if x.sort.inner for amount in amounts(x, finer=True)]
    others += [apply("ite", each, ONE, ZERO) for test in tests if test.sort == BOOL for each in (test, negate(test))]
    yield from (_Feature(term, partial(evaluate, term)) for term in dict.fromkeys(others))

    for weights in every:
        if min(weights, default=0) < 0:
            yield weighted(weights, offset * sum(-weight for weight in weights if weight < 0))
