"""That a root is irrational, and that some equations have no solution in integers but 0, by infinite descent.

An equation between roots and integers has a norm: a form in the integers that is 0 too. If modulo some power of a
prime the form is 0 only where the prime divides each of them, then a solution gives a smaller one.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from algebra.engines import workers
from algebra.engines.polynomials import SymPy, divisors, is_equation
from algebra.engines.rational import Formulas
from algebra.errors import TooHard
from algebra.recurrences.guesses import WORKER
from algebra.terms.domains import Domain
from algebra.terms.logic import conj, equal, implies, negate, total
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, const, replace, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction
from proofs.methods.direct import directly, nonlinear
from proofs.methods.numbers import lemmas
from proofs.methods.numbers.branches import by_branches
from proofs.methods.numbers.lemmas import mod, over
from proofs.methods.sums.shifts import atoms, polynomial, product

Form = Sequence[tuple[Sequence[int], int]]  # the exponents and the coefficient of each monomial

# Each modulus, with its prime.
_MODULI = {2: 2, 3: 3, 4: 2, 5: 5, 7: 7, 8: 2, 9: 3, 11: 11, 13: 13, 16: 2, 17: 17, 19: 19, 23: 23, 25: 5, 27: 3}
_MODULI |= {prime: prime for prime in (29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71)}
_MOST_RESIDUES = 10_000
_SECONDS = 2  # for one guess


def by_irrationality(context: Context, goal: Term) -> Theorem | None:
    if not any(map(_suits, subterms(simplify(goal)))):
        return None
    return by_branches(context, goal, lambda branch: _refutation(context, branch))


def _suits(node: Term) -> bool:
    """An equation or its denial, in two or more integers, that has a real unknown or is homogeneous."""
    if node.op not in ("eq", "ne") or not node.args[0].sort.is_number:
        return False
    roots, integers = _unknowns(node)
    if len(integers) < 2 or any(atom.op not in ("var", "sqrt", "pow", "choice") for atom in [*roots, *integers]):
        return False
    is_linear = not nonlinear(*node.args)
    return bool(roots) or (not is_linear and _degree(difference(*node.args)) is not None) or bool(_as_square(node))


def _unknowns(equation: Term) -> tuple[list[Term], list[Term]]:
    found = list(dict.fromkeys(atoms(*equation.args)))
    return [atom for atom in found if atom.sort != INT], [atom for atom in found if atom.sort == INT]


def _degree(term: Term) -> int | None:
    """Of a rational function, if it is homogeneous."""
    if term.op not in ("add", "neg", "mul", "div", "pow", "ipow"):
        return int(term.op != "const")
    degrees = [degree for degree in map(_degree, term.args) if degree is not None]
    if len(degrees) < len(term.args):
        return None
    if term.op in ("add", "neg"):
        return degrees[0] if len(set(degrees)) == 1 else None
    if term.op in ("pow", "ipow"):
        return degrees[0] * int(term.args[1].data)
    return sum(degrees) if term.op == "mul" else degrees[0] - degrees[1]


def _refutation(context: Context, branch: Sequence[Term]) -> list[Theorem] | None:
    found: list[Theorem] = []
    for equation in filter(_suits, filter(is_equation, branch)):
        if theorems := _by_square(context, branch, equation) or _by_norm(context, branch, equation):
            found += theorems
            if theorem := directly(context, negate(conj(*branch)), LEVELS[0], found):
                return [theorem]
    return None


def _as_square(equation: Term) -> tuple[Term, ...] | None:
    """Integers a, b and n, if the equation seems to say that a/b is a square root of n."""
    roots, integers = _unknowns(equation)
    integers = list(dict.fromkeys([*integers, *[root.args[0] for root in roots if root.op == "sqrt"]]))
    if len(integers) != 3 or any(each.sort != INT or each.op == "const" for each in integers):
        return None
    for order in itertools.permutations(integers):
        at = [dict(zip(order, map(const, values), strict=True)) for values in ((6, 2, 9), (35, 7, 25), (7, 2, 9))]
        if [simplify(replace(equal(*equation.args), each)) for each in at] == [TRUE, TRUE, FALSE]:
            return order
    return None


def _by_square(context: Context, branch: Sequence[Term], equation: Term) -> list[Theorem] | None:
    """For a square root of an integer that is not a constant, there is no one modulus."""
    if not (found := _as_square(equation)):
        return None
    a, b, n = found
    defining = list(_definitions(branch, _unknowns(equation)[0]))
    square = _follows(context, branch, [*defining, equation], equal(product(a, a), product(n, b, b)))
    primes = [theorem for _, theorem in lemmas.spelt_primes(context, branch)]
    return [square, *primes, *lemmas.rational_root(context, a, b, n)] if square else None


def _follows(context: Context, branch: Sequence[Term], equations: Sequence[Term], wanted: Term) -> Theorem | None:
    """That the case implies each of the equations, and that they imply the one that is wanted."""
    given = [*equations, *divisors([*equations])]
    facts = [context.close(implies(conj(*given), wanted), [], SymPy())]
    for condition in given:
        own = [part for part in branch if all(each.sort != INT for each in part.free)]
        is_real = all(each.sort != INT for each in condition.free)  # Z3 can decide that, if it sees no integers
        if facts[-1] and condition not in branch:
            facts.append(directly(context, implies(conj(*(own if is_real else branch)), condition), LEVELS[0]))
    return context.glue(implies(conj(*branch), wanted), facts)


def _by_norm(context: Context, branch: Sequence[Term], equation: Term) -> list[Theorem] | None:
    roots, integers = _unknowns(equation)
    unknowns = [*roots, *integers]
    defining = list(_definitions(branch, roots))
    defining = [*_relations(defining), *defining]
    formulas = Formulas()
    formulas.unknowns = {atom: place for place, atom in enumerate([*roots, *integers])}
    question = [formulas.of(difference(*each.args)) for each in defining], formulas.of(difference(*equation.args))
    if (roots and not defining) or len(formulas.unknowns) > len(unknowns):
        return None
    try:
        found = workers.run(WORKER, "norm", (len(unknowns), len(roots), *question), context.deadline, _SECONDS)
    except TooHard:
        return None
    if found is None:
        return None
    parts, form = [polynomial(part, [*roots, *integers]) for part in found[0]], found[1]
    if not (zero := _descent(context, form, parts)):
        return None
    norm = _follows(context, branch, [*defining, equation], equal(polynomial(form, parts), ZERO))
    theorem = context.glue(implies(conj(*branch), conj(*[equal(part, ZERO) for part in parts])), [zero, norm])
    return [theorem] if theorem else None


def _definitions(branch: Sequence[Term], roots: Sequence[Term]) -> Iterator[Term]:
    for root in roots:
        if root.op == "sqrt":
            yield simplify(equal(apply("pow", root, const(2)), root.args[0]))
        elif root.op == "pow" and root.args[1].op == "const":
            base, exponent = root.args[0], root.args[1].data
            powers = (root, exponent.denominator), (base, exponent.numerator)
            yield simplify(equal(*[apply("pow", each, const(power)) for each, power in powers]))
        else:
            yield from (each for each in branch if is_equation(each) and set(atoms(each)) == {root})


def _relations(defining: Sequence[Term]) -> Iterator[Term]:
    """Guesses that one root is a rational multiple of a power of another, as sqrt(8) is of sqrt(2)."""
    radicals = [
        (power.args[0], power.args[1], value.data)
        for power, value in (each.args for each in defining)
        if power.op == "pow" and value.op == "const" and value.data > 0 and power.args[1].op == "const"
    ]
    radicals.sort(key=lambda radical: radical[2])
    for (x, degree, a), (y, other_degree, b) in itertools.combinations(radicals, 2):
        for power in range(1, degree.data) if degree is other_degree else ():
            if factor := _root(Fraction(b) / Fraction(a) ** power, degree.data):
                yield simplify(equal(y, product(const(factor), *[x] * power)))


def _root(number: Fraction, degree: int) -> Fraction | None:
    if max(number.numerator, number.denominator).bit_length() > 50:
        return None
    guess = Fraction(*[round(part ** (1 / degree)) for part in (number.numerator, number.denominator)])
    return guess if guess**degree == number else None


def _forces_multiples(form: Form, count: int, modulus: int, prime: int) -> bool:
    for point in itertools.product(range(modulus), repeat=count):
        value = sum(factor * math.prod(map(pow, point, exponents)) for exponents, factor in form)
        if value % modulus == 0 and any(each % prime for each in point):
            return False
    return True


def _descent(context: Context, form: Form, values: Sequence[Term]) -> Theorem | None:
    """That the form is 0 at these integers only if they all are."""
    count = len(values)
    small = [each for each in _MODULI.items() if each[0] ** count <= _MOST_RESIDUES]
    found = next((each for each in small if _forces_multiples(form, count, *each)), None)
    if found is None:
        return None
    modulus, prime = map(const, found)
    xs = [var(f"x{place}") for place in range(count)]
    value = polynomial(form, xs)

    context.evaluator.allow(math.inf)
    divisible = conj(*[equal(mod(x, prime), ZERO) for x in xs])
    residues = dict.fromkeys(xs, Domain(INT, 0, modulus.data - 1))
    table = kernel.evaluate(implies(equal(mod(value, modulus), ZERO), divisible), residues, context.evaluator, True)
    facts: list[Theorem | None] = [kernel.instantiate(table, {x: mod(x, modulus) for x in xs})]
    reduced = value
    for x in xs:
        facts.append(kernel.law("congruent", mod(reduced, modulus), x, mod(x, modulus)))
        reduced = substitute(reduced, {x: mod(x, modulus)})

    smaller = {x: over(x, prime) for x in xs}
    exact = [equal(x, product(prime, smaller[x])) for x in xs]
    scaled = implies(conj(*exact, equal(value, ZERO)), equal(substitute(value, smaller), ZERO))
    facts.append(context.close(scaled, [], SymPy()))
    goal = implies(equal(value, ZERO), conj(*[equal(x, ZERO) for x in xs]))
    theorem = induction(context, goal, [total([apply("abs", x) for x in xs])], [smaller], facts)
    return theorem and kernel.instantiate(theorem, dict(zip(xs, values, strict=True)))
