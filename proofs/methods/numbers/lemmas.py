"""The lemmas of elementary number theory, each with its proof. None is an axiom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.engines.polynomials import SymPy
from algebra.engines.smt import Z3
from algebra.terms.logic import conj, conjuncts, equal, implies, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, QUANTIFIERS, ZERO, Term, apply, const, ground, replace, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.closing.products import SAME_FACTOR
from proofs.methods.context import LINEAR, Context
from proofs.methods.derived import induction, instances, witnesses
from proofs.methods.general import lemma, plain_lemma
from proofs.methods.sums.identities import reciprocal
from proofs.methods.sums.shifts import product

_EFFORT = 30


def mod(dividend: Term, modulus: Term) -> Term:
    return apply("mod", dividend, modulus)


def over(dividend: Term, modulus: Term) -> Term:
    return apply("floordiv", dividend, modulus)


def division(dividend: Term, modulus: Term) -> Theorem:
    return kernel.law("mod.range", dividend, modulus)


@lemma("a b m q", "implies(m != 0 and a == b + m*q, a % m == b % m and implies(b == 0 or 0 <= b < m, a % m == b))")
def same_remainder(context: Context, goal: Term, a: Term, b: Term, m: Term, q: Term) -> Theorem | None:
    # With r for the modulus and then for 0, this is the law of congruence.
    r = var("r")
    congruent = kernel.law("congruent", mod(apply("add", b, product(r, q)), m), r, ZERO)
    ends = context.close(implies(apply("ne", m, ZERO), conj(*[equal(mod(x, m), ZERO) for x in (m, ZERO)])), [], Z3())
    return context.glue(goal, [kernel.instantiate(congruent, {r: m}), ends, division(b, m)])


@lemma("a m", "implies(m != 0, a % m == a - m*(a // m))")
def remainder(context: Context, goal: Term, a: Term, m: Term) -> Theorem | None:
    return context.glue(goal, [division(a, m)])


@lemma("a b", "gcd(a, b) >= 0 and a == gcd(a, b)*(a // gcd(a, b)) and b == gcd(a, b)*(b // gcd(a, b))")
def common_divisor(context: Context, goal: Term, a: Term, b: Term) -> Theorem | None:
    g = apply("gcd", a, b)
    zeros = [theorem for x in (a, b) for theorem in SAME_FACTOR(context, over(x, g), g, ZERO)]
    return context.glue(goal, [kernel.law("gcd", a, b), division(a, g), division(b, g), *zeros])


@lemma("a b i j", "implies(a == b*i and b == a*j, abs(a) == abs(b))")
def divide_each_other(context: Context, goal: Term, a: Term, b: Term, i: Term, j: Term) -> Theorem | None:
    return context.glue(goal, [*_at_least(context, a, b, i), *_at_least(context, b, a, j)])


_at_least = plain_lemma("a b i", "implies(a == b*i, a == 0 or (b != 0 and abs(b) <= abs(a)))")


def _combination(a: Term, b: Term, i: Term, j: Term) -> Term:
    return apply("add", product(a, i), product(b, j))


@lemma("a b", "any(any(a*i + b*j == gcd(a, b) for j in int) for i in int)")
def _bezout(context: Context, goal: Term, a: Term, b: Term) -> Theorem | None:
    """Along Euclid's algorithm."""
    smaller = {a: b, b: mod(a, b)}
    (i, j), laws = witnesses(substitute(goal, smaller), 2)
    chosen = j, difference(i, product(over(a, b), j))
    rest = equal(mod(a, b), difference(a, product(b, over(a, b))))
    same = equal(_combination(a, b, *chosen), _combination(b, mod(a, b), i, j))
    facts = [context.close(implies(rest, same), [], SymPy()), *laws, *instances(goal, *chosen)]
    facts += [division(a, b), kernel.law("gcd", a, b), kernel.law("gcd.euclid", a, b)]
    facts += [*instances(goal, ONE, ZERO), *instances(goal, const(-1), ZERO)]
    return induction(context, goal, [apply("abs", b)], [smaller], facts)


class Bezout(NamedTuple):
    weights: tuple[Term, ...]
    combination: Term
    theorems: list[Theorem]  # by which the combination is the gcd


def bezout(context: Context, a: Term, b: Term) -> Bezout:
    theorems = _bezout(context, a, b)
    weights, laws = witnesses(theorems[0].term, 2) if theorems else ((ZERO, ZERO), [])
    return Bezout(weights, simplify(_combination(a, b, *weights)), [*theorems, *laws])


def _no_divisor(p: Term) -> tuple[Theorem, Term]:
    """The definition of a prime, and its `all`."""
    law = kernel.law("prime.step", p)
    return law, next(node for node in ground(law.term) if node.op == "all" and node.args[1].args[1] is p)


@lemma("p d", "implies(prime(p), p >= 2 and implies(d >= 1 and p % d == 0, d == 1 or d == p))")
def divisor_of_prime(context: Context, goal: Term, p: Term, d: Term) -> Theorem | None:
    law, every = _no_divisor(p)
    return context.glue(goal, [law, *instances(every, d), division(p, d)])


