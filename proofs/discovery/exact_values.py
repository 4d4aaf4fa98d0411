"""A payoff's exact values, as numbers or as functions of a real parameter, and closed forms of their sequences."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING

from algebra.discovery.lines import Piece, Pieces
from algebra.engines.rational import Formula
from algebra.errors import TooHard
from algebra.language.reading import read
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.recurrences.guesses import guesses_for
from algebra.recurrences.unfolding import Terms
from algebra.rules.backward import AtFixedReals, quotient
from algebra.rules.graph import Rules
from algebra.rules.offers import Offers
from algebra.terms.evaluate import Point
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import Term, substitute, var

if TYPE_CHECKING:
    from algebra.rules.parametric.pieces import Stretch

_TERMS = 22  # of a sequence; they show a recurrence of order 7, and a longer one is slow to solve and to prove
_INDEX, _REAL = var("n", INT), var("x", REAL)  # as the closed forms name them


class ExactValues:
    def __init__(self, rules: Rules, weights: Sequence[int], real: Term | None, deadline: Deadline) -> None:
        self._weights, self._over_real = weights, None
        if real is None:
            self._numbers = AtFixedReals(Offers(rules, {}, deadline), rules.players, deadline)
        else:
            from algebra.rules.parametric.pieces import OverOneReal

            self._over_real = OverOneReal(rules, {}, real, deadline)
        self._offers = (self._over_real or self._numbers).offers

    def at(self, point: Point) -> Pieces:
        """There are none where the position is not legal."""
        position = tuple(point[x] for x in self._offers.counted)
        if self._over_real:
            return self._pieces(self._over_real.value(position))
        if not self._offers.is_legal(*position):
            return ()
        unit, points, _ = self._numbers.value(position)
        value = quotient(self._numbers.primes, sum(w * x for w, x in zip(self._weights, points, strict=True)), unit)
        if not isinstance(value, int | Fraction):
            raise TooHard("no formula is sought for values that are irrational")
        return (Piece((Fraction(value),)),)

    def _pieces(self, stretches: Sequence["Stretch"]) -> Pieces:
        """Neighbours with one function are joined. Where two functions meet, the first has the point."""
        from algebra.rules.parametric.functions import of_number, plus, times

        pieces: list[Piece] = []
        for stretch in stretches:
            parts = [times(of_number(w), ratio) for w, ratio in zip(self._weights, stretch.found.points, strict=True)]
            top, bottom = ([int(c) for c in reversed(each)] for each in reduce(plus, parts))
            if len(bottom) == 1:
                piece = Piece(tuple(Fraction(c, bottom[0]) for c in top or [0]), (1,), stretch.high, stretch.has_high)
            else:
                piece = Piece(tuple(map(Fraction, top)), tuple(bottom), stretch.high, stretch.has_high)
            if pieces and pieces[-1][:2] == piece[:2]:
                pieces.pop()
            elif pieces and not isinstance(pieces[-1].end, int | Fraction):
                raise TooHard("the best move changes at an irrational value of the parameter")
            elif pieces and _meet(pieces[-1], piece):
                if stretch.low == stretch.high:
                    pieces[-1] = pieces[-1]._replace(has_end=True)
                    continue
                is_point = pieces[-1].end == (pieces[-2].end if pieces[1:] else stretches[0].low)
                pieces[-1:] = [] if is_point else [pieces[-1]._replace(has_end=True)]
            pieces.append(piece)
        return (*pieces[:-1], *[last._replace(end=None, has_end=True) for last in pieces[-1:]])


def _meet(left: Piece, right: Piece) -> bool:
    def at_end(coefficients: Sequence[Fraction | int]) -> Fraction:
        return sum((c * (left.end or Fraction(0)) ** degree for degree, c in enumerate(coefficients)), Fraction(0))

    a, b, c, d = at_end(left.top), at_end(left.bottom), at_end(right.top), at_end(right.bottom)
    return b * d != 0 and a * d == b * c


def closed_form(
    index: Term, first: int, column: Sequence[Piece], real: Term | None, deadline: Deadline
) -> tuple[Term, int] | None:
    """For the values from the index `first` on, with the index from which it fits."""

    def polynomial(coefficients: Sequence[Fraction | int]) -> Formula:
        higher = [("mul", Fraction(c), ("pow", [0], degree)) for degree, c in enumerate(coefficients) if degree]
        return ("add", Fraction(coefficients[0]), *higher)

    values: list[Formula] = [("div", polynomial(piece.top), polynomial(piece.bottom)) for piece in column[:_TERMS]]
    terms = Terms(_INDEX.data, first, values, {0: _REAL.data} if real else {}, {}, takes_roots=True)
    for guess in guesses_for(terms, deadline):
        formula = read(guess.text, Scope().binding([_INDEX, _REAL]), REAL)
        return substitute(formula, {_INDEX: index, _REAL: real or _REAL}), guess.start
    return None
