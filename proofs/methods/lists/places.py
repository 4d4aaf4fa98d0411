"""The places in a list at which a winning move is most often found."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from algebra.terms import folds
from algebra.terms.logic import conj, conjuncts, equal, negate, plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, ground, replace, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.lists import lemmas
from proofs.methods.lists.facts import is_list_fold
from proofs.methods.lists.folding import is_lowered, leading_item

AT = var("place'")
_ITEM = var("item'")

Named = tuple[Term, list[Theorem]]


class Place(NamedTuple):
    """Wherever `exists` holds, `name` gives a place that meets `says`, and the facts which show that it does."""

    items: Term
    exists: Term
    says: Term  # of the variable AT
    name: Callable[[Context], Named | None]
    by_digits: bool = False  # whether an XOR points to it. Samples seldom fit such a place by chance


def places(items: Term, premise: Term, allowed: Sequence[Term]) -> Iterator[Place]:
    """The plainest first. `allowed` has what the moves ask of the place AT."""
    length, here = apply("len", items), apply("index", items, AT)
    inside = conj(apply("le", ZERO, AT), apply("lt", AT, length))
    for end in (ZERO, plus(length, -1)):
        yield Place(items, apply("ge", length, ONE), conj(inside, equal(AT, end)), partial(_known, end))
    if here.sort != INT:
        return
    for xored, change in _changes(items, premise):
        exists = conj(apply("ge", change, ZERO), is_lowered(xored, change))
        part = folds.part(xored, here if is_list_fold(xored) else AT)
        yield Place(
            items, exists, conj(inside, is_lowered(part, change)), partial(_leading, xored, change), by_digits=True
        )
    asked = [replace(part, {here: _ITEM}) for condition in allowed for part in conjuncts(condition)]
    asked = [part for part in asked if _ITEM in part.free and part.free <= {_ITEM, *premise.free}]
    for test in dict.fromkeys([conj(*asked), *_tests(items, premise)]):
        exists = fold("any", _ITEM, items, TRUE, test)
        yield Place(items, exists, conj(inside, substitute(test, {_ITEM: here})), partial(_of_item, exists))


def _tests(items: Term, premise: Term) -> Iterator[Term]:
    """That an item tells in one of the premise's folds, or is odd, or is at one end of the order."""
    for node in ground(premise):
        if is_list_fold(node) and node.args[1] is items and node.op != "joined":
            yield negate(equal(folds.part(node, _ITEM), folds.unit(node)))
    yield equal(apply("mod", _ITEM, const(2)), ONE)
    yield from (equal(_ITEM, apply(op, items)) for op in ("greatest", "least"))


def _changes(items: Term, premise: Term) -> Iterator[tuple[Term, Term]]:
    """Each XOR over the list, with what would turn it, or the side of a comparison that it is on, into the other."""
    for node in ground(premise):
        if node.op in COMPARISONS and {arg.sort for arg in node.args} == {INT}:
            for side, other in (node.args, node.args[::-1]):
                for xored in [part for part in subterms(side) if part.op == "xored" and items in part.free]:
                    if xored.free <= premise.free:
                        yield xored, side
                        yield xored, apply("xor", side, other)


def _known(place: Term, context: Context) -> Named:
    return place, []


def _leading(xored: Term, change: Term, context: Context) -> Named | None:
    return (leading_item if is_list_fold(xored) else lemmas.leading_number)(context, xored, change)


def _of_item(exists: Term, context: Context) -> Named | None:
    found = lemmas.place_of(context, folds.chosen(exists), exists.args[1])
    return None if found is None else (found[0], [kernel.law("witness", exists), *found[1]])
