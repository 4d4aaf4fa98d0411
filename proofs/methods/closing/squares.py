"""Squares and triangular numbers in linear arithmetic: unequal squares differ by at least the sum of their roots."""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from algebra.engines.smt import Z3
from algebra.terms.domains import NAT, points
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import Linear, difference, from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, ground, replace, variables
from proofs.kernel import Theorem
from proofs.methods.closing.products import EFFORT, Products, among_multiples, branches, combined
from proofs.methods.context import LINEAR, Context, Level
from proofs.methods.general import Lemma

_MOST_ROOTS = 10  # each pair of them brings a lemma
_MOST_CASES = 8  # of one comparison
_TRIALS = 60  # points, at which one case of a comparison must stand for them all
_TWO = const(2)


def _of_one(context: Context, goal: Term, x: Term) -> Theorem | None:
    products, half = Products(context), apply("floordiv", x, _TWO)
    products.expanded(apply("ipow", x, _TWO))
    for signed in (x, apply("neg", x)):
        products.add(among_multiples(3), signed, signed)
    for others, factor in ((x, x), (half, x), (half, half)):
        products.by_residues(others, factor, 2)
    return context.glue(goal, products.facts)


def _of_two(context: Context, goal: Term, x: Term, y: Term) -> Theorem | None:
    """Their difference is the product of the roots' sum and difference."""
    products = Products(context)
    for one, other in itertools.permutations([apply("add", x, y), difference(x, y)]):
        products.add(among_multiples(2), one, other)
        products.add(among_multiples(2), apply("neg", one), other)
    return context.glue(goal, products.facts)


_SQUARE = Lemma(
    "u",
    """u**2 == u*u and u*u >= abs(u) and (u*u + u) % 2 == 0
    and all(implies(abs(u) == j, u*u == j*j) for j in range(4))""",
    _of_one,
)
_ODD_SQUARE = Lemma("u", "implies(u % 2 == 1, u*u % 8 == 1)", _of_one)
_APART = "implies(abs({0}) < abs({1}), {0}*{0} + abs(u) + abs(v) <= {1}*{1})"
_NEXT = "implies(abs({0}) + 1 == abs({1}), {0}*{0} + abs(u) + abs(v) == {1}*{1})"
_ORDERS = [each.format(*names) for each in (_APART, _NEXT) for names in ("uv", "vu")]
_SQUARES = Lemma("u v", " and ".join(["implies(abs(u) == abs(v), u*u == v*v)", *_ORDERS]), _of_two)


def squared(term: Term) -> Term | None:
    """What it is the square of."""
    is_product = term.op == "mul" and len(term.args) == 2 and term.args[0] is term.args[1]
    is_power = term.op == "ipow" and term.args[1] is _TWO
    return term.args[0] if term.sort == INT and (is_product or is_power) else None


def _products(*terms: Term) -> list[Term]:
    """Those of unknowns, without their constant factors."""
    atoms = (atom for node in ground(*terms) if node.op in ("mul", "ipow") for atom in linear(node))
    return list(dict.fromkeys(atom for atom in atoms if atom.op in ("mul", "ipow")))


def _roots(*terms: Term) -> list[Term]:
    """Of the squares, and of the products such as `k*(k + 1)`, which is a square once it is completed."""
    roots = []
    for atom in _products(*terms):
        if root := squared(atom):
            roots.append(root)
        elif atom.op == "mul" and atom.sort == INT and len(atom.args) == 2 and difference(*atom.args).op == "const":
            roots += [min(atom.args, key=lambda factor: factor.size), simplify(apply("add", *atom.args))]
    return list(dict.fromkeys(roots))


def has_only_squares(*terms: Term) -> bool:
    """Whether there are products of unknowns, and each is a square or can be completed to one."""
    products = _products(*map(simplify, terms))
    return bool(products) and all(_roots(product) for product in products)


def _gaps(term: Term) -> dict[Term, Term]:
    """For each comparison of integers that has a square: its left side less its right."""
    comparisons = [node for node in ground(term) if node.op in COMPARISONS and {a.sort for a in node.args} == {INT}]
    return {node: difference(*node.args) for node in comparisons if _roots(node)}


