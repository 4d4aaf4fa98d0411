"""What a table shows before any formula is tried: its symmetries, its periods, and which coordinates are small."""

import itertools
from dataclasses import dataclass

import numpy as np

from algebra.discovery.samples import Sample
from algebra.discovery.sequences import period_of
from algebra.terms.tree import Term

_MOST_VALUES = 6  # of a coordinate that counts as a flag
_MOST_PERMUTED = 6
_PROBES = 400
_LINES = 24


@dataclass(frozen=True)
class Shape:
    heaps: tuple[Term, ...]  # the coordinates that are neither flags nor parameters
    flags: tuple[Term, ...]  # those with a few values only
    parameters: tuple[Term, ...]
    symmetries: tuple[dict[Term, Term], ...]  # permutations of the heaps that keep the values; the identity is first
    periods: dict[Term, int]  # along a heap, far out
    reach: int  # the largest value of a heap

    @property
    def groups(self) -> list[tuple[Term, ...]]:
        """All the heaps, and each set of them that the symmetries exchange."""
        orbits = [tuple(y for y in self.heaps if any(s[x] is y for s in self.symmetries)) for x in self.heaps]
        return [group for group in dict.fromkeys([self.heaps, *orbits]) if len(group) > 1]


def shape_of(sample: Sample) -> Shape:
    rows = dict(zip(sample.coordinates, sample.points, strict=True))
    reach = int(sample.points.max())
    flags = tuple(x for x, row in rows.items() if np.ptp(row) < min(_MOST_VALUES, reach // 2))
    parameters = tuple(x for x in rows if x in sample.parameters and x not in flags)
    heaps = tuple(x for x in rows if x not in flags + parameters)
    if not heaps:
        heaps, parameters = parameters, ()
    periods = {x: period for x in heaps if (period := _period(sample, sample.coordinates.index(x))) > 1}
    return Shape(heaps, flags, parameters, _symmetries(sample, heaps), periods, reach)


def _symmetries(sample: Sample, heaps: tuple[Term, ...]) -> tuple[dict[Term, Term], ...]:
    orders = list(itertools.permutations(heaps)) if len(heaps) <= _MOST_PERMUTED else [heaps]
    maps = [dict(zip(heaps, order, strict=True)) for order in orders]
    draw = np.random.default_rng(0)
    zero = sample.values == 0
    sides = [np.flatnonzero(side) for side in (zero, ~zero)]
    probes = sample.at(np.concatenate([draw.choice(side, _PROBES // 2) for side in sides if len(side)]))
    images = [probes.points[[sample.coordinates.index(m.get(x, x)) for x in sample.coordinates]] for m in maps]
    found = sample.find(np.hstack(images)).reshape(len(maps), -1)
    keeps = ((found < 0) | (sample.values[found] == probes.values)).all(axis=1) & ((found >= 0).mean(axis=1) > 0.5)
    return tuple(itertools.compress(maps, keeps))


def _period(sample: Sample, axis: int) -> int:
    """The common period of some lines along this axis, or 0."""
    length = int(sample.points[axis].max()) + 1
    if length > len(sample):
        return 0
    starts = sample.points[:, np.random.default_rng(0).integers(len(sample), size=_LINES)] // 4
    lines = np.repeat(starts[:, :, None], length, axis=2)
    lines[axis] = np.arange(length)
    found = sample.find(lines.reshape(len(lines), -1)).reshape(_LINES, -1)
    periods = [period_of(sample.values[line[line >= 0]]) for line in found if (line >= 0).sum() > 5]
    common = int(np.lcm.reduce([1, *[each[1] for each in periods if each]]))
    return common if 2 * periods.count(None) <= len(periods) and 2 * common <= length else 0
