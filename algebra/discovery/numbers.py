"""A short formula with given integer values: two quantities put together, or a few of them with a case for each."""

from collections.abc import Callable, Iterator

import numpy as np

from algebra.arrays import Column
from algebra.discovery.literals import Literals, Points, packed, size
from algebra.discovery.samples import scrambled
from algebra.discovery.writing import cheapest, cost, either, shifted, weighted
from algebra.terms.tree import ZERO, Term, apply, const

_WEIGHTS = (1, 2, -1, 3, 4, -2)
_MOST_CASES = 8
_MOST_VALUES = 12  # that may be cases of their own


def _numbers(literals: Literals) -> dict[Term, Column]:
    return {quantity.term: column for quantity, column in literals.quantities.items()}


def combined(literals: Literals, chosen: Column) -> Term | None:
    """A weighted sum of two quantities and a constant, or the XOR of two, that is right at the chosen points."""
    numbers = {ZERO: np.zeros(len(chosen), np.int64)} | {t: column[chosen] for t, column in _numbers(literals).items()}
    terms, matrix, values = list(numbers), np.array(list(numbers.values())), literals.sample.values[chosen]
    literals.budget.spend(3 * matrix.size)
    weights = scrambled(len(chosen))
    exact = dict(zip((matrix @ weights).tolist()[::-1], terms[::-1], strict=True))
    keys, target = (matrix - matrix[:, :1]) @ weights, (values - values[0]) @ weights

    def candidates() -> Iterator[Term]:
        for term, key in zip(terms[1:], ((matrix[1:] ^ values) @ weights).tolist(), strict=True):
            if key in exact:
                yield apply("xor", *sorted([term, exact[key]], key=lambda part: part.op != "xor"))
        for i, u in enumerate(_WEIGHTS):
            for v in _WEIGHTS[i:]:
                _, firsts, seconds = np.intersect1d(u * keys, target - v * keys, return_indices=True)
                for a, b in sorted(zip(firsts, seconds, strict=True), key=sum)[:5]:
                    offset = int(values[0] - u * matrix[a, 0] - v * matrix[b, 0])
                    yield weighted([terms[a], terms[b]], [u, v], offset)

    return cheapest(candidates())


def by_cases(literals: Literals, region: Points, condition: Callable[[Points, Points], Term | None]) -> Term | None:
    """`condition` fits one that holds at the first set of points, and not at the second."""
    values = literals.sample.values
    options = {const(value): packed(values == value) for value in range(_MOST_VALUES)}
    for term, column in _numbers(literals).items():
        gap = values - column
        options |= {shifted(term, k): packed(gap == k) for k in (0, 1, -1) if (gap == k).any()}
    if literals.sample.pieces:
        options = {piece: packed(values == literals.columns[piece]) for piece in literals.sample.pieces}
    terms, bits = list(options), np.array(list(options.values())).T
    prices = np.array([cost(term) + 8 for term in terms]) ** 0.5
    cases: list[Term] = []
    left = region.copy()
    while left.any():
        counts = literals.counts(left, bits)
        if len(cases) == _MOST_CASES or not counts.any():
            return None
        cases.append(terms[(counts / prices).argmax()])
        left &= ~options[cases[-1]]
    tests, left = [], region.copy()
    for case in cases[:0:-1]:  # the rarest first
        later = np.bitwise_or.reduce([options[other] for other in cases[: cases.index(case)]])
        if size(left & ~later):
            if (test := condition(left & ~later, left & ~options[case])) is None:
                return None
            tests.append((test, case))
            left &= ~packed(literals.columns[test])
    formula = cases[0]
    for test, case in reversed(tests):
        formula = either(test, case, formula)
    return formula
