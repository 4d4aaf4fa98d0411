"""The words of a table of a game of Left and Right, for a terminal or a notebook."""

from collections.abc import Iterator

from algebra.rules.valuations.sides import EQUALS, SidesDrawsRow, SidesRow
from algebra.terms.text import value_text
from proofs.subjects.game.tables import UNDECIDED, Table

COMPUTED = ("value", "mean", "temperature")  # the fields that come from canonical forms
IN_A_GRID, _IN_A_LINE = 12, 72  # characters of a value


def has_values(table: Table) -> bool:
    return EQUALS in table.valuation.quantities


def outcome(row: SidesRow | SidesDrawsRow) -> str:
    return row.outcome or UNDECIDED.mark


def value(row: SidesRow, width: float) -> str:
    if row.value is None:
        return UNDECIDED.mark
    return row.value if len(row.value) <= width else f"{row.value[: int(width) - 3]}..."


def _width(table: Table) -> float:
    """One position that is asked for by name gets all of its value."""
    return float("inf") if all(len(span) == 1 for span in table.spans) else _IN_A_LINE


def heads(table: Table) -> list[str]:
    if not table.valuation.must_end:
        return [*table.coordinates, "outcome", "Left first", "Right first"]
    return [*table.coordinates, "outcome", *(["temperature", "value"] if has_values(table) else [])]


def cells(table: Table, row: SidesRow | SidesDrawsRow) -> list[str]:
    found = [*map(value_text, row.position), outcome(row)]
    if isinstance(row, SidesDrawsRow):
        return [*found, row.left_first or UNDECIDED.noun, row.right_first or UNDECIDED.noun]
    if not has_values(table):
        return found
    return [
        *found,
        UNDECIDED.mark if row.temperature is None else value_text(row.temperature),
        value(row, _width(table)),
    ]


def legend(table: Table) -> str:
    known = "L is a win for Left, R for Right, N for the player who moves first, and P for the other"
    if table.valuation.must_end:
        return known
    return f"{known}; D is a draw; two letters give the winner if Left starts, and if Right does; ? is undecided"


def notes(table: Table) -> Iterator[str]:
    """For under a list of rows."""
    yield legend(table)
    if has_values(table):
        yield from value_notes(table, _width(table))


def value_notes(table: Table, width: float) -> Iterator[str]:
    values = {row.value for row in table}
    has_arrows = any(arrow in each for each in values if each for arrow in "^v")
    yield "values are canonical forms: computed, not proved" + ("; ^ is up and v is down" if has_arrows else "")
    if any(each and len(each) > width for each in values):
        yield "a value that ends in ... is whole with --json or --csv, or if every coordinate is fixed"
    if None in values:
        yield "a value that is shown as ? is too large to work out, or to write"
