"""Guesses at what falls in a recursion. None is trusted: the kernel is given a proof that it falls."""

import itertools
import math
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from algebra.terms.domains import Domain, literal
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, equal, negate, total
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, substitute, subterms, var, variables
from proofs import kernel
from proofs.kernel import Measures
from proofs.methods.context import LEVELS, Context
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import Search
from proofs.statement import Statement

_MOST_PERMUTED = 3  # functions in a group for which every order is tried
_LARGEST_FITTED = 32  # functions in a group; each brings unknowns and conditions to every question for Z3
_LONGEST_PERIOD = 12  # of the remainders that a fitted measure tells apart
_STEEPEST = 256  # slope of a fitted measure, which leaves room for each function of a group at each index
_FITTING_ROUNDS = 10
_SEARCH_STEPS = 2_000  # enough for the small points, which make the simplest conditions


def is_sequence(function: Function) -> bool:
    return function.first is not None


def candidate_measures(group: Sequence[Function]) -> Iterator[Measures]:
    """Those that can be read off the parameters, the likeliest first."""
    if not group[0].group:
        yield {group[0]: ()}
        return
    for choice in zip(*map(_own_measures, group), strict=False):
        if len({len(measure) for measure in choice}) == 1:
            yield from _ranked(dict(zip(group, choice, strict=True)))


def _sizes(function: Function) -> list[Term]:
    return [apply("len", p) if p.sort.inner else p for p in function.parameters if p.sort.inner or p.sort == INT]


def _own_measures(function: Function) -> Iterator[tuple[Term, ...]]:
    sizes = _sizes(function)
    if function.measure:
        yield function.measure
        if is_sequence(function):  # at one index, a parameter may fall
            yield from ((*function.measure, size) for size in sizes[1:])
        return
    integers = [p for p in function.parameters if p.sort == INT]
    yield from ((size,) for size in sizes)
    if len(sizes) > 1:
        yield (total(sizes),)
    yield from itertools.permutations(sizes, 2)
    yield from ((apply("abs", p),) for p in integers)
    yield from ((difference(a, b),) for a in sizes for b in integers if a is not b)
    yield from itertools.permutations(sizes, 3)


def _ranked(measures: dict[Function, tuple[Term, ...]]) -> Iterator[Measures]:
    """Where a(n) calls b(n), the measure needs a last part that puts b before a."""
    if len(measures) == 1:
        yield measures
        return

    def level_calls(caller: Function) -> Iterator[Function]:
        for node in subterms(inline(caller.body)):
            if node.op == "call" and node.data in measures:
                there = [simplify(node.data.at(part, node.args)) for part in measures[node.data]]
                if there == [simplify(part) for part in measures[caller]]:
                    yield node.data

    plainly_before = {caller: list(level_calls(caller)) for caller in measures}
    try:
        orders = [tuple(TopologicalSorter(plainly_before).static_order())]
    except CycleError:
        yield measures
        return
    if len(measures) <= _MOST_PERMUTED and all(function.measure for function in measures):
        orders += itertools.permutations(measures)
    for order in dict.fromkeys(orders):
        ranks = {function: const(rank) for rank, function in enumerate(order)}
        yield {function: (*measure, ranks[function]) for function, measure in measures.items()}


def period(group: Sequence[Function]) -> int:
    """A common multiple of the small moduli by which the bodies choose their way."""
    result = 1
    for node in subterms(*[simplify(inline(function.body)) for function in group]):
        if node.op in ("mod", "floordiv") and node.sort == INT and node.args[1].op == "const":
            longer = math.lcm(result, int(node.args[1].data))
            result = longer if 0 < longer <= _LONGEST_PERIOD else result
    return result


def failure(context: Context, ends: Term) -> Point | None:
    """A point at which a measure is seen not to fall."""
    statement = Statement(ends, {variable: Domain.of(variable.sort) for variable in variables(ends)})
    point: Point | bool | None = Search(statement, context.evaluator).run(_SEARCH_STEPS)
    if point is None:
        point = Hunt(context, statement).ask(LEVELS[0])
    return None if isinstance(point, bool) else point


def fitted_measures(context: Context, group: Sequence[Function]) -> Iterator[Measures]:
    """Linear measures with unknown coefficients, solved for at the points where the one before did not fall.

    They serve where a call may keep or raise an argument, as in a(n) = b(n + 1) with b(n) = a(n - 2).
    """
    chosen_by_author = any(function.measure and not is_sequence(function) for function in group)
    if chosen_by_author or len(group) > _LARGEST_FITTED or not all(map(_sizes, group)):
        return
    modulus = period(group)
    for shared in (True, False) if len(group) > 1 else (False,):
        unknowns: dict[Term, Domain] = {}
        forms = {function: _linear_form(function, modulus, shared, unknowns) for function in group}
        ends = kernel.termination({function: (form,) for function, form in forms.items()})
        conditions: list[Term] = []
        values: Point | bool = dict.fromkeys(unknowns, 1)
        for _ in range(_FITTING_ROUNDS):
            if isinstance(values, bool):
                break
            known = {unknown: const(value) for unknown, value in values.items()}
            measures = {function: (simplify(substitute(form, known)),) for function, form in forms.items()}
            point = failure(context, kernel.termination(measures))
            if point is None:
                yield measures
                break
            for near in _neighbours(point, 2 * modulus):
                at = {v: literal(near[v], v.sort) for v in ends.free if v in near}
                conditions.append(simplify(substitute(ends, at)))
            if not conj(*conditions).free <= unknowns.keys():
                break
            values = Hunt(context, Statement(negate(conj(*conditions)), unknowns)).ask(LEVELS[0])


def _linear_form(function: Function, modulus: int, shared: bool, unknowns: dict[Term, Domain]) -> Term:
    """A slope for each size, which the group may share, and a constant for each remainder of the first size."""

    def unknown(name: str, domain: Domain) -> Term:
        unknowns[var(name)] = domain
        return var(name)

    sizes, parts = _sizes(function), []
    for place, size in enumerate(sizes):
        least = 1 if is_sequence(function) and place == 0 else -_STEEPEST
        slope = unknown(f"slope {place} of {'all' if shared else function.name}", Domain(INT, least, _STEEPEST))
        parts.append(apply("mul", slope, size))
    constant = unknown(f"constant 0 of {function.name}", Domain(INT))
    for remainder in range(1, modulus):
        here = equal(apply("mod", sizes[0], const(modulus)), const(remainder))
        constant = apply("ite", here, unknown(f"constant {remainder} of {function.name}", Domain(INT)), constant)
    form = total([*parts, constant])
    if function.last_initial is not None:  # an initial value lies below everything
        return apply("ite", apply("le", sizes[0], const(function.last_initial)), ZERO, form)
    return form


def _neighbours(point: Point, reach: int) -> Iterator[Point]:
    """The point, and those with all its integers a little or a good deal greater, which settle the slopes sooner."""
    for step in [*range(reach + 1), *range(40, 40 + reach)]:
        yield {variable: value + step if variable.sort == INT else value for variable, value in point.items()}
