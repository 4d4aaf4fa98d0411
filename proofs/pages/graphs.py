"""Drawing a graph without cycles in columns, so that every edge runs from left to right."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import fmean

ROW = 32  # the height of a node, with the space around it
_THREAD = 10  # the same for an edge that passes through a column
_GAP = 36  # between columns
_SWEEPS = 6

_Slot = tuple[str, str, int]  # a node, as (name, name, column); or an edge, where it passes through a column


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    nodes: dict[str, tuple[int, int]]  # the middle of each one's left side
    edges: dict[tuple[str, str], str]  # SVG paths


def drawings(needs: Mapping[str, Sequence[str]], widths: Mapping[str, int]) -> list[Drawing]:
    """One for each connected part with an edge, the largest first. An edge that others imply is left out.

    >>> (drawing,) = drawings({"a": [], "b": ["a"], "c": ["a", "b"], "d": []}, dict.fromkeys("abcd", 20))
    >>> list(drawing.edges)
    [('a', 'b'), ('b', 'c')]
    """
    order = list(TopologicalSorter(needs).static_order())
    below: dict[str, set[str]] = {}
    edges = []
    for node in order:
        implied = {deeper for lemma in needs[node] for deeper in below[lemma]}
        below[node] = implied | {*needs[node]}
        edges += [(lemma, node) for lemma in needs[node] if lemma not in implied]
    parts = sorted(_parts(order, edges), key=len, reverse=True)
    return [
        _draw([node for node in order if node in part], [edge for edge in edges if edge[0] in part], widths)
        for part in parts
    ]


def _parts(nodes: list[str], edges: list[tuple[str, str]]) -> Iterator[set[str]]:
    part = {node: {node} for node in nodes}
    for a, b in edges:
        part |= dict.fromkeys(joined := part[a] | part[b], joined)
    yield from {id(each): each for each in part.values() if len(each) > 1}.values()


def _columns(order: list[str], edges: list[tuple[str, str]]) -> dict[str, int]:
    """As far left as its lemmas allow; and then a lemma moves up to the first claim that needs it."""
    column = dict.fromkeys(order, 0)
    for a, b in edges:
        column[b] = max(column[b], column[a] + 1)
    for node in reversed(order):
        column[node] = min((column[b] - 1 for a, b in edges if a == node), default=column[node])
    return column


def _draw(order: list[str], edges: list[tuple[str, str]], widths: Mapping[str, int]) -> Drawing:
    column = _columns(order, edges)
    own = {node: (node, node, column[node]) for node in order}
    routes = {(a, b): [own[a], *[(a, b, x) for x in range(column[a] + 1, column[b])], own[b]] for a, b in edges}
    layers: list[list[_Slot]] = [[] for _ in range(max(column.values()) + 1)]
    for slot in dict.fromkeys(slot for route in routes.values() for slot in route):
        layers[slot[2]].append(slot)
    y = _heights(layers, [pair for route in routes.values() for pair in pairwise(route)])
    spans = [max(widths[a] if a == b else 0 for a, b, _ in layer) for layer in layers]
    left = list(accumulate([span + _GAP for span in spans], initial=4))

    def path(route: list[_Slot]) -> str:
        words = [f"M{left[route[0][2]] + widths[route[0][0]]} {y[route[0]]}"]
        for here, there in pairwise(route):
            end = left[there[2]]
            words.append(f"H{end - _GAP}C{end - _GAP // 2} {y[here]} {end - _GAP // 2} {y[there]} {end} {y[there]}")
        return "".join(words)

    nodes = {node: (left[column[node]], y[own[node]]) for node in order}
    paths = {edge: path(route) for edge, route in routes.items()}
    return Drawing(left[-1] - _GAP + 4, max(y.values()) + ROW // 2, nodes, paths)


def _heights(layers: list[list[_Slot]], links: list[tuple[_Slot, _Slot]]) -> dict[_Slot, int]:
    """Sweeps to and fro. Each slot goes as near as it can to the mean of its neighbours in the column just placed."""
    neighbours: dict[tuple[_Slot, int], list[_Slot]] = defaultdict(list)
    for a, b in links:
        neighbours[b, 1].append(a)
        neighbours[a, -1].append(b)
    y = {slot: float(ROW * row) for layer in layers for row, slot in enumerate(layer)}
    for direction in [1, -1] * _SWEEPS:
        for layer in layers[::direction]:
            wanted = {slot: fmean(y[other] for other in neighbours[slot, direction] or [slot]) for slot in layer}
            layer.sort(key=wanted.__getitem__)
            sizes = [ROW if a == b else _THREAD for a, b, _ in layer]
            y.update(zip(layer, _spread([wanted[slot] for slot in layer], sizes), strict=True))
    top = min(y.values()) - ROW // 2
    return {slot: round(height - top) for slot, height in y.items()}


def _spread(wanted: list[float], sizes: list[int]) -> list[float]:
    """The nearest heights, in the same order, at which nothing overlaps: those that collide are pooled."""
    offsets = list(accumulate([(a + b) / 2 for a, b in pairwise(sizes)], initial=0.0))
    pools: list[list[float]] = []
    for height, offset in zip(wanted, offsets, strict=True):
        pools.append([height - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    levels = [fmean(pool) for pool in pools for _ in pool]
    return [level + offset for level, offset in zip(levels, offsets, strict=True)]
