"""The picture of a table: its values against the position, or against an open parameter, coloured by the best move."""

import math
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from algebra.errors import InputError
from algebra.rules.graph import Position, position_text
from algebra.source import printable
from algebra.terms.primitives import Value
from algebra.terms.text import point_text
from proofs.render import payoffs, sides
from proofs.render.plots import COLOURS, MARKERS, Stroke, draw_strokes, move_label, panels, shown_range, stacked_axes
from proofs.subjects.game.tables import ScoreTable, Table, axes, standing_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from proofs.subjects.game.piecewise import Piece

_MOST_DOTS = 20_000  # positions; more are a blur, and slow to draw
_MOST_PANELS = 30  # positions, where a parameter is open
_MOST_VALUES = 4  # seats, each of which has a panel
_MOST_LINES = 3  # in a panel; if a second coordinate takes more values, the positions are laid out in a plane
_MOST_WRITTEN = 40  # positions that are named along an axis
_MOST_NAMED = 14  # moves in the legend
_HEIGHTS = {kind: height for height, kind in enumerate(["loss", "draw", "win", "R", "P", "D", "N", "L"])}
_SAMPLES = 120  # points of a curve, over the whole range


class _Dot(NamedTuple):
    position: Position
    values: list[float]
    kind: str  # what it is coloured by


def table_plot(table: Table, title: str) -> "Figure":
    named = zip(table.coordinates, table.spans, strict=True)
    fixed = point_text({name: span[0] for name, span in named if len(span) == 1})
    title = printable(": ".join(part for part in (title, fixed) if part)).replace("$", r"\$")
    if not len(table):
        raise InputError("there is nothing to draw: none of these positions meets `where`")
    if len(table) > _MOST_DOTS:
        raise InputError(f"a plot has room for {_MOST_DOTS:,} positions, and this table has {len(table):,}")
    try:
        if isinstance(table, ScoreTable) and table.open:
            return _against_parameter(table, table.open, title)
        return _against_position(table, title)
    except OverflowError:
        raise InputError("the values are too large to draw") from None


def _against_position(table: Table, title: str) -> "Figure":
    if isinstance(table, ScoreTable):
        names, key = payoffs.value_names(table)[:_MOST_VALUES], "move made"
        dots = [_Dot(row.position, list(map(float, payoffs.values_of(row))), _made(row.best)) for row in table]
    elif sides.has_values(table):
        names, key = ["mean value (computed)"], "outcome"
        dots = [_Dot(row.position, [math.nan if row.mean is None else float(row.mean)], row.outcome) for row in table]
    elif table.has_sides:
        names, key = [], "outcome"
        dots = [_Dot(row.position, [], sides.outcome(row)) for row in table]
    elif not table.valuation.must_end:
        names, key = [], "for the mover"
        dots = [_Dot(row.position, [], standing_in(table, row).noun) for row in table]
    else:
        names, key, finest = [table.valuation.finest.noun], "for the mover", table.valuation.finest.name
        dots = [_Dot(row.position, [float(getattr(row, finest))], standing_in(table, row).noun) for row in table]
    varying = sorted(axes(table), key=lambda i: -len(table.spans[i]))
    along = varying if len(varying) <= 2 else []
    if len(varying) == 2 and (not names or len(table.spans[varying[1]]) > _MOST_LINES):
        figure, shown = _in_a_plane(table, dots, varying, names[:1], title)
    elif names:
        figure, shown = _along_a_line(table, dots, along, names, title)
    else:
        kinds = sorted({dot.kind for dot in dots}, key=lambda kind: (_HEIGHTS.get(kind, len(_HEIGHTS)), kind))
        dots = [dot._replace(values=[kinds.index(dot.kind)]) for dot in dots]
        figure, shown = _along_a_line(table, dots, along, [key], title)
        shown[0].set_yticks(range(len(kinds)), kinds)
    _legend(figure, shown, key)
    return figure


def _made(best: Sequence[object]) -> str:
    return move_label(str(best[0])) if best else ""


def _along_a_line(
    table: Table, dots: Sequence[_Dot], varying: Sequence[int], names: Sequence[str], title: str
) -> tuple["Figure", Sequence["Axes"]]:
    """Along the first coordinate that varies, with a line for each value of the second; or else row by row."""
    figure, shown = stacked_axes(len(names), title)
    xs = [dot.position[varying[0]] for dot in dots] if varying else list(range(len(dots)))
    for place, (each, name) in enumerate(zip(shown, names, strict=True)):
        ys = [dot.values[place] for dot in dots]
        if len(varying) == 1:
            each.plot(xs, ys, color="#aaaaaa", linewidth=0.9)
        elif varying:
            other = varying[1]
            for value, dashes in zip(table.spans[other], ("-", "--", ":"), strict=False):
                on = [i for i, dot in enumerate(dots) if dot.position[other] == value]
                label = f"{table.coordinates[other]} = {value}"
                each.plot([xs[i] for i in on], [ys[i] for i in on], dashes, color="#999999", linewidth=0.9, label=label)
        _scatter(each, xs, ys, dots, max(6, min(36, 2400 / len(set(xs)))))
        each.set_ylabel(name)
    shown[-1].set_xlabel(table.coordinates[varying[0]] if varying else "positions, in the order of the table")
    if not varying and len(dots) <= _MOST_WRITTEN:
        written = [textwrap.shorten(position_text(dot.position), 24, placeholder=" ...") for dot in dots]
        shown[-1].set_xticks(xs, written, rotation=90, fontsize=8)
        shown[-1].set_xlabel(", ".join(table.coordinates))
    return figure, shown


