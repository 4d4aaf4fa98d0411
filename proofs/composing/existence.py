"""That something exists: by naming it, or by changing what exists for a smaller number."""

from collections.abc import Iterator, Mapping
from itertools import islice

from algebra.terms.domains import inside, points
from algebra.terms.logic import conj, conjuncts, equal, plus
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, const, substitute
from proofs.composing import polynomials as poly
from proofs.composing.calculations import equation, lowered
from proofs.composing.goals import Goal, outright, particular
from proofs.composing.inductions import base, for_all_between, induction, opening
from proofs.composing.polynomials import minus, ratio, written
from proofs.composing.script import Chain, Draft, Line, Link, Part, Say, Words, all_of, joined
from proofs.composing.signs import Signs
from proofs.composing.spelling import added, at, times, variable_first
from proofs.composing.steps import HYPOTHESIS

_LONGEST_STRIDE = 12  # it is also the number of bases
_WITNESSES_TRIED = 2_000


def taking(values: Mapping[Term, Term]) -> Say:
    return Say(("Take ", *joined([(name, " = ", value) for name, value in values.items()], ", ")))


def by_witness(goal: Goal, witness: Mapping[Term, Term]) -> Iterator[Draft]:
    if witness and (lines := outright(at(goal.holds, witness), Signs(goal.premise))):
        yield Draft(("Name a choice that works.",), [taking(witness), *lines])


def by_strides(goal: Goal) -> Iterator[Draft]:
    """For an equation with the unknowns on one side: as n goes up by a stride, one of them takes up the change."""
    if goal.holds.op != "eq" or any(v.sort != INT for v in goal.exists) or not goal.holds.args[0].sort.is_number:
        return
    known, form = sorted(goal.holds.args, key=lambda side: not side.free.isdisjoint(goal.exists))
    for n, first, rest in goal.counters():
        if n in form.free or not known.free.isdisjoint(goal.exists):
            continue
        for stride in range(1, _LONGEST_STRIDE + 1):
            if stepping := _step(goal, known, form, n, first, stride, rest):
                bases = [_base(goal, n, value, Signs(rest)) for value in range(first, first + stride)]
                if all(bases):
                    method = "Strong induction" if stride > 1 else "Induction"
                    yield induction(method, n, list(filter(None, bases)), stepping)
                break


def _base(goal: Goal, n: Term, value: int, signs: Signs) -> Part | None:
    for choice in islice(points(list(goal.exists.values())), _WITNESSES_TRIED):
        point = {n: value, **dict(zip(goal.exists, choice, strict=True))}
        if goal.holds.free <= point.keys() and goal.is_true(goal.holds, point):
            values = {v: const(point[v]) for v in goal.exists}
            return base(n, value, [taking(values), *particular(goal, {n: const(value), **values}, signs)])
    return None


def _step(goal: Goal, known: Term, form: Term, n: Term, first: int, stride: int, rest: Term) -> Part | None:
    k = next(goal.letters("kj"))
    m = next(goal.letters("mji", k))
    names = dict(zip(goal.exists, goal.letters("pqrstu", k, m), strict=False))
    assumed: Words
    if stride == 1:
        least, before, after, assumed = first, k, plus(k, 1), ("the claim for ", k)
    else:
        least, before, after, assumed = first + stride, plus(k, -stride), k, for_all_between(first, m, "lt", k)
    signs = Signs(conj(apply("ge", k, const(least)), rest))
    old, new, spelled = at(known, {n: before}), at(known, {n: after}), substitute(form, names)
    *_, (sides, _) = lowered([new, old], signs)
    change, bottom = minus(*sides)
    for unknown, name in names.items():
        factor = poly.cofactor(ratio(spelled).top, (name,))
        more = poly.quotient(change, factor) if factor.keys() == {()} and not bottom else None
        if more is None or not poly.is_whole(more):
            continue
        gain, values = times(written(factor), written(more)), {**names, unknown: added(name, written(more))}
        apart = equation(new, apply("add", old, gain), signs, is_brief=True)
        if apart is None:
            continue
        links = [
            *apart.links,
            Link("eq", apply("add", spelled, gain), (HYPOTHESIS,)),
            Link("eq", substitute(form, values), ("algebra",)),
        ]
        bounds = list(map(variable_first, conjuncts(substitute(inside(goal.exists), names))))
        with_bounds = (
            " for some integers " if len(names) > 1 else " for some integer ",
            *joined([(v,) for v in names.values()]),
        )
        with_bounds += (" with ", *all_of(bounds)) if bounds else ()
        lines: list[Line] = [Say(("Write ", equal(old, spelled), *with_bounds), (HYPOTHESIS,)), taking(values)]
        return Part(opening(k, least, assumed), [*lines, Chain(new, links)])
    return None
