"""Formulas that often solve a game on one list. Each is only a guess."""

from collections.abc import Iterator

from algebra.terms.logic import equal
from algebra.terms.sorts import BOOL, Sort
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh

_PERIODS = range(2, 13)


def usual_formulas(items: Term, sort: Sort) -> Iterator[Term]:
    """For the Grundy value; or, as conditions, for the losing positions of normal and of misere play."""
    item, length = fresh("each", items.sort.element, [items]), apply("len", items)
    total = fold("sum", item, items, TRUE, item)
    for count in (total, length, apply("add", total, length)):
        parity = apply("mod", count, const(2))
        yield from [equal(parity, ZERO), equal(parity, ONE)] if sort == BOOL else [parity]
    for value in (item, *[apply("mod", item, const(period)) for period in _PERIODS]):
        xored = fold("xored", item, items, TRUE, value)
        all_small = apply("ite", fold("all", item, items, TRUE, apply("le", value, ONE)), ONE, ZERO)
        yield from [equal(xored, ZERO), equal(xored, all_small)] if sort == BOOL else [xored]
