"""Matplotlib's figures, made to suit a page."""

import io
import re
from typing import TYPE_CHECKING

from proofs.render.plots import DRAWING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The colours of render/plots.py, and the style sheet's names for them, which change in the dark.
_COLOURS = {
    "#000000": "ink", "#ffffff": "card", "#e4e4e4": "line", "#777777": "soft",
    "#0072b2": "one", "#d55e00": "two", "#009e73": "three",
}  # fmt: skip


def inline(figure: "Figure", name: str) -> str:
    """The figure as an SVG element as wide as a phone, with its legends above the axes and its title left out."""
    from matplotlib import rc_context

    figure.suptitle("")
    figure.set_size_inches(4.4, 0.3 + 2.9 * len(figure.axes))
    for axes in figure.axes:
        axes.locator_params(axis="x", nbins=8)
        axes.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=1, borderpad=0)
    with DRAWING, rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(written := io.StringIO(), format="svg", transparent=True)
    svg = written.getvalue()
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r"<svg[^>]*(viewBox=\"[^\"]*\")[^>]*>", r'<svg class="plot" aria-hidden="true" \1>', svg)
    svg = re.sub(r"(?<=<g) id=\"[^\"]*\"|font-family: [^;\"]*;?", "", svg)
    svg = re.sub("|".join(_COLOURS), lambda colour: f"var(--{_COLOURS[colour[0]]})", svg)
    return re.sub(r"\s+", " ", svg)
