"""Lemmas about two powers with one exponent. Each needs an induction of its own, and is proved where it is wanted."""

import itertools
from collections.abc import Iterator

from algebra.terms.logic import conj, equal, implies
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ONE, ZERO, Term, apply, ground, var, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.strengthening.recurring import before, lemma

_MOST_PAIRS = 3


def like_powers(context: Context, goal: Term) -> Iterator[Theorem]:
    """Powers with one exponent are in the order of their bases, and are reciprocals if those are."""
    powers = [node for node in ground(goal) if node.op in ("pow", "ipow") and node.args[1].sort == INT]
    pairs = [(p, q) for p, q in itertools.combinations(powers, 2) if p.op == q.op and p.args[1] is q.args[1]]
    lemmas: dict[Term, Theorem | None] = {}
    for p, q in [pair for pair in pairs if pair[0].args[1].free][:_MOST_PAIRS]:
        x, y, k = *(var(name, REAL if p.op == "pow" else INT) for name in "xy"), var("k")
        (base, exponent), other = p.args, q.args[0]
        xk, yk = apply(p.op, x, k), apply(p.op, y, k)
        if base.free or other.free:
            fact = implies(conj(apply("le", ZERO, x), apply("le", x, y)), apply("le", xk, yk))
        elif context.value(equal(apply("mul", base, other), ONE)):
            fact = implies(equal(apply("mul", x, y), ONE), equal(apply("mul", xk, yk), ONE))
        else:
            continue
        if fact not in lemmas:
            lemmas[fact] = lemma(context, implies(apply("ge", k, ZERO), fact))
        if theorem := lemmas[fact]:
            for earlier in [before(exponent, n) for n in variables(exponent) if n.sort == INT]:
                yield kernel.instantiate(theorem, {x: base, y: other, k: earlier})
                yield kernel.instantiate(theorem, {x: other, y: base, k: earlier})
                if exponent.op == "ipow":
                    yield from filter(None, (_squared(context, power, earlier) for power in (p, q)))


def _squared(context: Context, power: Term, half: Term) -> Theorem | None:
    """In the form that polynomials can use: the law has the difference of the exponents in place of one half."""
    base, exponent = power.args
    root = apply(power.op, base, half)
    is_half = conj(apply("ge", half, ZERO), equal(exponent, apply("add", half, half)))
    law = kernel.law(f"{power.op}.sum", base, exponent, half)
    return context.glue(implies(is_half, equal(power, apply("mul", root, root))), [law])
