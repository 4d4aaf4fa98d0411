"""A game's table as text and as CSV."""

import csv
import itertools
from collections.abc import Iterator
from typing import TextIO

from proofs.subjects.game.tables import Row, Table

_WIDEST_GRID = 100  # columns


def lines(table: Table) -> Iterator[str]:
    """A grid where just two coordinates vary, and otherwise a line for each position."""
    varying = [i for i, span in enumerate(table.spans) if len(span) > 1]
    if len(varying) == 2 and len(table.spans[varying[1]]) <= _WIDEST_GRID:
        yield from _grid(table, *varying)
        return
    widths = [max(len(name), len(str(span[-1]))) for name, span in zip(table.coordinates, table.spans, strict=True)]
    yield "  ".join([*map(str.rjust, table.coordinates, widths), "outcome", *["grundy"] * (not table.misere)])
    for row in table:
        cells = [*map(str.rjust, map(str, row.position), widths), "loss   " if row.losing else "win    "]
        yield "  ".join(cells if row.grundy is None else [*cells, f"{row.grundy:6}"]).rstrip()


def _grid(table: Table, down: int, across: int) -> Iterator[str]:
    def mark(row: Row) -> str:
        return "#" if row.losing else "." if row.grundy is None else str(row.grundy)

    marks = {(row.position[down], row.position[across]): mark(row) for row in table}
    rows, columns = table.spans[down], table.spans[across]
    width = max(map(len, itertools.chain(marks.values(), [str(columns[-1])])))
    corner = f"{table.coordinates[down]} \\ {table.coordinates[across]}"
    yield " ".join([corner, *[str(y).rjust(width) for y in columns]])
    for x in rows:
        yield " ".join([str(x).rjust(len(corner)), *[marks.get((x, y), "").rjust(width) for y in columns]]).rstrip()
    yield "# is a loss for the player to move; " + (
        ". is a win" if table.misere else "a number is a win, with its Grundy value"
    )


def write_csv(table: Table, file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow([*table.coordinates, "losing", "grundy"])
    writer.writerows((*row.position, int(row.losing), row.grundy) for row in table)
