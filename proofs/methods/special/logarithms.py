"""Quantifiers over an exponent, as in `any(2*3**j < n <= 3**(j + 1) for j in range(n))`.

Only the exponents near the logarithm of n can matter. So name that logarithm, put each quantifier at the exponents
around it, and set each witness beside it. What is left is linear in the powers.
"""

import itertools
from collections.abc import Iterator, Sequence

from algebra.rules.bounds import linear_bounds
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, implies, plus, premise_and_conclusion
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, QUANTIFIERS, ZERO, Term, apply, const, ground, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.general import lemma

_NEAR = 2  # exponents on either side of a logarithm
_MOST_LOGARITHMS = 2
_MOST_QUANTIFIERS = 30
_MOST_VALUES = 16  # of a factor, each of which is a case


def _base(quantifier: Term) -> Term | None:
    """The one constant that the quantifier's variable is an exponent of."""
    if quantifier.op not in QUANTIFIERS or quantifier.args[0].sort != INT:
        return None
    powers = [node for node in subterms(*quantifier.args[2:]) if node.op == "ipow" and quantifier.args[0] in node.free]
    bases = {power.args[0] for power in powers}
    return bases.pop() if len(bases) == 1 and all(base.op == "const" and base.data >= 2 for base in bases) else None


def has_exponents(*terms: Term) -> bool:
    return any(map(_base, ground(*terms)))


def by_logarithms(context: Context, goal: Term, level: Level) -> Theorem | None:
    simple = simplify(inline(goal))
    quantifiers = [node for node in ground(simple) if _base(node)]
    bases = set(map(_base, quantifiers))
    if level is LEVELS[-1] or len(bases) != 1 or len(quantifiers) > _MOST_QUANTIFIERS:
        return None
    if cases := _cases(simple):
        facts: list[Theorem | None] = []
        for variable, value in cases:
            case = substitute(simple, {variable: value})
            facts += [by_logarithms(context, case, level) or context.glue(case, [])]
            if facts[-1] is None:
                return None
            facts.append(kernel.law("equals", simple, variable, value))
        return context.glue(goal, facts)
    (base,) = filter(None, bases)
    known = [*_around_logarithms(context, base, quantifiers), *_of_quotients(context, simple)]
    return context.glue(goal, [*known, *_of_powers(base, [simple, *[simplify(fact.term) for fact in known]])])


def _cases(goal: Term) -> list[tuple[Term, Term]]:
    """The values of a variable that is a factor of a product, if the premise leaves it few."""
    products = [node for node in subterms(goal) if node.op == "mul" and len(node.free) > 1]
    products += [node.args[1] for node in subterms(goal) if node.op == "floordiv"]
    parts = conjuncts(premise_and_conclusion(goal)[0])
    for variable in variables(goal):
        if variable.sort == INT and any(variable in product.free for product in products):
            least, most = linear_bounds(conj(*[part for part in parts if part.free == {variable}]), variable, [])
            if least and most and least.op == most.op == "const" and most.data - least.data < _MOST_VALUES:
                return [(variable, const(value)) for value in range(least.data, most.data + 1)]
    return []


def _around_logarithms(context: Context, base: Term, quantifiers: Sequence[Term]) -> Iterator[Theorem]:
    measured = {part for each in quantifiers for body in each.args[2:] for part in _without(each.args[0], body)}
    logarithms = []
    for number in sorted(measured, key=lambda part: (part.size, str(part)))[:_MOST_LOGARITHMS]:
        for theorem in _has_a_logarithm(context, base, number):
            (exponent,), laws = derived.witnesses(theorem.term.args[1], 1)
            logarithms.append(exponent)
            yield from [theorem, *laws]
    near = [plus(exponent, shift) for exponent in logarithms for shift in range(-_NEAR, _NEAR + 1)]
    for quantifier in quantifiers:
        yield kernel.law("witness", quantifier)
        lengths = [node.args[0] for node in subterms(quantifier.args[1]) if node.op == "bit_length"]
        for exponent in near:
            yield from derived.instances(quantifier, exponent)
            yield from (kernel.law("bit_length.power", number, exponent) for number in lengths)
    for exponent in near:
        yield from _is_below_its_power(context, base, exponent)
    for exponent, other in itertools.product(logarithms, [*map(folds.chosen, quantifiers), *logarithms]):
        yield kernel.law("ipow.grows", base, other, plus(exponent, _NEAR))
        yield kernel.law("ipow.grows", base, plus(exponent, -_NEAR), other)


