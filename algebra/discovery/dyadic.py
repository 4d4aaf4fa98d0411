"""Formulas for fractions whose denominators are powers of 2: over one denominator, or as whole ± 1/2**exponent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from algebra.arrays import Column
from algebra.discovery.conjectures import conjecture
from algebra.discovery.planes import piecewise
from algebra.discovery.samples import LARGEST, Sample
from algebra.discovery.sequences import of_one_number
from algebra.discovery.writing import cheapest, cost, either
from algebra.errors import Undefined
from algebra.limits import Deadline
from algebra.terms.tree import ONE, ZERO, Term, apply, const

_LARGEST_DENOMINATOR = 16  # of those that are taken to be constant
_SHORT = 12  # a formula in one number that costs no more than this ends the search


def dyadic(sample: Sample, numbers: Sequence[Fraction], deadline: Deadline, work: float) -> Term | None:
    """A formula that has these numbers at the sample's points, whose coordinates are natural. Its values are unused."""
    fitter, rest = _Fitter(sample, numbers, deadline, work), np.ones(len(sample), bool)
    cases = []
    for sign in (1, -1) if max(number.denominator for number in numbers) > _LARGEST_DENOMINATOR else ():
        if found := fitter.beside_a_whole(sign, rest):
            cases.append(found)
            rest = rest & ~sample.columns()[found[0]]
    formula = fitter.over_one_denominator(rest) if rest.any() else cases.pop()[1]
    for test, case in reversed(cases):
        formula = formula and either(test, case, formula)
    return formula


def whole(sample: Sample, deadline: Deadline, work: float) -> Term | None:
    """A formula for the sample's integers, of either sign."""
    if (sample.values == sample.values[0]).all():
        return const(int(sample.values[0]))
    periodic = None
    if len(sample.coordinates) == 1:
        with suppress(Undefined):
            formula = of_one_number(sample.coordinates[0], sample.points[0], sample.values)
            periodic = formula if formula and not len(sample.misfits(formula)) else None
    if periodic and cost(periodic) <= _SHORT:
        return periodic
    return cheapest([periodic, piecewise(sample, deadline, work)])


class _Fitter:
    """Its methods are told which of the points matter."""

    def __init__(self, sample: Sample, numbers: Sequence[Fraction], deadline: Deadline, work: float) -> None:
        self._sample, self._numbers, self._deadline, self._work = sample, np.array(numbers, object), deadline, work

    def _whole(self, chosen: Column, values: Sequence[int]) -> Term | None:
        if max(map(abs, values)) >= LARGEST:
            return None
        return whole(replace(self._sample.at(chosen), values=np.array(values, np.int64)), self._deadline, self._work)

    def over_one_denominator(self, chosen: Column) -> Term | None:
        denominator = max(number.denominator for number in self._numbers[chosen])
        if denominator > _LARGEST_DENOMINATOR:
            return None
        top = self._whole(chosen, [int(number * denominator) for number in self._numbers[chosen]])
        return top and (apply("div", top, const(denominator)) if denominator > 1 else top)

    def beside_a_whole(self, sign: int, among: Column) -> tuple[Term, Term] | None:
        """A condition, and the formula whole + sign/2**exponent, which is right where that holds."""
        chosen = among & np.array(
            [x.denominator > 2 and (x.numerator - sign) % x.denominator == 0 for x in self._numbers]
        )
        numbers = self._numbers[chosen]
        if not chosen.any() or max(x.denominator for x in numbers) <= _LARGEST_DENOMINATOR:
            return None
        exponent = self._whole(chosen, [x.denominator.bit_length() - 1 for x in numbers])
        near = exponent and self._whole(chosen, [(x.numerator - sign) // x.denominator for x in numbers])
        if not exponent or not near:
            return None
        try:
            columns = self._sample.columns()
            everywhere = zip(self._numbers, columns[near].tolist(), columns[exponent].tolist(), strict=True)
        except Undefined:
            return None
        is_right = np.array(
            [0 <= k <= x.denominator.bit_length() and x == n + Fraction(sign, 1 << k) for x, n, k in everywhere]
        )
        test = cheapest(self._condition(each, is_right) for each in (among, among & (chosen | ~is_right)))
        if test is None:
            return None
        power = apply("pow", const(2), exponent)
        if near is ZERO:
            return test, apply("div", const(sign), power)
        small = apply("div", ONE, power)
        return test, apply("add", near, small if sign > 0 else apply("neg", small))

    def _condition(self, chosen: Column, truths: Column) -> Term | None:
        return conjecture(replace(self._sample, values=truths).at(chosen), self._deadline, self._work)
