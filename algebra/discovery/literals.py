"""Simple conditions on the vocabulary's quantities, each with the set of points where it holds, packed into words."""

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from algebra.arrays import Column
from algebra.discovery.samples import Sample, scrambled
from algebra.discovery.shapes import Shape
from algebra.discovery.vocabulary import Feature
from algebra.discovery.writing import all_of, among, compared, cost
from algebra.errors import TooHard, Undefined
from algebra.limits import Deadline
from algebra.terms.signatures import OPPOSITE
from algebra.terms.tree import ZERO, Term, substitute, subterms

Points = Column  # a set of points: one bit for each
Clause = tuple[int, ...]  # literals that all hold. Literals 2k and 2k + 1 deny each other

_LINEAR = frozenset({"var", "const", "add", "neg", "mul", "min", "max", "abs"})
_MOST_RESIDUES = 16  # of a remainder that is compared with each of its values
_OVERHEAD = 25_000  # of one count, in words


class Budget:
    """Counts the words that a search reads, so that where it gives up does not depend on the machine."""

    def __init__(self, words: float, deadline: Deadline) -> None:
        self.left, self._deadline = words, deadline

    def spend(self, words: int) -> None:
        self._deadline.check()
        self.left -= words + _OVERHEAD
        if self.left < 0:
            raise TooHard("no formula was found")


