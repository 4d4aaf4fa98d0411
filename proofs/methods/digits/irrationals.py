"""Comparisons of quadratic forms and of surds, spelled with the automaton of their slope."""

import itertools
from collections.abc import Sequence

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.terms.logic import conj, disj, equal, implies, negate, plus, total
from algebra.terms.simplify import Linear, difference, from_linear, linear, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, const, rebuild, replace, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.digits import quadratics
from proofs.methods.digits.quadratics import Surd, common_unit, scaled
from proofs.methods.digits.slopes import Slope, slope_of
from proofs.methods.digits.spelled import Facts, Spelled, Unreadable, joined, named, new_variable
from proofs.methods.direct import directly, nonlinear

_EFFORT = 25


def by_z3(context: Context, goal: Term, facts: Sequence[Theorem | None] = ()) -> Theorem | None:
    known = list(filter(None, facts))
    return context.close(goal, known, Z3(Encoding(), _EFFORT)) if len(known) == len(facts) else None


def bounded(context: Context, rounding: Term, value: Term, bounds: Term) -> Theorem | None:
    """That the bounds hold of the rounding, and of no other value."""
    goal, root = equal(equal(value, rounding), bounds), rounding if rounding.op == "isqrt" else rounding.args[0]
    if root.op not in ("isqrt", "sqrt"):
        return context.glue(goal, []) or directly(context, goal, LEVELS[1])
    x, v, (radicand,) = var("x", root.args[0].sort), var("v"), root.args
    general = rebuild(root, [x]) if root is rounding else apply("floor", rebuild(root, [x]))
    low, high = (apply("mul", each, each) for each in (v, plus(v, 1)))
    between = conj(apply("ge", v, ZERO), apply("le", low, x), apply("lt", x, high))
    lemma = directly(context, implies(apply("ge", x, ZERO), equal(equal(v, general), between)), LEVELS[1])
    instance = lemma and kernel.instantiate(lemma, {x: radicand, v: value})
    return context.glue(goal, [instance, by_z3(context, apply("ge", radicand, ZERO))])


class Irrationals:
    """Each method gets an atom, and the gap that it compares with 0. A draft has no automaton in it."""

    def __init__(self, context: Context, is_draft: bool, numerations: set[str]) -> None:
        self._context, self._is_draft, self._numerations = context, is_draft, numerations

    def of_squares(self, atom: Term, gap: Term) -> Spelled | None:
        if gap.sort != INT:
            return None
        signed = gap if atom.op in ("ge", "lt") else difference(ZERO, gap)
        if atom.op not in ("eq", "ne") and quadratics.square_under(signed):  # as `isqrt` asks of its argument
            truth = TRUE if atom.op in ("ge", "le") else FALSE
            return Spelled(truth, lambda: [by_z3(self._context, equal(atom, truth))])
        if (shape := quadratics.as_difference_of_squares(gap)) is None:
            return None
        positive, surd = shape
        slope = self._slope(surd)
        if self._is_draft:
            return _draft(surd)
        # X**2 > d*Y**2 just when, with some choice of signs, X > Y*sqrt(d) >= 0.
        short, names = _in_two_variables(surd)
        signs = itertools.product((1, -1), repeat=2)
        pairs = [slope.pair(scaled(short.whole, i), scaled(short.roots, j))[:2] for i, j in signs]
        zero, above = conj(*[equal(x, ZERO) for x in pairs[0]]), disj(*[slope.above(*pair) for pair in pairs])
        term = _compared(atom.op, above if positive else conj(negate(above), negate(zero)), zero)

        def facts() -> list[Theorem | None]:
            known = [slope.by_form(self._context, substitute(x, names), substitute(y, names)) for x, y in pairs]
            return [by_z3(self._context, equal(atom, substitute(term, names)), known)]

        return _with_names(term, names, facts)

    def of_surds(self, atom: Term, gap: Term) -> Spelled:
        surd = quadratics.as_surd(gap)
        if surd is None or not surd.roots or nonlinear(*_leaves(surd)):
            raise Unreadable
        slope = self._slope(surd)
        if self._is_draft:
            return _draft(surd)
        short, names = _in_two_variables(surd)
        x, y, factor = slope.pair(short.whole, scaled(short.roots, -1))
        term = _compared(atom.op, slope.exceeds(x, y), conj(equal(x, ZERO), equal(y, ZERO)))
        x, y = substitute(x, names), substitute(y, names)
        same = equal(gap, apply("mul", const(factor), slope.quotient.gap(x, y)))
        return _with_names(term, names, lambda: [slope.by_gap(self._context, x, y), self._identity(same, surd)])

    def _slope(self, surd: Surd) -> Slope:
        if (slope := slope_of(surd.radicand)) is None:
            raise Unreadable
        self._numerations.add(slope.numeration)
        return slope

    def _identity(self, same: Term, surd: Surd) -> Theorem | None:
        """It is proved of real numbers in place of the integers, where Z3 decides it."""
        reals = {leaf: var(f"real {i}", REAL) for i, leaf in enumerate(_leaves(surd))}
        theorem = directly(self._context, replace(simplify(same), reals), LEVELS[1])
        return theorem and kernel.instantiate(theorem, {real: leaf for leaf, real in reals.items()})


def _leaves(surd: Surd) -> list[Term]:
    return [leaf for leaf in surd.whole | surd.roots if leaf is not ONE]


def _draft(surd: Surd) -> Spelled:
    """Automata can read it if they can read all the integers in the surd."""
    return Spelled(conj(*[equal(leaf, ZERO) for leaf in _leaves(surd)]))


def _in_two_variables(surd: Surd) -> tuple[Surd, dict[Term, Term]]:
    """The surd with new variables, and what they stand for. Each automaton would otherwise work those out again."""
    leaves, names = _leaves(surd), dict[Term, Term]()

    def name(number: Term) -> Term:
        if number.op in ("var", "const"):
            return number
        variable = new_variable(total([*leaves, *names]))
        names[variable] = number
        return variable

    if len(leaves) <= 2:
        new = {leaf: name(leaf) for leaf in leaves}
        whole, roots = ({new.get(leaf, leaf): weight for leaf, weight in form.items()} for form in surd[:2])
        return Surd(whole, roots, surd.radicand), names

    def as_one(form: Linear) -> Linear:
        unit = common_unit(form.values())
        number = from_linear(scaled(form, 1 / unit)) if unit else ZERO
        return scaled(linear(name(number)), unit)

    return Surd(as_one(surd.whole), as_one(surd.roots), surd.radicand), names


def _with_names(term: Term, names: dict[Term, Term], facts: Facts) -> Spelled:
    """The facts are about the term with the numbers in place of their names."""
    spelled = Spelled(term)
    for variable, number in names.items():
        spelled = named(number, variable, Spelled(equal(variable, number)), spelled)
    return joined(spelled.term, [spelled], facts)


def _compared(op: str, positive: Term, zero: Term) -> Term:
    """The comparison of a number with 0, given the conditions that it is positive and that it is 0."""
    cases = {"eq": zero, "gt": positive, "ge": disj(positive, zero)}
    return cases.get(op) or negate(cases[{"ne": "eq", "le": "gt", "lt": "ge"}[op]])
