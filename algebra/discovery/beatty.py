"""Pairs that follow the golden ratio: x is the floor of that ratio times y, for some linear x and y."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from algebra.discovery.writing import cheapest, weighted
from algebra.terms.logic import conj, disj, equal, negate
from algebra.terms.tree import ZERO, Term, apply, const

_SIDE = 56
_WEIGHTS = list(itertools.product(range(-2, 3), repeat=3))  # of two numbers, and a constant
_MOST_EXCEPTIONS = 4


def beatty(holds: Callable[[int, int], object], variables: Sequence[Term]) -> Term | None:
    """A formula that agrees with a condition on two small numbers. It may list a few exceptions."""
    a, b = np.indices((_SIDE, _SIDE)).reshape(2, -1)
    truth = np.array([bool(holds(*pair)) for pair in zip(a.tolist(), b.tolist(), strict=True)])
    views = [(variables, a, b), ([apply(op, *variables) for op in ("min", "max")], np.minimum(a, b), np.maximum(a, b))]
    far, found = np.flatnonzero(truth)[-6:], []
    for terms, u, v in views:
        forms = np.array(_WEIGHTS) @ np.array([u, v, np.ones_like(u)])
        for i, j in np.argwhere(_is_floor(forms[:, None, far], forms[None, :, far]).all(axis=2)):
            wrong = np.flatnonzero(_is_floor(forms[i], forms[j]) != truth)
            exceptions = {(int(u[k]), int(v[k])): truth[k] for k in wrong[: 2 * _MOST_EXCEPTIONS + 1]}
            if len(exceptions) <= _MOST_EXCEPTIONS < truth.sum() / 4:
                listed: tuple[list[Term], list[Term]] = [], []
                for pair, value in exceptions.items():
                    listed[bool(value)].append(conj(*map(equal, terms, map(const, pair))))
                x, y = (_linear(terms, _WEIGHTS[k]) for k in (i, j))
                below, above = _side(x, y), _side(_linear(terms, _WEIGHTS[i], 1), y)
                rule = conj(apply("le", below, ZERO), apply("lt", ZERO, above), negate(disj(*listed[False])))
                found.append(disj(rule, *listed[True]))
    return cheapest(found)


def _is_floor(x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For natural numbers, x is at most the golden ratio times y just when x**2 - x*y - y**2 <= 0."""
    return np.asarray((x * x - x * y - y * y <= 0) & ((x + 1) ** 2 - (x + 1) * y - y * y > 0))


def _side(x: Term, y: Term) -> Term:
    return weighted([apply("ipow", x, const(2)), apply("mul", x, y), apply("ipow", y, const(2))], [1, -1, -1])


def _linear(terms: Sequence[Term], weights: Sequence[int], more: int = 0) -> Term:
    if terms[0].op == "min" and weights[0] == -weights[1]:
        distance = apply("abs", weighted(terms[0].args, [1, -1]))
        return weighted([distance], weights[1:2], weights[2] + more)
    return weighted(terms, weights[:2], weights[2] + more)
