"""A list that is another with a few items changed, and what that does to a sum or an XOR over their places."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from algebra.terms import folds
from algebra.terms.logic import at, equal, plus, total
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, ground, replace, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.lists import lemmas
from proofs.methods.lists.cuts import Slice
from proofs.methods.lists.folding import digit_lemma

_MOST_CHANGES = 4


def _pieces(items: Term) -> Iterator[Term]:
    """Its single items and its slices, from the left."""
    if items.op == "append":
        yield from (piece for part in items.args for piece in _pieces(part))
    elif items.op == "cons":
        yield items.args[0]
        yield from _pieces(items.args[1])
    elif items.op != "empty":
        yield items


class Layout(NamedTuple):
    """What a list is expected to be, if its cuts lie in order within the list that it is made from."""

    length: Term
    written: dict[Term, Term]  # the items that are its own, by their places

    @staticmethod
    def of(items: Term) -> "Layout":
        if is_tabulated(items):
            variable, source, _, body = items.args
            places = _singled_out(variable, body)
            return Layout(source.args[1], {place: simplify(at(items, place)[1].args[0]) for place in places})
        length, written = ZERO, {}
        for piece in _pieces(items):
            if piece.sort != items.sort:
                written[length], length = piece, simplify(plus(length, 1))
            else:
                base, start, end = Slice.of(piece)
                length = simplify(total([length, difference(end or apply("len", base), start)]))
        return Layout(length, written)


def _singled_out(variable: Term, body: Term) -> list[Term]:
    """The places that a comprehension's body tests for, as in `c == i`, `c - i in (0, w)` or `i <= c < i + 2`."""
    places, firsts, lasts = [], [], []
    for node in subterms(body):
        if node.op not in COMPARISONS or {side.sort for side in node.args} != {INT}:
            continue
        gap = difference(*node.args)
        slope = linear(gap).get(variable, 0)
        place = difference(variable, gap if slope > 0 else apply("neg", gap))
        if variable in place.free:
            continue
        strict = int(node.op in ("lt", "gt"))
        if node.op in ("eq", "ne"):
            places.append(place)
        elif (node.op in ("gt", "ge")) == (slope > 0):
            firsts.append(plus(place, strict))
        else:
            lasts.append(plus(place, -strict))
    for first, last in itertools.product(firsts, lasts):
        span = difference(last, first)
        if span.op == "const" and span.data < _MOST_CHANGES:
            places += [simplify(plus(first, step)) for step in range(span.data + 1)]
    return places


def is_tabulated(items: Term) -> bool:
    """Whether it is `[... for c in range(n)]`."""
    if items.op != "joined" or items.args[1].op != "range":
        return False
    _, source, condition, body = items.args
    return source.args[0] is ZERO and condition is TRUE and body.op == "cons" and body.args[1].op == "empty"


def spliced(items: Term) -> tuple[Term, Term] | None:
    """For `[... for c in range(len(xs))]` that treats a few places apart: it, and xs with those items put in."""
    if not is_tabulated(items):
        return None
    length, written = Layout.of(items)
    if length.op != "len" or length.args[0].sort != items.sort or not 0 < len(written) <= _MOST_CHANGES:
        return None
    other = length.args[0]
    for place, item in written.items():
        rest = apply("cons", item, apply("drop", other, plus(place, 1)))
        other = apply("append", apply("take", other, place), rest)
    return items, simplify(other)


class Changed(NamedTuple):
    value: Term  # the fold over the other list, and what each change adds to that
    facts: list[Theorem]


def changed(context: Context, node: Term) -> Changed | None:
    """For a fold over a range that reads a list which is made from a list variable of the same length."""
    reads = [part.args[0] for part in subterms(*node.args[2:]) if part.op == "index" and part.args[0].op != "var"]
    made = next((items for items in reads if items in set(ground(node))), None)
    bases = [] if made is None else [variable for variable in made.free if variable.sort == made.sort]
    if made is None or len(bases) != 1:
        return None
    layout = Layout.of(made)
    if layout.length is not apply("len", bases[0]) or len(layout.written) > _MOST_CHANGES:
        return None

    lengths = {apply("len", piece): Layout.of(piece).length for piece in _pieces(made) if piece.sort == made.sort}
    before = simplify(replace(replace(node, {made: bases[0]}), lengths))
    new, old = folds.over(node, before.args[1]), before
    facts: list[Theorem] = []
    steps = []
    for place in layout.written:
        facts += [fact for each in (new, old) for fact in lemmas.taken_out(context, each, place)]
        parts = lemmas.share(old, place), lemmas.share(new, place)
        new, old = lemmas.without(new, place), lemmas.without(old, place)
        steps.append((old, *parts))
    facts += lemmas.agreeing(context, new, old)

    if node.op == "sum":
        gains = [difference(new_part, old_part) for _, old_part, new_part in steps]
        return Changed(simplify(total([before, *gains])), facts)
    rest, gain, old_part, new_part = map(var, "abcd")
    with_both = apply("xor", gain, apply("xor", old_part, new_part))
    after = apply("xor", apply("xor", rest, gain), new_part)
    regrouped = digit_lemma(context, equal(after, apply("xor", apply("xor", rest, old_part), with_both)))
    if regrouped is None:
        return None
    so_far = ZERO
    facts.append(kernel.law("xor", old, ZERO))
    for step in reversed(steps):
        values = {gain: so_far, **dict(zip((rest, old_part, new_part), step, strict=True))}
        facts.append(kernel.instantiate(regrouped, values))
        so_far = substitute(with_both, values)
    return Changed(simplify(apply("xor", before, so_far)), facts)
