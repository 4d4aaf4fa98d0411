"""A bound that is too weak to carry its own induction, as 2 is for the sum of 1/k**2. That one is at most 2 - 1/n.

The bound is tightened by a multiple of some margin, from some n on. Values show which margin, multiple and start
make the step go through. The tighter bound is then proved by induction, and the values before its start are evaluated.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from algebra.recurrences.halving import halves
from algebra.terms.logic import conj, implies
from algebra.terms.simplify import difference, from_linear, linear, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.text import text
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fresh, replace, substitute, subterms
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly, nonlinear, pieces
from proofs.methods.induction import by_induction, evaluated_throughout, least_value
from proofs.methods.portfolio import prove
from proofs.methods.strengthening.recurring import before, by_rule, change, recurring_in

_LATER = (0, 1, 2, 4, 8, 20, 60)  # how long after the claim's first n the tighter bound may start
_AHEAD = (*range(1, 17), 40)  # how long after that start the step is tried
_FAR = (300, 5_000)  # and here, if its numbers stay small
_DENOMINATORS = (1, 2, 4, 12, 100, 10**4, 10**8)
_MOST_ATTEMPTS = 3
_STEPS = 5_000  # for one value


@dataclass(frozen=True)
class _Bounded:
    """`sign*quantity <= sign*bound`. The quantity is `node`, or if that is a product, a multiple of a power of it."""

    n: Term
    node: Term
    quantity: Term
    bound: Term
    sign: int

    def holds(self, quantity: Term, bound: Term) -> Term:
        return apply("le" if self.sign > 0 else "ge", quantity, bound)

    def tightened(self, margin: Term) -> Term:
        return apply("add", self.bound, apply("neg", margin) if self.sign > 0 else margin)

    def factor(self) -> Term:
        """By which the quantity of a product grows from n - 1 to n."""
        now = replace(self.quantity, {self.node: change(self.node, self.n)})
        return simplify(apply("div", now, before(replace(self.quantity, {self.node: ONE}), self.n)))

    def following(self, bound: Term) -> Term:
        """The quantity at n, if before n it equals this bound."""
        n, node = self.n, self.node
        if node.op == "sum":
            return apply("add", before(bound, n), change(node, n))
        if node.op == "prod":
            return apply("mul", before(bound, n), self.factor())
        shift = difference(n, node.args[0])
        return by_rule(node, lambda index: substitute(bound, {n: apply("add", index, shift)}))

    def margins(self) -> list[Term]:
        """A tail is about its first term if the terms shrink geometrically, and n times that if they do so slowly."""
        n, inverse = self.n, apply("div", ONE, self.n)
        term = difference(self.factor(), ONE) if self.node.op == "prod" else self.following(ZERO)
        scaled = [apply("mul", n, term), apply("mul", self.bound, inverse), apply("mul", self.bound, term)]
        margins = [ONE, inverse, term, apply("mul", inverse, inverse), *scaled, n]
        return list(dict.fromkeys(map(simplify, margins)))


def by_tighter_bounds(context: Context, goal: Term) -> Theorem | None:
    proved, others = [], []
    for premise, conclusion in pieces(simplify(goal)):
        if theorem := _by_tighter_bound(context, premise, conclusion):
            proved.append(theorem)
        else:
            others.append(implies(premise, conclusion))
    return context.glue(goal, [*proved, prove(context, conj(*others), LEVELS[0])]) if proved else None


def _by_tighter_bound(context: Context, premise: Term, inequality: Term) -> Theorem | None:
    bounded = _read(inequality)
    if bounded is None or (first := least_value(bounded.n, premise)) is None:
        return None
    n, level = bounded.n, LEVELS[0]
    for _, (start, bound) in zip(range(_MOST_ATTEMPTS), _guesses(context, bounded, first), strict=False):
        tighter = bounded.holds(bounded.quantity, bound)
        stronger = implies(apply("ge", n, const(start)), conj(tighter, _sign_if_needed(context, bounded, start)))
        lemma = by_induction(context, stronger, LEVELS[1] if _has_two_ends(bounded.node) else level, context.evaluate)
        if lemma is None:
            continue
        goal = implies(premise, inequality)
        known = [lemma, evaluated_throughout(context, inequality, n, first, start)] if first < start else [lemma]
        if all(known) and (theorem := directly(context, goal, level, list(filter(None, known)))):
            context.remarks.append(f"the induction shows more: {text(tighter)}, from {n.data} = {start} on")
            return theorem
    return None


def _read(inequality: Term) -> _Bounded | None:
    if inequality.op not in ("lt", "le", "gt", "ge") or len(inequality.free) != 1:
        return None
    (n,) = inequality.free
    nodes = recurring_in(inequality)
    if n.sort != INT or len(nodes) != 1:
        return None
    (node,) = nodes
    ends = node.args[:1] if node.op == "call" else node.args[1].args
    slopes = [difference(end, before(end, n)) for end in ends]
    if any(slope.op != "const" or slope.data < 0 for slope in slopes) or (node.op == "call" and slopes != [ONE]):
        return None
    form = linear(difference(*inequality.args))
    holding = [atom for atom in form if node in subterms(atom)]
    if len(holding) != 1 or (holding != [node] and node.op != "prod"):
        return None
    weight = form.pop(holding[0])
    bound = from_linear({atom: -multiple / weight for atom, multiple in form.items()})
    return _Bounded(n, node, holding[0], bound, 1 if (weight > 0) == (inequality.op in ("lt", "le")) else -1)


def _has_two_ends(node: Term) -> bool:
    return node.op != "call" and bool(node.args[1].args[0].free)


def _guesses(context: Context, bounded: _Bounded, first: int) -> Iterator[tuple[int, Term]]:
    """Starts and bounds for which the base holds, and the step seems to. There are none if the claim's own does."""
    n = bounded.n
    multiple = fresh("c", REAL, [n])

    def carries(bound: Term, start: int, size: Fraction) -> bool:
        step = steps.get(bound) or steps.setdefault(bound, bounded.holds(bounded.following(bound), bound))
        if not all(context.value(step, {n: start + gap, multiple: size}, _STEPS) for gap in _AHEAD):
            return False
        return all(context.value(step, {n: start + gap, multiple: size}, _STEPS) is not False for gap in _FAR)

    steps: dict[Term, Term] = {}
    if carries(bounded.bound, first, Fraction(0)):
        return
    slack = simplify(apply("mul", const(bounded.sign), difference(bounded.bound, bounded.quantity)))
    margins = [_positive(context, margin, n, first + _LATER[-1]) for margin in bounded.margins()]
    looks_far_back = bounded.node.op == "call" and halves(bounded.node.data)  # to before any later start
    for start in [first] if looks_far_back else [first + later for later in _LATER]:
        for margin in filter(None, margins):
            bound = bounded.tightened(apply("mul", multiple, margin))
            for size in _sizes(context, apply("div", slack, margin), {n: start}):
                if carries(bound, start, size):
                    yield start, bounded.tightened(simplify(apply("mul", const(size), margin)))
                    break


