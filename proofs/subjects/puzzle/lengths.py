"""How long a puzzle's lists can be. Its rules need to make sense only at those lengths.

Each list is first guessed to stay as long as it starts. A guess that some move breaks gives way to a weaker one.
"""

from collections.abc import Iterator, Sequence

from algebra.errors import IllPosed
from algebra.rules.graph import Rules
from algebra.terms.definedness import defined
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, Term, apply, const
from algebra.terms.written import items_of
from proofs.methods.context import Context
from proofs.subjects.examining import Examined, examine

_SHORT = (3, 2, 1)  # lengths that a list which shrinks may still keep; each costs another look at the rules


def kept_lengths(context: Context, rules: Rules, start: Sequence[Term]) -> tuple[Term, Examined]:
    """A condition on the lengths, if the rules need one, and the rules as examined under it. Raises as `examine`."""
    try:
        return TRUE, examine(context, rules)
    except IllPosed as error:
        if not rules.has_lists or error.point is None:
            raise
        fault, at_fault = error, error.point
    pairs = zip(rules.coordinates, map(inline, start), strict=True)
    lists = [_List(v, simplify(first)) for v, first in pairs if v.sort.inner and first is not v]
    while True:
        lengths = conj(*[guess for each in lists for guess in each.guesses()])
        if context.value(lengths, at_fault):
            raise _with_advice(fault, rules)
        try:
            return lengths, examine(context, rules.narrowed(lengths))
        except IllPosed as error:
            reached = _after_a_move(context, rules, error.point or {})
            weakened = [each.allow(context, point) for point in reached for each in lists]
            if not any(weakened):
                raise


def _with_advice(fault: IllPosed, rules: Rules) -> IllPosed:
    if () not in map((fault.point or {}).get, rules.coordinates):
        return fault
    return IllPosed(f"{fault}; if the list is never so short, give its length in `where`", fault.point)


class _List:
    """The guesses about one list's length, the strongest first, and about the lists in it."""

    def __init__(self, place: Term, start: Term) -> None:
        length, first = apply("len", place), simplify(apply("len", start))
        self._as_at_first = [equal(length, first), apply("ge", length, first)]
        shorter = [least for least in _SHORT if first.op == "const" and least < first.data]
        self._left = self._as_at_first + [apply("ge", length, const(least)) for least in shorter]
        if defined(first) is not TRUE:  # `where` must have a value for all parameters, though the start need not
            self._left = []
        items = items_of(start)[0] if place.sort.element.inner else []
        self._rows = [_List(apply("index", place, const(k)), item) for k, item in enumerate(items)]

    def guesses(self) -> Iterator[Term]:
        yield from self._left[:1]
        for row in self._rows:
            yield from row.guesses()

    def allow(self, context: Context, point: Point) -> bool:
        """Give up the guesses that fail at this point, and say whether there were any."""
        before = list(self.guesses())
        self._left = [guess for guess in self._left if context.value(guess, point)]
        if self._as_at_first[-1] not in self._left:
            self._rows = []  # they may not be there
        for row in self._rows:
            row.allow(context, point)
        return list(self.guesses()) != before


def _after_a_move(context: Context, rules: Rules, point: Point) -> Iterator[Point]:
    """Where the moves lead from a state, with the choices that the point has."""
    for move in rules.moves:
        if {*rules.coordinates, *move.choose} <= point.keys() and context.value(move.when, point):
            state = tuple(context.value(term, point) for term in move.to)
            if None not in state:
                yield rules.point(state)
