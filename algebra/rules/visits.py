"""Solving the linear system of chances.py by Cramer's rule. Whoever uses the solution must prove it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from algebra.errors import TooHard
from algebra.terms.logic import total
from algebra.terms.tree import ZERO, Term, apply, const

_Polynomial = Counter[tuple[int, ...]]  # a monomial is the sorted numbers of the shares in it
_MOST_MINORS = 3_000  # enough for any number of seats with one kind of pass, and for five with every kind


def solved_visits(shares: Sequence[Term]) -> tuple[Term, ...]:
    """In terms of the shares, of which those that are 0 should be written so."""
    seats = len(shares)

    def entry(row: int, column: int) -> _Polynomial:
        shift = (row - column) % seats
        terms = Counter[tuple[int, ...]]({(): 1} if shift == 0 else {})
        if shares[shift] is not ZERO:
            terms[(shift,)] = -1
        return terms

    @cache
    def minor(columns: tuple[int, ...]) -> _Polynomial:
        """The determinant of these columns, in as many of the last rows."""
        if minor.cache_info().currsize > _MOST_MINORS:
            raise TooHard("tosses that stay in place pass the turn on in too many ways, for so many players")
        result = Counter[tuple[int, ...]]({} if columns else {(): 1})
        for place, column in enumerate(columns):
            for factors, multiple in entry(seats - len(columns), column).items():
                for others, count in minor(columns[:place] + columns[place + 1 :]).items():
                    result[tuple(sorted(factors + others))] += (-1) ** place * multiple * count
        return result

    def written(polynomial: _Polynomial, sign: int = 1) -> Term:
        """The lowest degree first, as in `1 - q**2`."""
        summands = []
        for factors in sorted((each for each in polynomial if polynomial[each]), key=len):
            multiple = sign * polynomial[factors]
            powers = [apply("pow", shares[j], const(n)) if n > 1 else shares[j] for j, n in Counter(factors).items()]
            if abs(multiple) != 1 or not powers:
                powers.insert(0, const(abs(multiple)))
            monomial = apply("mul", *powers) if len(powers) > 1 else powers[0]
            summands.append(monomial if multiple > 0 else apply("neg", monomial))
        return total(summands)

    everyone = tuple(range(seats))
    cofactors = [written(minor(everyone[:seat] + everyone[seat + 1 :]), (-1) ** seat) for seat in everyone]
    return tuple(apply("div", cofactor, written(minor(everyone))) for cofactor in cofactors)
