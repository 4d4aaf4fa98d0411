"""A list that is sliced, as segments and single items end to end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from algebra.terms.logic import plus
from algebra.terms.simplify import difference, offset, simplify
from algebra.terms.tree import ZERO, Term, apply, empty, ground

MOST_ITEMS = 8  # between two cuts a known distance apart, which are then taken one by one


def _unclamped(place: Term) -> Term:
    """`xs[:-1]` is cut at `max(0, len(xs) - 1)`."""
    return place.args[1] if place.op == "max" and place.args[0] is ZERO else place


class Slice(NamedTuple):
    base: Term
    start: Term
    end: Term | None  # None for the end of the list

    @staticmethod
    def of(items: Term) -> "Slice":
        """A simplified list. One that is no slice is all of itself."""
        start = ZERO
        if items.op == "drop":
            items, start = items.args
        while start.op == "const" and items.op == "tail":
            items, start = items.args[0], simplify(plus(start, 1))
        if items.op != "take":
            return Slice(items, _unclamped(start), None)
        return Slice(items.args[0], _unclamped(start), _unclamped(items.args[1]))

    @property
    def term(self) -> Term:
        front = self.base if self.end is None else apply("take", self.base, self.end)
        return simplify(apply("drop", front, self.start))


def read_of(node: Term) -> tuple[Term, Term]:
    """The list and the place of an `index` or a `head`. A constant index is simplified to the head of some tails."""
    if node.op == "index":
        return node.args[0], node.args[1]
    base, start, end = Slice.of(node.args[0])
    return (base, start) if start.op == "const" and end is None else (node.args[0], ZERO)


class Split(NamedTuple):
    """A slice equals these two parts, if its cuts are in order and inside the list."""

    parts: Term
    lemma: str  # which says so
    terms: tuple[Term, ...]  # at which it does


def cuts_of(terms: Sequence[Term]) -> "Cuts":
    """Where the terms cut their lists. A list that they say is short is cut into its items."""
    nodes = dict.fromkeys(ground(*terms))
    used = [arg for node in nodes if node.op not in ("head", "tail", "drop") for arg in node.args]
    lists = [items for items in dict.fromkeys(used) if items.sort.name == "list" and items in nodes]
    for length, count in [node.args for node in nodes if node.op == "eq"]:
        if length.op == "len" and length.args[0].sort.name == "list" and count.op == "const":
            lists += [Slice(length.args[0], count, None).term] if 0 < count.data <= MOST_ITEMS else []
    return Cuts(lists, [(node.args[0], node.args[1]) for node in nodes if node.op == "index"])


class Cuts:
    """The places at which the lists are cut, in chains that are expected to rise. A wrong order only wastes facts."""

    def __init__(self, lists: Iterable[Term], reads: Iterable[tuple[Term, Term]]) -> None:
        """An item that is read at a cut is cut off too."""
        slices: dict[Term, list[Slice]] = defaultdict(list)
        for piece in map(Slice.of, lists):
            slices[piece.base].append(piece)
        for base, place in reads:
            if any(place is piece.end for piece in slices.get(base, [])):
                slices[base].append(Slice(base, simplify(plus(place, 1)), None))
        self._chains = {base: list(_chains(pieces)) for base, pieces in slices.items()}

    def splits(self, items: Term) -> Iterator[Split]:
        """At the first cut within the slice, for each chain that has its ends."""
        base, start, end = Slice.of(items)
        ends = [] if end is None else [end]
        for chain in self._chains.get(base, []):
            if any(place not in chain for place in (start, *ends)):
                continue
            later = chain[chain.index(start) + 1 : None if end is None else chain.index(end) + 1]
            if not later:
                continue
            gap, kind = difference(later[0], start), "" if end is None else ".slice"
            if gap.op == "const" and 0 < gap.data <= MOST_ITEMS:
                following = simplify(plus(start, 1))
                rest = empty(base.sort) if following is end else Slice(base, following, end).term
                yield Split(
                    simplify(apply("cons", apply("index", base, start), rest)), f"peel{kind}", (base, start, *ends)
                )
            elif later[0] is not end:
                parts = apply("append", Slice(base, start, later[0]).term, Slice(base, later[0], end).term)
                yield Split(parts, f"cut{kind}", (base, start, later[0], *ends))


def _chains(slices: list[Slice]) -> Iterator[list[Term]]:
    """Places that differ by a constant stay together. A slice from one such run to another puts them in order."""
    shifts: dict[Term, set[int]] = defaultdict(set)
    before: dict[Term, list[Term]] = defaultdict(list)
    for piece in slices:
        for place in filter(None, (piece.start, piece.end)):
            varying, shift = offset(place)
            shifts[varying].add(int(shift))
        if piece.end is not None and piece.start is not ZERO:
            low, high = offset(piece.start)[0], offset(piece.end)[0]
            if low is not high:
                before[high].append(low)
    orders = [[varying] for varying in shifts]
    with suppress(CycleError):
        linked = list(TopologicalSorter(before).static_order())
        orders = [linked, *[order for order in orders if order[0] not in linked]]
    for order in orders:
        places = [simplify(plus(varying, shift)) for varying in order for shift in _filled(shifts[varying])]
        if len(chain := list(dict.fromkeys([ZERO, *places]))) > 1:
            yield chain


def _filled(shifts: set[int]) -> list[int]:
    """With those that lie in the short gaps."""
    between = {k for low in shifts for high in shifts if high - low <= MOST_ITEMS for k in range(low, high)}
    return sorted(shifts | between)
