"""The period of one game, and the first difference between two: each is searched for, and then proved."""

import time
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from algebra.counts import require_between
from algebra.engines import smt, workers
from algebra.errors import OutOfTime, TooHard
from algebra.heaps.codes import MOST_HEAPS, Hexadecimal, Moves, is_code, moves_of, octal_or_hexadecimal
from algebra.heaps.values import Progress, Values, common_prefix, values_of, window_end
from algebra.limits import HEAP_SECONDS, Deadline, positive_seconds
from algebra.oracles import SPARSE
from algebra.takeaway import Take
from proofs import hooks
from proofs.claims.result import Result, Verdict
from proofs.heaps import proving

_FIRST_LOOK = 48  # heaps


@dataclass(frozen=True)
class Period:
    """From the heap of `preperiod` stones on, the values repeat every `period` heaps. Both are None if unproved.

    Those of a hexadecimal code may gain the `saltus` each time.
    """

    game: str
    preperiod: int | None
    period: int | None
    heaps: int  # the largest heap that the proof needs, or else the largest that was looked at
    result: Result
    _values: Callable[[int], "array[int]"] = field(repr=False, compare=False)  # of the heaps below a number
    saltus: int | None = None  # only of a hexadecimal code whose period is proved

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    def values(self, upto: int | None = None) -> "array[int]":
        """The Grundy values of the heaps from 0 to `upto`, which may be past `heaps` only if there is a period."""
        most = MOST_HEAPS if self.period else self.heaps
        return self._values(1 + (self.heaps if upto is None else require_between("upto", upto, 0, most)))

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def to_json(self) -> dict[str, Any]:
        fields = {"game": self.game, "preperiod": self.preperiod, "period": self.period, "heaps": self.heaps}
        return {**fields, "saltus": self.saltus, "verdict": self.verdict, "results": [self.result.to_json()]}


@dataclass(frozen=True)
class Comparison:
    """`difference` is the first heap where two games' values differ. If it is None and proved, they never do."""

    games: tuple[str, str]
    difference: int | None
    values: tuple[int, int] | None  # at that heap
    heaps: int  # the largest heap that was compared
    result: Result

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def to_json(self) -> dict[str, Any]:
        fields = {"games": self.games, "difference": self.difference, "values": self.values, "heaps": self.heaps}
        return {**fields, "verdict": self.verdict, "results": [self.result.to_json()]}


def _heaps_within(upto: int | None) -> int:
    return 1 + (MOST_HEAPS if upto is None else require_between("upto", upto, 0, MOST_HEAPS))


