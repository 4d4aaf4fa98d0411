"""Conditions that treat every binary place alike: each place must show one of some patterns of digits."""

import itertools
import operator

import numpy as np

from algebra.discovery.samples import Sample
from algebra.discovery.writing import chained
from algebra.terms.tree import ZERO, Term, apply

_MOST_COORDINATES = 6
_MOST_FUNCTIONS = 30_000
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
    barred = [pattern for pattern in patterns if pattern not in allowed]
    digits = {sum(1 << p for p in patterns if p >> i & 1): x for i, x in enumerate(sample.coordinates)}
    if sides := _differing(digits, sum(1 << pattern for pattern in barred)):
        return apply("eq", *sides)
    products = [
        chained("bitand", [x if pattern >> i & 1 else apply("invert", x) for i, x in enumerate(sample.coordinates)])
        for pattern in barred
    ]
    return apply("eq", chained("bitor", products), ZERO)


def _differing(digits: dict[int, Term], target: int) -> tuple[Term, Term] | None:
    """Two small terms that differ at just the target's patterns. A term is known by its truth table."""
    recipes: dict[int, tuple[str, int, int] | Term] = {0: ZERO, **digits}

    def term(table: int) -> Term:
        recipe = recipes[table]
        return recipe if isinstance(recipe, Term) else apply(recipe[0], term(recipe[1]), term(recipe[2]))

    by_size = [list(digits)]
    while by_size[-1]:
        if (table := next((table for table in by_size[-1] if table ^ target in recipes), None)) is not None:
            return term(table), term(table ^ target)
        if len(recipes) > _MOST_FUNCTIONS:
            break
        size, new = len(by_size), []
        pairs = (pair for i in range(size // 2, size) for pair in itertools.product(by_size[i], by_size[size - 1 - i]))
        for (a, b), (op, function) in itertools.product(
            itertools.islice(pairs, 3 * _MOST_FUNCTIONS), _OPERATORS.items()
        ):
            if (table := function(a, b)) not in recipes:
                recipes[table] = op, a, b
                new.append(table)
        by_size.append(new)
    return None
