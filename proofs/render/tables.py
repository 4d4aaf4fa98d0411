"""A game's table as text, as CSV and as JSON."""

import csv
from collections.abc import Iterator
from typing import Any, TextIO

from algebra.rules.valuations.impartial import Row
from algebra.terms.text import value_text
from proofs.render import payoffs
from proofs.subjects.game.tables import ScoreTable, Span, Table, axes, legend, number_in, standing_in

_WIDEST_GRID = 100  # columns


def lines(table: Table) -> Iterator[str]:
    """A grid where just two integers vary, and otherwise a line for each position."""
    if isinstance(table, ScoreTable):
        yield from payoffs.lines(table)
        return
    varying = axes(table)
    if len(varying) == 2 and len(table.spans[varying[1]]) <= _WIDEST_GRID:
        yield from _grid(table, *varying)
        return
    valuation = table.valuation
    numbers = [quantity.name for quantity in valuation.quantities if quantity is not valuation.outcome]
    widths = [max(len(name), _width(span)) for name, span in zip(table.coordinates, table.spans, strict=True)]
    yield "  ".join([*map(str.rjust, table.coordinates, widths), valuation.outcome.noun, *numbers])
    for row in table:
        cells = list(map(str.rjust, map(value_text, row.position), widths))
        cells.append(standing_in(table, row).noun.ljust(len(valuation.outcome.noun)))
        cells += [str(getattr(row, name)).rjust(len(name)) for name in numbers]
        yield "  ".join(cells).rstrip()


def _width(span: Span) -> int:
    longest = [span[0], span[-1]] if isinstance(span, range) else span
    return max(len(value_text(value)) for value in longest)


def _grid(table: Table, down: int, across: int) -> Iterator[str]:
    def mark(row: Row) -> str:
        number = number_in(table, row)
        return standing_in(table, row).mark if number is None else str(number)

    marks = {(row.position[down], row.position[across]): mark(row) for row in table}
    rows, columns = table.spans[down], table.spans[across]
    width = max([_width(columns), *map(len, marks.values())])
    corner = f"{table.coordinates[down]} \\ {table.coordinates[across]}"
    yield " ".join([corner, *[str(y).rjust(width) for y in columns]])
    for x in rows:
        yield " ".join([str(x).rjust(len(corner)), *[marks.get((x, y), "").rjust(width) for y in columns]]).rstrip()
    yield table.valuation.standings[0].mark + legend(table.valuation, lambda standing: standing.mark)


def write_csv(table: Table, file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    if isinstance(table, ScoreTable):
        writer.writerows(payoffs.records(table))
        return
    writer.writerow([*table.coordinates, *table.valuation.columns])
    for position, *values in table:
        coordinates = [value_text(x) if isinstance(x, tuple) else x for x in position]
        writer.writerow([*coordinates, *[int(value) if isinstance(value, bool) else value for value in values]])


def json_fields(table: Table) -> dict[str, Any]:
    """A real parameter is written as text, such as "1/6", so that it stays exact."""
    rows = list(payoffs.json_rows(table)) if isinstance(table, ScoreTable) else [row._asdict() for row in table]
    if table.reals:
        for row in rows:
            named = zip(table.coordinates, row["position"], strict=True)
            row["position"] = [value_text(x) if name in table.reals else x for name, x in named]
    open = {"open": table.open} if isinstance(table, ScoreTable) and table.open else {}
    return {"coordinates": table.coordinates, **open, "rows": rows}
