"""Counts of binary digits, such as `v2(n)`. Automata cannot read those, but can read 2 to that power.

Each lemma is about variables of its own, and is proved when it is needed.
"""

from collections.abc import Callable
from typing import NamedTuple

from algebra.engines.digits import Automata
from algebra.terms.logic import conj, equal, implies, negate, plus
from algebra.terms.tree import ONE, ZERO, Term, apply, const, substitute, var
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, Context

_TWO = const(2)
_X, _K, _U, _W = (var(f"{name}'") for name in "xkuw")
_W_IS_DOUBLE = equal(_W, apply("mul", _TWO, _U))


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


class CountLemmas(NamedTuple):
    op: str
    powers: Theorem  # 2**k is a power of two, as the digits show that
    shown: Theorem  # x shows 2 to the power of its count
    unique: Theorem  # and no other power of two

    def about(self, x: Term, k: Term) -> list[Theorem]:
        """That x shows 2 to the power of its count; and that it shows 2**k only if k is that count."""
        count = apply(self.op, x)
        return [
            kernel.instantiate(self.shown, {_X: x}),
            kernel.instantiate(self.powers, {_K: k}),
            kernel.instantiate(self.unique, {_X: x, _U: two_to(count), _W: two_to(k)}),
            kernel.law("ipow.grows", _TWO, k, count),
            kernel.law("ipow.grows", _TWO, count, k),
        ]


def count_lemmas(context: Context, op: str) -> CountLemmas | None:
    shows = COUNTS[op][1]
    both = conj(is_power(_U), is_power(_W), shows(_X, _U), shows(_X, _W))
    powers, shown = _powers(context), _shown(context, op)
    unique = _by_digits(context, implies(both, equal(_U, _W)), {})
    return CountLemmas(op, powers, shown, unique) if powers and shown and unique else None


def counts_differ(
    context: Context, premise: Term, first: Term, second: Term, prove: Callable[[Term], Theorem | None]
) -> Theorem | None:
    """For two counts of one kind: their arguments never show the same power of two."""
    if first.op != second.op or first.op not in COUNTS:
        return None
    least, shows = COUNTS[first.op]
    (x,), (y,) = first.args, second.args
    same = conj(is_power(_U), shows(x, _U), shows(y, _U))
    goal = implies(premise, conj(apply("ge", x, least), apply("ge", y, least), negate(same)))
    never = prove(goal)
    lemmas = never and count_lemmas(context, first.op)
    if not never or not lemmas:
        return None
    facts = [kernel.instantiate(never, {_U: two_to(first)}), *lemmas.about(x, second), *lemmas.about(y, first)]
    return context.glue(implies(premise, apply("ne", first, second)), facts)


def _powers(context: Context) -> Theorem | None:
    at = {_U: two_to(plus(_K, -1)), _W: two_to(_K)}
    facts = [
        _by_digits(context, implies(conj(is_power(_U), _W_IS_DOUBLE), is_power(_W)), at),
        _by_digits(context, implies(equal(_W, ONE), is_power(_W)), at),
        *_power_laws(_K),
    ]
    goal = implies(apply("ge", _K, ZERO), is_power(two_to(_K)))
    return derived.induction(context, goal, [_K], [{_K: plus(_K, -1)}], facts)


def _shown(context: Context, op: str) -> Theorem | None:
    """By induction, taking off the last binary digit."""
    least, shows = COUNTS[op]
    count, half, suits = apply(op, _X), apply("floordiv", _X, _TWO), apply("ge", _X, least)
    stops = equal(apply("mod", _X, _TWO), ONE) if op == "v2" else equal(_X, ZERO)
    goes_on = conj(suits, _W_IS_DOUBLE, is_power(_U), shows(half, _U), negate(stops))
    wanted, at = conj(is_power(_W), shows(_X, _W)), {_U: two_to(apply(op, half)), _W: two_to(count)}
    facts = [
        _by_digits(context, implies(goes_on, wanted), at),
        _by_digits(context, implies(conj(suits, stops, equal(_W, ONE)), wanted), at),
        kernel.law(op, _X),
        kernel.law(f"{op}.step", _X),
        *_power_laws(count),
    ]
    goal = implies(suits, conj(apply("ge", count, ZERO), substitute(wanted, at)))
    return derived.induction(context, goal, [_X], [{_X: half}], facts)


def _by_digits(context: Context, goal: Term, at: Substitution) -> Theorem | None:
    theorem = context.close(goal, [], Automata(LEVELS[0].states))
    return None if theorem is None else kernel.instantiate(theorem, at)


def _power_laws(k: Term) -> list[Theorem]:
    return [kernel.law("ipow", _TWO, k), kernel.law("ipow.step", _TWO, k)]
