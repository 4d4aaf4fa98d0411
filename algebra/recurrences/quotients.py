"""Guesses for number theory, in SymPy's worker: a quotient that shows divisibility, and the norm of a sum of roots."""

import heapq
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from sympy import QQ, ZZ, grevlex, lex
from sympy.polys.groebnertools import groebner
from sympy.polys.rings import ring

from algebra.engines.sympy_worker import Fractions
from algebra.recurrences.certificates import Written, written

_MOST_PAIRS = 400
_MOST_MEMBERS = 60


class _Member(NamedTuple):
    """By the equations that are `used`, the polynomial is the modulus times the quotient."""

    polynomial: Any
    quotient: Any
    used: frozenset[int]

    def times(self, monomial: tuple[int, ...], factor: int) -> "_Member":
        term = monomial, factor
        return _Member(self.polynomial.mul_term(term), self.quotient.mul_term(term), self.used)

    def less(self, other: "_Member") -> "_Member":
        return _Member(self.polynomial - other.polynomial, self.quotient - other.quotient, self.used | other.used)


def quotient(count: int, zeros: Sequence[Any], modulus: Any, dividend: Any) -> tuple[Written, list[int]] | None:
    """A polynomial q with integer coefficients, such that dividend == modulus*q where some of the formulas are 0.

    This is Buchberger's algorithm over the integers, which goes on only until the dividend reduces to 0.
    """
    rationals, *unknowns = ring([f"x{i}" for i in range(count)], QQ, grevlex)
    integers, fractions = rationals.clone(domain=ZZ), Fractions(rationals, unknowns)

    def numerator(formula: Any) -> Any:
        return fractions.of(formula)[0].clear_denoms()[1].set_ring(integers)

    waiting = [_Member(numerator(zero), integers.zero, frozenset([i])) for i, zero in enumerate(zeros)]
    waiting.append(_Member(numerator(modulus), integers.one, frozenset()))
    target = _Member(numerator(dividend), integers.zero, frozenset())
    basis: list[_Member] = []
    pairs: list[tuple[int, int, int]] = []
    for _ in range(_MOST_PAIRS):
        if not waiting:
            target = _reduced(target, basis)
            if not target.polynomial:
                return written(-target.quotient), sorted(target.used)
            if not pairs or len(basis) > _MOST_MEMBERS:
                break
            _, i, j = heapq.heappop(pairs)
            waiting = _combinations(basis[i], basis[j])
        elif (new := _reduced(waiting.pop(), basis)).polynomial:
            for i, old in enumerate(basis):
                degree = sum(integers.monomial_lcm(old.polynomial.LM, new.polynomial.LM))
                heapq.heappush(pairs, (degree, i, len(basis)))
            basis.append(new)
    return None


def _reduced(member: _Member, basis: Sequence[_Member]) -> _Member:
    over = member.polynomial.ring.monomial_div
    leads = [(each.polynomial.LM, each.polynomial.LC, each) for each in basis]
    while True:
        steps = (
            each.times(rest, coefficient // factor)
            for monomial, coefficient in member.polynomial.terms()
            for lead, factor, each in leads
            if coefficient % factor == 0 and (rest := over(monomial, lead)) is not None
        )
        if (step := next(steps, None)) is None:
            return member
        member = member.less(step)


def _combinations(one: _Member, other: _Member) -> list[_Member]:
    """That in which the leading terms cancel, and that in which they leave the gcd of their coefficients."""
    the_ring = one.polynomial.ring
    (first, a), (second, b) = one.polynomial.LT, other.polynomial.LT
    common = the_ring.monomial_lcm(first, second)
    left, right = the_ring.monomial_div(common, first), the_ring.monomial_div(common, second)
    x, y, divisor = ZZ.gcdex(a, b)
    found = [one.times(left, b // divisor).less(other.times(right, a // divisor))]
    if a % b and b % a:
        found.append(one.times(left, x).less(other.times(right, -y)))
    return found


def norm(count: int, roots: int, zeros: Sequence[Any], zero: Any) -> tuple[list[Written], Written] | None:
    """Integer polynomials, and a form in them that is 0 wherever the formulas are.

    The first `roots` unknowns are algebraic numbers, which `zeros` define, and the rest are integers. `zero` is a sum
    of the algebraic numbers and their products, and the polynomials are what those are multiplied by. With no
    algebraic numbers, it is the form.
    """
    the_ring, *unknowns = ring([f"x{i}" for i in range(count)], QQ, lex)
    fractions = Fractions(the_ring, unknowns)
    defining = [fractions.of(formula)[0] for formula in zeros]
    if not roots:
        return list(map(written, unknowns)), written(fractions.of(zero)[0].clear_denoms()[1])
    by_root: dict[tuple[int, ...], Any] = {}
    for monomial, factor in fractions.of(zero)[0].rem(defining).terms():
        root, rest = monomial[:roots], the_ring({(0,) * roots + monomial[roots:]: factor})
        by_root[root] = by_root.get(root, the_ring.zero) + rest
    parts = {root: polynomial.monic().clear_denoms()[1] for root, polynomial in by_root.items()}
    distinct = list(dict.fromkeys(parts.values()))
    if len(distinct) < 2:
        return None

    named = ring([f"y{i}" for i in range(roots + len(distinct))], QQ, lex)[0]
    padding = (0,) * len(distinct)
    relation = named.zero
    for root, polynomial in by_root.items():
        name = named.gens[roots + distinct.index(parts[root])]
        relation += named({root + padding: polynomial.LC / parts[root].LC}) * name
    definitions = [named({monomial[:roots] + padding: c for monomial, c in each.items()}) for each in defining]
    for form in groebner([relation, *definitions], named):
        if not any(itertools.chain(*[monomial[:roots] for monomial in form])):
            return list(map(written, distinct)), [
                (monomial[roots:], c) for monomial, c in written(form.clear_denoms()[1])
            ]
    return None
