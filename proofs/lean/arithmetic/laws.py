"""Instances of the laws in preludes/42-products.lean, for a leaf with products or quotients of unknowns.

Many are proposed, in rounds of growing cost. Z3 picks a few from which the leaf follows in linear arithmetic.
"""

import itertools
import math
from collections.abc import Iterator

from algebra.engines import workers
from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.terms.logic import equal, plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, linear, multiplied_out, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const, ground, rewrite
from proofs.lean.arithmetic.certificates import Fact
from proofs.lean.stating.terms import ATOM, Translator
from proofs.methods.moves.projected_moves import WORKER

_UNITS = 5_000_000  # of Z3's work on one question
_SECONDS = 20
_MOST_FACTS = 1_500
_MOST_BOUNDS = 60
_SMALL_MODULUS = 8
_HIGHEST_POWER = 6
_NEAR = (0, 1, -1, 2, -2)  # by how much quotients may differ


def is_nonlinear(term: Term) -> bool:
    return bool(_divisions(term) or _products(term))


def _divisions(term: Term) -> list[Term]:
    """Those that Lean has as `fmod` and `fdiv`, each as a remainder."""
    found = [node for node in ground(term) if node.op in ("mod", "floordiv") and node.sort == INT]
    wanted = [node for node in found if node.args[0].sort == INT and not _is_positive(node.args[1])]
    return list(dict.fromkeys(apply("mod", *node.args) for node in wanted))


def _is_positive(term: Term) -> bool:
    return term.op == "const" and term.data > 0


def _is_power(term: Term) -> bool:
    return term.op in ("ipow", "pow") and _is_positive(term.args[1]) and 1 < term.args[1].data <= _HIGHEST_POWER


def _products(term: Term) -> list[Term]:
    nodes = [node for node in ground(term) if node.sort == INT and node.free]
    return [
        node for node in nodes if _is_power(node) or (node.op == "mul" and sum(bool(x.free) for x in node.args) > 1)
    ]


def _expanded(term: Term) -> Term:
    """With every product multiplied out, so that equal monomials are one term."""

    def step(node: Term) -> Term:
        if node.sort == INT and _is_power(node):
            node = apply("mul", *[node.args[0]] * node.args[1].data)
        return multiplied_out(simplify(node)) if node.op == "mul" else node

    return simplify(rewrite(term, step))


def _monomials(term: Term) -> set[Term]:
    return {atom for atom in linear(term) if atom.op == "mul"}


def _factors(monomial: Term) -> tuple[Term, ...]:
    return monomial.args if monomial.op == "mul" else () if monomial is ONE else (monomial,)


def _degree(term: Term) -> int:
    return max([len(_factors(atom)) for atom in linear(term)], default=0)


def _chain(*terms: Term) -> Term:
    return terms[0] if len(terms) == 1 else apply("implies", terms[0], _chain(*terms[1:]))


def _between(low: Term, first: str, term: Term, second: str, high: Term) -> Term:
    return apply("and", apply(first, low, term), apply(second, term, high))


def needed_laws(term: Term, translator: Translator) -> list[Fact]:
    """None at all if those that are proposed do not give the leaf."""
    laws, facts = _Laws(term, translator), list[Fact]()
    for more in (laws.of_remainders, laws.of_quotients, laws.of_pairs, laws.of_triples):
        before = len(facts)
        facts += itertools.islice(more(), _MOST_FACTS)
        if len(facts) == before and more != laws.of_remainders:
            continue
        question = _expanded(term), [_expanded(fact.term) for fact in facts], _UNITS
        try:
            numbers = workers.run(WORKER, "fewest", question, Deadline(_SECONDS))
        except TooHard:
            break
        if numbers is not None:
            return [facts[number] for number in numbers]
    return []


