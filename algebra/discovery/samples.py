"""A table to be fitted, and the values of a term at all its points at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algebra.errors import Undefined
from algebra.rules.graph import Rules
from algebra.terms.functions import inline
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.text import items_of
from algebra.terms.tree import Term, subterms

Column = NDArray[Any]  # integers or truth values, one for each point

_OPERATORS: dict[str, Callable[..., Column]] = {
    "add": np.add,
    "mul": np.multiply,
    "mod": np.mod,
    "floordiv": np.floor_divide,
    "ipow": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "xor": np.bitwise_xor,
    "bitand": np.bitwise_and,
    "bitor": np.bitwise_or,
    "and": np.logical_and,
    "or": np.logical_or,
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "neg": np.negative,
    "abs": np.abs,
    "invert": np.invert,
    "not": np.logical_not,
    "popcount": lambda x: np.bitwise_count(x).astype(np.int64),
    "v2": lambda x: np.bitwise_count((x & -x) - 1).astype(np.int64),
    "bit_length": lambda x: np.frexp(x)[1].astype(np.int64),
    "isqrt": lambda x: np.sqrt(x).astype(np.int64),
}
_BATCH = 1 << 16
_LEAST_ARGUMENT = {"mod": 1, "floordiv": 1, "v2": 1, "popcount": 0, "isqrt": 0}  # for the last argument


@dataclass(frozen=True)
class Sample:
    coordinates: tuple[Term, ...]
    points: Column  # a row for each coordinate, and a column for each point
    values: Column  # truth values, or natural numbers
    parameters: frozenset[Term] = frozenset()  # the coordinates that may serve as moduli
    constants: tuple[int, ...] = ()  # numbers that the formula is likely to mention
    parts: tuple[Term, ...] = ()  # terms whose XOR is likely to matter

    def __len__(self) -> int:
        return len(self.values)

    def at(self, chosen: Column | slice) -> "Sample":
        """The points with these indices, or where this is true."""
        return replace(self, points=self.points[:, chosen], values=self.values[chosen])

    def misfits(self, formula: Term) -> Column:
        """The indices of the points where the formula is wrong."""
        parts = (self.at(slice(start, start + _BATCH)) for start in range(0, len(self), _BATCH))
        return np.flatnonzero(np.concatenate([Columns(part)[formula] != part.values for part in parts]))

    def find(self, points: Column) -> Column:
        """The index of each of these points, or -1 if it is not in the sample."""
        weights = scrambled(len(self.coordinates))
        own, keys = weights @ self.points, weights @ points
        order = np.argsort(own)
        nearest = order[np.searchsorted(own[order], keys) % len(own)]
        return np.where(own[nearest] == keys, nearest, -1)


class Columns:
    """Evaluates terms in 64 bits, and remembers them. Raises Undefined for a term that some point may not suit."""

    def __init__(self, sample: Sample) -> None:
        self._size = len(sample)
        self._known: dict[Term, Column] = dict(zip(sample.coordinates, sample.points, strict=True))

    def __getitem__(self, term: Term) -> Column:
        if term not in self._known:
            self._known[term] = self._evaluate(term.op, term.args) if term.args else np.full(self._size, term.data)
        return self._known[term]

    def _evaluate(self, op: str, terms: Sequence[Term]) -> Column:
        if op == "member":
            return np.isin(self[terms[0]], [item.data for item in items_of(terms[1])[0]])
        args = [self[term] for term in terms]
        if op == "ite":
            return np.where(*args)
        if op in _LEAST_ARGUMENT and args[-1].min() < _LEAST_ARGUMENT[op]:
            raise Undefined(op)
        return reduce(_OPERATORS[op], args) if len(args) > 1 else _OPERATORS[op](*args)


def hints_in(rules: Rules) -> tuple[frozenset[Term], tuple[int, ...]]:
    """The coordinates that no move changes, and the numbers in the rules."""
    fixed = [x for i, x in enumerate(rules.coordinates) if all(move.to[i] is x for move in rules.moves)]
    terms = [rules.legal, *[term for move in rules.moves for term in (move.when, *move.to)]]
    nodes = subterms(*[simplify(inline(term)) for term in terms])
    numbers = {abs(node.data) for node in nodes if node.op == "const" and node.sort == INT}
    return frozenset(fixed if rules.moves else ()), tuple(sorted(n for n in numbers if n > 1))


def scrambled(count: int) -> Column:
    """Fixed weights, for a sum that tells columns apart."""
    return np.random.default_rng(0).integers(1 << 62, size=count) | 1
