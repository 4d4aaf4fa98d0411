"""A few typical points, at which to guess what holds throughout. A wrong guess can only make a proof fail."""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from algebra.terms.evaluate import Point
from algebra.terms.functions import reachable
from algebra.terms.logic import conj, conjuncts, equal
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ONE, Term, apply, const, ground, variables
from proofs.methods.context import Context

_DRAWS = 80
_COUNT = 3
_MOST_ROOTS = 6
_MOST_FACTORS = 8


def typical_points(context: Context, premise: Term, goal: Term) -> list[Point]:
    """Values of the goal's variables that meet the plain parts of the premise, and are not small whole numbers."""
    if any(variable.sort not in (INT, REAL) for variable in goal.free):
        return []
    plain, random = conj(*[part for part in conjuncts(premise) if not reachable(part)]), Random(0)

    def draw(variable: Term) -> int | Fraction:
        if variable.sort == INT:
            return random.randrange(17, 60)
        return Fraction(random.randrange(1, 13), 13) + random.choice([0, 0, 0, -1, 1, 7, -7])

    points = ({variable: draw(variable) for variable in variables(goal)} for _ in range(_DRAWS))
    return list(itertools.islice((point for point in points if context.value(plain, point)), _COUNT))


def root_relations(context: Context, terms: Sequence[Term], points: Sequence[Point]) -> Iterator[Term]:
    """Equations such as sqrt(4*x) == 2*sqrt(x), which hold at the points and which no polynomial identity gives."""
    roots = [node for node in ground(*terms) if node.op == "sqrt" and not reachable(node)]
    roots = sorted(roots, key=lambda root: (bool(root.free), root.size))[:_MOST_ROOTS]
    basic = [ONE]
    for root in roots if len(points) == _COUNT else []:
        if relation := next(_multiples(context, root, basic, points), None):
            yield relation
        else:
            basic += [root, *[apply("mul", other, root) for other in basic[1:] if not other.free]]


def _multiples(context: Context, root: Term, basic: Sequence[Term], points: Sequence[Point]) -> Iterator[Term]:
    """The root as a rational number, times a basic root or its product or quotient with a part of a radicand."""
    parts = [node for node in ground(root, *basic) if node.op in ("add", "var") and node.sort.is_number]
    factors = sorted(parts, key=lambda node: node.size)[:_MOST_FACTORS]
    pairs = [(x, other) for x in factors for other in basic]
    scaled = [apply(op, *pair[::way]) for pair in pairs for op, way in (("mul", 1), ("div", 1), ("div", -1))]
    for unit in [*basic, *scaled]:
        ratios = (context.value(apply("div", root, unit), point) for point in points)
        if isinstance(ratio := next(ratios), int | Fraction) and all(other == ratio for other in ratios):
            yield equal(root, simplify(apply("mul", const(ratio), unit)))
