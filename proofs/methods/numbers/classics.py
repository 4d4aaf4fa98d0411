"""What is known to divide a power, a factorial or a binomial, up to Fermat's little theorem. All is proved here."""

from collections.abc import Sequence
from functools import partial

from algebra.terms.logic import at, conj, equal, implies, plus
from algebra.terms.simplify import difference, offset, simplify
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction, witnesses
from proofs.methods.direct import directly
from proofs.methods.general import lemma
from proofs.methods.numbers.branches import by_branches
from proofs.methods.numbers.lemmas import division, mod
from proofs.methods.numbers.multiples import Multiples
from proofs.methods.sums.identities import by_shifts
from proofs.methods.sums.places import along
from proofs.methods.sums.shifts import product
from proofs.methods.sums.summation import by_summation


def with_classics(multiples: Multiples, primes: Sequence[Term]) -> None:
    """Add the equations that bear on what is divided."""
    context = multiples.context
    _add_neighbours(multiples)
    for atom in multiples.dividends():
        if atom.op == "factorial":
            for m in multiples.moduli():
                if multiples.holds(conj(apply("le", ONE, m), apply("le", m, *atom.args))):
                    multiples.add(equal(mod(atom, m), ZERO), _factor(context, *atom.args, m))
        if atom.op != "ipow":
            continue
        a, k = atom.args
        for p in primes:
            if p.free and offset(k)[0] is offset(p)[0]:
                multiples.add(equal(mod(difference(apply("ipow", a, p), a), p), ZERO), _fermat(context, p, a))
        is_tangled = bool(a.free & k.free)  # so that induction on the exponent is no help
        for expansion in _near_one(context, a, k) if is_tangled and multiples.holds(apply("ge", k, ZERO)) else ():
            some = expansion.term.args[1]
            (q,), laws = witnesses(some, 1)
            multiples.add(at(some, q)[1], [expansion, *laws])


def _add_neighbours(multiples: Multiples) -> None:
    """How each binomial is related to one in the row above, and to the next in its own."""
    for here in [atom for atom in multiples.dividends() if atom.op == "binomial"]:
        top, k = here.args
        above, beside = apply("binomial", plus(top, -1), plus(k, -1)), apply("binomial", top, plus(k, 1))
        absorbed = equal(product(k, here), product(top, above))
        for equation in (absorbed, equal(product(plus(k, 1), beside), product(difference(top, k), here))):
            if theorem := by_shifts(multiples.context, equation):
                multiples.add(equation, [theorem])


def _by_quotients(context: Context, goal: Term) -> Theorem | None:
    """Without the lemmas of this module, which are still to be proved."""

    def with_binomials(multiples: Multiples, primes: Sequence[Term]) -> None:
        _add_neighbours(multiples)

    return by_branches(context, goal, lambda case: Multiples(context, case, {}, with_binomials).refutation())


def _by_induction(context: Context, goal: Term, n: Term) -> Theorem | None:
    prove = partial(_by_quotients, context)
    return along(context, simplify(goal), n, 1, prove, prove)


@lemma("n m", "implies(1 <= m <= n, factorial(n) % m == 0)")
def _factor(context: Context, goal: Term, n: Term, m: Term) -> Theorem | None:
    return _by_induction(context, goal, n)


@lemma("a k", "implies(k >= 0, any(a**k == 1 + k*(a - 1) + (a - 1)**2*q for q in int))")
def _near_one(context: Context, goal: Term, a: Term, k: Term) -> Theorem | None:
    return _by_induction(context, goal, k)


@lemma("p a", "implies(p >= 2 and prime(p), (a**p - a) % p == 0)")
def _fermat(context: Context, goal: Term, p: Term, a: Term) -> Theorem | None:
    """p divides each inner term of the expansion of (a + 1)**p. So the claim at a + 1 is the claim at a."""
    by_quotients = partial(_by_quotients, context)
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