def packed(truths: Column) -> Points:
    """Along the last axis."""
    octets = np.packbits(truths, axis=-1, bitorder="little")
    words = np.zeros((*octets.shape[:-1], -(-octets.shape[-1] // 8) * 8), np.uint8)
    words[..., : octets.shape[-1]] = octets
    return words.view(np.uint64)


def members(points: Points) -> Column:
    return np.flatnonzero(np.unpackbits(np.ascontiguousarray(points).view(np.uint8), bitorder="little"))


def size(points: Points) -> int:
    return int(np.bitwise_count(points).sum())


class Literals:
    """In the order of their cost. Of those that hold at the same points, the cheapest is kept."""

    def __init__(self, sample: Sample, shape: Shape, quantities: Iterable[Feature], budget: Budget) -> None:
        self.sample, self.shape, self.budget, self.columns = sample, shape, budget, sample.columns()
        self.everywhere = packed(np.ones(len(sample), bool))
        self.quantities: dict[Feature, Column] = {}
        self._ranges: dict[Feature, set[int]] = {}  # of the quantities that have a few values only
        tests: list[tuple[Feature, str, int]] = []
        rows, costs, seen = [], [], set()
        for price, quantity in sorted(((_price(each), each) for each in quantities), key=lambda pair: pair[0]):
            with suppress(Undefined):
                column = self.columns[quantity.left]
                column = column if quantity.right is ZERO else column - self.columns[quantity.right]
                if (key := (hash(column.tobytes()), quantity.spread)) in seen:
                    continue
                seen.add(key)
                self.quantities[quantity] = column
                cuts = self._cuts(quantity, column)
                ends = np.array(cuts, np.int64)[:, None]
                for op in ("eq",) if quantity.left.op == "xor" else ("eq", "le"):
                    rows.append(packed(column == ends if op == "eq" else column <= ends))
                    tests += [(quantity, op, cut) for cut in cuts]
                    costs += [price + _surcharge(quantity, op, cut) for cut in cuts]
        bits = np.vstack(rows)
        budget.spend(100 * bits.size)
        order = np.argsort(costs, kind="stable")
        weights = scrambled(len(self.everywhere)).view(np.uint64)
        self._weights = weights
        keys, whole = self._key(bits[order]), self._key(self.everywhere)
        opposite = self._key(bits[order] ^ self.everywhere)
        first = np.sort(np.unique(np.minimum(keys, opposite), return_index=True)[1])
        first = first[(keys[first] != 0) & (keys[first] != whole)]
        kept = order[first]
        self._tests = [tests[i] for i in kept]
        linear = {q: all(node.op in _LINEAR for node in subterms(q.left, q.right)) for q in self.quantities}
        self.linear = np.repeat([linear[quantity] for quantity, _, _ in self._tests], 2)
        both = np.stack([bits[kept], bits[kept] ^ self.everywhere], axis=1).reshape(-1, bits.shape[1])
        self.bits = np.ascontiguousarray(both.T)  # a row for each word, and a column for each literal
        self.costs = np.repeat(np.array(costs)[kept], 2)
        self.costs[1::2] += [0.3 * (op == "eq") for _, op, _ in self._tests]
        self._by_key = dict(zip(self._key(both).tolist(), itertools.count()))

    def _key(self, points: Points) -> Column:
        mixed = (points ^ points >> np.uint64(29)) * self._weights
        return np.asarray((mixed ^ mixed >> np.uint64(32)) @ self._weights)

    def _cuts(self, quantity: Feature, column: Column) -> list[int]:
        low, high, term = int(column.min()), int(column.max()), quantity.left
        bounded = term in self.shape.flags or (term.op == "mod" and term.args[1].op == "const")
        if bounded and quantity.right is ZERO and high - low < _MOST_RESIDUES:
            self._ranges[quantity] = set(np.flatnonzero(np.bincount(column - low)) + low)
            return list(range(low, high + 1))
        cuts = set(range(-quantity.spread - 1, quantity.spread + 1))
        if quantity.spread > 1:
            near = [
                c + d for c in self.sample.constants if quantity.spread < c <= max(high, -low) + 1 for d in (-1, 0, 1)
            ]
            cuts |= {*near, *[-c for c in near], *[high - 1, high] * bounded}
        return sorted(cut for cut in cuts if low <= cut <= high)

    def counts(self, points: Points, bits: Column | None = None) -> Column:
        """For each literal, or each column of `bits`, at how many of these points it holds."""
        words = np.flatnonzero(points)
        some = (self.bits if bits is None else bits)[words]
        self.budget.spend(some.size)
        some &= points[words, None]
        return np.asarray(np.bitwise_count(some).sum(axis=0, dtype=np.int32))

    def throughout(self, points: Points) -> Column:
        """The literals that hold at all these points."""
        usable, words = np.arange(len(self.costs)), np.flatnonzero(points)
        for word in words[np.argsort(~np.bitwise_count(points[words]), kind="stable")]:
            usable = usable[self.bits[word, usable] & points[word] == points[word]]
        self.budget.spend(4 * len(self.costs) + 4 * len(words) * (len(usable) + 300))
        return usable

    def holding(self, clause: Clause) -> Points:
        return np.asarray(np.bitwise_and.reduce(self.bits[:, list(clause)], axis=1) & self.everywhere)

    def price(self, clause: Clause) -> float:
        return float(self.costs[list(clause)].sum()) + len(clause)

    def image(self, clause: Clause, symmetry: dict[Term, Term]) -> Clause | None:
        """The clause with its coordinates exchanged, if the vocabulary has its literals."""
        images = [packed(self.columns[substitute(self.term((literal,)), symmetry)]) for literal in clause]
        found = [self._by_key.get(int(self._key(points)), -1) for points in images]
        return None if -1 in found else tuple(found)

    def term(self, clause: Clause) -> Term:
        """With equations first, and all that is said of one remainder in one condition."""
        parts: list[Term] = []
        allowed: dict[Feature, set[int]] = {}
        for literal in clause:
            quantity, op, cut = self._tests[literal // 2]
            if quantity in self._ranges:
                values = allowed.get(quantity, self._ranges[quantity])
                allowed[quantity] = {v for v in values if (v == cut if op == "eq" else v <= cut) != literal % 2}
            else:
                parts.append(compared(quantity.left, OPPOSITE[op] if literal % 2 else op, quantity.right, cut))
        parts += [self._among(quantity, values) for quantity, values in allowed.items()]
        return all_of(sorted(parts, key=lambda part: part.op not in ("eq", "member")))

    def _among(self, quantity: Feature, values: set[int]) -> Term:
        return among(quantity.left, [*map(int, values)], [*map(int, self._ranges[quantity] - values)])

    def one_of(self, literals: Sequence[int]) -> Term | None:
        """One condition for the alternatives, if they all speak of the same remainder."""
        quantities = {self._tests[literal // 2][0] for literal in literals}
        if len(quantities) > 1 or (quantity := quantities.pop()) not in self._ranges:
            return None
        anywhere = np.bitwise_or.reduce(self.bits[:, list(literals)], axis=1)
        return self._among(quantity, set(self.quantities[quantity][members(anywhere)]))


def _price(quantity: Feature) -> float:
    return cost(quantity.left) + cost(quantity.right) + 1


def _surcharge(quantity: Feature, op: str, cut: int) -> float:
    plain = quantity.right is ZERO or cut == 0 or (op, cut) == ("le", -1)
    return abs(cut).bit_length() / 8 + 2 * (not plain) + 0.2 * (op == "le")
