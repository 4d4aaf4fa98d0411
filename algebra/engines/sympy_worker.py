"""SymPy, inside its worker. Only its polynomial rings are used: no `simplify`, and no symbolic functions."""

import math
from fractions import Fraction
from typing import Any

from sympy import QQ, grevlex, lex
from sympy.polys.groebnertools import groebner
from sympy.polys.rings import ring

from algebra.errors import TooHard

Polynomial = Any
Equation = tuple[Any, Any]  # two formulas of algebra.terms.rational

_MOST_TERMS = 20_000


def follows(count: int, equations: list[Equation], nonzero: list[Any], goal: Equation) -> bool:
    """Whether the goal holds wherever the equations do and no formula of `nonzero` is 0.

    Every divisor is in `nonzero`, so denominators can be cleared. An equation c*x + r = 0 whose c cannot be 0
    eliminates x, and one written as x*x = r lowers the goal's degree in x. The goal follows from what remains if a
    multiple of it, by factors that cannot be 0, is in their ideal.
    """
    the_ring, *unknowns, inverse = ring([f"x{i}" for i in range(count + 1)], QQ, lex)
    fractions = Fractions(the_ring, unknowns)
    units = [top for formula in nonzero if not (top := fractions.of(formula)[0]).is_ground]
    target = fractions.cleared(goal)
    pending = [(fractions.cleared(sides), _subject(sides[0])) for sides in equations]
    while target and (pivot := _pivot(pending, units)):
        position, x = pivot
        equation, _ = pending.pop(position)
        target = _eliminate(target, equation, x)
        pending = [(_eliminate(other, equation, x), favourite) for other, favourite in pending]
        units = [unit for unit in dict.fromkeys(_eliminate(old, equation, x) for old in units) if not unit.is_ground]
    for equation, square in pending:
        if square is not None and equation.degree(square) == 2 and equation.coeff_wrt(square, 2).is_ground:
            target = target.prem(equation, square)
    remaining = _related(target, [polynomial for polynomial, _ in pending if polynomial])
    if not target or not remaining:
        return not target
    if _in_ideal(target, remaining):
        return True
    relevant = {unit.sqf_part().monic() for unit in _related(target, units, remaining)}
    return bool(relevant) and _in_ideal(target, [*remaining, inverse * math.prod(relevant) - 1])


def _in_ideal(target: Polynomial, generators: list[Polynomial]) -> bool:
    graded = target.ring.clone(order=grevlex)  # slower to divide in, but its bases are far smaller
    return not target.set_ring(graded).rem(groebner([each.set_ring(graded) for each in generators], graded))


def _subject(formula: Any) -> int | None:
    """The unknown x, if the formula is x or x*x."""
    match formula:
        case [int(x)]:
            return x
        case "mul", [int(x)], [int(y)] if x == y:
            return x
    return None


class Fractions:
    def __init__(self, the_ring: Any, unknowns: list[Polynomial]) -> None:
        self.ring = the_ring
        self.unknowns = unknowns
        self.done: dict[int, tuple[Polynomial, Polynomial]] = {}

    def cleared(self, equation: Equation) -> Polynomial:
        (a, b), (c, d) = map(self.of, equation)
        return a - c if b == d else a * d - c * b

    def of(self, formula: Any) -> tuple[Polynomial, Polynomial]:
        """A numerator and a denominator. The denominator divides a product of the divisors' numerators."""
        if id(formula) not in self.done:
            top, bottom = self._node(formula)
            _afford(len(top) + len(bottom))
            self.done[id(formula)] = (top, bottom) if bottom.is_ground else top.cancel(bottom)
        return self.done[id(formula)]

    def _node(self, formula: Any) -> tuple[Polynomial, Polynomial]:
        if isinstance(formula, Fraction):
            return self.ring(QQ(formula.numerator, formula.denominator)), self.ring.one
        if isinstance(formula, list):
            return self.unknowns[formula[0]], self.ring.one
        op, first, *rest = formula
        top, bottom = self.of(first)
        if op == "neg":
            return -top, bottom
        if op == "pow":
            (power,) = rest
            if power < 0 and not top:
                raise TooHard("a divisor is zero")
            _afford(math.comb(len(top) + abs(power) - 1, abs(power)) // 100 if top else 0)
            return (
                (top**power, bottom**power) if power > 0 else (bottom**-power, top**-power if power else self.ring.one)
            )
        for c, d in map(self.of, rest):
            if op == "div" and not c:
                raise TooHard("a divisor is zero")
            if op == "add":
                top, bottom = (top + c, bottom) if bottom == d else (top * d + c * bottom, bottom * d)
            else:
                top, bottom = (top * c, bottom * d) if op == "mul" else (top * d, bottom * c)
        return top, bottom


def _pivot(pending: list[tuple[Polynomial, int | None]], units: list[Polynomial]) -> tuple[int, int] | None:
    """An equation and an unknown that it gives. An equation written as `x == ...` is used for x first."""
    written = [(position, x) for position, (_, x) in enumerate(pending) if x is not None]
    others = [(position, x) for position, (p, _) in enumerate(pending) for x in sorted(_unknowns(p))]
    for position, x in written + others:
        polynomial = pending[position][0]
        if polynomial.degree(x) == 1 and _cannot_vanish(polynomial.coeff_wrt(x, 1), units):
            return position, x
    return None


def _cannot_vanish(polynomial: Polynomial, units: list[Polynomial]) -> bool:
    for unit in units:  # division is much quicker than a gcd, and usually enough
        while not polynomial.is_ground and not (parts := polynomial.div(unit))[1]:
            polynomial = parts[0]
    for unit in units:
        while not polynomial.is_ground and not (common := polynomial.gcd(unit)).is_ground:
            polynomial = polynomial.exquo(common)
    return bool(polynomial.is_ground)


def _eliminate(polynomial: Polynomial, equation: Polynomial, x: int) -> Polynomial:
    """With c*x + r = 0, the polynomial at x = -r/c, times a power of c."""
    degree = polynomial.degree(x)
    if degree < 1:
        return polynomial
    c, r = equation.coeff_wrt(x, 1), equation.coeff_wrt(x, 0)
    result = polynomial.ring.zero
    for power in range(degree, -1, -1):
        result = result * -r + polynomial.coeff_wrt(x, power) * c ** (degree - power)
        _afford(len(result))
    return result


def _unknowns(polynomial: Polynomial) -> set[int]:
    return {x for x, degree in enumerate(polynomial.degrees()) if degree > 0}


def _related(
    target: Polynomial, candidates: list[Polynomial], also: list[Polynomial] | None = None
) -> list[Polynomial]:
    """The candidates that a chain of shared unknowns links to the target."""
    seen = set().union(*map(_unknowns, [target, *(also or [])]))
    while True:
        linked = [candidate for candidate in candidates if _unknowns(candidate) & seen]
        if (more := seen.union(*map(_unknowns, linked))) == seen:
            return linked
        seen = more


def _afford(terms: int) -> None:
    if terms > _MOST_TERMS:
        raise TooHard("the polynomials grow too large")
