"""Conditions that treat every binary place alike: each place must show one of some patterns of digits."""

import itertools
import operator
from functools import reduce

import numpy as np

from algebra.discovery.samples import Sample
from algebra.discovery.writing import chained, cost
from algebra.terms.tree import ZERO, Term, apply

_MOST_COORDINATES = 6
_MOST_FUNCTIONS = 30_000
_CHOICES = 50
_OPERATORS = {"xor": operator.xor, "bitand": operator.and_, "bitor": operator.or_}


def placewise(sample: Sample) -> Term | None:
    count = len(sample.coordinates)
    if not 2 <= count <= _MOST_COORDINATES:
        return None
    weights = 1 << np.arange(count)
    places = np.array([weights @ (sample.points >> k & 1) for k in range(int(sample.points.max()).bit_length() + 1)])
    allowed = np.unique(places[:, sample.values])
    if len(allowed) in (0, 1 << count) or (np.isin(places, allowed).all(axis=0) != sample.values).any():
        return None
    patterns = range(1 << count)
    digits = {sum(1 << p for p in patterns if p >> i & 1): x for i, x in enumerate(sample.coordinates)}
    barred = sum(1 << pattern for pattern in patterns if pattern not in allowed)
    alone = [digit for i, digit in enumerate(digits) if barred >> (1 << i) & 1]
    if barred & 1 or barred == reduce(operator.xor, alone, 0):  # the vocabulary has each plain XOR
        return None
    left, right = sorted(_Functions(digits).differing(barred), key=lambda side: side is ZERO)
    return apply("eq", *left.args) if right is ZERO and left.op == "xor" else apply("eq", left, right)


class _Functions:
    """Terms in `^`, `&` and `|`, each known by its truth table: a number with a bit for each pattern of digits."""

    def __init__(self, digits: dict[int, Term]) -> None:
        self._digits = digits
        self._recipes: dict[int, tuple[str, int, int] | Term] = {0: ZERO, **digits}
        recipes, by_size = self._recipes, [list(digits)]
        while by_size[-1] and len(recipes) < _MOST_FUNCTIONS:
            size, new = len(by_size), []
            pairs = (p for i in range(size // 2, size) for p in itertools.product(by_size[i], by_size[size - 1 - i]))
            for a, b in itertools.islice(pairs, 3 * _MOST_FUNCTIONS):
                for op, function in _OPERATORS.items():
                    if (table := function(a, b)) not in recipes:
                        recipes[table] = op, a, b
                        new.append(table)
            by_size.append(new)

    def differing(self, target: int) -> tuple[Term, Term]:
        """Two small terms that differ at just the target's patterns, of which all zeros is not one."""
        halves = (table for table in self._recipes if table ^ target in self._recipes)
        if found := [(self._term(table), self._term(table ^ target)) for table in itertools.islice(halves, _CHOICES)]:
            return min(found, key=lambda pair: sum(map(cost, pair)))
        for i, (digit, x) in enumerate(self._digits.items()):
            low, high = target & ~digit, target & digit
            without, change = low | low << (1 << i), low << (1 << i) ^ high
            if change := change | change >> (1 << i):  # what this digit changes, when it is 1
                if not change & 1:
                    return self._term(without), apply("bitand", x, self._term(change))
                kept = self._term(change ^ (digit | digit >> (1 << i)))
                return self._term(without), apply("bitand", x, apply("invert", kept))
        return ZERO, ZERO

    def _term(self, table: int) -> Term:
        if (recipe := self._recipes.get(table)) is None:
            return chained("xor", [side for side in self.differing(table) if side is not ZERO])
        return recipe if isinstance(recipe, Term) else apply(recipe[0], self._term(recipe[1]), self._term(recipe[2]))
