"""Division by an unknown, and products of integers, in linear arithmetic.

It is for goals that compare remainders and quotients by size, as a game's conditions do. One that needs a lemma on gcds
or powers comes here through `divisors.py`. A statement whose quotient is a polynomial to be found goes to `numbers/`.

Each dividend is `d*q + r`. Products are multiplied out, and each monomial is then a mere name to Z3. All that it learns
of them are instances of a few lemmas, chiefly that `d*t` lies among the nearest multiples of `d` as `t` lies among the
nearest integers. The `t` that matter are found by writing each comparison in quotients and remainders.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from algebra.engines.smt import Z3
from algebra.terms.logic import plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import Linear, difference, from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term, apply, const, ground
from proofs.kernel import Theorem
from proofs.methods.context import LINEAR, Context, Level
from proofs.methods.general import Lemma, plain_lemma

DIVISIONS = ("mod", "floordiv")
_MOST_DIVISIONS = 24  # past these sizes Z3 is lost in the cases
_MOST_PRODUCTS = 200
_MOST_PAIRS = 28
_HIGHEST_DEGREE = 3
_FURTHEST_MULTIPLE = 8  # that a product is compared with; a divisor `4*a` needs those of `a` up to the fourth
_LARGEST_MODULUS = 6  # of those constants by which the remainders of products are taken case by case
EFFORT = 3  # times the level's: the goal is linear, so more work gets further


_DISTRIBUTES = plain_lemma("u v w", "u*(v + w) == u*v + u*w")
SAME_FACTOR = plain_lemma("u v w", "implies(v == w, u*v == u*w)")
_POWERS = {2: plain_lemma("u", "u**2 == u*u"), 3: plain_lemma("u", "u**3 == u*u*u")}


@cache
def among_multiples(reach: int) -> Lemma:
    near = f"implies(t <= j, d*t <= j*d) and implies(t >= j, d*t >= j*d) for j in range(-{reach}, {reach} + 1)"
    text = f"implies(d == 0, d*t == 0) and implies(d == 1, d*t == t) and implies(d > 0, all({near}))"
    return plain_lemma("d t", text)


def divisions(*terms: Term) -> list[Term]:
    """The quotients and remainders of integers by what is not a constant."""
    nodes = (node for node in ground(*terms) if node.op in DIVISIONS)
    return [node for node in nodes if node.args[0].sort == node.args[1].sort == INT and node.args[1].op != "const"]


def by_multiples(context: Context, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    """The facts must include the law `mod.range` for each division."""
    simple, stated = simplify(goal), [simplify(fact.term) for fact in facts]
    pairs = list(dict.fromkeys(node.args for node in divisions(simple, *stated)))
    written = [node for node in ground(simple) if node.op in ("mul", "ipow")]
    if len(pairs) > _MOST_DIVISIONS or any(_degree(node) > _HIGHEST_DEGREE for node in written):
        return None
    products = Products(context)
    for node in ground(simple, *stated):
        if node.op in ("mul", "ipow") and node.sort == INT:
            products.expanded(node)
    if len(products.done) > _MOST_PRODUCTS:
        return None
    monomials = list(products.monomials)
    scales = [abs(int(k)) for _, divisor in pairs for atom, k in linear(divisor).items() if atom is not ONE]
    placing = among_multiples(min(max([2, *scales]), _FURTHEST_MULTIPLE))
    for divisor, cofactor in _multiples(products, pairs, simple):
        products.add(placing, divisor, cofactor)
    engine = Z3(LINEAR, EFFORT * level.effort)
    theorem = context.close(goal, [*facts, *products.facts], engine)
    moduli = [node.args[1].data for node in ground(simple) if node.op in DIVISIONS and node.args[1].op == "const"]
    moduli = [m for m in dict.fromkeys(moduli) if 2 <= m <= _LARGEST_MODULUS]
    if theorem or not moduli or not monomials or not context.falsifiable:
        return theorem
    for modulus, monomial in itertools.product(moduli, monomials):
        for factor, others in _factorings(monomial):
            products.by_residues(others, factor, modulus)
    return context.close(goal, [*facts, *products.facts], engine)


def _degree(term: Term) -> int:
    """As a polynomial in its variables, quotients and other such terms."""
    if term.op in ("add", "neg"):
        return max(map(_degree, term.args))
    if term.op == "mul":
        return sum(map(_degree, term.args))
    if term.op == "ipow" and term.args[1].op == "const":
        return _degree(term.args[0]) * int(term.args[1].data)
    return 0 if term.op == "const" else 1


class Products:
    """Multiplies out, and keeps the theorems which say that it did so rightly."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.facts: list[Theorem] = []
        self.done: dict[Term, Linear] = {}
        self.monomials: dict[Term, None] = {}

    def add(self, lemma: Lemma, *terms: Term) -> None:
        for theorem in lemma(self._context, *terms):
            self.facts.append(theorem)
            for node in ground(simplify(theorem.term)):
                if node.op == "mul":
                    self.expanded(node)

    def by_residues(self, others: Term, factor: Term, modulus: int) -> None:
        """The product, for each remainder that its factor may leave."""
        multiple = apply("mul", const(modulus), apply("floordiv", factor, const(modulus)))
        for residue in range(modulus):
            self.add(SAME_FACTOR, others, factor, plus(multiple, residue))

    def with_factor(self, factor: Term, equal: Term) -> dict[Term, Linear]:
        """For each product of the factor with one other, the difference that an equal factor would make."""
        gaps = {}
        for monomial in [each for each in self.monomials if len(each.args) == 2 and factor in each.args]:
            other = dict(_factorings(monomial))[factor]
            self.add(SAME_FACTOR, other, factor, equal)
            gaps[monomial] = self.expanded(difference(monomial, apply("mul", other, equal)))
        return gaps

    def expanded(self, term: Term) -> Linear:
        """An integer term as a sum of multiples of monomials."""
        return combined(*[(factor, self._atom(atom)) for atom, factor in linear(simplify(term)).items()])

    def _atom(self, atom: Term) -> Linear:
        if atom not in self.done:
            self.done[atom] = {atom: Fraction(1)}
            if len(self.done) <= _MOST_PRODUCTS and (other := self._rewritten(atom)):
                self.done[atom] = self.expanded(other)
        return self.done[atom]

    def _rewritten(self, atom: Term) -> Term | None:
        """An equal term that is one step nearer to a sum of monomials."""
        if atom.op == "ipow" and atom.args[1].op == "const" and atom.args[1].data in _POWERS:
            base, exponent = atom.args
            self.facts += _POWERS[exponent.data](self._context, base)
            return apply("mul", *[base] * exponent.data)
        if atom.op != "mul" or len(atom.args) > _HIGHEST_DEGREE:
            return None
        for factor, others in _factorings(atom):
            if factor.op == "add":
                first, rest = factor.args[0], difference(factor, factor.args[0])
                self.facts += _DISTRIBUTES(self._context, others, first, rest)
                return apply("add", apply("mul", others, first), apply("mul", others, rest))
        self.monomials[atom] = None
        for factor, others in _factorings(atom):
            for branch in branches(factor):
                self.add(SAME_FACTOR, others, factor, branch)
        return None


