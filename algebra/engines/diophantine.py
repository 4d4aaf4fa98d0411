"""Integer solutions of a quadratic equation in two unknowns, from SymPy inside its worker. They are only leads."""

import itertools
from typing import Any

_MOST_DIGITS = 12  # of a coefficient; SymPy factors the discriminant


def solutions(formula: Any) -> list[tuple[int, ...]]:
    """Some of the smallest points where a formula of algebra.terms.rational, in unknowns 0 and 1, is zero."""
    import sympy

    from algebra.engines.sympy_worker import Fractions

    ring, *unknowns = sympy.ring("x y", sympy.QQ)
    polynomial = Fractions(ring, unknowns).of(formula)[0].clear_denoms()[1]
    if max(map(sum, polynomial.monoms()), default=0) != 2 or max(map(abs, polynomial.coeffs())) > 10**_MOST_DIGITS:
        return []
    names = sympy.symbols("x y", integer=True)
    found = set()
    for family in sympy.diophantine(polynomial.as_expr(*names), syms=names):
        free = sorted(sympy.Tuple(*family).free_symbols, key=str)
        for values in itertools.product(range(-2, 3), repeat=len(free)):
            point = [
                sympy.expand(sympy.radsimp(part.subs(dict(zip(free, values, strict=True)))))
                for part in sympy.Tuple(*family)
            ]
            if len(point) == 2 and all(part.is_Integer for part in point):
                found |= set(itertools.product(*[(int(part), -int(part)) for part in point]))
    return sorted(found, key=lambda point: (abs(point[0]) + abs(point[1]), point))
