"""The ways to write that a point lies above a line whose slope is a quadratic irrational.

    x*x - x*y - y*y > 0       a quadratic form: a multiple of X**2 - d*Y**2, with X and Y linear
    2*x > y*(1 + sqrt(5))     a comparison of surds
    isqrt(5*y*y), floor(y*sqrt(2))    a rounding, which is the one integer that meets two such comparisons

Here they are only recognised. Nothing that is found is believed.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from algebra.terms.logic import conj, plus
from algebra.terms.simplify import Linear, linear
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ONE, ZERO, Term, apply, const, subterms
from proofs.methods.direct import nonlinear

_LARGEST_RADICAND = 10**6  # before its square factors are taken out
_HIGHEST_POWER = 6
_Square = tuple[Fraction, Linear]  # a multiple of the square of a linear form


class Surd(NamedTuple):
    """whole + roots*sqrt(radicand), where both are linear in integers. The radicand is square-free."""

    whole: Linear
    roots: Linear
    radicand: int = 1

    @property
    def is_constant(self) -> bool:
        return {*self.whole, *self.roots} <= {ONE}


def as_difference_of_squares(gap: Term) -> tuple[bool, Surd] | None:
    """If the gap is c*(X**2 - d*Y**2), where d is no square: whether c is positive, and X + Y*sqrt(d)."""
    squares = as_squares(gap)
    if squares is None or len(squares) != 2:
        return None
    (first, x), (second, y) = squares
    root = _root(-second / first)
    if root is None or root.radicand == 1:
        return None
    return first > 0, Surd(x, scaled(y, root.roots[ONE]), root.radicand)


def as_squares(gap: Term) -> list[_Square] | None:
    """A quadratic as a sum of multiples of squares, by completing one after another. ONE counts as a variable."""
    matrix = defaultdict[tuple[Term, Term], Fraction](Fraction)

    def add(weight: Fraction, left: Linear, right: Linear) -> None:
        for (u, a), (v, b) in itertools.product(left.items(), right.items()):
            matrix[u, v] += weight * a * b / 2
            matrix[v, u] += weight * a * b / 2

    for part, weight in linear(gap).items():
        squared = part.op in ("pow", "ipow") and part.args[1] is const(2)
        factors: Sequence[Term] = [part.args[0]] * 2 if squared else part.args if part.op == "mul" else [part, ONE]
        if len(factors) != 2 or nonlinear(*factors) or any(leaf.sort != INT for f in factors for leaf in linear(f)):
            return None
        add(weight, *map(linear, factors))
    squares = []
    while pivot := next((u for (u, v), entry in matrix.items() if u is v and entry), None):
        weight = matrix[pivot, pivot]
        form = {v: entry / weight for (u, v), entry in matrix.items() if u is pivot and entry}
        add(-weight, form, form)
        squares.append((weight, form))
    return None if any(matrix.values()) else squares


def square_under(radicand: Term) -> tuple[Term, int] | None:
    """If this is s // m or s, for a positive multiple s of a square: s and m."""
    square, divisor = radicand.args if radicand.op == "floordiv" else (radicand, ONE)
    if divisor.op != "const" or divisor.sort != INT or divisor.data <= 0 or not nonlinear(square):
        return None
    squares = as_squares(square)
    return (square, divisor.data) if squares and len(squares) == 1 and squares[0][0] > 0 else None


def is_rounding(node: Term) -> bool:
    """Whether it is the integer part of a surd, or the integer above one."""
    return bool(node.free) and node.op in ("isqrt", "floor", "ceil", "floordiv") and bounds(node, ZERO) is not None


