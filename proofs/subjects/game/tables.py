"""A game's table of values."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard
from algebra.language.operations import convert
from algebra.limits import TABLE_POSITIONS, Deadline, deep_stack, positive_seconds
from algebra.rules.graph import Position
from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.impartial import Misere, Row
from algebra.rules.valuations.valuation import Standing
from algebra.rules.valued import ValuedGame
from algebra.source import did_you_mean, quoted
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import INT
from algebra.terms.tree import apply, const
from proofs import hooks
from proofs.methods.context import Context
from proofs.subjects.game.game import Game


class Table:
    """The rows of the legal positions, in lexicographic order. `table[position]` gives one of them."""

    def __init__(
        self, coordinates: Sequence[str], spans: Sequence[range], values: Sequence[int], valuation: Valuation
    ) -> None:
        self.coordinates = tuple(coordinates)
        self.spans, self._values, self.valuation = spans, values, valuation

    @property
    def misere(self) -> bool:
        return isinstance(self.valuation, Misere)

    def __iter__(self) -> Iterator[Row]:
        everywhere = zip(itertools.product(*self.spans), self._values, strict=True)
        return (self.valuation.row(position, value) for position, value in everywhere if value >= 0)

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
        row: Row = self.valuation.row(position, self._values[index])
        return row


def standing_in(table: Table, row: Row) -> Standing:
    return table.valuation.standing(getattr(row, table.valuation.outcome.name))


def number_in(table: Table, row: Row) -> int | None:
    """The value that a grid shows in place of the standing: one that tells more, where the position is not lost."""
    valuation = table.valuation
    if valuation.finest is valuation.outcome or standing_in(table, row) is valuation.standings[0]:
        return None
    number: int = getattr(row, valuation.finest.name)
    return number


def legend(valuation: Valuation, sign: Callable[[Standing], str]) -> str:
    """What a grid's signs mean, after the sign of the worst standing."""
    worst, *others = valuation.standings
    if valuation.finest is valuation.outcome:
        meanings = [f"{sign(standing)} is a {standing.noun}" for standing in others]
    else:
        meanings = [f"a number is a {standing.noun}, with its {valuation.finest.noun}" for standing in others]
    return "; ".join([f" is a {worst.noun} for the player to move", *meanings])


def tabulate(game: Game, upto: int, fixed: Mapping[str, int], timeout: float) -> Table:
    names = [variable.data for variable in game.draft.variables]
    spans = _spans(names, upto, fixed)
    deadline = Deadline(positive_seconds(timeout))
    context = Context(deadline, Evaluator(deadline))
    try:
        with deep_stack():
            values = values_within(context, game.valued(context), spans, game.valuation.finest)
            return Table(names, spans, values, game.valuation)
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


def values_within(context: Context, game: ValuedGame, spans: Sequence[range], quantity: Quantity) -> Sequence[int]:
    """The quantity's values as integers, in lexicographic order, with -1 where a position is not legal."""
    compiled = game.table(quantity)
    if compiled and not any(span.start for span in spans):
        with suppress(TooHard):
            return compiled.box(tuple(span[-1] for span in spans), context.deadline)
    context.evaluator.allow(math.inf)
    entry = apply("ite", game.rules.legal, convert(game.here(quantity), INT), const(-1))
    return [context.evaluator.value(entry, game.rules.point(position)) for position in itertools.product(*spans)]