@lemma("p a", "implies(prime(p), p >= 2 and (a % p == 0 or gcd(a, p) == 1))")
def prime_to(context: Context, goal: Term, p: Term, a: Term) -> Theorem | None:
    return context.glue(goal, [*divisor_of_prime(context, p, apply("gcd", a, p)), kernel.law("gcd", a, p)])


@lemma("n a b", "implies(n == a*b and 2 <= a <= b, n % a == 0 and a*a <= n and 2*a <= n and a <= isqrt(n))")
def _smaller_factor(context: Context, goal: Term, n: Term, a: Term, b: Term) -> Theorem | None:
    root, r = apply("isqrt", n), var("r")
    premise, conclusion = goal.args
    below = implies(apply("lt", n, product(plus(r, 1), plus(r, 1))), implies(apply("ge", r, ZERO), apply("le", a, r)))
    sizes = context.close(implies(premise, conj(*conjuncts(conclusion)[1:3], below)), [], Z3(effort=_EFFORT))
    facts = [sizes and kernel.instantiate(sizes, {r: root}), kernel.law("isqrt", n)]
    return context.glue(goal, [*facts, *same_remainder(context, n, ZERO, a, b)])


@lemma("n d", "implies(2 <= d < n and n == d*(n // d), n // d >= 2)")
def _cofactor(context: Context, goal: Term, n: Term, d: Term) -> Theorem | None:
    q = var("q")
    general = context.close(replace(goal, {over(n, d): q}), [], Z3(effort=_EFFORT))
    return general and context.glue(goal, [kernel.instantiate(general, {q: over(n, d)})])


@lemma("a b n", "implies(b != 0 and a*a == n*b*b, n >= 0 and isqrt(n)*isqrt(n) == n and not prime(n))")
def rational_root(context: Context, goal: Term, a: Term, b: Term, n: Term) -> Theorem | None:
    """With a/b in its lowest terms, Bezout's lemma gives an integer whose square is n."""
    g, found = apply("gcd", a, b), bezout(context, a, b)
    i, j = found.weights
    root = apply("add", product(n, over(b, g), i), product(over(a, g), j))
    equations = [equal(a, product(g, over(a, g))), equal(b, product(g, over(b, g))), equal(g, found.combination)]
    units = [apply("ne", each, ZERO) for each in (b, g)]
    inverses = [equal(product(each, apply("div", ONE, each)), ONE) for each in (b, g)]
    square = implies(conj(goal.args[0], *equations, *units, *inverses), equal(product(root, root), n))
    facts = [context.close(square, [], SymPy()), *found.theorems, *common_divisor(context, a, b)]
    facts += [kernel.law("gcd", a, b), *reciprocal(context, b), *reciprocal(context, g)]
    return context.glue(goal, [*facts, *_square(context, n, simplify(root))])


@lemma("n r", "implies(r*r == n, n >= 0 and isqrt(n)*isqrt(n) == n and not prime(n))")
def _square(context: Context, goal: Term, n: Term, r: Term) -> Theorem | None:
    size, root = apply("abs", r), apply("isqrt", n)
    facts = [kernel.law("isqrt", n), *_sizes_of_square(context, n, r), *divisor_of_prime(context, n, size)]
    for pair in ((size, root), (root, size), (plus(root, 1), size)):
        facts += _squares_rise(context, *pair)
    return context.glue(goal, [*facts, *same_remainder(context, n, ZERO, size, size)])


_sizes_of_square = plain_lemma(
    "n r", "implies(r*r == n, n >= 0 and n == abs(r)*abs(r) and implies(n >= 2, 1 < abs(r) < n))"
)
_squares_rise = plain_lemma("a b", "implies(0 <= a <= b, a*a <= b*b)")


def spelt_primes(context: Context, conditions: Sequence[Term]) -> Iterator[tuple[Term, Theorem]]:
    """The integers whose divisors the conditions speak of, with the theorem that this makes them prime."""
    for condition in conditions:
        every = condition.args[0] if condition.op == "not" else condition
        for node in subterms(every) if every.op in QUANTIFIERS else ():
            is_trial = node.op == "mod" and node.sort == INT and node.args[1] is every.args[0]
            if is_trial and (theorem := _spelt_prime(context, conj(*conditions), every, node.args[0])):
                yield node.args[0], theorem


def _spelt_prime(context: Context, premise: Term, every: Term, p: Term) -> Theorem | None:
    """That p is prime, where the premise has this quantifier over its divisors, up to p, p/2 or its square root."""
    law, definition = _no_divisor(p)
    (d,), facts = witnesses(definition, 1)
    facts += [law, division(p, d), *_cofactor(context, p, d)]
    for one, other in ((d, over(p, d)), (over(p, d), d)):
        facts += [*_smaller_factor(context, p, one, other), *instances(every, one)]
    return context.close(implies(premise, apply("prime", p)), facts, Z3(LINEAR))
