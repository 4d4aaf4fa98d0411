"""The picture of an automaton. Distances on the page follow those in its graph, and arrows bend round the states."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from algebra.errors import InputError
from algebra.language.automata import Automaton
from algebra.limits import DRAWN_STATES
from algebra.terms.acceptors import digits_in_words
from algebra.terms.sorts import BOOL

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Points = NDArray[np.complex128]
Edges = dict[tuple[int, int], list[str]]  # the columns that lead from one state to another

_RADIUS = 0.17  # of a state; neighbours are about 1 apart
_INCHES = 1.7  # to that distance
_INK, _FILL, _LABEL = "#222222", "#d5e9f6", "#a33e00"
_ALONG = np.linspace(0, 1, 41)


def automaton_figure(automaton: Automaton, numbers: Sequence[str] = ()) -> "Figure":
    """Its states and transitions. `numbers` names what it reads."""
    from matplotlib.figure import Figure

    if automaton.states > DRAWN_STATES:
        raise InputError(f"the automaton has {automaton.states} states; at most {DRAWN_STATES} can be drawn")
    edges: Edges = {}
    for (state, column), following in sorted(automaton.next.items()):
        edges.setdefault((state, following), []).append(column)
    places = _layout(automaton.states, edges)
    width, height = max(np.ptp(places.real) + 2, 4.2), np.ptp(places.imag) + 2.3
    figure = Figure(figsize=(_INCHES * width, _INCHES * height), dpi=min(120, 2400 / _INCHES / max(width, height)))
    axes, left = figure.add_axes((0, 0, 1, 1)), (places.real.min() + places.real.max() - width) / 2
    axes.set(xlim=(left, left + width), ylim=(places.imag.min() - 1.25, places.imag.max() + 1.05), aspect="equal")
    axes.set_axis_off()
    _draw_states(axes, automaton, places)
    _draw_edges(axes, edges, places)
    names, digits = list(numbers) or [v.data for v in automaton.variables], digits_in_words(automaton.numeration)
    title = f"{automaton.name}({', '.join(names)}) on {digits}"
    figure.text(0.5, 1 - 0.15 / height, title, ha="center", va="top", size=14, parse_math=False)
    end = "It is true on ending in a double circle" if automaton.sort == BOOL else "Its value is where it ends"
    key = (
        f"A label has one digit of {', then one of '.join(names)}; the most significant digits come first. "
        f"{end}, and is {'false' if automaton.sort == BOOL else '0'} where an arrow is missing."
    )
    caption = textwrap.fill(key, int(width * 20))
    figure.text(0.5, 0.1 / height, caption, ha="center", va="bottom", size=10, color="#555555", parse_math=False)
    return figure


def _layout(count: int, edges: Edges) -> Points:
    """Stress majorisation from several starts. The one with the fewest crossings wins, and is laid on its side."""
    apart = np.where(np.eye(count), 0.0, count)
    for a, b in edges:
        apart[a, b] = apart[b, a] = float(a != b)
    for via in range(count):
        apart = np.minimum(apart, apart[:, via, None] + apart[via])
    weights = np.where(apart > 0, 1 / np.maximum(apart, 1) ** 2, 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    pairs = np.array([(a, b) for a, b in {tuple(sorted(edge)) for edge in edges} if a != b], int).reshape(-1, 2)

    def settled(seed: int) -> tuple[float, Points]:
        places = np.random.default_rng(seed).normal(size=(count, 2)) @ np.array([1, 1j])
        for _ in range(150):
            gaps = places[:, None] - places
            places = inverse @ (weights * apart * gaps / (abs(gaps) + 1e-9)).sum(axis=1)
        start, end = places[pairs[:, 0], None], places[pairs[:, 1], None]
        sides = ((start.T - start) / (end - start)).imag * ((end.T - start) / (end - start)).imag < -1e-9
        lengths = abs(places[:, None] - places)
        closest = (lengths + np.eye(count)).min()
        stress = (weights * (lengths - apart) ** 2).sum()
        return (sides & sides.T).sum() / 4 + stress + 1 / (closest + 0.01), places / np.clip(closest / 0.8, 0.5, 1)

    places = min(map(settled, range(30)), key=lambda attempt: attempt[0])[1]
    places = places * np.exp(-0.5j * np.angle((places**2).sum()))
    return np.asarray(-places if places[0].real > 0 else places)


def _draw_states(axes: "Axes", automaton: Automaton, places: Points) -> None:
    from matplotlib.patches import Circle

    for state, (place, value) in enumerate(zip(places, automaton.values, strict=True)):
        centre, double = (place.real, place.imag), automaton.sort == BOOL and value
        for radius in [_RADIUS, _RADIUS - 0.028][: 1 + bool(double)]:
            axes.add_patch(Circle(centre, radius, fc=_FILL if value else "white", ec=_INK, lw=1.2, zorder=3))
        label = str(state) if automaton.sort == BOOL else f"{state}\n= {value}"
        axes.text(*centre, label, ha="center", va="center", size=12 if automaton.sort == BOOL else 10, zorder=4)


def _draw_edges(axes: "Axes", edges: Edges, places: Points) -> None:
    """Each arrow, and then each label, takes the course that keeps clearest of what is there already."""
    curves: dict[tuple[int, int] | None, Points] = {}

    def crowding(points: Points, others: Points, reach: float) -> float:
        return float((np.maximum(0, reach - abs(points[:, None] - others)) ** 2).sum())

    def choose(edge: tuple[int, int] | None, courses: list[tuple[float, Points]]) -> None:
        drawn, passed = np.concatenate([[], *curves.values()]), np.delete(places, [*(edge or [0])])
        curves[edge] = min(courses, key=lambda c: c[0] + 20 * crowding(c[1], passed, 0.3) + crowding(c[1], drawn, 0.1))[
            1
        ]

    for a, b in [edge for edge in edges if edge[0] != edge[1]]:
        bends = (0.15, 0.3, 0.45) if (b, a) in edges else (0, 0.15, -0.15, 0.3, -0.3, 0.45, -0.45)
        arcs = [places[a] + (places[b] - places[a]) * (_ALONG + 2j * bend * _ALONG * (1 - _ALONG)) for bend in bends]
        outside = [arc[np.minimum(abs(arc - places[a]), abs(arc - places[b])) > _RADIUS] for arc in arcs]
        choose(
            (a, b),
            [(abs(bend) / 2, arc) for bend, arc in zip(bends, outside, strict=True) if len(arc) > 3] or [(0, arcs[0])],
        )
    turns = np.exp(2j * np.pi * np.arange(24) / 24)
    choose(None, [(abs(turn + 1) / 50, places[0] + turn * (0.52 - (0.51 - _RADIUS) * _ALONG)) for turn in turns])
    loop = _RADIUS + 0.1 - 0.13 * np.exp(2j * np.pi * (0.13 + 0.74 * _ALONG))
    for a in [a for a, b in edges if a == b]:
        outward = np.exp(1j * np.angle(places[a]))
        choose((a, a), [(abs(turn - outward) / 50 + abs(turn.real) / 50, places[a] + turn * loop) for turn in turns])

    labels: list[complex] = []
    for edge, curve in curves.items():
        axes.plot(curve.real[:-1], curve.imag[:-1], color=_INK, lw=1.1)
        head = curve[-1] + np.exp(1j * np.angle(curve[-1] - curve[-4])) * np.array(
            [0.01, -0.06 + 0.026j, -0.06 - 0.026j]
        )
        axes.fill(head.real, head.imag, color=_INK, lw=0)
        if edge is not None:
            others = np.concatenate([other for other in curves.values() if other is not curve])
            costs = {
                complex(curve[int(len(curve) * share)]): abs(share - 0.5) / 10
                for share in ([0.5] if edge[0] == edge[1] else [0.5, 0.4, 0.6, 0.3, 0.7])
            }
            for at in costs:
                costs[at] += crowding(np.array([at]), others, 0.12) + 9 * crowding(
                    np.array([at]), np.array(labels), 0.3
                )
            labels.append(spot := min(costs, key=costs.__getitem__))
            away = np.exp(1j * np.angle(spot - places[edge[0]])) * (edge[0] == edge[1])  # a loop's label stands outside
            spot += 0.04 * away
            columns = edges[edge]
            text = "\n".join(", ".join(columns[i : i + 2]) for i in range(0, len(columns), 2))
            across, down = ("center", "left", "right")[round(away.real)], ("center", "bottom", "top")[round(away.imag)]
            box = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none"}
            axes.text(spot.real, spot.imag, text, ha=across, va=down, size=10, color=_LABEL, bbox=box, zorder=5)