def with_squares_completed(context: Context, formula: Term) -> Term:
    """Most likely the same condition, with `(x - y)**2` for `x*x - 2*x*y + y*y`, and no triangular numbers."""
    simple = simplify(formula)
    rewritten: dict[Term, Term] = {}
    for node, gap in _gaps(simple).items():
        products, names = _products(gap), variables(node)
        if (len(products) == 1 and squared(products[0])) or any(x.sort != INT for x in names):
            continue
        trials = [dict(zip(names, each, strict=True)) for each in itertools.islice(points([NAT] * len(names)), _TRIALS)]
        for case in _completed(context, gap):
            other = apply(node.op, case, ZERO)
            if all(context.value(other, point) == context.value(node, point) for point in trials):
                rewritten.setdefault(node, other)
    return replace(simple, rewritten) if rewritten else formula


def _completed(context: Context, gap: Term) -> Iterator[Term]:
    """Multiples of the term, in each of its cases, as `c*root**2` plus what is linear. Halves are taken to be exact."""
    for case in itertools.islice(_cases(gap), _MOST_CASES):
        products, parts = Products(context), []
        for atom, factor in linear(case).items():
            is_half = atom.op == "floordiv" and atom.args[1] is _TWO and atom.args[0].sort == INT
            parts.append(
                (factor, products.expanded(atom.args[0])) if is_half else (2 * factor, products.expanded(atom))
            )
        form = combined(*parts)
        form = combined((Fraction(1, math.gcd(*[factor.numerator for factor in form.values()]) or 1), form))
        if found := _root_of(form):
            scale, root = found
            square = apply("ipow", root, _TWO)
            rest = combined((1, form), (-scale, products.expanded(square)))
            if all(atom.op != "mul" for atom in rest):
                yield from_linear({**rest, square: scale})


def _cases(term: Term) -> Iterator[Term]:
    node = next((node for node in ground(term) if branches(node)), None)
    if node is None:
        yield term
        return
    for branch in branches(node):
        yield from _cases(simplify(replace(term, {node: branch})))


def _root_of(form: Linear) -> tuple[Fraction, Term] | None:
    """A multiple of a square that has all the form's monomials in one of its unknowns."""
    monomial = next(filter(squared, form), None)
    if monomial is None:
        return None
    x, scale = monomial.args[0], form[monomial]
    root = {x: Fraction(1)}
    for atom, factor in form.items():
        if atom.op == "mul" and atom is not monomial and x in atom.args:
            root[atom.args[-1] if atom.args[0] is x else atom.args[0]] = factor / (2 * scale)
    whole = math.lcm(*[factor.denominator for factor in root.values()])
    return scale / whole**2, from_linear(combined((whole, root)))


def by_squares(context: Context, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    """First with each square left whole; then multiplied out, for the squares that are written in other ways."""
    simple = simplify(goal)
    terms = [simple, *[simplify(fact.term) for fact in facts]]
    roots, engine = _roots(*terms), Z3(LINEAR, EFFORT * level.effort)
    if len(roots) < 2:
        return None
    is_plain = has_only_squares(*terms) and len(roots) <= _MOST_ROOTS
    if is_plain and (theorem := context.close(goal, [*facts, *_lemmas(context, roots)], engine)):
        return theorem
    cases = [case for gap in _gaps(simple).values() for case in _completed(context, gap)]
    if not is_plain and not cases:
        return None
    hidden = _roots(*cases)
    if any(root.op == "add" and root not in roots for root in hidden):  # the squares of its terms say little
        roots = [root for root in roots if all(root not in linear(other) for other in hidden)]
    roots = list(dict.fromkeys([*hidden, *roots]))
    if len(roots) > _MOST_ROOTS:
        return None
    products = Products(context)
    for node in [*_products(*terms), *[apply("mul", root, root) for root in roots]]:
        if node.sort == INT:
            products.expanded(node)
    odd = [theorem for root in roots if root.op == "isqrt" for theorem in _ODD_SQUARE(context, root)]
    return context.close(goal, [*facts, *products.facts, *odd, *_lemmas(context, roots)], engine)


def _lemmas(context: Context, roots: Sequence[Term]) -> list[Theorem]:
    lemmas = [theorem for root in roots for theorem in _SQUARE(context, root)]
    return lemmas + [theorem for pair in itertools.combinations(roots, 2) for theorem in _SQUARES(context, *pair)]