def bounds(rounding: Term, value: Term) -> Term | None:
    """The comparisons which say that the rounding has this value."""
    number = rounding.args[0]
    if rounding.op == "floordiv":
        if REAL not in (number.sort, rounding.args[1].sort):
            return None
        number = apply("div", *rounding.args)
    if rounding.op == "isqrt" or (rounding.op == "floor" and number.op == "sqrt"):
        under = square_under(number if rounding.op == "isqrt" else number.args[0])
        if under is None:
            return None
        low, high = (apply("mul", const(under[1]), x, x) for x in (value, plus(value, 1)))
        return conj(apply("ge", value, ZERO), apply("le", low, under[0]), apply("lt", under[0], high))
    surd = as_surd(number)
    if surd is None or not surd.roots:
        return None
    if rounding.op == "ceil":
        return conj(apply("lt", plus(value, -1), number), apply("le", number, value))
    return conj(apply("le", value, number), apply("lt", number, plus(value, 1)))


def has_root(term: Term) -> bool:
    return any(node.op == "sqrt" or (node.op == "pow" and node.args[1].sort == REAL) for node in subterms(term))


def as_surd(term: Term) -> Surd | None:
    op, args = term.op, term.args
    if op == "const":
        return Surd(scaled({ONE: Fraction(1)}, term.data), {})
    if term.sort == INT:
        return Surd(linear(term), {})
    if op == "sqrt" or (op == "pow" and args[1] is const(Fraction(1, 2))):
        return _root(Fraction(args[0].data)) if args[0].op == "const" else None
    if op == "pow" and args[1].op == "const" and args[1].sort == INT and abs(args[1].data) <= _HIGHEST_POWER:
        base = as_surd(args[0])
        parts = [base if args[1].data > 0 else _inverse(base)] * abs(args[1].data)
    elif op in ("add", "mul"):
        parts = list(map(as_surd, args))
    elif op == "neg":
        parts = [as_surd(args[0]), as_surd(const(-1))]
    elif op == "div":
        parts = [as_surd(args[0]), _inverse(as_surd(args[1]))]
    else:
        return None
    result = as_surd(ZERO if op == "add" else ONE)
    for part in parts:
        if result is None or part is None or len({result.radicand, part.radicand} - {1}) > 1:
            return None
        result = _plus(result, part) if op == "add" else _product(result, part)
    return result


def scaled(form: Linear, factor: Fraction | int) -> Linear:
    return {leaf: weight * factor for leaf, weight in form.items() if factor}


def common_unit(weights: Collection[Fraction]) -> Fraction:
    """The largest number of which all are whole multiples; 0 if they are all 0."""
    return Fraction(math.gcd(*[w.numerator for w in weights]), math.lcm(*[w.denominator for w in weights]))


def _added(left: Linear, right: Linear) -> Linear:
    return {leaf: weight for leaf in left | right if (weight := left.get(leaf, Fraction(0)) + right.get(leaf, 0))}


def _plus(left: Surd, right: Surd) -> Surd:
    return Surd(_added(left.whole, right.whole), _added(left.roots, right.roots), max(left.radicand, right.radicand))


def _product(left: Surd, right: Surd) -> Surd | None:
    if not right.is_constant:
        return _product(right, left) if left.is_constant else None
    a, b, radicand = right.whole.get(ONE, 0), right.roots.get(ONE, 0), max(left.radicand, right.radicand)
    whole = _added(scaled(left.whole, a), scaled(left.roots, b * radicand))
    return Surd(whole, _added(scaled(left.whole, b), scaled(left.roots, a)), radicand)


def _inverse(surd: Surd | None) -> Surd | None:
    if surd is None or not surd.is_constant or not (surd.whole or surd.roots):
        return None
    norm = surd.whole.get(ONE, Fraction(0)) ** 2 - surd.radicand * surd.roots.get(ONE, Fraction(0)) ** 2
    return Surd(scaled(surd.whole, 1 / norm), scaled(surd.roots, -1 / norm), surd.radicand)


def _root(number: Fraction) -> Surd | None:
    radicand = number.numerator * number.denominator
    if not 0 < radicand <= _LARGEST_RADICAND:
        return None
    factor = next(k for k in range(math.isqrt(radicand), 0, -1) if radicand % (k * k) == 0)
    multiple = {ONE: Fraction(factor, number.denominator)}
    return Surd(multiple, {}) if factor**2 == radicand else Surd({}, multiple, radicand // factor**2)
