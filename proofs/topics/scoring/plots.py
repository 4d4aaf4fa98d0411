"""The picture of scoring Nim. Matplotlib is imported only when it is drawn."""

import textwrap
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from algebra.games.scoring.solver import Position, graph, solve
from algebra.takeaway import Number, Take
from proofs.render.plots import COLOURS, DASHES, side_legend, stacked_axes
from proofs.topics.scoring.words import moves_text
from proofs.topics.shared.words import rules_text, stones_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def payoff_plot(stones: int | Iterable[int], bonus: Number | None = None, *, take: Take | None = None) -> "Figure":
    """The payoff against the bonus, coloured by the best moves. A bonus that is given is marked."""
    position = Position.read(stones, take)
    heaps, take = position.heaps, position.take or "any"
    pieces, marked = graph(heaps, take=take), None if bonus is None else solve(heaps, bonus, take=take)
    corners = [piece.low for piece in pieces if piece.low is not None] + ([marked.bonus] if marked else [])
    low, high = min(corners or [Fraction(0)]), max(corners or [Fraction(0)])
    margin = max(Fraction(2), (high - low) / 10)
    figure, (axes,) = stacked_axes(1, f"Scoring Nim: {stones_text(heaps)}, {rules_text(position.take)}")
    axes.axhline(0, color="#777777", linewidth=0.8)
    for number, best in enumerate(sorted({piece.best for piece in pieces}, key=lambda best: (len(best), best))):
        xs, ys = [], []
        for piece in (piece for piece in pieces if piece.best == best):
            ends = low - margin if piece.low is None else piece.low, high + margin if piece.high is None else piece.high
            xs += [*map(float, ends), float("nan")]
            ys += [*[float(piece.constant + piece.slope * x) for x in ends], float("nan")]
        label = textwrap.fill(textwrap.shorten(moves_text(best, heaps), 90, placeholder=" ..."), 32)
        dashes = DASHES[(number // len(COLOURS) * 2 + (len(best) > 1)) % len(DASHES)]
        axes.plot(xs, ys, dashes, color=COLOURS[number % len(COLOURS)], linewidth=2.2, label=label)
    if marked:
        axes.plot(float(marked.bonus), float(marked.payoff), "o", color="black", label=f"N = {float(marked.bonus):g}")
    axes.set(xlabel="bonus N", ylabel="mover's score less the other's")
    side_legend(axes, "best move")
    return figure
