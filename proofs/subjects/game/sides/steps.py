"""A formula for the worth of a number's last binary place, and the laws which show that it is worth no less."""

import math
from fractions import Fraction
from typing import NamedTuple

from algebra.terms.logic import equal, plus
from algebra.terms.simplify import from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const
from proofs import kernel
from proofs.kernel import Theorem

_TWO, _HALF = const(2), simplify(apply("div", ONE, const(2)))
_MOST_PLACES = 12  # of a constant denominator; each is a case


class Step(NamedTuple):
    formula: Term
    laws: list[Theorem]


def step_of(number: Term) -> Step | None:
    """For a whole formula, one with a constant denominator, one with a power of 2 below, or cases of these."""
    if number.sort == INT or simplify(number).sort == INT:
        return Step(ONE, [kernel.law("places", number)])
    if number.op in ("ite", "min", "max"):
        test = number.args[0] if number.op == "ite" else apply("le" if number.op == "min" else "ge", *number.args)
        first, second = map(step_of, number.args[-2:])
        if first is None or second is None:
            return None
        same = first.formula is second.formula
        return Step(
            first.formula if same else apply("ite", test, first.formula, second.formula), first.laws + second.laws
        )
    form = linear(simplify(number))
    fractions = [atom for atom in form if atom.sort != INT]
    if not fractions:
        return _by_denominator(number, math.lcm(*[factor.denominator for factor in form.values()]))
    if len(fractions) > 1 or any(form[atom].denominator != 1 for atom in form if atom not in fractions):
        return None
    (fraction,) = fractions
    top, exponent = _over_a_power(fraction) or (None, None)
    if top is None or exponent is None:
        return None
    factor, whole = form[fraction], from_linear({atom: c for atom, c in form.items() if atom is not fraction})
    if top.op == "const":
        factor, top = factor * top.data, ONE
    twos = _twos_in(factor.numerator) - _twos_in(factor.denominator)
    odd, written, exponent = factor / Fraction(2) ** twos, exponent, simplify(plus(exponent, -twos))
    if odd.denominator != 1 or abs(twos) > _MOST_PLACES:
        return None
    laws = [kernel.law("places.power", number, whole, simplify(apply("mul", const(odd), top)), exponent)]
    laws += [kernel.law("ipow.real", _TWO, each) for each in dict.fromkeys([exponent, written])]
    higher = written if twos > 0 else exponent
    laws += [kernel.law("ipow.step", _TWO, plus(higher, -count)) for count in range(abs(twos))]
    return Step(apply("div", ONE, apply("ipow", _TWO, exponent)), laws)


def _twos_in(number: int) -> int:
    return (number & -number).bit_length() - 1


def _by_denominator(number: Term, denominator: int) -> Step | None:
    count = denominator.bit_length() - 1
    if denominator != 1 << count or count > _MOST_PLACES:
        return None
    formula, laws = apply("div", ONE, const(denominator)), []
    for places in reversed(range(count + 1)):
        scaled = simplify(apply("mul", const(1 << places), number))
        laws.append(kernel.law("places.power", number, ZERO, apply("floor", scaled), const(places)))
        if places < count:
            top = simplify(apply("mul", const(denominator), number))
            is_whole = equal(apply("mod", top, const(1 << count - places)), ZERO)
            formula = apply("ite", is_whole, apply("div", ONE, const(1 << places)), formula)
    return Step(simplify(formula), laws)


def _over_a_power(fraction: Term) -> tuple[Term, Term] | None:
    """The n and the k of n/2**k."""
    if fraction.op == "div":
        top, power = fraction.args
        if top.sort == INT and power.op in ("pow", "ipow") and power.args[0] is _TWO and power.args[1].sort == INT:
            return top, power.args[1]
    if fraction.op == "pow" and fraction.args[0] in (_TWO, _HALF) and fraction.args[1].sort == INT:
        base, exponent = fraction.args
        return ONE, exponent if base is _HALF else simplify(apply("neg", exponent))
    return None
