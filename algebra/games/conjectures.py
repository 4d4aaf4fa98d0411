"""Guessing a formula for a game's values from the start of its table. A guess is worth nothing until it is proved."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce

from algebra.games.impartial import Position
from algebra.terms.logic import conj, disj, equal, plus, total
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, apply, const

Values = Mapping[Position, Value]

_MOST_COORDINATES = 5
_LARGEST_MODULUS = 8
_MOST_CLASSES = 64


def conjectures(
    coordinates: Sequence[Term], values: Values, value_at: Callable[[Term, Position], Value]
) -> Iterator[Term]:
    """Formulas that fit the values, which are all conditions or all numbers. `value_at` evaluates a term."""
    if len(coordinates) == 1:
        yield from _periodic(coordinates[0], {position[0]: value for position, value in values.items()})
    if len(coordinates) > _MOST_COORDINATES or not values:
        return
    conditions = isinstance(next(iter(values.values())), bool)
    for number in _numbers(coordinates):
        for formula in [equal(number, const(c)) for c in (0, 1)] if conditions else [number]:
            if all(value_at(formula, position) == value for position, value in values.items()):
                yield formula
    for modulus in range(2, _LARGEST_MODULUS + 1):
        for sums in [*[[term] for term in _sums(coordinates)], coordinates]:
            keys = [apply("mod", term, const(modulus)) for term in sums]
            table: dict[tuple[int, ...], Value] = {}
            agree = (table.setdefault(tuple(value_at(key, p) for key in keys), v) == v for p, v in values.items())
            if modulus ** len(keys) <= _MOST_CLASSES and all(agree):
                yield _by_cases({conj(*map(equal, keys, map(const, key))): value for key, value in table.items()})


def _periodic(n: Term, values: Mapping[int, Value]) -> Iterator[Term]:
    """The shortest period that holds over at least the last two thirds of the values."""
    end = max(values, default=0)
    for period in range(1, end // 6):
        start = next((i + 1 for i in range(end - period, -1, -1) if values.get(i) != values.get(i + period)), 0)
        if start <= min(end // 3, 4 * _MOST_CLASSES):
            early = {equal(n, const(i)): values[i] for i in range(start) if i in values}
            cycle = [i for i in range(start, start + period) if i in values]
            late = _by_cases({equal(apply("mod", n, const(period)), const(i % period)): values[i] for i in cycle})
            yield apply("ite", apply("lt", n, const(start)), _by_cases(early), late) if early else late
            return


def _by_cases(cases: Mapping[Term, Value]) -> Term:
    groups = {value: disj(*[case for case in cases if cases[case] == value]) for value in dict.fromkeys(cases.values())}
    first, *others = groups
    if const(first).sort == BOOL:
        return groups.get(True, const(False))
    return reduce(lambda rest, value: apply("ite", groups[value], const(value), rest), others, const(first))


def _sums(coordinates: Sequence[Term]) -> Iterator[Term]:
    for signs in itertools.product((0, 1, -1), repeat=len(coordinates)):
        if signs > (0,) * len(signs):
            yield total(
                [v if sign > 0 else apply("neg", v) for v, sign in zip(coordinates, signs, strict=True) if sign]
            )


def _numbers(coordinates: Sequence[Term]) -> Iterator[Term]:
    yield from _sums(coordinates)
    for size in range(2, len(coordinates) + 1):
        yield from (reduce(partial(apply, "xor"), some) for some in itertools.combinations(coordinates, size))
    yield from (apply("mod", a, plus(b, 1)) for a, b in itertools.permutations(coordinates, 2))
