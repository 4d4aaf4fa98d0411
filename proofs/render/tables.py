"""A game's table as text, as CSV and as JSON."""

import csv
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, TextIO

from algebra.rules.valuations.impartial import Row
from algebra.terms.text import value_text
from proofs.render import payoffs, sides
from proofs.render.columns import columns
from proofs.subjects.game.tables import ScoreTable, Span, Table, axes, legend, number_in, standing_in

_WIDEST_GRID = 100  # columns


def lines(table: Table) -> Iterator[str]:
    """A grid where just two integers vary, and otherwise a line for each position."""
    if isinstance(table, ScoreTable):
        yield from payoffs.lines(table)
        return
    varying = axes(table)
    is_grid = len(varying) == 2 and len(table.spans[varying[1]]) <= _WIDEST_GRID
    if table.has_sides:
        yield from _of_sides(table, varying if is_grid else [])
        return
    valuation = table.valuation
    if is_grid:
        yield from _grid(table, varying, partial(_mark, table))
        yield valuation.standings[0].mark + legend(valuation, lambda standing: standing.mark)
        return
    numbers = [] if valuation.finest is valuation.outcome else [valuation.finest.name]
    widths = _widths(table)
    yield "  ".join([*map(str.rjust, table.coordinates, widths), valuation.outcome.noun, *numbers])
    for row in table:
        cells = list(map(str.rjust, map(value_text, row.position), widths))
        cells.append(standing_in(table, row).noun.ljust(len(valuation.outcome.noun)))
        cells += [str(getattr(row, name)).rjust(len(name)) for name in numbers]
        yield "  ".join(cells).rstrip()


def _widths(table: Table) -> list[int]:
    return [max(len(name), _width(span)) for name, span in zip(table.coordinates, table.spans, strict=True)]


def _width(span: Span) -> int:
    longest = [span[0], span[-1]] if isinstance(span, range) else span
    return max(len(value_text(value)) for value in longest)


def _of_sides(table: Table, varying: list[int]) -> Iterator[str]:
    """A grid of outcomes and one of values, or else a line for each position."""
    if not varying:
        widths = _widths(table)
        rows = [sides.heads(table), *[sides.cells(table, row) for row in table]]
        yield from columns([[*map(str.rjust, row, widths), *row[len(widths) :]] for row in rows])
        yield from sides.notes(table)
        return
    yield from _grid(table, varying, sides.outcome)
    yield sides.legend(table)
    if sides.has_values(table):
        yield ""
        yield from _grid(table, varying, partial(sides.value, width=sides.IN_A_GRID))
        yield from sides.value_notes(table, sides.IN_A_GRID)


def _mark(table: Table, row: Row) -> str:
    number = number_in(table, row)
    return standing_in(table, row).mark if number is None else str(number)


def _grid(table: Table, varying: list[int], mark: Callable[[Any], str]) -> Iterator[str]:
    down, across = varying
    marks = {(row.position[down], row.position[across]): mark(row) for row in table}
    rows, heads = table.spans[down], table.spans[across]
    width = max([_width(heads), *map(len, marks.values())])
    corner = f"{table.coordinates[down]} \\ {table.coordinates[across]}"
    yield " ".join([corner, *[str(y).rjust(width) for y in heads]])
    for x in rows:
        yield " ".join([str(x).rjust(len(corner)), *[marks.get((x, y), "").rjust(width) for y in heads]]).rstrip()


def write_csv(table: Table, file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    if isinstance(table, ScoreTable):
        writer.writerows(payoffs.records(table))
        return
    writer.writerow([*table.coordinates, *table.valuation.columns])
    for position, *values in table:
        coordinates = [value_text(x) if isinstance(x, tuple) else x for x in position]
        writer.writerow([*coordinates, *[int(value) if isinstance(value, bool) else _exact(value) for value in values]])


def _exact(value: object) -> object:
    return value_text(value) if isinstance(value, Fraction) else value


def json_fields(table: Table) -> dict[str, Any]:
    """A real parameter is written as text, such as "1/6", so that it stays exact."""
    rows = list(payoffs.json_rows(table)) if isinstance(table, ScoreTable) else [row._asdict() for row in table]
    if table.reals:
        for row in rows:
            named = zip(table.coordinates, row["position"], strict=True)
            row["position"] = [value_text(x) if name in table.reals else x for name, x in named]
    open = {"open": table.open} if isinstance(table, ScoreTable) and table.open else {}
    computed = {"computed": sides.COMPUTED} if sides.has_values(table) else {}
    if computed:
        rows = [{name: _exact(value) for name, value in row.items()} for row in rows]
    return {"coordinates": table.coordinates, **open, **computed, "rows": rows}
