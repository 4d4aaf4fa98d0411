"""Admitting definitions: find a measure that falls, and if possible show that no step is undefined."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from algebra.errors import IllPosed
from algebra.terms.definedness import has_value
from algebra.terms.domains import Domain
from algebra.terms.functions import Function, inline, reachable
from algebra.terms.logic import conj, conjuncts, implies, premise_and_conclusion, total
from algebra.terms.simplify import difference, simplify
from algebra.terms.solvers import is_program
from algebra.terms.sorts import INT
from algebra.terms.text import point_text
from algebra.terms.tree import Term, apply, const, subterms, variables
from proofs import kernel
from proofs.kernel import Measures, Theorem
from proofs.methods.admitted import ADMITTED, Admitted
from proofs.methods.context import LEVELS, QUICK_STEPS, Context, Hints, Level
from proofs.methods.direct import directly, operators
from proofs.methods.hunt import Hunt
from proofs.methods.parts import by_parts
from proofs.methods.search import Search
from proofs.statement import Statement

_MOST_MEASURES = 30


def group_of(function: Function) -> list[Function]:
    return [other for other in function.group if not other.transparent] or [function]


def admit(context: Context, *terms: Term) -> tuple[list[Theorem], list[Function]]:
    """The equations of the functions that these terms use, and the functions that could not be admitted."""
    functions = [function for function in reachable(*terms) if not function.transparent and not function.about]
    plain = replace(context, hints=Hints(), tried={})
    failed: list[Function] = []
    for function in sorted(functions, key=lambda f: len({f, *reachable(f.guard, f.body)})):  # those called come first
        if not ADMITTED.get(function) and function not in failed and not _admit(plain, group_of(function)):
            failed += group_of(function)
    return [admitted.equation for admitted in filter(None, map(ADMITTED.get, reachable(*terms)))], failed


def _admit(context: Context, group: list[Function]) -> bool:
    if any(map(is_program, group)):
        return False
    candidates = list(itertools.islice(candidate_measures(group), _MOST_MEASURES))
    for level, measures in itertools.product(LEVELS[:2], candidates):
        if ends := _established(context, kernel.termination(measures), level):
            _record(context, measures, ends)
            return True
    return False


def require_descent(context: Context, function: Function) -> None:
    """Raise IllPosed if the measure that came with the function can be seen not to fall."""
    if not all(other.measure for other in group_of(function)):
        return
    for measures in candidate_measures(group_of(function)):
        ends = kernel.termination(measures)
        if any(node.op == "call" and node.data in measures for node in subterms(ends)):
            return  # where the calls go depends on the values, so this measure may just be the wrong one
        statement = Statement(ends, {variable: Domain.of(variable.sort) for variable in variables(ends)})
        point = Search(statement, context.evaluator).run(QUICK_STEPS) or Hunt(context, statement).ask(LEVELS[0])
        if isinstance(point, dict) and context.value(ends, point) is False:
            what = "an earlier index" if function.first is not None else "a lower value of `decreases`"
            raise IllPosed(f"{function.name} is not well defined:{point_text(point, ' at ')}, a call is not to {what}")


def _established(context: Context, goal: Term, level: Level) -> Theorem | None:
    def prove(part: Term) -> Theorem | None:
        """What the earlier calls gave seldom matters to a later one, so it is tried without that first."""
        premise, conclusion = premise_and_conclusion(part)
        plain = conj(*[fact for fact in conjuncts(premise) if "call" not in operators(fact)])
        attempts = dict.fromkeys([implies(plain, conclusion), part])
        return next(filter(None, (directly(context, attempt, level) for attempt in attempts)), None)

    return by_parts(context, goal, prove) if "all" in operators(goal) else directly(context, goal, level)


def _record(context: Context, measures: Measures, ends: Theorem) -> None:
    """Define the functions, and note their equations on them, where unfolding looks."""
    equations = kernel.define(measures, ends)
    safe = _established(context, kernel.safety(measures), LEVELS[0]) if any(map(has_value, measures)) else None
    totals = {f: kernel.total(equation, safe) for f, equation in equations.items() if safe and f.about}
    for function, equation in equations.items():
        ADMITTED.put(function, Admitted(equation, tuple(measures[function.about or function]), totals.get(function)))


def candidate_measures(group: Sequence[Function]) -> Iterator[Measures]:
    if not group[0].group:
        yield {group[0]: ()}
        return
    for choice in zip(*map(_own_measures, group), strict=False):
        if len({len(measure) for measure in choice}) == 1:
            yield _ranked(dict(zip(group, choice, strict=True)))


def _own_measures(function: Function) -> Iterator[tuple[Term, ...]]:
    if function.measure:
        yield function.measure
        return
    integers = [p for p in function.parameters if p.sort == INT]
    sizes = [apply("len", p) if p.sort.inner else p for p in function.parameters if p.sort.inner or p.sort == INT]
    yield from ((size,) for size in sizes)
    if len(sizes) > 1:
        yield (total(sizes),)
    yield from itertools.permutations(sizes, 2)
    yield from ((apply("abs", p),) for p in integers)
    yield from ((difference(a, b),) for a in sizes for b in integers if a is not b)
    yield from itertools.permutations(sizes, 3)


def _ranked(measures: dict[Function, tuple[Term, ...]]) -> Measures:
    """Where a(n) calls b(n), the measure needs a last part that puts b before a."""
    if len(measures) == 1:
        return measures

    def level_calls(caller: Function) -> Iterator[Function]:
        for node in subterms(inline(caller.body)):
            if node.op == "call" and node.data in measures:
                there = [simplify(node.data.at(part, node.args)) for part in measures[node.data]]
                if there == [simplify(part) for part in measures[caller]]:
                    yield node.data

    try:
        order = list(TopologicalSorter({caller: list(level_calls(caller)) for caller in measures}).static_order())
    except CycleError:
        return measures
    return {function: (*measure, const(order.index(function))) for function, measure in measures.items()}
