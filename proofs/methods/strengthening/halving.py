"""Recurrences that halve their index, and `bit_length`, in which their closed forms are written."""

import itertools
from collections.abc import Iterator

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.recurrences.guesses import not_linear
from algebra.recurrences.halving import halves
from algebra.recurrences.unfolding import rule_of
from algebra.terms.logic import equal
from algebra.terms.simplify import simplify
from algebra.terms.tree import Term, apply, const, ground, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly, operators
from proofs.methods.strengthening.recurring import lemma, recurring_in

_NAMES = {name: var(name) for name in ("n", "u", "q", "a", "b", "d", "own", "length")}
_LENGTHS = (
    "implies(n >= 1, n < 2**bit_length(n) <= 2*n)",
    """implies(n >= 1, bit_length(n) == bit_length(n - 1)
    or (bit_length(n) == bit_length(n - 1) + 1 and n == 2**bit_length(n - 1) and 2*n == 2**bit_length(n)))""",
)
_PRODUCT = "implies(u == a*q + b and own == length - d, u*own == a*(q*length) + b*length - d*u)"


def length_lemmas(context: Context, goal: Term) -> list[Theorem]:
    """Between which powers of 2 a number lies, and where its length grows."""
    if "bit_length" not in operators(goal):
        return []
    return list(filter(None, (lemma(context, parse(text, Scope(_NAMES))) for text in _LENGTHS)))


def _halving_calls(goal: Term) -> list[Term]:
    return [node for node in recurring_in(goal) if node.op == "call" and halves(node.data)]


def products_with_lengths(context: Context, goal: Term) -> Iterator[Theorem]:
    """Each product such as n*bit_length(n), at n and at its halves, in terms of one. The step is then linear."""
    products = [node for node in ground(goal) if node.op == "mul" and node.args[-1].op == "bit_length"]
    factors = [node.args[-2:] for node in products if node.args[-2].free]
    calls = [call for call in _halving_calls(goal) if call.args[0].op == "var"]
    if not factors or not calls:
        return
    (call, *_), (factor, length) = calls, factors[0]
    (n,) = call.args
    general = directly(context, parse(_PRODUCT, Scope(_NAMES)), LEVELS[0])
    if general is None or factor.free != {n}:
        return
    inner = recurring_in(simplify(call.data.at(rule_of(call.data), [n])))
    for index in [n, *[node.args[0] for node in inner if node.op == "call"]]:
        u, own = (simplify(substitute(part, {n: index})) for part in (factor, length))
        for parity, shorter in itertools.product((0, 1), (0,) if index is n else (0, 1, 2)):
            b, next_value = (context.value(u, {n: 2 * q + parity}) for q in (0, 1))
            if isinstance(b, int) and isinstance(next_value, int):
                values = {"u": u, "q": apply("floordiv", n, const(2)), "own": own, "length": length}
                values |= {"a": const(next_value - b), "b": const(b), "d": const(shorter)}
                yield kernel.instantiate(general, {_NAMES[name]: value for name, value in values.items()})


def closed_forms(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Guesses for the goal's sequences: from which index on, and the equation."""
    for function in dict.fromkeys(call.data for call in _halving_calls(goal)):
        (n,) = function.parameters
        for formula, start in not_linear(function, function.first or 0, context.deadline):
            premise = apply("ge", n, const(start))
            yield premise, equal(function(n), parse(formula, Scope().binding([n]).assuming(premise)))
