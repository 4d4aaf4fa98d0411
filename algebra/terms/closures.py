"""The closures that the evaluator builds a term from. Each takes a frame, a list with a slot for each variable."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from algebra.terms.functions import Function
from algebra.terms.primitives import Value
from algebra.terms.tree import Term
from algebra.terms.written import items_of

Frame = list[Value]
Code = Callable[[Frame], Value]

_LARGE = 500  # nodes; the size of a smaller term is near enough to what is run
_counts: WeakKeyDictionary[Term, int] = WeakKeyDictionary()


def cost_of(term: Term) -> int:
    """The steps that are counted for running a term's closures once."""
    return 1 + (term.size if term.size < _LARGE else _nodes_run(term)) // 16


def _nodes_run(term: Term) -> int:
    """In a large term most nodes may be constants in a list, or lie in branches that are not taken."""
    if (count := _counts.get(term)) is None:
        items, rest = items_of(term)
        if items:
            varying = [item for item in items if item.op != "const"]
            count = _nodes_run(rest) + (sum([_nodes_run(item) for item in items]) if varying else 0)
        elif term.op == "ite":
            count = 1 + _nodes_run(term.args[0]) + max(_nodes_run(term.args[1]), _nodes_run(term.args[2]))
        else:
            count = 1 + sum([_nodes_run(arg) for arg in term.args])
        _counts[term] = count
    return count


def calling(call: Callable[[Function, tuple[Value, ...]], Value], function: Function, parts: list[Code]) -> Code:
    match parts:  # most functions have few parameters, and a loop over them would take as long as the call
        case [a]:
            return lambda frame: call(function, (a(frame),))
        case [a, b]:
            return lambda frame: call(function, (a(frame), b(frame)))
        case [a, b, c]:
            return lambda frame: call(function, (a(frame), b(frame), c(frame)))
    return lambda frame: call(function, tuple([part(frame) for part in parts]))


def lazy(op: str, parts: list[Code]) -> Code:
    if op == "ite":
        test, then, otherwise = parts
        return lambda frame: then(frame) if test(frame) else otherwise(frame)
    if len(parts) == 2:
        a, b = parts
        if op == "implies":
            return lambda frame: not a(frame) or b(frame)
        return (lambda frame: a(frame) and b(frame)) if op == "and" else (lambda frame: a(frame) or b(frame))
    stop = op == "or"

    def run(frame: Frame) -> bool:
        for part in parts:
            if part(frame) == stop:
                return stop
        return not stop

    return run


def strict(primitive: Callable[..., Value], parts: list[Code], charge: Callable[[Value], Value] | None) -> Code:
    if not parts:
        return lambda frame: primitive()
    a, *rest = parts
    if not rest:
        return (lambda frame: charge(primitive(a(frame)))) if charge else (lambda frame: primitive(a(frame)))
    if len(rest) == 1:
        (b,) = rest
        if charge:
            return lambda frame: charge(primitive(a(frame), b(frame)))
        return lambda frame: primitive(a(frame), b(frame))

    def run(frame: Frame) -> Value:
        result = a(frame)
        for part in rest:
            result = primitive(result, part(frame))
            if charge:
                charge(result)
        return result

    return run
