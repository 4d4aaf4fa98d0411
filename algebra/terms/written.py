"""Lists and sets that are written out.

A short one is a chain of `cons` or `insert`. A chain is as deep as it is long, so a long one is several, of RUN items
each but the last, joined from the left by `append` or `union`.
"""

from collections.abc import Sequence
from functools import reduce

from algebra.terms.sorts import Sort
from algebra.terms.tree import Term, apply, empty

RUN = 256  # the longest expression then needs under half of TERM_DEPTH


def written_out(items: Sequence[Term], sort: Sort) -> Term:
    link, joint = ("cons", "append") if sort.name == "list" else ("insert", "union")
    runs = [
        reduce(lambda rest, item: apply(link, item, rest), reversed(items[start : start + RUN]), empty(sort))
        for start in range(0, len(items) or 1, RUN)
    ]
    return reduce(lambda left, right: apply(joint, left, right), runs)


def items_of(term: Term) -> tuple[list[Term], Term]:
    """The items at the front of a list or set that is written out, and what follows them."""
    items, rest = _chain(term)
    if more := long_items(rest):
        return items + more, empty(rest.sort)
    return items, rest


def long_items(term: Term) -> list[Term]:
    """The items of one that is written out in several runs. Any other term has none."""
    if term.op not in ("append", "union") or term.depth <= RUN:
        return []
    later = []
    while term.op in ("append", "union"):
        later.append(term.args[1])
        term = term.args[0]
    runs = [_chain(run) for run in [term, *reversed(later)]]
    if len(runs[0][0]) < RUN or any(rest.op != "empty" for _, rest in runs):
        return []
    return [item for items, _ in runs for item in items]


def _chain(term: Term) -> tuple[list[Term], Term]:
    items = []
    while term.op in ("cons", "insert"):
        items.append(term.args[0])
        term = term.args[1]
    return items, term