def _positive(context: Context, margin: Term, n: Term, far: int) -> Term | None:
    if not context.value(apply("ne", margin, ZERO), {n: far}, _STEPS):
        return None
    return margin if context.value(apply("gt", margin, ZERO), {n: far}, _STEPS) else difference(ZERO, margin)


def _sizes(context: Context, room: Term, point: dict[Term, int]) -> list[Fraction]:
    """Positive fractions that are at most the room, the simplest first."""
    finest = _DENOMINATORS[-1]
    scaled = context.value(apply("floor", apply("mul", const(finest), room)), point, 4 * _STEPS)
    if scaled is None:
        return []
    near = [Fraction(scaled * denominator // finest, denominator) for denominator in _DENOMINATORS]
    sizes = dict.fromkeys([Fraction(1), Fraction(1, 2), *near])
    return [size for size in sizes if 0 < size <= Fraction(scaled, finest)]


def _sign_if_needed(context: Context, bounded: _Bounded, start: int) -> Term:
    """A rule such as x*x + 1/4 keeps a bound only for terms that are not negative."""
    node = bounded.node
    unsigned = apply("ge", node, ZERO)
    if node.op != "call" or not nonlinear(by_rule(node, node.data)):
        return TRUE
    return unsigned if all(context.value(unsigned, {bounded.n: start + i}) for i in range(4)) else TRUE
