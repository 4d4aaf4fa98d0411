"""Comparing long sums and products of reals by intervals, since their exact values grow with every term.

Only operators that evaluate all their arguments are done so, and each raises Imprecise unless it surely has a value.
Then, or if the intervals overlap, the exact values are worked out after all.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce

from algebra.errors import Undefined
from algebra.reals.intervals import Imprecise, Interval
from algebra.reals.number import enclosure
from algebra.terms.closures import Code, Frame
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.tree import Term, subterms

_ROUNDINGS = ("floor", "ceil")
_DECIDED = frozenset({"lt", "le", "gt", "ge", *_ROUNDINGS})  # an equation that is true would only be done twice
_PRECISION = 96  # bits; a million roundings leave over 70 of them
_STEPS_A_NODE = 3
_LONG_IRRATIONAL, _LONG_RATIONAL = 32, 1_000  # terms, from which on intervals are the quicker


def _plus(a: Interval, b: Interval) -> Interval:
    return a.plus(b, _PRECISION)


def _times(a: Interval, b: Interval) -> Interval:
    return a.times(b, _PRECISION)


def _sum(*parts: Interval) -> Interval:
    return reduce(_plus, parts)


def _product(*parts: Interval) -> Interval:
    return reduce(_times, parts)


def _minus(a: Interval) -> Interval:
    return Interval(-a.high, -a.low, a.exponent)


def _absolute(a: Interval) -> Interval:
    return Interval(max(a.low, -a.high, 0), max(-a.low, a.high), a.exponent)


def _quotient(a: Interval, b: Interval) -> Interval:
    return _times(a, b.reciprocal(_PRECISION))


OPERATIONS: dict[str, Callable[..., Interval]] = {
    "add": _sum,
    "mul": _product,
    "neg": _minus,
    "abs": _absolute,
    "div": _quotient,
    "sqrt": partial(Interval.sqrt, precision=_PRECISION),
}
GATHERS = {"sum": (Interval(0, 0, 0), _plus), "prod": (Interval(1, 1, 0), _times)}


def _is_fold(term: Term) -> bool:
    return term.op in GATHERS and term.sort == REAL and term.args[1].op == "range"


def _outer_folds(term: Term) -> Iterator[Term]:
    """The sums and products that the arguments reach through OPERATIONS alone."""
    for arg in term.args:
        if _is_fold(arg):
            yield arg
        elif arg.op in OPERATIONS and arg.sort == REAL:
            yield from _outer_folds(arg)


def suits(term: Term) -> bool:
    """Its parts are compiled twice, so of such terms within one another only the innermost is taken."""

    def has_folds(node: Term) -> bool:
        return node.op in _DECIDED and any(_outer_folds(node))

    return has_folds(term) and not any(map(has_folds, subterms(*term.args)))


def _least_length(fold: Term) -> int:
    roots = (node.op in ("sqrt", "sin", "cos") or _is_root(node) for node in subterms(fold.args[3]))
    return _LONG_IRRATIONAL if any(roots) else _LONG_RATIONAL


def _is_root(term: Term) -> bool:
    return term.op == "pow" and term.args[1].sort == REAL


@dataclass(frozen=True)
class Compiler:
    """It is given the evaluator's own ways to compile a term exactly, and a fold by intervals."""

    exactly: Callable[[Term], Code]
    fold: Callable[[Term], Code]

    def first(self, term: Term, exact: Code) -> Code:
        """The code for a term that `suits`: by intervals if one of its folds is long, and failing that `exact`."""
        sides = [self.around(arg) for arg in term.args]
        ranges = [(self.exactly(fold.args[1]), _least_length(fold)) for fold in _outer_folds(term)]

        def run(frame: Frame) -> Value:
            with suppress(Imprecise, Undefined):
                if any(source(frame)[length:] for source, length in ranges):
                    return _decided(term.op, sides, frame)
            return exact(frame)

        return run

    def around(self, term: Term) -> Code:
        """The code for an interval around the term's value."""
        if _is_fold(term):
            return self.fold(term)
        if term.op in OPERATIONS and term.sort == REAL:
            operation, parts = OPERATIONS[term.op], [self.around(arg) for arg in term.args]
            return lambda frame: operation(*[part(frame) for part in parts])
        exact = self.exactly(term)
        return lambda frame: enclosure(exact(frame), _PRECISION)


def of_fold(fold: Term, slot: int, source: Code, keep: Code | None, body: Code, spend: Callable[[int], None]) -> Code:
    (start, combine), cost = GATHERS[fold.op], _STEPS_A_NODE * fold.args[3].size

    def run(frame: Frame) -> Interval:
        result = start
        for element in source(frame):
            frame[slot] = element
            spend(cost)
            if keep is None or keep(frame):
                result = combine(result, body(frame))
        return result

    return run


def _decided(op: str, sides: list[Code], frame: Frame) -> bool | int:
    """The value of a comparison or a rounding. Raises Imprecise."""
    first, *others = (side(frame) for side in sides)
    if op in _ROUNDINGS:
        if first.exponent >= 0:
            raise Imprecise
        ends = (first.low, first.high)
        rounded = {end >> -first.exponent if op == "floor" else -(-end >> -first.exponent) for end in ends}
        if len(rounded) > 1:
            raise Imprecise
        return int(rounded.pop())
    gap = _plus(first, _minus(others[0]))
    if gap.low <= 0 <= gap.high:
        raise Imprecise
    return op in (("gt", "ge") if gap.low > 0 else ("lt", "le"))