def branches(term: Term) -> Sequence[Term]:
    """The terms of which this one is some one, if it is given by cases."""
    if term.op == "abs":
        return term.args[0], simplify(apply("neg", term.args[0]))
    return term.args[-2:] if term.op in ("ite", "min", "max") else ()


def _factorings(product: Term) -> Iterator[tuple[Term, Term]]:
    """Each factor, with the product of the others."""
    for place, factor in enumerate(product.args):
        others = [*product.args[:place], *product.args[place + 1 :]]
        yield factor, apply("mul", *others) if len(others) > 1 else others[0]


def combined(*parts: tuple[Fraction | int, Linear]) -> Linear:
    result: Linear = {}
    for scale, form in parts:
        for atom, factor in form.items():
            result[atom] = result.get(atom, Fraction(0)) + scale * factor
    return {atom: factor for atom, factor in result.items() if factor}


def _multiples(products: Products, pairs: Sequence[Sequence[Term]], goal: Term) -> list[tuple[Term, Term]]:
    """The products to be placed among the multiples of their first factor."""
    relations = _relations(products, pairs, goal)
    found = [pair for monomial in products.monomials for pair in _factorings(monomial)]
    cofactors: dict[Term, list[Linear]] = {}
    for dividend, divisor in pairs:
        cofactors.setdefault(_primitive(linear(divisor)), []).append(linear(apply("floordiv", dividend, divisor)))
    for factor, other in found:
        if factor in cofactors and linear(other) not in cofactors[factor]:
            cofactors[factor].append(linear(other))

    wanted: list[tuple[Term, Linear]] = []
    for divisor, forms in cofactors.items():
        wanted += [(divisor, form) for form in forms]
        close = itertools.islice(itertools.combinations(forms, 2), _MOST_PAIRS)
        wanted += [(divisor, combined((1, one), (-1, other))) for one, other in close]
    for form in relations:
        for divisor, forms in cofactors.items():
            if all(atom is ONE or any(atom in each for each in forms) for atom in form):
                wanted.append((divisor, form))
            quotient, rest = _divided(products, form, divisor)
            wanted.append((divisor, quotient))
            wanted += [(other, _divided(products, rest, other)[0]) for other in cofactors if other is not divisor]
    varying = [(divisor, {atom: k for atom, k in form.items() if atom is not ONE}) for divisor, form in wanted]
    return list(dict.fromkeys([*found, *[(divisor, _primitive(form, True)) for divisor, form in varying if form]]))


