"""Closed forms of recurrences that square or cube.

With y = a*(x - s), such a rule may be y -> y**2 or y -> y**3, and then y is a power of its first value. Or it may be
y -> y**2 - 2, which squares r in y = r + 1/r.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.reals import sqrt
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, inline
from algebra.terms.logic import plus
from algebra.terms.simplify import simplify
from algebra.terms.text import text
from algebra.terms.tree import Term, const

_TERMS = 7  # four steps settle a cubic, and two more must agree
_PARAMETER = 5  # any value at which nothing cancels


def closed_forms(function: Function, first: int, evaluator: Evaluator) -> Iterator[tuple[str, int]]:
    """Texts, each with the index from which it fits. Only the first term may depend on the parameters."""
    n, *others = function.parameters
    start = first if function.last_initial is None else function.last_initial
    if not all(other.sort.is_number for other in others):
        return
    point = dict.fromkeys(others, _PARAMETER)
    terms = [evaluator.value(function(const(start + i), *others), point) for i in range(_TERMS)]
    if not all(isinstance(term, int | Fraction) for term in terms) or len(set(terms)) < _TERMS:
        return
    initial = simplify(inline(function.at(function.body, [const(start), *others]))) if others else const(terms[0])
    for degree in (2, 3):
        a, s = _leading(terms, degree)
        rests = {after - a * (x - s) ** degree - s for x, after in itertools.pairwise(terms)}
        names = {"a": const(a), "s": const(s), "x": initial, "m": plus(n, -start)}
        if a and rests == {0} and (degree == 2 or a == 1):
            yield _written(f"(a*(x - s))**{degree}**m/a + s", names), start
        elif a and degree == 2 and rests == {-2 / a} and not others and abs(y := a * (terms[0] - s)) > 2:
            roots = [parse(str((y + sign * sqrt(y * y - 4)) / 2)) for sign in (1, -1)]
            second = "1/p**2**m" if simplify(roots[0]).op == "const" else "q**2**m"
            yield _written(f"(p**2**m + {second})/a + s", {**names, "p": roots[0], "q": roots[1]}), start


def _leading(terms: Sequence[Fraction], degree: int) -> tuple[Fraction, Fraction]:
    """The a and s for which the polynomial that takes each of the first terms to the next is a*(x - s)**degree + ..."""
    xs = terms[: degree + 1]
    weights = [Fraction(terms[i + 1]) / math.prod(x - other for other in xs if other != x) for i, x in enumerate(xs)]
    a = sum(weights, Fraction(0))
    second = sum((weight * (sum(xs) - x) for weight, x in zip(weights, xs, strict=True)), Fraction(0))
    return a, a and second / (degree * a)


def _written(formula: str, names: dict[str, Term]) -> str:
    return text(simplify(parse(formula, Scope(names))))
