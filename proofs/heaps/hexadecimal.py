"""Codes that can leave three heaps. Their period may have a saltus: a constant that the values gain with each turn.

A period that the table shows gives a formula, and that is checked as a claim about the code's ordinary game.
"""

import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algebra.discovery.sequences import period_of
from algebra.errors import OutOfTime, TooHard
from algebra.heaps.codes import Hexadecimal
from algebra.heaps.values import Progress
from algebra.limits import Deadline, deep_stack
from algebra.terms.evaluate import Evaluator
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.heaps.proving import game_of
from proofs.methods.context import Context
from proofs.subjects.game.game import Game
from proofs.subjects.game.tables import values_within

_FIRST_LOOK = 200  # heaps; fewer often show a period that does not last


class Pattern(NamedTuple):
    preperiod: int
    period: int
    saltus: int


@dataclass
class Search:
    """`run` gives the result, and leaves here the values that it saw and the pattern that it proved."""

    code: Hexadecimal
    deadline: Deadline
    progress: Progress | None
    values: Sequence[int] = (0,)
    pattern: Pattern | None = None

    def run(self, heaps: int) -> Result:
        name, since = f"heap {self.code.name}", time.monotonic()
        game = game_of(self.code.name, self.code.takes)
        reason = "a larger --upto may help"
        try:
            for pattern in self._patterns(game, heaps):
                claim = Claim(game=game, name=name, grundy=_formula(self.values, pattern))
                self.deadline.check()
                result = Checker(self.deadline.remaining()).check(claim)
                if result.verdict == "proved":
                    self.pattern = pattern
                    return replace(result, seconds=time.monotonic() - since)
                if result.verdict != "refuted":
                    preperiod, period, saltus = pattern
                    reason = f"they suggest period {period}, saltus {saltus} and pre-period {preperiod}"
                    break
        except (OutOfTime, TooHard) as error:
            reason = str(error) or "timeout; a longer --timeout may help"
        return Result(
            id=name,
            statement=f"the Grundy values of {self.code.name} have a period, perhaps with a saltus",
            verdict="unknown",
            reason=f"no period is proved by the heaps of up to {len(self.values) - 1:,} stones; {reason}",
            seconds=time.monotonic() - since,
        )

    def _patterns(self, game: Game, heaps: int) -> Iterator[Pattern]:
        """Each that ever longer tables show, once."""
        context, seen = Context(self.deadline, Evaluator(self.deadline)), set()
        with deep_stack():
            valued = game.valued(context)
        while len(self.values) < heaps:
            span = range(min(heaps, max(_FIRST_LOOK, len(self.values) * 5 // 4)))
            with deep_stack():
                self.values = values_within(context, valued, [span], valued.valuation.finest)
            if self.progress:
                self.progress(len(self.values))
            if (pattern := _pattern(self.values)) and pattern not in seen:
                seen.add(pattern)
                yield pattern


def _pattern(values: Sequence[int]) -> Pattern | None:
    """The values have a period with some saltus just when their differences have that period."""
    found = period_of(np.diff(np.asarray(values, np.int64)))
    if found is None:
        return None
    start, period = found
    return Pattern(start, period, values[start + period] - values[start])


def _formula(values: Sequence[int], pattern: Pattern) -> str:
    start, period, saltus = pattern
    heaps = sorted(range(start, start + period), key=lambda n: n % period)
    late = f"{[values[n] - saltus * (n // period) for n in heaps]}[n % {period}]"
    if saltus:
        late = f"{saltus}*(n // {period}) + {late}"
    return f"{list(values[:start])}[n] if n < {start} else {late}" if start else late


def continued(values: Sequence[int], pattern: Pattern | None, stop: int) -> "array[int]":
    """The values of the heaps below `stop`. Only a pattern can go beyond those that are given."""
    longer = array("q", values[:stop])
    if pattern:
        for n in range(len(longer), stop):
            longer.append(longer[n - pattern.period] + pattern.saltus)
    return longer
