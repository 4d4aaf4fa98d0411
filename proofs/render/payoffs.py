"""The table of a game for points, as cells of text, records for CSV, and JSON. Every value is exact."""

from collections.abc import Iterator, Sequence
from decimal import Context
from fractions import Fraction
from typing import Any

from algebra.rules.valuations.score import BestMove, ScoreRow
from algebra.terms.primitives import Value
from algebra.terms.text import value_text
from proofs.subjects.game.tables import ScoreTable

_PLAIN = 100  # a fraction with a larger denominator is hard to size up, so its decimal is shown too
_WIDEST_COLUMN = 44  # a longer cell juts out of its column, so that the short ones stay in sight


def value_names(table: ScoreTable) -> list[str]:
    points = [f"points({seat})" for seat in range(table.players)]
    return ["lead", *points] if table.players == 2 else points


def values_of(row: ScoreRow) -> list[Value]:
    return list(row.points) if row.lead is None else [row.lead, *row.points]


def moves_text(moves: Sequence[BestMove]) -> str:
    return " or ".join(map(str, moves))


def _with_decimal(value: Value) -> str:
    if isinstance(value, Fraction) and value.denominator > _PLAIN:
        return f"{value_text(value)} ({Context(prec=6).divide(value.numerator, value.denominator):g})"
    return value_text(value)


def heads(table: ScoreTable) -> list[str]:
    return [*table.coordinates, *value_names(table), "best"]


def cells(table: ScoreTable) -> Iterator[list[str]]:
    for row in table:
        yield [*map(value_text, row.position), *map(_with_decimal, values_of(row)), moves_text(row.best)]


def notes(table: ScoreTable) -> list[str]:
    return ["points(i) is what the player i seats after the mover can expect. Of moves that tie, the first is made."]


def lines(table: ScoreTable) -> Iterator[str]:
    rows = [heads(table), *cells(table)]
    widths = [max(len(cell) for cell in column if len(cell) <= _WIDEST_COLUMN) for column in zip(*rows, strict=True)]
    for *values, best in rows:
        yield "  ".join([*map(str.rjust, values, widths), best]).rstrip()
    yield from notes(table)


def records(table: ScoreTable) -> Iterator[list[str]]:
    yield heads(table)
    for row in table:
        yield [*map(value_text, (*row.position, *values_of(row))), moves_text(row.best)]


def json_rows(table: ScoreTable) -> Iterator[dict[str, Any]]:
    for row in table:
        yield {
            "position": row.position,
            "lead": None if row.lead is None else value_text(row.lead),
            "points": list(map(value_text, row.points)),
            "best": [{"move": each.move, "choices": dict(each.choices)} for each in row.best],
        }
