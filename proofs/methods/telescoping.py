"""Sums whose terms depend on their own upper limit, such as the sum of binomial(n, k) for k up to n.

Such a sum does not unroll into itself at n - 1. So this guesses, from exact values, a relation between its partial
sums at n and at n - 1 that holds for every limit m. That relation is proved by induction on m, and then it is the
recurrence which the induction on n needs. For any other sum it is a closed form, which an inequality may need.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from algebra.engines import workers
from algebra.laws import is_polynomial_step
from algebra.recurrences.guesses import WORKER
from algebra.terms import folds
from algebra.terms.logic import conj, conjuncts, equal, implies, plus, premise_and_conclusion, total
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const, fresh, ground, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Hints, Level
from proofs.methods.polynomial import wants_equation
from proofs.methods.portfolio import prove

_MOST_UNKNOWNS = 90


def by_telescoping(context: Context, goal: Term, level: Level) -> Theorem | None:
    simple = simplify(goal)
    premise, conclusion = premise_and_conclusion(simple)
    facts, earlier = [], []
    for node in ground(simple):
        if node.op != "sum" or node.args[1].op != "range":
            continue
        variable, source, condition, body = node.args
        for n in variables(source.args[1]):
            if (
                n.sort == INT
                and n is not variable
                and (n in condition.free | body.free or not wants_equation(conclusion))
            ):
                context.tried["telescoping"] = None
                if lemma := _lemma(context, node, n, premise, level):
                    facts.append(lemma)
                    earlier.append(simplify(folds.over(substitute(node, {n: plus(n, -1)}), source)))
    if not facts:
        return None
    hints = replace(context.hints, facts=(*context.hints.facts, *facts), unfold=(*context.hints.unfold, *earlier))
    return next(filter(None, (prove(replace(context, hints=hints), goal, at) for at in (LEVELS[0], level))), None)


def _lemma(context: Context, node: Term, n: Term, premise: Term, level: Level) -> Theorem | None:
    low, high = node.args[1].args
    m = fresh("m", INT, [node, premise, node.args[0]])
    partial = folds.over(node, apply("range", low, m))
    sums = list(dict.fromkeys([partial, substitute(partial, {n: plus(n, -1)})]))
    ends = list(dict.fromkeys([ONE, *_shifted_terms(node, n, m)]))
    plain = [part for part in conjuncts(premise) if part.size < 12 and part.free <= partial.free]
    known = conj(apply("le", low, m), *[apply("ge", n, ONE), apply("le", m, high)] * (len(sums) - 1), *plain)
    for degree in range(3):
        if relation := _relation(context, sums, ends, known, degree):
            hints = Hints(measure=(simplify(apply("add", m, apply("neg", low))),), smaller=({m: plus(m, -1)},))
            attempts = (prove(replace(context, hints=hints), implies(known, relation), at) for at in (LEVELS[0], level))
            lemma = next(filter(None, attempts), None)
            return kernel.instantiate(lemma, {m: high}) if lemma else None
    return None


def _shifted_terms(node: Term, n: Term, m: Term) -> Iterator[Term]:
    """The summand near the limit, without its polynomial factors, which the relation supplies for itself."""
    term = simplify(folds.part(node, m))
    factors = [factor for factor in _factors(term) if not _is_polynomial(factor)]
    shifts = (1, 0) if n in term.free else (0,)
    for back, down in itertools.product(shifts, repeat=2) if factors else ():
        yield simplify(substitute(apply("mul", ONE, *factors), {n: plus(n, -back), m: plus(m, -down)}))


def _factors(term: Term) -> list[Term]:
    if term.op == "div":
        return [*_factors(term.args[0]), apply("div", ONE, term.args[1])]
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _is_polynomial(term: Term) -> bool:
    return term.op in ("var", "const") or (is_polynomial_step(term) and all(map(_is_polynomial, term.args)))


def _relation(context: Context, sums: Sequence[Term], ends: Sequence[Term], known: Term, degree: int) -> Term | None:
    """A combination of the sums and the ends, with polynomial coefficients, that is 0 at random points."""
    everything, fixed = variables(*sums), variables(*sums[0].args[2:])
    outer = [variable for variable in everything if variable in fixed]
    columns = [
        apply("mul", power, end)
        for end in ends
        for power in _monomials(everything, degree + (len(ends) == 1) * (1 + degree))
    ]
    count = len(columns)
    columns += [apply("mul", power, each) for each in reversed(sums) for power in _monomials(outer, degree)]
    if len(columns) > _MOST_UNKNOWNS:
        return None
    draw, rows = random.Random(0), list[list[Fraction]]()
    for _ in range(40 * len(columns)):
        point = {
            variable: draw.randint(0, 12 if len(everything) > 1 else 60) for variable in variables(known, *columns)
        }
        if len(rows) < 2 * len(columns) + 10 and context.value(known, point):
            row = [context.value(column, point) for column in columns]
            rows += [row] * all(isinstance(value, int | Fraction) for value in row)
    if len(rows) <= len(columns):
        return None
    relations = workers.run(WORKER, "relations", (rows,), context.deadline)
    first_sum = len(columns) - (len(columns) - count) // len(sums)
    for weights in relations:
        if any(weights[first_sum:]):
            return simplify(
                equal(total([apply("mul", const(w), c) for w, c in zip(weights, columns, strict=True) if w]), ZERO)
            )
    return None


def _monomials(unknowns: Sequence[Term], degree: int) -> list[Term]:
    return [
        simplify(apply("mul", ONE, *some)) for some in itertools.combinations_with_replacement([ONE, *unknowns], degree)
    ]
