"""Multiplying out, to propose a line of a calculation. Nothing here is trusted."""

from collections.abc import Sequence
from fractions import Fraction

from algebra.terms.logic import total
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term, apply, const, subterms

_MOST_MONOMIALS = 10

Polynomial = dict[tuple[Term, ...], Fraction]


def multiplied_out(term: Term) -> Term | None:
    """A sum of products, the highest powers first; None if there is nothing to multiply out, or too much."""
    products = [node for node in subterms(term) if node.op in ("mul", "pow", "ipow", "div")]
    if not term.sort.is_number or not any(node.args[0].op == "add" or node.args[-1].op == "add" for node in products):
        return None
    return _written(polynomial) if len(polynomial := _polynomial(term)) <= _MOST_MONOMIALS else None


def regrouped(dividend: Term, earlier: Term, modulus: Term) -> Term | None:
    """The dividend as `factor*earlier + modulus*rest`, all in integers, and as short as may be."""
    if modulus.op != "const" or modulus.sort != INT or modulus.data < 2:
        return None
    whole, forms = _polynomial(dividend), []
    for factor in sorted({whole.get(atoms, 0) / own for atoms, own in _polynomial(earlier).items()}):
        multiple = earlier if factor == 1 else apply("mul", const(factor), earlier)
        rest = _polynomial(apply("add", dividend, apply("neg", multiple)))
        quotient = _written({atoms: own / modulus.data for atoms, own in rest.items()})
        forms.append(total([multiple, *[apply("mul", modulus, quotient)] * bool(rest)]))
    return min((form for form in forms if form.sort == INT), key=lambda form: form.size, default=None)


def _written(polynomial: Polynomial) -> Term:
    summands = []
    for atoms in sorted(polynomial, key=lambda atoms: (-len(atoms), [atom.order for atom in atoms])):
        counts = {atom: atoms.count(atom) for atom in atoms}
        factors = [
            atom if count == 1 else apply("ipow" if atom.sort == INT else "pow", atom, const(count))
            for atom, count in counts.items()
        ]
        size = abs(polynomial[atoms])
        factors = [const(size)] * (size != 1 or not factors) + factors
        product = apply("mul", *factors) if len(factors) > 1 else factors[0]
        summands.append(product if polynomial[atoms] > 0 else apply("neg", product))
    return total(summands)


def _polynomial(term: Term) -> Polynomial:
    op, args = term.op, term.args
    if op == "const":
        return {(): Fraction(term.data)} if term.data else {}
    if op == "add":
        return _collected([pair for arg in args for pair in _polynomial(arg).items()])
    if op == "neg":
        factors = [const(-1), *args]
    elif op == "div" and args[1].op == "const" and args[1].data:
        factors = [args[0], const(1 / Fraction(args[1].data))]
    elif op in ("pow", "ipow") and args[1].op == "const" and args[1].data in range(7):
        factors = [args[0]] * args[1].data
    elif op == "mul":
        factors = list(args)
    else:
        return {(term,): Fraction(1)}
    result = _polynomial(ONE)
    for factor in map(_polynomial, factors):
        result = _collected([(a + b, x * y) for a, x in result.items() for b, y in factor.items()])
        if len(result) > 4 * _MOST_MONOMIALS:
            return {(term,): Fraction(1)}
    return result


def _collected(pairs: Sequence[tuple[tuple[Term, ...], Fraction]]) -> Polynomial:
    result: Polynomial = {}
    for atoms, factor in pairs:
        key = tuple(sorted(atoms, key=lambda atom: (atom.depth, str(atom.data), atom.order)))
        result[key] = result.get(key, 0) + factor
    return {atoms: factor for atoms, factor in result.items() if factor}
