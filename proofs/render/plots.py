"""The look that plots share, and saving one. Matplotlib is imported only when one is drawn."""

import math
import textwrap
import warnings
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, SupportsFloat

from algebra.errors import InputError
from algebra.source import printable
from algebra.threads import new_lock
from proofs.files.writing import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")
DRAWING = new_lock()  # matplotlib's settings and its caches of text are the whole process's

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # Okabe and Ito's
MARKERS = "osD^vP"
DASHES = ("-", "--", ":", "-.")
_MOST_NAMED = 12  # lines in a legend


class Stroke(NamedTuple):
    """A piece of a graph, along which the same moves are best."""

    xs: Sequence[float]
    ys: Sequence[float]
    label: str
    style: int  # strokes with the same number look alike
    is_tie: bool


def stacked_axes(rows: int, title: str, whole: bool = True) -> tuple["Figure", list["Axes"]]:
    """They share an axis, which is marked only at whole numbers if `whole`."""
    from matplotlib.ticker import MaxNLocator

    figure = _figure(9, 2 + 2.6 * rows, title)
    axes = list(map(_plain, figure.subplots(rows, 1, sharex=True, squeeze=False).flat))
    for each in axes:
        each.xaxis.set_major_locator(MaxNLocator(integer=whole, steps=[1, 2, 5, 10], nbins=14))
    return figure, axes


def panels(count: int, title: str, size: tuple[float, float]) -> tuple["Figure", list["Axes"]]:
    """Side by side and in rows, each of this size in inches, with room for a legend at the right."""
    across = math.ceil(math.sqrt(count))
    down = math.ceil(count / across)
    figure = _figure(2.6 + size[0] * across, 0.9 + size[1] * down, title)
    return figure, [_plain(figure.add_subplot(down, across, place + 1)) for place in range(count)]


def _figure(width: float, height: float, title: str) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), dpi=120, layout="constrained")
    figure.suptitle(textwrap.shorten(title, 100, placeholder=" ..."))
    return figure


def _plain(axes: "Axes") -> "Axes":
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def shown_range(stretches: Sequence[tuple[SupportsFloat | None, SupportsFloat | None]]) -> tuple[float, float]:
    """It holds every end, and has a margin on a side where a stretch has none."""
    ends = [float(end) for stretch in stretches for end in stretch if end is not None] or [0.0]
    low, high = min(ends), max(ends)
    margin = max(2, (high - low) / 10)
    if any(start is None for start, _ in stretches):
        low -= margin
    if any(end is None for _, end in stretches):
        high += margin
    return low, high


def move_label(moves: str) -> str:
    """For a legend, where a dollar would start a formula, and an underscore at the start would hide the entry."""
    label = textwrap.fill(textwrap.shorten(printable(moves), 90, placeholder=" ..."), 32).replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label


def draw_strokes(axes: "Axes", strokes: Iterable[Stroke]) -> None:
    """A tie is dashed, and a stroke of one point is a dot."""
    for number, alike in groupby(sorted(strokes, key=attrgetter("style")), key=attrgetter("style")):
        xs: list[float] = []
        ys: list[float] = []
        dots = []
        for stroke in alike:
            if len(stroke.xs) == 1:
                dots.append(len(xs))
            xs += [*stroke.xs, math.nan]
            ys += [*stroke.ys, math.nan]
        dashes = DASHES[(number // len(COLOURS) * 2 + stroke.is_tie) % len(DASHES)]
        (line,) = axes.plot(xs, ys, dashes, color=COLOURS[number % len(COLOURS)], linewidth=2.2, label=stroke.label)
        if dots:
            line.set(marker="o", markersize=5, markevery=dots)


def side_legend(axes: "Axes", title: str) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if len(labels) > _MOST_NAMED:
        title += f" ({_MOST_NAMED} of {len(labels)})"
    axes.legend(
        handles[:_MOST_NAMED], labels[:_MOST_NAMED], title=title, frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
    )


def picture_format(path: Path, option: str = "--plot") -> str:
    if (suffix := path.suffix.lower()[1:]) not in FORMATS:
        raise InputError(f"{option}: {printable(str(path))} should end in .png, .svg or .pdf")
    return suffix


def save(figure: "Figure", path: Path) -> None:
    kind = picture_format(path)
    with replacing(path) as file, DRAWING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # a letter that the font lacks is drawn as a box
        figure.savefig(file.buffer, format=kind)