class _Search:
    """Gives ever larger numbers of heaps whose values are known in each game. Then `reason` says why it stopped."""

    def __init__(self, tables: list[Values], upto: int | None, timeout: float, progress: Progress | None) -> None:
        self._tables, self._progress = tables, progress
        self._stop = _heaps_within(upto)
        self._deadline = Deadline(positive_seconds(timeout))
        self.since, self.heaps = time.monotonic(), 0
        self.reason = "that is the limit" if self._stop > MOST_HEAPS else "a larger --upto may help"
        workers.warm_up(smt.WORKER)

    def __iter__(self) -> Iterator[int]:
        while self.heaps < self._stop:
            self.heaps = min(self._stop, self.heaps + _FIRST_LOOK + self.heaps // 8)
            try:
                for table in self._tables:
                    table.extend(self.heaps, self._deadline, self._progress)
            except (OutOfTime, TooHard) as error:
                self.heaps = self._stop = min(self.heaps, *[table.known for table in self._tables])
                self.reason = str(error) or "timeout; a longer --timeout may help"
            yield self.heaps

    def gave_up(self, name: str, statement: str, verdict: Verdict, **fields: Any) -> Result:
        seconds = time.monotonic() - self.since
        return Result(id=name, statement=statement, verdict=verdict, seconds=seconds, **fields)


def _moves(game: Take | Moves) -> Moves:
    return game if isinstance(game, Moves) else moves_of(game)


def _repeated(table: Values, preperiod: int, period: int, stop: int) -> "array[int]":
    cycle = table.between(preperiod, preperiod + period)
    return (table.between(0, preperiod) + cycle * (stop // period + 1))[:stop]


def _with_saltus(code: Hexadecimal, upto: int | None, timeout: float, progress: Progress | None) -> Period:
    from proofs.heaps import hexadecimal

    search = hexadecimal.Search(code, Deadline(positive_seconds(timeout)), progress)
    result = search.run(_heaps_within(upto))
    preperiod, period, saltus = search.pattern or (None, None, None)
    values = partial(hexadecimal.continued, search.values, search.pattern)
    return Period(code.name, preperiod, period, len(search.values) - 1, result, values, saltus)


def period(
    game: Take | Moves | Hexadecimal,
    *,
    upto: int | None = None,
    timeout: float = HEAP_SECONDS,
    progress: Progress | None = None,
) -> Period:
    """The least pre-period and period of an octal code, or of a subtraction set, with their proof.

    A hexadecimal code gets a period with a saltus, and the proof of a formula for its values.

    The search ends at the heap `upto`, or after `timeout` seconds. `progress` is told how many heaps are done.

    >>> found = period("0.77")
    >>> found.preperiod, found.period, found.verdict
    (71, 12, 'proved')
    >>> period([1, 3, 4]).values(9).tolist()
    [0, 1, 0, 1, 2, 3, 2, 0, 1, 0]
    """
    if not isinstance(game, Moves | Hexadecimal) and is_code(game):
        game = octal_or_hexadecimal(game)
    if isinstance(game, Hexadecimal):
        return _with_saltus(game, upto, timeout, progress)
    moves = _moves(game)
    found = cited_period(moves, upto, timeout, progress)
    return replace(found, result=proving.without_citation(found.result, moves))


def cited_period(moves: Moves, upto: int | None, timeout: float, progress: Progress | None = None) -> Period:
    """Where a move splits, this cites the Sprague-Grundy theorem. That saves a second for each member of a sweep."""
    table, name = values_of(moves), f"heap {moves.name}"
    for heaps in (search := _Search([table], upto, timeout, progress)):
        if found := table.period(heaps):
            result = proving.prove_least(name, moves, *found, search.since)
            needed = window_end(moves, *found) + found[1] - 1
            return Period(moves.name, *found, needed, result, partial(_repeated, table, *found))
    reason = f"no period is proved by the heaps of up to {search.heaps - 1:,} stones; {search.reason}"
    result = search.gave_up(name, f"the Grundy values of {moves.name} have a period", "unknown", reason=reason)
    return Period(moves.name, None, None, search.heaps - 1, result, partial(table.between, 0))


def compare(
    first: Take | Moves,
    second: Take | Moves,
    *,
    upto: int | None = None,
    timeout: float = HEAP_SECONDS,
    progress: Progress | None = None,
) -> Comparison:
    """The first heap at which two games have different Grundy values, or a proof that there is none.

    >>> compare("0.3", [1, 3]).verdict, compare("0.33", [1, 3]).difference
    ('proved', 2)
    """
    one, other = _moves(first), _moves(second)
    found = _compared(one, other, upto, timeout, progress)
    return replace(found, result=proving.without_citation(found.result, one, other))


def _compared(one: Moves, other: Moves, upto: int | None, timeout: float, progress: Progress | None) -> Comparison:
    names, name = (one.name, other.name), f"heap {one.name} and {other.name}"
    tables = [values_of(one), values_of(other)]
    # One window serves both games in the proof, so it is that of a game with the moves of both.
    both = Moves(one.none | other.none, one.one | other.one, one.two | other.two)
    search = _Search(tables, upto, timeout, progress)
    if one == other:
        return Comparison(names, None, None, 0, proving.prove_identical(name, one, search.since))
    for heaps in search:
        ours, theirs = (table.text(0, heaps) for table in tables)
        if (heap := common_prefix(ours, theirs)) < heaps:
            result = proving.prove_first_difference(name, one, other, heap, search.since)
            return Comparison(names, heap, (ord(ours[heap]), ord(theirs[heap])), heap, result)
        if (found := tables[0].period(heaps)) and (needed := window_end(both, *found) + found[1]) <= heaps:
            return Comparison(names, None, None, needed - 1, proving.prove_same(name, one, other, *found, search.since))
    result = search.gave_up(
        name,
        f"{one.name} and {other.name} have the same Grundy values",
        "checked",
        method="search",
        rests_on=(SPARSE, *proving.assumed(both)),
        bound=f"heaps of up to {search.heaps - 1:,} stones",
        reason=f"no period is proved by those heaps; {search.reason}",
    )
    return Comparison(names, None, None, search.heaps - 1, result)
