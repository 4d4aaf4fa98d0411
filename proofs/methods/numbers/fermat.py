"""Fermat's little theorem, from the binomial theorem."""

from functools import partial

from algebra.terms.logic import conj, equal, implies, plus
from algebra.terms.simplify import difference, offset, simplify
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction
from proofs.methods.direct import directly
from proofs.methods.general import lemma
from proofs.methods.numbers.branches import by_branches
from proofs.methods.numbers.lemmas import division, mod
from proofs.methods.numbers.multiples import Multiples
from proofs.methods.sums.places import along
from proofs.methods.sums.shifts import product
from proofs.methods.sums.summation import by_summation


def with_fermat(multiples: Multiples, p: Term) -> None:
    """Add the theorem for each power whose exponent is near this prime."""
    for atom in multiples.dividends():
        if atom.op == "ipow" and p.free and offset(atom.args[1])[0] is offset(p)[0]:
            a = atom.args[0]
            gap = difference(apply("ipow", a, p), a)
            multiples.add(equal(mod(gap, p), ZERO), _fermat(multiples.context, p, a))


@lemma("p a", "implies(p >= 2 and prime(p), (a**p - a) % p == 0)")
def _fermat(context: Context, goal: Term, p: Term, a: Term) -> Theorem | None:
    """p divides each inner term of the expansion of (a + 1)**p. So the claim at a + 1 is the claim at a."""

    def by_quotients(goal: Term) -> Theorem | None:
        return by_branches(context, goal, lambda case: Multiples(context, case, {}).refutation())

    k, m = var("k"), var("m")
    is_prime = conj(apply("prime", p), apply("ge", p, const(2)))
    first_terms = fold("sum", k, apply("range", ZERO, m), TRUE, product(apply("binomial", p, k), apply("ipow", a, k)))
    is_one = equal(mod(plus(first_terms, -1), p), ZERO)
    claim = simplify(implies(conj(is_prime, apply("ge", m, ONE), apply("le", m, p)), is_one))
    inner = along(context, claim, m, 1, by_quotients, partial(directly, context, level=LEVELS[0]))

    power, next_power = apply("ipow", a, p), apply("ipow", plus(a, 1), p)
    expansion = equal(next_power, apply("add", substitute(first_terms, {m: p}), power))
    binomial = by_summation(context, implies(apply("ge", p, ONE), expansion), hopeless=True)

    alike = equal(*[equal(mod(difference(*pair), p), ZERO) for pair in ((power, a), (next_power, plus(a, 1)))])
    step = by_quotients(implies(conj(is_prime, expansion, substitute(is_one, {m: p})), alike))
    onwards = inner and context.glue(implies(is_prime, alike), [step, binomial, kernel.instantiate(inner, {m: p})])
    if not onwards:
        return None
    facts = [onwards, kernel.instantiate(onwards, {a: plus(a, -1)}), kernel.law("ipow", a, p), division(ZERO, p)]
    return induction(context, goal, [apply("abs", a)], [{a: plus(a, -1)}, {a: plus(a, 1)}], facts)
