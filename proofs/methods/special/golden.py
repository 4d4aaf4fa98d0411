"""Quadratic comparisons that ask on which side of the golden ratio a quotient lies.

For natural x and y, whether x**2 - x*y - y**2 is positive can be read from their Zeckendorf digits. That automaton is
learned, and proved by induction: putting (y, x - y) for (x, y) changes only the polynomial's sign. Any multiple of
X**2 - 5*Y**2, with X and Y linear, is this polynomial in disguise. So automata decide conditions on such signs.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from algebra.engines.digits import Automata
from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.acceptors import ZECKENDORF
from algebra.terms.logic import conj, disj, equal, negate
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import Linear, difference, from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, accepts, apply, const, ground, replace, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.derived import induction_step
from proofs.methods.direct import for_automata, nonlinear, operators

_X, _Y = var("x"), var("y")
_DIGITS = 8  # of the table that the automaton is learned from
_MOST_SPLITS = 4
_STATES = 300_000  # at any level, since no other method is likely to do
_Square = tuple[Fraction, Linear]  # a multiple of the square of a linear form
_proved: list[Theorem] = []


def on_digits(condition: Term) -> Term | None:
    """An equivalent condition that automata can read, if this one has golden comparisons and no other obstacle."""
    present = operators(condition := simplify(condition))
    parts = _comparisons(condition) if present & {"mul", "pow", "ipow"} and "call" not in present else {}
    rewritten = replace(condition, {atom: same for atom, (same, _) in parts.items()})
    return rewritten if parts and for_automata(rewritten) else None


def by_golden_ratio(context: Context, goal: Term, level: Level) -> Theorem | None:
    rewritten = on_digits(goal)
    if rewritten is None or not (lemma := _lemma(context)):
        return None
    facts = [context.close(rewritten, [], Automata(max(level.states, _STATES), numeration=ZECKENDORF))]
    for atom, (same, pairs) in _comparisons(simplify(goal)).items() if facts[0] else ():
        instances = [kernel.instantiate(lemma, {_X: x, _Y: y}) for x, y in pairs]
        facts.append(context.close(equal(atom, same), instances, Z3(Encoding(), level.effort)))
    return context.glue(goal, facts)


def _comparisons(condition: Term) -> dict[Term, tuple[Term, list[tuple[Term, Term]]]]:
    """For each golden comparison, its form on digits, and the x and y of each of its cases."""
    found = {}
    for atom in ground(condition):
        if atom.op in COMPARISONS and atom.args[0].sort == atom.args[1].sort == INT and nonlinear(atom):
            pairs: list[tuple[Term, Term]] = []
            if same := _rewritten(atom.op, difference(*atom.args), pairs, _MOST_SPLITS):
                found[atom] = same, pairs
    return found


def _rewritten(op: str, gap: Term, pairs: list[tuple[Term, Term]], splits: int) -> Term | None:
    """The comparison of the gap with 0. Where `abs`, `min` or `max` hides its shape, each case is taken alone."""
    if not nonlinear(gap):
        return apply(op, gap, ZERO)
    if shape := _golden(gap):
        positive, x, y = shape
        pairs.append((x, y))
        zero, above = conj(equal(x, ZERO), equal(y, ZERO)), _above(x, y)
        greater = above if positive else conj(negate(above), negate(zero))
        cases = {"eq": zero, "gt": greater, "ge": disj(greater, zero)}
        return cases.get(op) or negate(cases[{"ne": "eq", "le": "gt", "lt": "ge"}[op]])
    choices = {node: _choice(node) for node in subterms(gap) if node.op in ("abs", "min", "max") and node.sort == INT}
    if not choices or not splits or not (test := next(iter(choices.values()))[0]).free <= gap.free:
        return None
    same = {node: values for node, (own, *values) in choices.items() if own is test}
    same |= {node: values[::-1] for node, (own, *values) in choices.items() if own is difference(ZERO, test)}
    branches = (simplify(replace(gap, {node: values[i] for node, values in same.items()})) for i in (0, 1))
    yes, no = (_rewritten(op, branch, pairs, splits - 1) for branch in branches)
    return yes and no and apply("ite", apply("ge", test, ZERO), yes, no)


def _choice(node: Term) -> tuple[Term, Term, Term]:
    """A number, the node's value where that is at least 0, and its value where that is at most 0."""
    if node.op == "abs":
        return node.args[0], node.args[0], difference(ZERO, node.args[0])
    left, right = node.args
    return (difference(left, right), left, right) if node.op == "max" else (difference(left, right), right, left)