def _in_a_plane(
    table: Table, dots: Sequence[_Dot], varying: Sequence[int], names: Sequence[str], title: str
) -> tuple["Figure", Sequence["Axes"]]:
    """The value as a shade in one panel, if one is named, and the moves in another."""
    import numpy as np

    figure, shown = panels(len(names) + 1, title, size=(4.6, 4.2))
    across, up = (table.spans[i] for i in varying)
    xs, ys = ([dot.position[i] for dot in dots] for i in varying)
    if names:
        grid = np.full((len(up), len(across)), np.nan)
        grid[np.subtract(ys, up[0]), np.subtract(xs, across[0])] = [dot.values[0] for dot in dots]
        extent = (across[0] - 0.5, across[-1] + 0.5, up[0] - 0.5, up[-1] + 0.5)
        figure.colorbar(shown[0].imshow(grid, origin="lower", extent=extent, aspect="auto"), label=names[0])
        shown[0].grid(False)
    _scatter(shown[-1], xs, ys, dots, max(1, min(60, (170 / len(across)) ** 2)))
    for each in shown:
        each.set(xlabel=table.coordinates[varying[0]], ylabel=table.coordinates[varying[1]])
        each.locator_params(integer=True)
    return figure, shown


def _scatter(each: "Axes", xs: Sequence[float], ys: Sequence[float], dots: Sequence[_Dot], size: float) -> None:
    places: dict[str, list[int]] = {}
    for i, dot in enumerate(dots):
        places.setdefault(dot.kind, []).append(i)
    ended = places.pop("", [])
    groups = [
        (on, {"color": COLOURS[n % len(COLOURS)], "marker": MARKERS[n % len(MARKERS)], "label": kind})
        for n, (kind, on) in enumerate(list(places.items())[:_MOST_NAMED])
    ]
    others = [i for on in list(places.values())[_MOST_NAMED:] for i in on]
    groups.append((others, {"color": "#999999", "marker": ".", "label": "another"}))
    groups.append((ended, {"color": "#777777", "marker": "x", "label": "no move"}))
    for on, style in groups:
        if on:
            each.scatter([xs[i] for i in on], [ys[i] for i in on], size, zorder=3, **style)  # type: ignore[arg-type]


def _against_parameter(table: ScoreTable, open: str, title: str) -> "Figure":
    """A panel for each position that has a move, or for each value if there is just one such position."""
    rows = [row for row in table if any(piece.best for piece in row.pieces)] or [next(iter(table))]
    if len(rows) > _MOST_PANELS:
        raise InputError(
            f"a plot against `{open}` has room for {_MOST_PANELS} positions, and this table has {len(rows):,} "
            "with a move; lower --upto, or fix a coordinate"
        )
    names = payoffs.value_names(table)[: _MOST_VALUES if len(rows) == 1 else 1]
    pieces = [piece for row in rows for piece in row.pieces]
    ends = shown_range([(piece.low, piece.high) for piece in pieces])
    if len(rows) == 1:
        figure, shown = stacked_axes(len(names), title, whole=False)
        shown[-1].set_xlabel(open)
    else:
        figure, shown = panels(len(rows), title, size=(2.5, 1.9))
        figure.supxlabel(open)
        figure.supylabel(names[0])
    kinds = list(dict.fromkeys(piece.best for piece in sorted(pieces, key=lambda piece: len(piece.best))))
    styles = {best: number for number, best in enumerate(kinds)}
    drawn = [(row, place) for row in rows for place in range(len(names))]
    for each, (row, place) in zip(shown, drawn, strict=True):
        draw_strokes(each, [_stroke(piece, place, ends, styles[piece.best]) for piece in row.pieces])
        if len(rows) == 1:
            each.set_ylabel(names[place])
        named = zip(table.coordinates, table.spans, row.position, strict=True)
        each.set_title(point_text({name: x for name, span, x in named if len(span) > 1}), fontsize=9)
    _legend(figure, shown, "best move")
    return figure


def _stroke(piece: "Piece", place: int, ends: tuple[float, float], style: int) -> Stroke:
    function = payoffs.values_of(piece)[place]
    low, high = ends[0] if piece.low is None else float(piece.low), ends[1] if piece.high is None else float(piece.high)
    steps = 2 + math.ceil(_SAMPLES * (high - low) / (ends[1] - ends[0] or 1))
    xs = [low] if low == high else [low + (high - low) * i / steps for i in range(steps)] + [high]
    label = move_label(payoffs.moves_text(piece.best)) or "no move"
    return Stroke(xs, [_height(function, x) for x in xs], label, style, is_tie=len(piece.best) > 1)


def _height(function: Value, x: float) -> float:
    try:
        return float(function(Fraction(x)))
    except ZeroDivisionError:  # at an end that is left out
        return math.nan


def _legend(figure: "Figure", shown: Sequence["Axes"], title: str) -> None:
    entries: dict[str, Any] = {}
    for each in shown:
        handles, labels = each.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    labels = list(entries)[: _MOST_NAMED + _MOST_LINES + 2]
    if len(labels) < len(entries):
        title += f" ({len(labels)} of {len(entries)})"
    figure.legend([entries[label] for label in labels], labels, title=title, frameon=False, loc="outside right center")
