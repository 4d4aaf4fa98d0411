"""The orders that `for p in rotations(a, b, c)` and its like run through. Such a loop is written out as it is read."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import TypeVar

from algebra.language.operations import alike, collection
from algebra.terms.definedness import requirement
from algebra.terms.logic import nim_sum, total
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS, ONE, TRUE, ZERO, Term, apply, empty, subterms
from algebra.terms.written import items_of

T = TypeVar("T")

ROTATIONS, WITH_REFLECTIONS, PERMUTATIONS = ORDERS = ("rotations", "rotations_and_reflections", "permutations")


def orders(kind: str, items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    """The given order comes first. Equal items count as different, so n items have n, 2*n or n! orders."""
    if kind == PERMUTATIONS:
        yield from itertools.permutations(items)
        return
    for start in range(len(items)):
        first, *rest = *items[start:], *items[:start]
        yield first, *rest
        if kind == WITH_REFLECTIONS:
            yield first, *reversed(rest)


def generating(kind: str, items: Sequence[T]) -> list[tuple[T, ...]]:
    """A few of the orders, from which all follow by repeating them."""
    first, *rest = items
    turned, mirrored, swapped = (*rest, first), (first, *reversed(rest)), (*rest[:1], first, *rest[1:])
    return {ROTATIONS: [turned], WITH_REFLECTIONS: [turned, mirrored], PERMUTATIONS: [turned, swapped]}[kind]


def written_items(term: Term) -> list[Term] | None:
    """The items of a list that is written out."""
    items, rest = items_of(term)
    return items if term.sort.name == "list" and rest.op == "empty" else None


def gathered(op: str, copies: Sequence[tuple[Term, Term]]) -> Term:
    """What the fold `op` makes of these conditions and bodies."""
    if op in ("all", "any"):
        guard, joint = ("implies", "and") if op == "all" else ("and", "or")
        parts = [body if condition is TRUE else apply(guard, condition, body) for condition, body in copies]
        return apply(joint, *parts) if len(parts) > 1 else parts[0]
    bodies = alike([body for _, body in copies])
    unit = {"sum": ZERO, "xored": ZERO, "prod": ONE}.get(op) or empty(bodies[0].sort)
    parts = [body if c is TRUE else apply("ite", c, body, unit) for (c, _), body in zip(copies, bodies, strict=True)]
    if op == "sum":
        return total(parts)
    if op == "xored":
        return nim_sum(parts)
    lists = [written_items(part) for part in parts]
    if None not in lists:
        return collection([item for items in lists for item in items or ()], unit.sort)
    return reduce(partial(apply, {"prod": "mul", "joined": "append", "united": "union"}[op]), parts)


def needing(values: Sequence[Term], loop: Term) -> Term:
    """The loop, undefined wherever one of its values is. One that it might skip is first compared with itself."""
    reached = _always_evaluated(loop)
    checks = [apply("eq", value, value) for value in dict.fromkeys(values) if value not in reached and _may_fail(value)]
    if not checks:
        return loop
    if loop.sort == BOOL:
        return apply("and", *checks, loop)
    return apply("ite", apply("and", *checks) if len(checks) > 1 else checks[0], loop, loop)


def _may_fail(term: Term) -> bool:
    return any(node.op == "call" or requirement(node) is not TRUE for node in subterms(term))


def _always_evaluated(term: Term) -> set[Term]:
    reached, waiting = set(), [term]
    while waiting:
        if (node := waiting.pop()) not in reached:
            reached.add(node)
            if node.op not in FOLDS:
                waiting += node.args[:1] if node.op in ("and", "or", "implies", "ite") else node.args
    return reached
