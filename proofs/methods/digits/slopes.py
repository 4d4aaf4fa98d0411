"""On which side of a quadratic irrational a quotient lies can be read from Ostrowski's digits for that irrational.

The continued fraction of a square root repeats. Each of its complete quotients s has an automaton for x > s*y, and a
quadratic form whose sign says the same. Putting (y, x - floor(s)*y) for (x, y) leads to the next quotient, and changes
only the form's sign. So one induction shows that all the automata are right.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from algebra.engines.digits import Automata
from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.acceptors import DIGITS, LONGEST_PERIOD, numeration_name
from algebra.terms.logic import conj, disj, equal, negate, total
from algebra.terms.simplify import Linear, difference, from_linear
from algebra.terms.sorts import REAL
from algebra.terms.tree import ZERO, Term, accepts, apply, const, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context
from proofs.methods.digits.quadratics import common_unit

_X, _Y = var("x"), var("y")
_REALS = var("x", REAL), var("y", REAL)
_EFFORT = 25
_STATES = 1_000_000


class Quotient(NamedTuple):
    """(shift + sqrt(radicand)) / divisor."""

    radicand: int
    shift: int
    divisor: int

    @property
    def floor(self) -> int:
        return (self.shift + math.isqrt(self.radicand)) // self.divisor

    def following(self) -> "Quotient":
        shift = self.floor * self.divisor - self.shift
        return Quotient(self.radicand, shift, (self.radicand - shift**2) // self.divisor)

    def form(self, x: Term, y: Term) -> Term:
        """For natural numbers, it is positive just when x is more than this quotient times y."""
        weights = self.divisor, -2 * self.shift, (self.shift**2 - self.radicand) // self.divisor
        return total([apply("mul", const(w), *pair) for w, pair in zip(weights, [(x, x), (x, y), (y, y)], strict=True)])

    def gap(self, x: Term, y: Term) -> Term:
        """The divisor times x - quotient*y."""
        root = apply("sqrt", const(self.radicand))
        return total([_times(self.divisor, x), _times(-self.shift, y), _times(-1, apply("mul", y, root))])

    def remainder(self, x: Term, y: Term) -> Term:
        return difference(x, _times(self.floor, y))


class Slope:
    """The first quotient of the period, for one square-free radicand. Nothing is built until it is asked for."""

    def __init__(self, period: list[Quotient]) -> None:
        self.quotient, self._period = period[0], period
        self.numeration = numeration_name("ostrowski", [quotient.floor for quotient in period])
        self._automata: list[str] = []
        self._theorems: dict[str, Theorem] = {}

    def pair(self, whole: Linear, roots: Linear) -> tuple[Term, Term, Fraction]:
        """Integers x and y, and a positive c, for which whole - roots*sqrt(radicand) is c times their `gap`."""
        _, shift, divisor = self.quotient
        x = {leaf: Fraction(whole.get(leaf, 0) + shift * roots.get(leaf, 0), divisor) for leaf in whole | roots}
        unit = common_unit([*x.values(), *roots.values()])
        first, second = (from_linear({leaf: w / unit for leaf, w in form.items() if w}) for form in (x, roots))
        return first, second, unit

    def above(self, x: Term, y: Term) -> Term:
        """That y is not negative, and x is more than the quotient times y."""
        return accepts(self._automaton(0), x, y)

    def exceeds(self, x: Term, y: Term) -> Term:
        """That x is more than the quotient times y."""
        return disj(self.above(x, y), conj(apply("lt", y, ZERO), negate(self.above(_times(-1, x), _times(-1, y)))))

    def by_form(self, context: Context, x: Term, y: Term) -> Theorem | None:
        """What `above` says of the sign of the form, which is 0 only at the origin."""
        if "form" not in self._theorems and (theorem := self._descent(context)):
            self._theorems["form"] = theorem
        return _at(self._theorems.get("form"), x, y)

    def by_gap(self, context: Context, x: Term, y: Term) -> Theorem | None:
        """What `exceeds` says of the sign of the gap, which is 0 only at the origin."""
        if "gap" not in self._theorems and (theorem := self._with_root(context)):
            self._theorems["gap"] = theorem
        return _at(self._theorems.get("gap"), x, y)

    def _automaton(self, index: int) -> str:
        """That of the first quotient is known, and each other one is worked out from that of the next."""
        from algebra.automata.exporting import acceptor_of, slope_acceptor

        def ceiling(x: int) -> int:
            """Of x over the first quotient, which is x*(sqrt(radicand) - shift)/last."""
            radicand, shift, _ = self.quotient
            return x and (math.isqrt(radicand * x * x) - shift * x) // self._period[-1].divisor + 1

        found = self._automata or [str(slope_acceptor(self.numeration, ceiling))]
        while len(found) <= (wanted := -index % len(self._period)):
            step = _step(self._period[-len(found)], found[-1])
            found = [*found, str(acceptor_of(step, (_X, _Y), self.numeration, _STATES))]
        self._automata = found
        return found[wanted]

    def _descent(self, context: Context) -> Theorem | None:
        facts: list[Theorem | None] = []
        claims, smaller = [], []
        for index, quotient in enumerate(self._period):
            here, rest = accepts(self._automaton(index), _X, _Y), quotient.remainder(_X, _Y)
            stepped = equal(here, _step(quotient, self._automaton(index + 1)))
            facts.append(context.close(stepped, [], Automata(_STATES, numeration=self.numeration)))
            facts.append(_of_reals(context, _signs(quotient), []))
            smaller.append({_X: _Y, _Y: rest})
            claims.append(
                _read(
                    "here == (x >= 0 and y >= 0 and form > 0) and implies(x >= 0 and y >= 0 and form == 0, x + y == 0)",
                    here=here,
                    form=quotient.form(_X, _Y),
                )
            )
        theorem = derived.induction(context, conj(*claims), [apply("add", _X, _Y)], smaller, facts)
        return context.glue(claims[0], [theorem])

    def _with_root(self, context: Context) -> Theorem | None:
        (x, y), quotient = _REALS, self.quotient
        same_sign = _read(
            "implies(y >= 0, (gap > 0) == (x >= 0 and form > 0) and implies(gap == 0, x >= 0 and form == 0))"
            "and gap + opposite == 0 and implies(x == 0 and y == 0, gap == 0)",
            x=x,
            y=y,
            gap=quotient.gap(x, y),
            opposite=quotient.gap(_times(-1, x), _times(-1, y)),
            form=quotient.form(x, y),
        )
        real = _of_reals(context, same_sign, [kernel.law("sqrt", const(quotient.radicand))])
        pairs = [(_X, _Y), (_times(-1, _X), _times(-1, _Y))]
        facts = [fact for pair in pairs for fact in (_at(real, *pair), self.by_form(context, *pair))]
        goal = "exceeds == (gap > 0) and (gap == 0) == (x == 0 and y == 0)"
        return context.glue(_read(goal, exceeds=self.exceeds(_X, _Y), gap=quotient.gap(_X, _Y)), facts)


@lru_cache(maxsize=32)
def slope_of(radicand: int) -> Slope | None:
    """For a square-free number above 1. None if the period of its continued fraction is past the limits."""
    quotient = Quotient(radicand, 1, 2) if radicand % 4 == 1 else Quotient(radicand, 0, 1)
    period = [quotient.following()]
    while (quotient := period[-1].following()) != period[0]:
        if len(period) == LONGEST_PERIOD:
            return None
        period.append(quotient)
    period.insert(0, period.pop())  # the last has the least divisor, and the largest floor
    return Slope(period) if period[0].floor < len(DIGITS) else None


def _times(factor: int, term: Term) -> Term:
    return apply("mul", const(factor), term)


def _read(text: str, **names: Term) -> Term:
    return parse(text, Scope({"x": _X, "y": _Y, **names}))


def _at(theorem: Theorem | None, x: Term, y: Term) -> Theorem | None:
    return theorem and kernel.instantiate(theorem, {_X: x, _Y: y})


def _of_reals(context: Context, goal: Term, facts: list[Theorem]) -> Theorem | None:
    """Z3 decides polynomials in real numbers. The theorem is then taken at integers."""
    theorem = context.close(goal, facts, Z3(Encoding(), _EFFORT))
    return theorem and kernel.instantiate(theorem, dict(zip(_REALS, (_X, _Y), strict=True)))


def _step(quotient: Quotient, following: str) -> Term:
    """That x exceeds the quotient times y, given the automaton of the next quotient."""
    rest = quotient.remainder(_X, _Y)
    beyond = disj(equal(_Y, ZERO), negate(accepts(following, _Y, rest)))
    return conj(apply("ge", _Y, ZERO), apply("gt", rest, ZERO), beyond)


def _signs(quotient: Quotient) -> Term:
    x, y = _REALS
    rest = quotient.remainder(x, y)
    return _read(
        "form + following == 0 and implies(y == 0, (form > 0) == (x != 0) and form >= 0)"
        "and implies(y > 0 and x >= 0 and rest <= 0, form < 0)",
        x=x,
        y=y,
        rest=rest,
        form=quotient.form(x, y),
        following=quotient.following().form(y, rest),
    )
