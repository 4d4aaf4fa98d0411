"""Refuting a case in which something is not a multiple of something else, by naming the quotient.

Each remainder is written with its quotient, and each gcd by Bezout's lemma. Modulo a prime, what is not 0 has an
inverse, which gives Euclid's lemma. All those are polynomial equations, and the quotient is a polynomial too.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from algebra.engines import workers
from algebra.engines.polynomials import SymPy, is_equation
from algebra.errors import TooHard
from algebra.recurrences.guesses import WORKER
from algebra.terms.logic import at, conj, conjuncts, equal, implies, plus
from algebra.terms.simplify import difference, multiplied_out, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, ground, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import instances
from proofs.methods.direct import directly
from proofs.methods.numbers import lemmas
from proofs.methods.numbers.lemmas import mod, over, spelt_primes
from proofs.methods.sums.identities import by_rules
from proofs.methods.sums.places import Known
from proofs.methods.sums.shifts import Rewritten, Rule, Shifts, atoms, polynomial, product

_MOST_STEPS_DOWN = 5
_SECONDS = 2  # for one guess


class Congruence(NamedTuple):
    left: Term
    right: Term
    modulus: Term

    @property
    def gap(self) -> Term:
        return difference(self.left, self.right)


def congruence(condition: Term) -> Congruence | None:
    """What an equation says, if one side is a remainder."""
    if not is_equation(condition) or any(side.sort != INT for side in condition.args):
        return None
    for one, other in (condition.args, reversed(condition.args)):
        if one.op == "mod":
            is_alike = other.op == "mod" and other.args[1] is one.args[1]
            return Congruence(one.args[0], other.args[0] if is_alike else other, one.args[1])
    return None


def _last(condition: Term) -> Term:
    """What comes before it says that it has a value."""
    return condition.args[-1] if condition.op == "and" else condition


def multiple(condition: Term) -> Congruence | None:
    """What `any(a == m*k for k in int)` says."""
    if condition.op != "any" or condition.args[1].op != "everything" or not is_equation(_last(condition.args[3])):
        return None
    k, gap = condition.args[0], difference(*_last(condition.args[3]).args)
    if any(k in atom.free and atom is not k for atom in atoms(gap)):
        return None
    rest = simplify(substitute(gap, {k: ZERO}))
    modulus = multiplied_out(difference(rest, substitute(gap, {k: ONE})))
    return Congruence(rest, ZERO, modulus) if k.sort == gap.sort == INT else None


def combination(condition: Term) -> tuple[Term, Term, Term] | None:
    """The a, b and c of `any(any(a*i + b*j == c for j in int) for i in int)`, unless they are all constants."""
    if condition.op != "any" or condition.args[1].op != "everything" or condition.args[0].sort != INT:
        return None
    if not (inner := multiple(_last(condition.args[3]))):
        return None
    i = condition.args[0]
    c = simplify(substitute(inner.left, {i: ZERO}))
    a = multiplied_out(difference(c, substitute(inner.left, {i: ONE})))
    return (a, inner.modulus, c) if i not in inner.modulus.free and a.free | inner.modulus.free else None


class Multiples:
    """The equations between integers that hold in one case.

    `rules` are for atoms that have no family, and `more` adds equations, given the integers that are prime.
    """

    def __init__(
        self,
        context: Context,
        branch: Sequence[Term],
        rules: Mapping[Term, Rule],
        more: Callable[["Multiples", Sequence[Term]], None] | None = None,
    ) -> None:
        self.context, self.branch, self._rules, self._more = context, branch, rules, more
        self._known = Known(context, conj(*branch))
        self._sizes = TRUE  # that the primes are at least 2
        self._facts: list[Theorem] = []
        self._equations: list[Term] = []
        self._denied = [condition.args[0] for condition in branch if condition.op == "not"]
        for condition in branch:
            if is_equation(condition) and all(side.sort == INT for side in condition.args):
                self._equations.append(condition)
        for node in ground(*branch):
            if node.op == "gcd":
                self._add_gcd(*node.args)

    def add(self, equation: Term, theorems: Sequence[Theorem]) -> None:
        """The equation follows from the theorems, in this case."""
        self._equations += filter(is_equation, [simplify(equation)])
        self._facts += theorems

    def _add_gcd(self, a: Term, b: Term) -> None:
        g, found = apply("gcd", a, b), lemmas.bezout(self.context, a, b)
        self.add(equal(g, found.combination), [*found.theorems, *lemmas.common_divisor(self.context, a, b)])
        for each in (a, b):
            self.add(equal(each, product(g, over(each, g))), [])

    def refutation(self) -> list[Theorem]:
        """All that was learnt, which may or may not contradict the case."""
        primes = list(dict.fromkeys(self._primes()))
        self._facts += [kernel.law("prime", p) for p in primes]
        self._sizes = conj(*[apply("ge", p, const(2)) for p in primes])
        if self._more:
            self._more(self, primes)
        for denied in self._denied:
            if found := self._shown(denied):
                return [*self._facts, *found]
        for p in primes:
            self._use_prime(p)
        for denied in self._denied:
            if primes and denied.op == "any" and (found := self._shown(denied)):
                return [*self._facts, *found]
        # A modulus that divides 1 is 1 or -1, and so is no prime.
        for modulus in self.moduli():
            if found := self._congruent(Congruence(ONE, ZERO, modulus)):
                self._facts += [*found, lemmas.division(ONE, modulus)]
        return self._facts

    def _use_prime(self, p: Term) -> None:
        for wanted in filter(None, map(congruence, self._denied)):
            if wanted.modulus is p:
                self._add_inverse(wanted)
        for atom in self.dividends():
            k = atom.args[1] if atom.op == "binomial" else atom
            if (k is not atom or k.op == "var") and self.holds(conj(apply("lt", ZERO, k), apply("lt", k, p))):
                self._facts.append(lemmas.division(k, p))
                self._add_unit(k, p)
        for node in ground(*self.branch):
            if node.op == "mod" and node.args[0] is p and node.sort == INT:
                self._facts += lemmas.divisor_of_prime(self.context, *node.args)
            if node.op == "gcd" and p in node.args:
                self._facts += [*lemmas.divisor_of_prime(self.context, p, node), kernel.law("gcd", *node.args)]

    def _congruences(self) -> list[Congruence]:
        return list(filter(None, map(congruence, [*self._equations, *self._denied])))

    def moduli(self) -> list[Term]:
        return list(dict.fromkeys(each.modulus for each in self._congruences()))

    def dividends(self) -> list[Term]:
        """The atoms of what is divided."""
        gaps = [each.gap for each in self._congruences()]
        return list(dict.fromkeys(atoms(*gaps, *[rule.value for rule in self._all_rules(gaps).values()])))

    def _shown(self, condition: Term) -> list[Theorem] | None:
        if wanted := congruence(condition):
            return self._congruent(wanted)
        if wanted := multiple(condition):
            return self._witnessed(condition, wanted, [ONE])
        if parts := combination(condition):
            a, b, c = parts
            self._add_gcd(a, b)
            weights, modulus, _ = lemmas.bezout(self.context, a, b)
            return self._witnessed(condition, Congruence(c, ZERO, modulus), weights)
        if condition.op == "any" and condition.args[1].op == "everything" and congruence(_last(condition.args[3])):
            return self._solved(condition)
        if is_equation(condition) and any(atom.op == "gcd" for atom in atoms(condition)):
            a, b = condition.args
            if (one := self._quotient(Congruence(a, ZERO, b))) and (other := self._quotient(Congruence(b, ZERO, a))):
                signs = [self._known.theorem(apply("ge", side, ZERO)) for side in (a, b) if side.op != "gcd"]
                lemma = lemmas.divide_each_other(self.context, a, b, one[0], other[0])
                return [one[1], other[1], *lemma, *filter(None, signs)]
        return None

    def _solved(self, some: Term) -> list[Theorem] | None:
        """A linear congruence has a solution, if the gcd of its factor and its modulus divides the rest."""
        x, wanted = some.args[0], congruence(_last(some.args[3]))
        if wanted is None or x in wanted.modulus.free:
            return None
        rest = difference(ZERO, substitute(wanted.gap, {x: ZERO}))
        factor = multiplied_out(simplify(apply("add", substitute(wanted.gap, {x: ONE}), rest)))
        self._add_gcd(factor, wanted.modulus)
        (weight, _), gcd, _ = lemmas.bezout(self.context, factor, wanted.modulus)
        if not (found := self._quotient(Congruence(rest, ZERO, gcd))):
            return None
        solution = simplify(product(weight, found[0]))
        shown = self._congruent(Congruence(*[simplify(substitute(part, {x: solution})) for part in wanted]))
        return [*shown, *instances(some, solution)] if shown else None

    def _witnessed(self, some: Term, wanted: Congruence, weights: Sequence[Term]) -> list[Theorem] | None:
        """The elements for the quantifiers are these multiples of the quotient."""
        if not (found := self._quotient(wanted)):
            return None
        q, theorem = found
        elements, equation = [simplify(product(weight, q)) for weight in weights], some
        sides: list[Term] = []
        for element in elements:
            side, body = at(equation, element)
            sides, equation = [*sides, side, *conjuncts(body)[:-1]], _last(body)
        same = self.context.close(implies(equal(wanted.left, product(wanted.modulus, q)), equation), [], SymPy())
        if same is None:
            return None
        signs = directly(self.context, implies(conj(self._known.premise, equation), conj(*sides)), LEVELS[0])
        return [theorem, same, *filter(None, [signs]), *instances(some, *elements)]

    def _congruent(self, wanted: Congruence) -> list[Theorem] | None:
        if not (found := self._quotient(wanted)):
            return None
        q, theorem = found
        return [theorem, *lemmas.same_remainder(self.context, *wanted, q)]

    def _quotient(self, wanted: Congruence) -> tuple[Term, Theorem] | None:
        """The theorem is that the case and some of its equations imply left == right + modulus*quotient."""
        terms = [*self._equations, wanted.gap, wanted.modulus]
        if wanted.gap.sort != INT or wanted.modulus.sort != INT:
            return None
        rules = self._all_rules([*terms, *self._lowest(wanted)])
        formulas = Rewritten(rules, [])
        zeros = [formulas.of(difference(*equation.args)) for equation in self._equations]
        question = (zeros, formulas.of(wanted.modulus), formulas.of(wanted.gap))
        unknowns = list(formulas.unknowns)
        if not unknowns:
            return None
        try:
            found = workers.run(WORKER, "quotient", (len(unknowns), *question), self.context.deadline, _SECONDS)
        except TooHard:
            return None
        if found is None or (q := polynomial(found[0], unknowns)).sort != INT:
            return None
        premise = conj(self._known.premise, *[self._equations[place] for place in found[1]])
        exact = simplify(equal(wanted.left, apply("add", wanted.right, product(wanted.modulus, q))))
        theorem = self.context.close(exact, [], None) or by_rules(self.context, premise, exact, rules, self._known)
        return (q, theorem) if isinstance(theorem, Theorem) else None

    def _all_rules(self, terms: Sequence[Term]) -> dict[Term, Rule]:
        rules = dict(self._rules)
        for node in ground(*terms):
            if node.op == "mod" and node.sort == INT:
                a, m = node.args
                value = difference(a, product(m, over(a, m)))
                rules[node] = Rule(value, simplify(apply("ne", m, ZERO)), lemmas.remainder(self.context, a, m))

        return Shifts(self.context, terms, self._known.holds, integral=True, given=rules).rules

    def _lowest(self, wanted: Congruence) -> Iterator[Term]:
        """Lower members of some families, which bring the factors of a power or a factorial to light."""
        for atom in [*atoms(wanted.modulus), *[atom for atom in atoms(wanted.gap) if atom.op == "factorial"]]:
            if atom.op in ("ipow", "factorial"):
                lower = [simplify(plus(atom.args[-1], -steps)) for steps in range(1, _MOST_STEPS_DOWN)]
                natural = takewhile(lambda k: self._known.holds(apply("ge", k, ZERO)), lower)
                yield from (apply(atom.op, *atom.args[:-1], k) for k in natural)

    def _primes(self) -> Iterator[Term]:
        """Those that the case calls prime or spells out as such, and the moduli that are constant primes."""
        yield from (condition.args[0] for condition in self.branch if condition.op == "prime")
        yield from (modulus for modulus in self.moduli() if simplify(apply("prime", modulus)) is TRUE)
        for p, theorem in spelt_primes(self.context, self.branch):
            self._facts.append(theorem)
            yield p

    def _add_inverse(self, unequal: Congruence) -> None:
        gap, p = unequal.gap, unequal.modulus
        is_remainder = conj(apply("le", ZERO, unequal.right), apply("lt", unequal.right, p))
        is_between_remainders = equal(mod(unequal.left, p), mod(unequal.right, p)) in self._denied
        if not (is_between_remainders or self.holds(is_remainder)):
            return
        self._add_unit(gap, p)
        self._facts += [lemmas.division(gap, p), *lemmas.same_remainder(self.context, *unequal, over(gap, p))]

    def holds(self, condition: Term) -> bool:
        theorem = self._known.theorem(implies(self._sizes, condition))
        self._facts += filter(None, [theorem])
        return theorem is not None

    def _add_unit(self, a: Term, p: Term) -> None:
        found = lemmas.bezout(self.context, a, p)
        self.add(equal(found.combination, ONE), [*found.theorems, *lemmas.prime_to(self.context, p, a)])
