"""The laws of folds. Each function here that returns a condition returns a true one, whatever it is given."""

from collections.abc import Sequence
from functools import reduce

from algebra.terms.logic import at, conj, disj, equal, implies, negate, nim_sum, plus, total, within
from algebra.terms.tree import FALSE, FOLDS, ONE, QUANTIFIERS, TRUE, ZERO, Term, apply, empty, fold, fresh


def unit(node: Term) -> Term:
    """A fold's value over no elements."""
    return {"all": TRUE, "any": FALSE, "sum": ZERO, "xored": ZERO, "prod": ONE}.get(node.op) or empty(node.sort)


def part(node: Term, element: Term) -> Term:
    """What one element adds to a fold."""
    condition, body = at(node, element)
    if node.op in QUANTIFIERS:
        return implies(condition, body) if node.op == "all" else conj(condition, body)
    return body if condition is TRUE else apply("ite", condition, body, unit(node))


def combine(node: Term, parts: Sequence[Term]) -> Term:
    if node.op in QUANTIFIERS:
        return conj(*parts) if node.op == "all" else disj(*parts)
    if node.op == "sum":
        return total(parts)
    if node.op == "xored":
        return nim_sum(parts)
    op = {"prod": "mul", "joined": "append", "united": "union"}[node.op]
    return reduce(lambda rest, first: apply(op, first, rest), reversed(parts), unit(node))


def over(node: Term, source: Term) -> Term:
    """The same fold over another source."""
    return fold(node.op, node.args[0], source, *node.args[2:])


def unroll(node: Term) -> Term:
    """A fold over a range without its last element, or over a list without its first."""
    source = _source(node)
    if source.op == "range":
        low, high = source.args
        last = plus(high, -1)
        nothing, parts = apply("le", high, low), [over(node, apply("range", low, last)), part(node, last)]
    else:
        nothing = equal(source, empty(source.sort))
        parts = [part(node, apply("head", source)), over(node, apply("tail", source))]
    return equal(node, apply("ite", nothing, unit(node), combine(node, parts)))


def take_out(node: Term, element: Term) -> Term:
    """A fold over a set without one of its elements, or over a range without its first."""
    source = _source(node)
    if source.op == "range":
        low, high = source.args
        inside, rest = conj(equal(element, low), apply("lt", low, high)), apply("range", plus(low, 1), high)
        nothing = apply("le", high, low)
    else:
        inside, rest = within(element, source), apply("minus", source, apply("insert", element, empty(source.sort)))
        nothing = equal(source, empty(source.sort))
    smaller = combine(node, [part(node, element), over(node, rest)])
    return conj(implies(inside, equal(node, smaller)), implies(nothing, equal(node, unit(node))))


def appended(node: Term) -> Term:
    """A fold over two lists, end to end, is made of the folds over each."""
    source = _source(node)
    if source.op != "append":
        raise TypeError("this law is about two lists, end to end")
    return equal(node, combine(node, [over(node, part) for part in source.args]))


def reordered(node: Term) -> Term:
    """Only a list of the parts depends on their order."""
    source = _source(node, ("sum", "prod", "xored", "united", *QUANTIFIERS))
    if source.op != "sorted":
        raise TypeError("this law is about a sorted list")
    return equal(node, over(node, source.args[0]))


def instance(node: Term, element: Term) -> Term:
    """What holds of all holds of this element; what holds of this element holds of some."""
    inside = within(element, _source(node, QUANTIFIERS))
    if node.op == "all":
        return implies(conj(node, inside), part(node, element))
    return implies(conj(inside, part(node, element)), node)


def chosen(node: Term) -> Term:
    """The element that makes an `any` true, or an `all` false, if there is one."""
    variable, source, condition, body = node.args
    return fold("choice", variable, source, condition, body if node.op == "any" else negate(body))


def witness(node: Term) -> Term:
    """If an `any` is true, or an `all` false, then the chosen element shows it."""
    source, element = _source(node, QUANTIFIERS), chosen(node)
    if node.op == "any":
        return implies(node, conj(within(element, source), part(node, element)))
    return implies(implies(within(element, source), part(node, element)), node)


def gathered(node: Term, item: Term) -> Term:
    """An item is in a comprehension just when some element puts it there."""
    source = _source(node, ("joined", "united"))
    element = fresh(node.args[0].data, node.args[0].sort, [node, item])
    condition, body = at(node, element)
    return equal(apply("member", item, node), fold("any", element, source, condition, apply("member", item, body)))


def _source(node: Term, kinds: Sequence[str] = tuple(FOLDS - {"choice"})) -> Term:
    if node.op not in kinds:
        raise TypeError(f"this law is not about {node.op}")
    return node.args[1]


LAWS = {law.__name__: law for law in (unroll, take_out, appended, reordered, instance, witness, gathered)}
