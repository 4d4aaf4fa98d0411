"""The book's toy and pictures: the payoff against the bonus."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from proofs.pages import pictures
from proofs.pages.toys import Data
from proofs.topics.scoring import api as scoring


def build(timeout: float) -> Data:
    def piece(piece: scoring.Piece) -> dict[str, Any]:
        low, high = (end if end is None else float(end) for end in (piece.low, piece.high))
        return piece._asdict() | {"low": low, "high": high, "best": [move.take for move in piece.best]}

    plots = {m: _widened(scoring.plot(m), 10) for m in (7, 19, 8, 20)}
    return {
        "toy": {"graphs": {str(m): list(map(piece, scoring.graph(m))) for m in range(1, 25)}},
        "plots": {m: pictures.inline(figure, f"payoff-{m}") for m, figure in plots.items()},
    }


def _widened(figure: Figure, reach: int) -> Figure:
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
