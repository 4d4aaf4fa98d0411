"""The look that plots share, and saving one. Matplotlib is imported only when one is drawn."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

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
DASHES = ("-", "--", ":", "-.")
_MOST_NAMED = 12  # lines in a legend


def stacked_axes(rows: int, title: str) -> tuple["Figure", list["Axes"]]:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(9, 2 + 2.6 * rows), dpi=120, layout="constrained")
    figure.suptitle(textwrap.shorten(title, 100, placeholder=" ..."))
    axes = list(figure.subplots(rows, 1, sharex=True, squeeze=False).flat)
    for each in axes:
        each.grid(color="#e4e4e4")
        each.set_axisbelow(True)
        each.spines[["top", "right"]].set_visible(False)
        each.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], nbins=14))
    return figure, axes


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
    with replacing(path) as file, DRAWING:
        figure.savefig(file.buffer, format=kind)