def _without(variable: Term, term: Term) -> Iterator[Term]:
    """The greatest numbers within the term that have other variables, but not this one."""
    if variable in term.free or term.sort != INT:
        yield from (part for arg in term.args for part in _without(variable, arg))
    elif term.free:
        yield term


def _of_powers(base: Term, terms: Sequence[Term]) -> Iterator[Theorem]:
    for power in ground(*terms):
        if power.op == "ipow" and power.args[0] is base:
            yield from (kernel.law(name, *power.args) for name in ("ipow", "ipow.step"))


def _of_quotients(context: Context, goal: Term) -> Iterator[Theorem]:
    """Dividing by a multiple of a variable is dividing twice. And when a quotient is 0, or 1."""
    quotients = [node for node in ground(goal) if node.op == "floordiv" and node.args[1].op != "const"]
    for quotient in quotients:
        top, divisor = quotient.args
        yield from _is_small(context, top, divisor)
        for other in quotients:
            factor = linear(other.args[1]).get(divisor, 0)
            if len(linear(other.args[1])) == 1 and factor > 1:
                extra = linear(difference(other.args[0], top))
                if extra.keys() <= {divisor}:
                    yield from _divided_twice(context, top, divisor, const(factor), const(extra.get(divisor, 0)))


def _by_engines(context: Context, goal: Term, *letters: Term) -> Theorem | None:
    return directly(context, goal, LEVELS[1])


_is_small = lemma("n d", "implies(d >= 1, (n//d >= 1) == (n >= d) and (n//d >= 2) == (n >= 2*d))")(_by_engines)
_is_quotient = lemma("n d q", "implies(d >= 1 and q*d <= n < q*d + d, n//d == q)")(_by_engines)


def _divided_twice(context: Context, top: Term, divisor: Term, factor: Term, extra: Term) -> list[Theorem]:
    """(top + extra*divisor) // (factor*divisor) == (top//divisor + extra) // factor, for constants factor and extra."""
    n, d, quotient = top, divisor, apply("floordiv", top, divisor)
    whole, both = apply("add", n, apply("mul", extra, d)), apply("mul", factor, d)
    second = apply("floordiv", apply("add", quotient, extra), factor)
    goal = implies(apply("ge", d, ONE), equal(apply("floordiv", whole, both), second))
    return list(filter(None, [directly(context, goal, LEVELS[1], _is_quotient(context, whole, both, second))]))


@lemma("b n", "implies(b >= 2 and n >= 1, any(b**j <= n < b**(j + 1) for j in nat))")
def _has_a_logarithm(context: Context, goal: Term, b: Term, n: Term) -> Theorem | None:
    """That of n - 1 will do, or one more."""
    some, before = goal.args[1], {n: plus(n, -1)}
    (j,), facts = derived.witnesses(substitute(some, before), 1)
    facts += [law for exponent in (ZERO, j, plus(j, 1)) for law in derived.instances(some, exponent)]
    facts += [kernel.law("ipow", b, plus(j, 1)), kernel.law("ipow.step", b, plus(j, 2))]
    step = directly(context, derived.induction_step(goal, [n], [before]), LEVELS[0], facts)
    return step and kernel.induct(goal, [n], [before], step)


@lemma("b k", "implies(b >= 2 and k >= 0, k < 2**k <= b**k)")
def _is_below_its_power(context: Context, goal: Term, b: Term, k: Term) -> Theorem | None:
    before = {k: plus(k, -1)}
    step = directly(context, derived.induction_step(goal, [k], [before]), LEVELS[1])
    return step and kernel.induct(goal, [k], [before], step)