def _golden(gap: Term) -> tuple[bool, Term, Term] | None:
    """If this is c * (x**2 - x*y - y**2): whether c is positive, and x and y. X**2 - 5*Y**2 has x = X + Y, y = 2*Y."""
    squares = _as_squares(gap)
    if squares is None or len(squares) != 2:
        return None
    (first, x), (second, y) = squares
    if (ratio := -second / first / 5) < 0:
        return None
    root = Fraction(math.isqrt(ratio.numerator), math.isqrt(ratio.denominator))
    y = {leaf: weight * root for leaf, weight in y.items()}
    x, y = {leaf: x.get(leaf, 0) + y.get(leaf, Fraction(0)) for leaf in x | y}, {leaf: 2 * y[leaf] for leaf in y}
    weights = [*x.values(), *y.values()]
    scale = Fraction(math.lcm(*[w.denominator for w in weights]), math.gcd(*[w.numerator for w in weights]))
    whole = [from_linear({leaf: weight * scale for leaf, weight in form.items()}) for form in (x, y)]
    return (first > 0, whole[0], whole[1]) if root * root == ratio else None


def _as_squares(gap: Term) -> list[_Square] | None:
    """A quadratic as a sum of multiples of squares, by completing one after another. ONE counts as a variable."""
    matrix = defaultdict[tuple[Term, Term], Fraction](Fraction)

    def add(weight: Fraction, left: Linear, right: Linear) -> None:
        for (u, a), (v, b) in itertools.product(left.items(), right.items()):
            matrix[u, v] += weight * a * b / 2
            matrix[v, u] += weight * a * b / 2

    for part, weight in linear(gap).items():
        squared = part.op in ("pow", "ipow") and part.args[1] is const(2)
        factors: Sequence[Term] = [part.args[0]] * 2 if squared else part.args if part.op == "mul" else [part, ONE]
        if len(factors) != 2 or nonlinear(*factors):
            return None
        add(weight, *map(linear, factors))
    squares = []
    while pivot := next((u for (u, v), entry in matrix.items() if u is v and entry), None):
        weight = matrix[pivot, pivot]
        form = {v: entry / weight for (u, v), entry in matrix.items() if u is pivot and entry}
        add(-weight, form, form)
        squares.append((weight, form))
    return None if any(matrix.values()) else squares


@cache
def _automaton() -> str:
    from algebra.automata.learning import learn, side

    numbers = range(side(ZECKENDORF, _DIGITS))
    guess = learn([x * x - x * y - y * y > 0 for x in numbers for y in numbers], 2, ZECKENDORF, _DIGITS)
    assert guess
    return str(guess.acceptor(ZECKENDORF))


def _images(x: Term, y: Term) -> list[tuple[Term, Term]]:
    """Pairs where the polynomial has the same value. If that is positive, one of them is a pair of natural numbers."""
    minus_y = difference(ZERO, y)
    return [(x, y), (difference(y, x), y), (difference(ZERO, x), minus_y), (difference(x, y), minus_y)]


def _above(x: Term, y: Term) -> Term:
    """That x**2 - x*y - y**2 is positive."""
    return disj(*[accepts(_automaton(), *pair) for pair in _images(x, y)])


def _lemma(context: Context) -> Theorem | None:
    """For all integers, `_above` says what it should, and the polynomial is 0 only at the origin."""
    if _proved:
        return _proved[0]
    here, back = accepts(_automaton(), _X, _Y), {_X: _Y, _Y: difference(_X, _Y)}
    scope = Scope({"x": _X, "y": _Y, "here": here, "back": substitute(here, back), "above": _above(_X, _Y)})
    descent, natural, whole = (
        parse(text, scope)
        for text in (
            "here == (x > y >= 0 and (y == 0 or not back))",
            "x < 0 or y < 0 or here == (x*x - x*y - y*y > 0) and (x*x - x*y - y*y != 0 or x + y == 0)",
            "above == (x*x - x*y - y*y > 0) and (x*x - x*y - y*y == 0) == (x == 0 and y == 0)",
        )
    )
    measure, z3 = [apply("add", _X, _Y)], Z3(Encoding(), 25)
    by_digits = context.close(descent, [], Automata(numeration=ZECKENDORF))
    step = by_digits and context.close(induction_step(natural, measure, [back]), [by_digits], z3)
    if by_digits and step:
        theorem = kernel.induct(natural, measure, [back], step)
        facts = [kernel.instantiate(each, {_X: x, _Y: y}) for each in (theorem, by_digits) for x, y in _images(_X, _Y)]
        _proved.extend(filter(None, [context.close(whole, facts, z3)]))
    return next(iter(_proved), None)
