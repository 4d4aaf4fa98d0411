"""A game's table of values."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard
from algebra.language.operations import convert
from algebra.limits import TABLE_POSITIONS, Deadline, deep_stack, positive_seconds
from algebra.rules.graph import Position
from algebra.source import did_you_mean, quoted
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import INT
from algebra.terms.tree import apply, const
from proofs import hooks
from proofs.methods.context import Context
from proofs.subjects.game.game import Game
from proofs.subjects.game.setting import Played, Ruled


class Row(NamedTuple):
    position: Position  # the parameters come last
    losing: bool
    grundy: int | None  # None in misere play


class Table:
    """The rows of the legal positions, in lexicographic order. `table[position]` gives one of them."""

    def __init__(self, coordinates: Sequence[str], spans: Sequence[range], values: Sequence[int], misere: bool) -> None:
        self.coordinates = tuple(coordinates)
        self.spans, self._values, self.misere = spans, values, misere

    def _row(self, position: Position, value: int) -> Row:
        return Row(position, bool(value), None) if self.misere else Row(position, value == 0, value)

    def __iter__(self) -> Iterator[Row]:
        everywhere = zip(itertools.product(*self.spans), self._values, strict=True)
        return (self._row(position, value) for position, value in everywhere if value >= 0)

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def __len__(self) -> int:
        return len(self._values) - self._values.count(-1)

    def __getitem__(self, position: int | Position) -> Row:
        position, index = position if isinstance(position, tuple) else (position,), 0
        if len(position) != len(self.spans) or not all(map(range.__contains__, self.spans, position)):
            raise KeyError(position)
        for span, x in zip(self.spans, position, strict=True):
            index = index * len(span) + x - span.start
        if self._values[index] < 0:
            raise KeyError(position)
        return self._row(position, self._values[index])


def tabulate(game: Game, upto: int, fixed: Mapping[str, int], timeout: float) -> Table:
    names = [variable.data for variable in game.draft.variables]
    spans = _spans(names, upto, fixed)
    deadline = Deadline(positive_seconds(timeout))
    context = Context(deadline, Evaluator(deadline))
    try:
        with deep_stack():
            setting = game.examine(context)
            assert isinstance(setting, Played)
            misere = setting.rules.misere
            return Table(names, spans, values_within(context, setting, spans, "losing" if misere else "grundy"), misere)
    except (IllPosed, TooHard, Endless) as error:
        raise InputError(f"game {quoted(game.name)}: {error}") from None
    except OutOfTime:
        raise InputError(
            f"the table was not finished in {timeout:g} s; ask for less, or allow a longer timeout"
        ) from None


def _spans(names: Sequence[str], upto: int, fixed: Mapping[str, int]) -> list[range]:
    for name, value in [("upto", upto), *fixed.items()]:
        if isinstance(value, bool) or not isinstance(value, int) or value < 0:
            raise InputError(f"{quoted(name)} must be a whole number from 0 on, not {quoted(value)}")
    if unknown := [name for name in fixed if name not in names]:
        raise InputError(f"the game has no coordinate {quoted(unknown[0])}.{did_you_mean(unknown[0], names)}")
    if (upto + 1) ** (len(names) - len(fixed)) > TABLE_POSITIONS:
        raise InputError(f"that table is too large; the limit is {TABLE_POSITIONS:,} positions")
    return [range(fixed[name], fixed[name] + 1) if name in fixed else range(upto + 1) for name in names]


def values_within(context: Context, setting: Played, spans: Sequence[range], name: str) -> Sequence[int]:
    """Those of `losing` or of `grundy`, in lexicographic order, with -1 where a position is not legal."""
    compiled = setting.game.compiled[name].table() if isinstance(setting, Ruled) else None
    if compiled and not any(span.start for span in spans):
        with suppress(TooHard):
            return compiled.box(tuple(span[-1] for span in spans), context.deadline)
    context.evaluator.allow(math.inf)
    entry = apply("ite", setting.legal, convert(setting.names[name], INT), const(-1))
    everywhere = (dict(zip(setting.variables, position, strict=True)) for position in itertools.product(*spans))
    return [context.evaluator.value(entry, point) for point in everywhere]