class _Laws:
    def __init__(self, term: Term, translator: Translator) -> None:
        self._translator, self._divisions = translator, _divisions(term)
        self._known = [term]  # whose comparisons give bounds, and whose monomials are of interest

    def _by(self, lemma: str, *terms: Term) -> str:
        return " ".join([lemma, *[self._translator.value(term).at(ATOM) for term in terms]])

    def of_remainders(self) -> Iterator[Fact]:
        """Their ranges, and their values where the quotient is small or is near another."""
        for rest in self._divisions:
            a, b = rest.args
            signs = apply("lt", ZERO, b), apply("lt", b, ZERO)
            yield Fact(apply("and", *map(_chain, signs, self._ranges(rest, b))), self._by("fmod_range", a, b))
            for j in _NEAR:
                yield self._known_division(rest, const(j), difference(a, apply("mul", const(j), b)), "by grind")
        for rest, other in itertools.permutations(self._divisions, 2):
            (a, b), (c, d) = rest.args, other.args
            for j in _NEAR if b is d else ():
                moved = apply("add", other, difference(a, apply("add", c, apply("mul", const(j), b))))
                quotient = plus(apply("floordiv", c, b), j)
                yield self._known_division(rest, quotient, moved, self._by("by by_dividing", c, b))

    def _ranges(self, rest: Term, b: Term) -> tuple[Term, Term]:
        return _between(ZERO, "le", rest, "lt", b), _between(b, "lt", rest, "le", ZERO)

    def _known_division(self, rest: Term, quotient: Term, value: Term, proof: str) -> Fact:
        both = apply("and", equal(apply("floordiv", *rest.args), quotient), equal(rest, value))
        law = _chain(apply("or", *self._ranges(value, rest.args[1])), both)
        return Fact(law, f"{self._by('fmod_known', *rest.args, quotient, value)} ({proof})")

    def of_quotients(self) -> Iterator[Fact]:
        """What a quotient is, and what is known of products with no regard to their size."""
        for rest in self._divisions:
            a, b = rest.args
            law = equal(apply("add", apply("mul", b, apply("floordiv", a, b)), rest), a)
            self._known += [law, *self._ranges(rest, b)]
            yield Fact(law, self._by("fmod_parts", a, b))
        nodes = list(ground(*map(_expanded, self._known)))
        moduli = {node.args[1].data for node in nodes if node.op == "mod" and _is_positive(node.args[1])}
        residues = [(const(m), const(c)) for m in sorted(moduli) if m <= _SMALL_MODULUS for c in range(m)]
        for product in sorted(self._wanted(), key=lambda each: each.order):
            for place, x in enumerate(product.args):
                y = simplify(apply("mul", ONE, *product.args[:place], *product.args[place + 1 :]))
                for m, c in residues:
                    same = equal(apply("mod", product, m), apply("mod", apply("mul", c, y), m))
                    law = _chain(equal(apply("mod", x, m), c), same)
                    yield Fact(law, self._by("product_residue", x, y, m, c, product))

    def _wanted(self) -> set[Term]:
        nodes = ground(*map(_expanded, self._known))
        return {monomial for node in nodes if node.op == "mul" and node.sort == INT for monomial in _monomials(node)}

    def _gaps(self) -> Iterator[Term]:
        """Polynomials whose signs decide the comparisons."""
        for node in ground(*self._known):
            if node.op in COMPARISONS and node.args[0].sort == node.args[1].sort == INT:
                yield from _cases(_expanded(difference(*node.args)))
            elif node.op in ("min", "max", "abs") and node.sort == INT:
                yield from _cases(_expanded(node.args[0] if node.op == "abs" else difference(*node.args)))

    def _bounds(self) -> list[Term]:
        """Polynomials that may be at least 0, the simplest first."""
        factors = [x for product in sorted(self._wanted(), key=lambda each: each.order) for x in product.args]
        gaps = [*factors, *self._gaps()]
        gaps += [
            plus(x, -c)
            for x in factors
            if x.op == "mod" and _is_positive(x.args[1])
            for c in range(min(x.args[1].data, _SMALL_MODULUS))
        ]
        signed = [each for gap in gaps if gap.free for each in (gap, apply("neg", gap))]
        found = dict.fromkeys(simplify(plus(gap, less)) for gap in signed for less in (0, -1))
        return sorted(found, key=_degree)[:_MOST_BOUNDS]

    def _signs(self, lemma: str, count: int) -> Iterator[Fact]:
        """Products of so many bounds, but only those that bring in no new monomial."""
        wanted = self._wanted()
        degree = max(map(_degree, wanted), default=0)
        degrees = {bound: _degree(bound) for bound in self._bounds()}
        for bounds in itertools.combinations_with_replacement(degrees, count):
            if sum(map(degrees.__getitem__, bounds)) <= degree:
                product = multiplied_out(simplify(apply("mul", *bounds)))
                if _monomials(product) <= wanted:
                    law = _chain(*[apply("le", ZERO, each) for each in (*bounds, product)])
                    yield Fact(law, self._by(lemma, *bounds, product))

    def of_pairs(self) -> Iterator[Fact]:
        yield from self._signs("product_sign", 2)
        for gap in dict.fromkeys(self._gaps()):
            yield from self._never_zero(gap)

    def _never_zero(self, gap: Term) -> Iterator[Fact]:
        """If it is a x² + b x y + c y², and b² - 4 a c is no square."""
        form = linear(gap)
        unknowns = list(dict.fromkeys(x for monomial in form for x in _factors(monomial)))
        if len(unknowns) != 2 or any(len(_factors(monomial)) != 2 for monomial in form):
            return
        x, y = unknowns
        a, b, c = (int(form.get(simplify(apply("mul", *pair)), 0)) for pair in ((x, x), (x, y), (y, y)))
        d = b * b - 4 * a * c
        if d > 0 and math.isqrt(d) ** 2 != d:
            root = apply("add", apply("mul", const(2 * a), x), apply("mul", const(b), y))
            proof = self._by("no_rational_root", const(d), const(math.isqrt(d)), root, y, gap)
            yield Fact(_chain(equal(gap, ZERO), equal(y, ZERO)), proof)

    def of_triples(self) -> Iterator[Fact]:
        yield from self._signs("triple_sign", 3)


def _cases(polynomial: Term) -> Iterator[Term]:
    """With each `abs`, `min`, `max` and `if` among its summands replaced by a value that it can have."""
    for atom, factor in linear(polynomial).items():
        if atom.op in ("abs", "min", "max", "ite"):
            for value in (atom.args[0], apply("neg", atom.args[0])) if atom.op == "abs" else atom.args[-2:]:
                change = apply("mul", const(int(factor)), difference(value, atom))
                yield from _cases(_expanded(apply("add", polynomial, change)))
            return
    yield polynomial
