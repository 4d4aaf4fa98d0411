"""An item of `sorted([a, b, c])` is a formula in `min` and `max`, which engines read as they cannot read a list."""

from collections.abc import Sequence

from algebra.language.operations import collection
from algebra.language.orders import written_items
from algebra.terms import folds
from algebra.terms.logic import equal, plus
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import ONE, ZERO, Term, apply, const, fold, ground, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context

_MOST_ITEMS = 6  # the formula doubles in length with each further one


def places_in_order(formula: Term) -> dict[Term, tuple[list[Term], int]]:
    """Each `sorted([...])[i]` of a short list that is written out, with its items and i."""
    found = {}
    for node in ground(formula):
        if node.op in ("head", "index") and node.args[0].op == "sorted":
            items = written_items(node.args[0].args[0]) or []
            place = node.args[1] if node.op == "index" else ZERO
            if place.op == "const" and 0 <= place.data < len(items) <= _MOST_ITEMS:
                found[node] = items, place.data
    return found


def in_place(items: Sequence[Term], place: int) -> Term:
    """The item that has this place once they are sorted, by insertion."""
    ordered: list[Term] = []
    for item in items:
        lower = [apply("min", each, item) for each in ordered] + [item]
        ordered = [lower[0], *[apply("max", each, least) for each, least in zip(ordered, lower[1:], strict=True)]]
    return ordered[place]


def is_in_place(context: Context, items: Sequence[Term], place: int) -> Theorem | None:
    """That this is the sorted list's item: both lists have equally many items up to it, and below it."""
    unknowns = [var(f"item {number}") for number in range(len(items))]
    ordered, wanted = apply("sorted", collection(unknowns, list_of(INT))), in_place(unknowns, place)
    rests = [ordered]
    for _ in items:
        rests.append(apply("tail", rests[-1]))
    facts = [kernel.law("sorted", *ordered.args)]
    facts += [kernel.law(name, rest) for rest in rests for name in ("len", "len.step")]
    facts += [kernel.law("sorted.order", *ordered.args, const(i), const(i + 1)) for i in range(len(items) - 1)]
    for most in (wanted, plus(wanted, -1)):
        count = fold("sum", var("item"), ordered, apply("le", var("item"), most), ONE)
        facts += [kernel.law("reordered", count), *[kernel.law("unroll", folds.over(count, rest)) for rest in rests]]
    goal = equal(apply("index", ordered, const(place)), wanted)
    theorem = context.glue(goal, facts)
    return theorem and kernel.instantiate(theorem, dict(zip(unknowns, items, strict=True)))
