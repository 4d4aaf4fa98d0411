"""Closed forms of recurrences that halve their index, as combinations of n, its length in binary and its digits."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.simplify import from_linear, simplify
from algebra.terms.text import text
from algebra.terms.tree import Term, subterms

_LENGTHS = ("bit_length(n)", "bit_length(n - 1)")
_SHAPES = "1; n; n**2; L; L**2; n*L; 2**L; 3**L; 4**L; n*2**L; L*2**L; popcount(n); 2**popcount(n); v2(n); 2**v2(n)"
_NEAR = 24  # consecutive indices, which are followed by one or two of each length
_FAR = [index for length in range(3, 16) for index in (3**length // 7, 5 * 2**length + length)]


def halves(function: Function) -> bool:
    calls = [node for node in subterms(function.body) if node.op == "call" and node.data is function]
    parts = subterms(*[simplify(call.args[0]) for call in calls])
    return len(function.parameters) == 1 and any(part.op == "floordiv" for part in parts)


def closed_forms(
    function: Function, first: int, evaluator: Evaluator, relations: Callable[[list[list[Fraction]]], list[list[int]]]
) -> Iterator[tuple[str, int]]:
    """Texts, the shortest first, each with the index from which it fits. `relations` gives a null space."""
    (n,) = function.parameters
    start = max(1, first, function.last_initial or 0)
    indices = [start + later for later in (*range(_NEAR), *_FAR)]
    found: dict[Term, int] = {}
    for length in _LENGTHS:
        scope = Scope({"n": n, "L": parse(length, Scope({"n": n}))})
        shapes = [simplify(parse(shape.strip(), scope)) for shape in _SHAPES.split(";")]
        rows = [[evaluator.value(column, {n: index}) for column in (*shapes, function(n))] for index in indices]
        if not all(isinstance(row[-1], int | Fraction) for row in rows):
            return
        for *weights, own in relations(rows):
            if own:
                formula = from_linear({s: Fraction(-w, own) for s, w in zip(shapes, weights, strict=True)})
                found[formula] = _earliest(function, formula, first, start, evaluator)
    for formula in sorted(found, key=lambda formula: (found[formula], formula.size)):
        yield text(formula), found[formula]


def _earliest(function: Function, formula: Term, first: int, start: int, evaluator: Evaluator) -> int:
    (n,) = function.parameters
    least = max(first, int(any(node.op == "v2" for node in subterms(formula))))
    while start > least and evaluator.value(function.guard, point := {n: start - 1}):
        if evaluator.value(function(n), point) != evaluator.value(formula, point):
            break
        start -= 1
    return start
