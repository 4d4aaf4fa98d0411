"""A table to be fitted."""

from dataclasses import dataclass, replace

import numpy as np

from algebra.arrays import Column, Columns
from algebra.rules.graph import Rules
from algebra.terms.functions import inline
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, subterms

LARGEST = 1 << 40  # of a value, so that sums of them fit into 64 bits
_BATCH = 1 << 16  # points at a time, so that the columns stay in the cache


@dataclass(frozen=True)
class Sample:
    coordinates: tuple[Term, ...]
    points: Column  # a row for each coordinate, and a column for each point
    values: Column  # truth values, or integers
    parameters: frozenset[Term] = frozenset()  # the coordinates that may serve as moduli
    constants: tuple[int, ...] = ()  # numbers that the formula is likely to mention
    parts: tuple[Term, ...] = ()  # terms whose XOR is likely to matter
    pieces: tuple[Term, ...] = ()  # if any are known, terms of which one has the value at each point
    unending: frozenset[Term] = frozenset()  # the coordinates that are known to go on past the table

    def __len__(self) -> int:
        return len(self.values)

    def at(self, chosen: Column | slice) -> "Sample":
        """The points with these indices, or where this is true."""
        return replace(self, points=self.points[:, chosen], values=self.values[chosen])

    def columns(self) -> Columns:
        """An evaluator for these points, which remembers what it has evaluated."""
        return Columns(len(self), dict(zip(self.coordinates, self.points, strict=True)))

    def misfits(self, formula: Term) -> Column:
        """The indices of the points where the formula is wrong."""
        parts = (self.at(slice(start, start + _BATCH)) for start in range(0, len(self), _BATCH))
        return np.flatnonzero(np.concatenate([part.columns()[formula] != part.values for part in parts]))

    def find(self, points: Column) -> Column:
        """The index of each of these points, or -1 if it is not in the sample."""
        weights = scrambled(len(self.coordinates))
        own, keys = weights @ self.points, weights @ points
        order = np.argsort(own)
        nearest = order[np.searchsorted(own[order], keys) % len(own)]
        return np.where(own[nearest] == keys, nearest, -1)


def hints_in(rules: Rules) -> tuple[frozenset[Term], tuple[int, ...]]:
    """The coordinates that no move changes, and the numbers in the rules."""
    fixed = [
        x for i, x in enumerate(rules.coordinates) if all(part[i] is x for move in rules.moves for part in move.parts)
    ]
    terms = [rules.legal, *[term for move in rules.moves for term in move.terms]]
    nodes = subterms(*[simplify(inline(term)) for term in terms])
    numbers = {abs(node.data) for node in nodes if node.op == "const" and node.sort == INT}
    return frozenset(fixed if rules.moves else ()), tuple(sorted(n for n in numbers if n > 1))


def scrambled(count: int) -> Column:
    """Fixed weights, for a sum that tells columns apart."""
    return np.random.default_rng(0).integers(1 << 62, size=count) | 1
