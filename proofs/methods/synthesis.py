"""Guessing a formula from examples: small terms, smallest first, with one kept for each table of values."""

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence

from algebra.limits import Deadline
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, const, ground, variables

Column = tuple[int, ...]  # a term's value at each example

_LARGEST_VALUE = 1 << 80
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mod": operator.mod,
    "floordiv": operator.floordiv,
    "mul": operator.mul,
    "min": min,
    "max": max,
}
_SYMMETRIC = ("add", "mul", "min", "max")


def formulas(atoms: dict[Term, Column], most: int, deadline: Deadline) -> Iterator[tuple[Term, Column]]:
    """Up to `most` integer terms built from the atoms, each defined at every example."""
    return itertools.islice(_all_formulas(atoms, deadline), most)


def _all_formulas(atoms: dict[Term, Column], deadline: Deadline) -> Iterator[tuple[Term, Column]]:
    known = {column: term for term, column in reversed(atoms.items())}
    by_size = [[(term, column) for term, column in atoms.items() if known[column] is term]]
    yield from by_size[0]
    for size in range(1, 5):
        by_size.append([])
        for left_size, (op, function) in itertools.product(range(size), _OPERATORS.items()):
            if op in _SYMMETRIC and 2 * left_size < size - 1:
                continue
            for (a, left), (b, right) in itertools.product(by_size[left_size], by_size[size - 1 - left_size]):
                if op in ("mod", "floordiv") and min(right) <= 0:
                    continue
                column = tuple(map(function, left, right))
                if column not in known and max(map(abs, column)) < _LARGEST_VALUE:
                    deadline.check()
                    known[column] = apply("add", a, apply("neg", b)) if op == "sub" else apply(op, a, b)
                    by_size[size].append((known[column], column))
                    yield known[column], column


def atoms_of(terms: Sequence[Term], allowed: frozenset[Term]) -> list[Term]:
    """The integer subterms in these variables alone, and 0, 1 and 2: what a formula is likely to be built from."""
    found = [node for node in ground(*terms) if node.sort == INT and node.free <= allowed and node.op != "neg"]
    integers = [variable for variable in variables(*allowed) if variable.sort == INT]
    return list(dict.fromkeys([*integers, *map(const, range(3)), *sorted(found, key=lambda node: node.depth)[:24]]))
