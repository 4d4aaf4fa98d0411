"""The book's toy and pictures: the payoff against the bonus."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from proofs.pages import pictures
from proofs.pages.toys import Data
from proofs.topics.scoring import api as scoring

_REACH, _STOPS = 10, 4  # of the slider for the bonus: its largest value, and its stops to a unit


def build(timeout: float) -> Data:
    def piece(piece: scoring.Piece) -> dict[str, Any]:
        low, high = (end if end is None else float(end) for end in (piece.low, piece.high))
        return piece._asdict() | {"low": low, "high": high, "best": [move.take for move in piece.best]}

    def best(stones: int) -> list[list[int]]:
        """At each stop of the slider. The pieces do not tell, since a move may tie just where two of them meet."""
        bonuses = [Fraction(stop, _STOPS) for stop in range(-_REACH * _STOPS, _REACH * _STOPS + 1)]
        return [[move.take for move in scoring.solve(stones, bonus).best] for bonus in bonuses]

    plots = {m: _widened(scoring.plot(m), _REACH) for m in (7, 19, 8, 20)}
    return {
        "toy": {str(m): {"pieces": list(map(piece, scoring.graph(m))), "best": best(m)} for m in range(1, 25)},
        "reach": _REACH,
        "step": 1 / _STOPS,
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