def _primitive(form: Linear, any_sign: bool = False) -> Term:
    """Without a common factor. With `any_sign`, a form and its negative give the same term."""
    scale = Fraction(math.lcm(*[k.denominator for k in form.values()]), math.gcd(*[k.numerator for k in form.values()]))
    if any_sign and form[min(form, key=lambda atom: atom.order)] < 0:
        scale = -scale
    return from_linear(combined((scale, form)))


def _relations(products: Products, pairs: Iterable[Sequence[Term]], goal: Term) -> list[Linear]:
    """The divisions and the goal's comparisons, with `d*q + r` put for each dividend that is an unknown of its own."""
    solved: dict[Term, Linear] = {}  # for each such unknown, a form that is 0 and has it once

    def reduced(form: Linear) -> Linear:
        for pivot, zero in solved.items():
            form = combined((1, form), (-form.get(pivot, 0) / zero[pivot], zero))
        return form

    forms = []
    for dividend, divisor in sorted(pairs, key=lambda pair: (pair[0].depth, pair[0].size)):
        whole = apply(
            "add", apply("mul", divisor, apply("floordiv", dividend, divisor)), apply("mod", dividend, divisor)
        )
        form = reduced(products.expanded(difference(dividend, whole)))
        unknowns = [atom for atom in linear(dividend) if atom.op in ("var", "ipow") or atom is dividend]
        pivot = next((atom for atom in unknowns if atom in form and atom not in linear(divisor)), None)
        forms.append(form)
        if pivot is not None:
            solved[pivot] = form
        if pivot is dividend:
            for monomial, gap in products.with_factor(dividend, whole).items():
                if monomial in (gap := reduced(gap)):
                    solved[monomial] = gap
    for node in ground(goal):
        if node.op in COMPARISONS and node.args[0].sort == node.args[1].sort == INT:
            forms.append(products.expanded(difference(*node.args)))
    return list(map(reduced, forms))


def _divided(products: Products, form: Linear, divisor: Term) -> tuple[Linear, Linear]:
    """A quotient and a remainder, as polynomials in the last unknown of the divisor."""
    lead, scale = [(atom, k) for atom, k in linear(divisor).items() if atom is not ONE][-1]
    quotient: Linear = {}
    for monomial, factor in form.items():
        if monomial.op == "mul" and lead in monomial.args:
            quotient[dict(_factorings(monomial))[lead]] = factor / scale
    if any(k.denominator != 1 for k in quotient.values()):
        return quotient, {}
    return quotient, combined((1, form), (-1, products.expanded(apply("mul", divisor, from_linear(quotient)))))
