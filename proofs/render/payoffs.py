"""The table of a game for points, as cells of text, records for CSV, and JSON. Every value is exact."""

from collections.abc import Iterator, Sequence
from decimal import Context
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from algebra.rules.valuations.score import BestMove, ScoreRow
from algebra.terms.primitives import Value
from algebra.terms.text import value_text
from proofs.claims.describing import one_line, text_cell
from proofs.subjects.game.tables import ScoreTable

if TYPE_CHECKING:
    from algebra.rules.parametric.roots import Root
    from proofs.subjects.game.piecewise import Piece

_ROOT_DIGITS = 12
_PLAIN = 100  # a fraction with a larger denominator is hard to size up, so its decimal is shown too
_WIDEST_COLUMN = 44  # a longer cell juts out of its column, so that the short ones stay in sight


def value_names(table: ScoreTable) -> list[str]:
    points = [f"points({seat})" for seat in range(table.players)]
    return ["lead", *points] if table.players == 2 else points


def values_of(row: "ScoreRow | Piece") -> list[Value]:
    return list(row.points) if row.lead is None else [row.lead, *row.points]


def moves_text(moves: Sequence[BestMove]) -> str:
    return one_line(" or ".join(map(str, moves)))


def _decimal(value: Fraction, digits: int) -> str:
    return f"{Context(prec=digits).divide(value.numerator, value.denominator):g}"


def _with_decimal(value: Value) -> str:
    if isinstance(value, Fraction) and value.denominator > _PLAIN:
        return f"{value_text(value)} ({_decimal(value, 6)})"
    return value_text(value)


class Sheet:
    """The cells that a reader sees. An irrational end of a piece has a short name, which the notes explain."""

    def __init__(self, table: ScoreTable) -> None:
        self._table = table
        self._roots: dict[Root, str] = {}
        self.heads = [*table.coordinates, *([table.open] if table.open else []), *value_names(table), "best"]

    def rows(self) -> Iterator[list[str]]:
        for row in self._table:
            position = list(map(value_text, row.position))
            if self._table.open is None:
                yield [*position, *map(_with_decimal, values_of(row)), moves_text(row.best)]
                continue
            for piece in row.pieces:
                yield [*position, self._stretch(piece), *map(str, values_of(piece)), moves_text(piece.best)]

    def _stretch(self, piece: "Piece") -> str:
        name = self._table.open
        if piece.low is None and piece.high is None:
            return f"any {name}"
        if piece.low == piece.high:
            return f"{name} = {self._end(piece.low)}"
        if piece.high is None:
            return f"{name} {'>=' if piece.includes_low else '>'} {self._end(piece.low)}"
        start = "" if piece.low is None else f"{self._end(piece.low)} {'<=' if piece.includes_low else '<'} "
        return f"{start}{name} {'<=' if piece.includes_high else '<'} {self._end(piece.high)}"

    def _end(self, end: Any) -> str:
        if isinstance(end, Fraction):
            return value_text(end)
        return self._roots.setdefault(end, f"{self._table.open}_{len(self._roots) + 1}")

    def notes(self) -> Iterator[str]:
        """For the rows that have been made."""
        if not len(self._table):
            yield "None of these positions meets `where`."
            return
        for root, name in self._roots.items():
            yield f"{name} = {_decimal(root.low, _ROOT_DIGITS)} is a root of {_polynomial(root, self._table)}."
        yield "points(i) is what the player i seats after the mover can expect. Of moves that tie, the first is made."
        if self._table.open:
            yield "Where two stretches meet, the moves of both may tie."


def _polynomial(root: "Root", table: ScoreTable) -> str:
    from algebra.rules.parametric.functions import polynomial_text

    return polynomial_text(root.polynomial, str(table.open))


def lines(table: ScoreTable) -> Iterator[str]:
    sheet = Sheet(table)
    rows = [sheet.heads, *sheet.rows()]
    columns = zip(*rows, strict=True)
    widths = [max((len(cell) for cell in column if len(cell) <= _WIDEST_COLUMN), default=0) for column in columns]
    for *values, best in rows:
        yield "  ".join([*map(str.rjust, values, widths), best]).rstrip()
    yield from sheet.notes()


def records(table: ScoreTable) -> Iterator[list[str]]:
    """For CSV: a record for each position, or for each of its pieces."""

    def end(x: Any) -> str:
        if x is None or isinstance(x, Fraction):
            return "" if x is None else value_text(x)
        return f"{_decimal(x.low, _ROOT_DIGITS)} (root of {_polynomial(x, table)})"

    ends = ["low", "includes_low", "high", "includes_high"] if table.open else []
    yield [*table.coordinates, *ends, *value_names(table), "best"]
    for row in table:
        position = list(map(value_text, row.position))
        if table.open is None:
            yield [*position, *map(value_text, values_of(row)), text_cell(moves_text(row.best))]
            continue
        for piece in row.pieces:
            stretch = [end(piece.low), str(int(piece.includes_low)), end(piece.high), str(int(piece.includes_high))]
            yield [*position, *stretch, *map(str, values_of(piece)), text_cell(moves_text(piece.best))]


def json_rows(table: ScoreTable) -> Iterator[dict[str, Any]]:
    def end(x: Any) -> object:
        if x is None or isinstance(x, Fraction):
            return None if x is None else value_text(x)
        return {
            "root_of": _polynomial(x, table),
            "between": [value_text(x.low), value_text(x.high)],
            "decimal": float(x),
        }

    def piece(each: "Piece") -> dict[str, Any]:
        return each._asdict() | {"low": end(each.low), "high": end(each.high)} | _json_values(each)

    for row in table:
        values = {"pieces": list(map(piece, row.pieces))} if table.open else _json_values(row)
        yield {"position": row.position, **values}


def _json_values(row: "ScoreRow | Piece") -> dict[str, Any]:
    return {
        "lead": None if row.lead is None else value_text(row.lead),
        "points": list(map(value_text, row.points)),
        "best": [{"move": each.move, "choices": dict(each.choices)} for each in row.best],
    }
