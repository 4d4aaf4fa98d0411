"""The circuits and formulas of preludes/55-circuits.lean, and what becomes of them when a digit is read.

A lane is a digit for each variable, and an integer stands for a set of lanes. Nothing here is trusted.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from algebra.limits import tick

Key = TypeVar("Key")


class Node(NamedTuple):
    """A circuit or a formula. `kind` is its constructor in Lean."""

    kind: str
    parts: tuple["Node", ...] = ()
    number: int = 0  # a variable's index, a constant, or a gate's carry
    gate: str | tuple[int, int] = ""  # xor, and, or, or the two factors of a linear gate


YES, NO = Node("yes"), Node("no")


def gate(kind: str | tuple[int, int], left: Node, right: Node, carry: int = 0) -> Node:
    return Node("gate", (left, right), carry, kind)


def disjuncts(formula: Node) -> list[Node]:
    return [each for part in formula.parts for each in disjuncts(part)] if formula.kind == "or" else [formula]


def _value(node: Node, a: int, b: int) -> int:
    if isinstance(node.gate, tuple):
        return node.gate[0] * a + node.gate[1] * b + node.number
    return {"xor": a ^ b, "and": a & b, "or": a | b}[node.gate] + node.number


def gathered(pairs: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    """For each key, all of its lanes, if it has any."""
    tick()
    found: dict[Key, int] = defaultdict(int)
    for key, lanes in pairs:
        if lanes:
            found[key] |= lanes
    return dict(found)


def _pairs(left: Mapping[Key, int], right: Mapping[Key, int]) -> list[tuple[Key, Key, int]]:
    return [(a, b, lanes) for a, some in left.items() for b, more in right.items() if (lanes := some & more)]


class Lanes:
    def __init__(self, variables: int) -> None:
        self.all: int = (1 << (1 << variables)) - 1
        self.halves, self.following, self.values = cache(self._halves), cache(self._following), cache(self._values)

    def of(self, variable: int) -> int:
        """Where its digit is 1."""
        return self.all // ((1 << (1 << variable)) + 1) << (1 << variable)

    def _halves(self, node: Node) -> dict[tuple[Node, int], int]:
        """The circuit for its other digits, and its last digit."""
        if node.kind == "var":
            return {(node, 0): self.all ^ self.of(node.number), (node, 1): self.of(node.number)}
        if node.kind == "const":
            return {(node._replace(number=node.number >> 1), node.number & 1): self.all}
        found = []
        for (left, a), (right, b), lanes in _pairs(*map(self.halves, node.parts)):
            carry, digit = divmod(_value(node, a, b), 2)
            found.append(((gate(node.gate, left, right, carry), digit), lanes))
        return gathered(found)

    def _following(self, formula: Node) -> dict[Node, int]:
        """What the formula says of the other digits."""
        if not formula.parts:
            return {formula: self.all}
        if formula.kind == "and":
            pairs = _pairs(*map(self.following, formula.parts))
            return gathered((_joined("and", left, right), lanes) for left, right, lanes in pairs)
        if formula.kind == "or":  # its sides go on apart, which makes a sum of their numbers and not a product
            left, right = (self.following(part).items() for part in formula.parts)
            sides = [(_joined("or", side, NO), lanes) for side, lanes in left]
            return gathered(sides + [(_joined("or", NO, side), lanes) for side, lanes in right])
        if_odd = {"zero": NO, "nonzero": YES}.get(formula.kind)
        return gathered(
            (if_odd if digit and if_odd else Node(formula.kind, (half,)), lanes)
            for (half, digit), lanes in self.halves(formula.parts[0]).items()
        )

    def _values(self, node: Node) -> dict[int, int]:
        """Here a lane gives each variable the value 0 or -1."""
        if node.kind == "var":
            return {0: self.all ^ self.of(node.number), -1: self.of(node.number)}
        if node.kind == "const":
            return {node.number: self.all}
        return gathered((_value(node, a, b), lanes) for a, b, lanes in _pairs(*map(self.values, node.parts)))

    def holding(self, formula: Node) -> int:
        """Where it holds, with each variable 0 or -1."""
        if not formula.parts:
            return self.all if formula == YES else 0
        if formula.kind in ("and", "or"):
            left, right = map(self.holding, formula.parts)
            return left & right if formula.kind == "and" else left | right
        values = self.values(formula.parts[0])
        if formula.kind == "negative":
            return sum(lanes for value, lanes in values.items() if value < 0)
        return values.get(0, 0) if formula.kind == "zero" else self.all ^ values.get(0, 0)


def _joined(kind: str, left: Node, right: Node) -> Node:
    neutral, absorbing = (YES, NO) if kind == "and" else (NO, YES)
    if absorbing in (left, right):
        return absorbing
    return neutral if left == right == neutral else Node(kind, (left, right))
