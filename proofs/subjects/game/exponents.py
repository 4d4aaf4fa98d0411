"""Grundy values that count binary digits, such as `v2(n)`. Automata cannot read those, but can read 2 to that power.

Each lemma is about variables of its own, and is proved when it is needed.
"""

from collections.abc import Callable

from algebra.terms.logic import conj, equal, implies, plus
from algebra.terms.tree import ONE, ZERO, Term, apply, const, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly

_TWO = const(2)
_X, _K, _U, _W = (var(f"{name}'") for name in "xkuw")


def _lowest_digit(x: Term, power: Term) -> Term:
    return equal(apply("bitand", x, apply("neg", x)), power)


def _next_digit(x: Term, power: Term) -> Term:
    return conj(apply("lt", x, power), apply("le", power, plus(apply("mul", _TWO, x), 1)))


# For each operator: its least argument, and that 2**operator(x) is a given power of two.
COUNTS: dict[str, tuple[Term, Callable[[Term, Term], Term]]] = {
    "v2": (ONE, _lowest_digit),
    "bit_length": (ZERO, _next_digit),
}


def is_power(x: Term) -> Term:
    return conj(apply("ge", x, ONE), _lowest_digit(x, x))


def two_to(k: Term) -> Term:
    return apply("ipow", _TWO, k)


class Exponents:
    """The lemmas about one operator. `need` raises if it is given no theorem."""

    def __init__(self, context: Context, op: str, need: Callable[[Theorem | None], Theorem]) -> None:
        self._context, self._need = context, need
        self._least, self.shows = COUNTS[op]
        count, half, doubled = apply(op, _X), apply("floordiv", _X, _TWO), apply("mul", _TWO, _U)
        on = conj(self.suits(_X), equal(_W, doubled), is_power(_U), self.shows(half, _U))
        stop = equal(apply("mod", _X, _TWO), ONE) if op == "v2" else equal(_X, ZERO)
        digits = self._by_digits(implies(conj(on, apply("not", stop)), conj(is_power(_W), self.shows(_X, _W))))
        start = self._by_digits(
            implies(conj(self.suits(_X), stop, equal(_W, ONE)), conj(is_power(_W), self.shows(_X, _W)))
        )
        double = self._by_digits(implies(conj(is_power(_U), equal(_W, doubled)), is_power(_W)))
        unit = self._by_digits(implies(equal(_W, ONE), is_power(_W)))
        at = {_U: two_to(plus(_K, -1)), _W: two_to(_K)}
        self._powers = self._induct(
            implies(apply("ge", _K, ZERO), is_power(two_to(_K))),
            _K,
            plus(_K, -1),
            [kernel.instantiate(double, at), kernel.instantiate(unit, at), *self._power_laws(_K)],
        )
        at = {_U: two_to(apply(op, half)), _W: two_to(count)}
        laws = [kernel.law(op, _X), kernel.law(f"{op}.step", _X), *self._power_laws(count)]
        self._shown = self._induct(
            implies(self.suits(_X), conj(apply("ge", count, ZERO), is_power(at[_W]), self.shows(_X, at[_W]))),
            _X,
            half,
            [kernel.instantiate(digits, at), kernel.instantiate(start, at), *laws],
        )
        both = conj(is_power(_U), is_power(_W), self.shows(_X, _U), self.shows(_X, _W))
        self._unique = self._by_digits(implies(both, equal(_U, _W)))
        self._op = op

    def suits(self, x: Term) -> Term:
        return apply("ge", x, self._least)

    def about(self, x: Term, k: Term | None = None) -> list[Theorem]:
        """That x shows 2 to the power of its count; and that it shows 2**k only if k is that count."""
        count, facts = apply(self._op, x), [kernel.instantiate(self._shown, {_X: x})]
        if k is not None:
            facts += [
                kernel.instantiate(self._powers, {_K: k}),
                kernel.instantiate(self._unique, {_X: x, _U: two_to(count), _W: two_to(k)}),
                kernel.law("ipow.grows", _TWO, k, count),
                kernel.law("ipow.grows", _TWO, count, k),
            ]
        return facts

    def _by_digits(self, goal: Term) -> Theorem:
        return self._need(directly(self._context, goal, LEVELS[0]))

    def _power_laws(self, k: Term) -> list[Theorem]:
        return [kernel.law("ipow", _TWO, k), kernel.law("ipow.step", _TWO, k)]

    def _induct(self, goal: Term, variable: Term, smaller: Term, facts: list[Theorem]) -> Theorem:
        below = [{variable: smaller}]
        step = self._context.glue(implies(kernel.hypothesis(goal, [variable], below), goal), facts)
        return kernel.induct(goal, [variable], below, self._need(step))
