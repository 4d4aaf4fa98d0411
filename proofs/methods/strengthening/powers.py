"""What an induction needs to know of two powers with one exponent, and of towers such as 2**3**n."""

import itertools
from collections.abc import Iterator

from algebra.terms.logic import conj, equal, implies, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import ONE, ZERO, Term, apply, const, ground, subterms, var, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.strengthening.recurring import before, lemma

_MOST_PAIRS = 3
_HIGHEST_RATIO = 5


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


def has_tower(goal: Term) -> bool:
    exponents = [node.args[1] for node in ground(goal) if node.op in ("pow", "ipow")]
    return any(node.op == "ipow" and node.args[1].free for node in subterms(*exponents))


def towers(context: Context, goal: Term) -> Iterator[Theorem]:
    """If an exponent is b times its value at n - 1 and a little more, the power is a product of b earlier ones."""
    for power in [node for node in ground(goal) if node.op in ("pow", "ipow") and len(node.args[1].free) == 1]:
        base, exponent = power.args
        (n,) = exponent.free
        ratios = [node.args[0] for node in subterms(exponent) if node.op == "ipow" and node.args[1].free]
        if len(ratios) != 1 or ratios[0].op != "const" or not 2 <= ratios[0].data <= _HIGHEST_RATIO:
            continue
        earlier = before(exponent, n)
        multiples = [apply("mul", const(times), earlier) for times in range(ratios[0].data, 0, -1)]
        rest = context.value(difference(exponent, multiples[0]), {n: 5}) if n.sort == INT else None
        if exponent.sort != INT or rest is None:
            continue
        exponents = [simplify(plus(multiple, rest)) for multiple in multiples]
        same = implies(equal(exponent, exponents[0]), equal(power, apply(power.op, base, exponents[0])))
        yield from filter(None, [context.glue(same, [])])
        yield from (kernel.law(f"{power.op}.sum", base, each, earlier) for each in exponents)
