"""The papers' pictures: Matplotlib's figures made to suit a page, and the numbers behind those that templates draw."""

import io
import re
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from algebra.games.lightsout.puzzles import Grid
from algebra.games.lightsout.table import effect_masks, grundy_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The colours of render/plots.py, and the style sheet's names for them, which change in the dark.
_COLOURS = {
    "#000000": "ink", "#ffffff": "card", "#e4e4e4": "line", "#777777": "soft",
    "#0072b2": "one", "#d55e00": "two", "#009e73": "three",
}  # fmt: skip
_WIDTH, _LAYER = 640, 46  # of the layered graph
_START = 0b010_110_011  # its top. An even number of presses clear this board, so the value 2 occurs


def inline(figure: "Figure", name: str) -> str:
    """The figure as an SVG element as wide as a phone, with its legends above the axes and its title left out."""
    from matplotlib import rc_context

    figure.suptitle("")
    figure.set_size_inches(4.4, 0.3 + 2.9 * len(figure.axes))
    for axes in figure.axes:
        axes.locator_params(axis="x", nbins=8)
        axes.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=1, borderpad=0)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(written := io.StringIO(), format="svg", transparent=True)
    svg = written.getvalue()
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r"<svg[^>]*(viewBox=\"[^\"]*\")[^>]*>", r'<svg class="plot" aria-hidden="true" \1>', svg)
    svg = re.sub(r"(?<=<g) id=\"[^\"]*\"|font-family: [^;\"]*;?", "", svg)
    svg = re.sub("|".join(_COLOURS), lambda colour: f"var(--{_COLOURS[colour[0]]})", svg)
    return re.sub(r"\s+", " ", svg)


def widened(figure: "Figure", reach: int) -> "Figure":
    """A payoff graph with its two tails drawn on to ±`reach`, so that several can be compared on one scale."""
    (axes,) = figure.axes
    lines = [(line, np.array(line.get_xydata())) for line in axes.lines[1:]]  # the first is the zero line
    xs = np.concatenate([points[:, 0] for _, points in lines])
    for line, points in lines:  # each piece is two points and a gap
        for end, other, tail, x in (0, 1, np.nanmin(xs), -reach), (-2, -3, np.nanmax(xs), reach):
            if points[end, 0] == tail:
                along = points[end] - points[other]
                points[end] += along * (x - tail) / along[0]
        line.set_data(*points.T)
    axes.set(xlim=(-reach, reach), ylim=(-2.5, 4.5))
    return figure


def duel() -> dict[str, Any]:
    """Two-player Lights Out with the cross, on 3 by 3: the game from one board, and the decision tree."""
    grid = Grid(3, 3)
    effects, values, everything = effect_masks(grid), grundy_table(grid), 2**grid.lights - 1
    bits = [1 << grid.lights - 1 - light for light in range(grid.lights)]

    # One start has one board for each set of unpressed lights, so that set names the position.
    lit, layers, moves = {everything: _START}, [[everything]], list[tuple[int, int]]()
    while True:
        new: dict[int, int] = {}
        for free in filter(lit.__getitem__, layers[-1]):
            reached = {free ^ bit: lit[free] ^ effect for bit, effect in zip(bits, effects, strict=True) if free & bit}
            moves += [(free, after) for after in reached]
            new |= reached
        if not new:
            break
        lit |= new
        layers.append(sorted(new))
    widest = max(map(len, layers))
    at = {
        free: (round(_WIDTH * (0.5 + ((i + 0.5) / len(layer) - 0.5) * (len(layer) / widest) ** 0.5)), _LAYER * depth)
        for depth, layer in enumerate(layers)
        for i, free in enumerate(layer)
    }

    leaves: list[Counter[int]] = [Counter() for _ in range(4)]
    for board, row in enumerate(values):
        clearing = sum(bit for bit, effect in zip(bits, effects, strict=True) if effect == board)
        for free, value in enumerate(row):
            leaves[0 if not board else 1 if free.bit_count() % 2 else 2 if free & clearing else 3][value] += 1
    return {
        "start": f"{_START >> 6:03b}, {_START >> 3 & 7:03b} and {_START & 7:03b}",
        "layers": [[(*at[free], values[lit[free]][free], not lit[free]) for free in layer] for layer in layers],
        "moves": [(*at[a], *at[b]) for a, b in moves],
        "leaves": [(sorted(leaf), leaf.total()) for leaf in leaves],
    }
