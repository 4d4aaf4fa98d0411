"""Applying operators and functions as the language does, with its conversions between sorts.

A condition counts as 0 or 1 where a number is needed, and a real is allowed where an integer is, but is undefined
there unless it is whole. A mismatch raises TypeError, with words for the user.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import groupby

from algebra.language.scope import Scope
from algebra.terms.sorts import BOOL, INT, REAL, Sort, fits, list_of, set_of
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh
from algebra.terms.written import RUN, items_of, written_out

_ON_INTEGERS = ("isqrt", "popcount", "bit_length", "v2", "factorial", "prime")
_ASSOCIATIVE = ("add", "xor", "bitand", "bitor")
_ON_NUMBERS = ("abs", "floor", "ceil", "sqrt", "sin", "cos")
_ON_SEVERAL = {"min": REAL, "max": REAL, "gcd": INT, "lcm": INT}
FUNCTIONS = (*_ON_INTEGERS, *_ON_NUMBERS, *_ON_SEVERAL, "atan2", "binomial", "mex", "len", "sorted", "implies", "int")


def described(sort: Sort) -> str:
    return {BOOL: "a condition", INT: "a number", REAL: "a number"}.get(sort, f"a {sort}")


def convert(term: Term, sort: Sort) -> Term:
    if term.sort == BOOL and sort.is_number:
        return apply("ite", term, ONE, ZERO)
    if term.sort == REAL and sort == INT:
        return apply("whole", term)
    if term.sort.name == sort.name and _widens(term.sort, sort):
        return _widened(term, sort)
    if not fits(term.sort, sort):
        advice = "; compare it with something, as in `x != 0`" if sort == BOOL and term.sort.is_number else ""
        raise TypeError(f"this is {described(term.sort)}, where {described(sort)} is needed{advice}")
    return term


def _widens(given: Sort, wanted: Sort) -> bool:
    """Whether the sorts differ only in that one holds conditions or integers, and the other wider numbers."""
    if given.inner and wanted.inner:
        return given.name == wanted.name and _widens(given.inner, wanted.inner)
    return (given, wanted) in ((BOOL, INT), (BOOL, REAL), (INT, REAL))


def _widened(items: Term, sort: Sort) -> Term:
    written, rest = items_of(items)
    if rest.op == "empty":
        return collection(written, sort)
    each = fresh("each", items.sort.element, [items])
    return fold("joined" if sort.name == "list" else "united", each, items, TRUE, collection([each], sort))


def alike(terms: Sequence[Term]) -> list[Term]:
    """The terms, with conditions counted as numbers if any of them is a number. Likewise for what collections hold."""
    if any(term.sort.is_number for term in terms):
        return [convert(term, REAL) for term in terms]
    sorts = list(dict.fromkeys(term.sort for term in terms))
    for widest in sorts:
        if all(sort == widest or _widens(sort, widest) for sort in sorts):
            return [convert(term, widest) for term in terms]
    return list(terms)


def collection(items: Sequence[Term], sort: Sort) -> Term:
    if sort.name == "set" and sort.mentions("real"):
        raise TypeError("a set cannot hold reals; use a list")
    return written_out([convert(item, sort.element) for item in items], sort)


def chain(first: Term, links: Sequence[tuple[str, Term]], scope: Scope) -> Term:
    """`first`, and then each operator with its right operand, worked from the left."""
    result = first
    for family, run in groupby(links, key=lambda link: "add" if link[0] == "sub" else link[0]):
        ops, operands = zip(*run, strict=True)
        if family in ("add", "mul") and not any(term.sort.inner for term in (result, *operands)):
            result = convert(result, REAL)
            signed = [
                apply("neg", convert(term, REAL)) if op == "sub" else convert(term, REAL)
                for op, term in zip(ops, operands, strict=True)
            ]
            result = apply(family, *(result.args if result.op == family else [result]), *signed)
        elif family in _ASSOCIATIVE and "sub" not in ops:
            result = _combined(partial(binary, family, scope=scope), [result, *operands])
        else:
            for op, operand in zip(ops, operands, strict=True):
                result = binary(op, result, operand, scope)
    return result


def _combined(combine: Callable[[Term, Term], Term], operands: Sequence[Term]) -> Term:
    """By an associative operation. Many operands are taken in runs, which keeps the term shallow."""
    run = len(operands) if len(operands) <= RUN else math.isqrt(len(operands))
    return reduce(combine, [reduce(combine, operands[i : i + run]) for i in range(0, len(operands), run)])


def binary(op: str, left: Term, right: Term, scope: Scope) -> Term:
    """`op` is an operator's name, or `sub` on sets."""
    if left.sort.inner or right.sort.inner:
        return _on_collections(op, left, right)
    if op in ("xor", "bitand", "bitor") and left.sort == right.sort == BOOL:
        count = apply("add", convert(left, INT), convert(right, INT))  # unlike `and`, these evaluate both sides
        return apply("ge" if op == "bitor" else "eq", count, const(2 if op == "bitand" else 1))
    sort = INT if op in ("xor", "bitand", "bitor", "shl", "shr") else REAL
    left, right = convert(left, sort), convert(right, sort)
    if op == "pow" and left.sort == INT and scope.never_negative(right):
        op = "ipow"
    return apply(op, left, right)


def _on_collections(op: str, left: Term, right: Term) -> Term:
    if op == "mul" and {left.sort.name, right.sort.name} == {"list", "int"}:
        return _repeated(left, right) if left.sort.inner else _repeated(right, left)
    names = {"list": {"add": "append"}, "set": {"bitor": "union", "bitand": "meet", "sub": "minus"}}
    if left.sort.inner and right.sort.inner:
        left, right = alike([left, right])
    if left.sort != right.sort or op not in names[left.sort.name]:
        raise TypeError(f"this operator does not work on {described(left.sort)} and {described(right.sort)}")
    items, rest = items_of(left)
    if op == "add" and rest.op == "empty":
        more, end = items_of(right)
        if end.op == "empty":
            return written_out(items + more, left.sort)
        if len(items) + len(more) <= RUN:
            return reduce(lambda tail, item: apply("cons", item, tail), reversed(items), right)
    return apply(names[left.sort.name][op], left, right)


def _repeated(items: Term, count: Term) -> Term:
    """`[x for _ in range(count) for x in items]`."""
    written, rest = items_of(items)
    if len(written) != 1 or rest.op != "empty":
        each = fresh("each", items.sort.element, [items, count])
        items = fold("joined", each, items, TRUE, collection([each], items.sort))
    return fold("joined", fresh("copy", INT, [items, count]), apply("range", ZERO, count), TRUE, items)


def compare(op: str, left: Term, right: Term) -> Term:
    if left.sort.name == right.sort.name == "set" and op in ("le", "ge"):
        left, right = alike([left, right])
        return apply("subset", *((left, right) if op == "le" else (right, left)))
    if op not in ("eq", "ne"):
        return apply(op, convert(left, REAL), convert(right, REAL))
    return apply(op, *alike([left, right]))


def expect_arguments(name: str, count: int, args: Sequence[object]) -> None:
    if len(args) != count:
        raise TypeError(f"`{name}` takes {count} argument{'s' * (count != 1)}, not {len(args)}")


def built_in(name: str, args: Sequence[Term]) -> Term:
    if name == "mex":
        one_set = len(args) == 1 and args[0].sort.name == "set"
        return apply("mex", args[0] if one_set else collection(args, set_of(INT)))
    if name in _ON_SEVERAL:
        if len(args) < 2:
            raise TypeError(f"`{name}` takes two or more numbers")
        return _combined(partial(apply, name), [convert(arg, _ON_SEVERAL[name]) for arg in args])
    sorts = {"atan2": [REAL, REAL], "binomial": [REAL, INT], "implies": [BOOL, BOOL], "int": [BOOL]}.get(name)
    expect_arguments(name, len(sorts or [REAL]), args)
    if name == "len":
        if args[0].sort.inner is None:
            raise TypeError("`len` takes a list or a set")
        return apply("len", args[0])
    if name == "sorted":
        if args[0].sort not in (list_of(INT), list_of(BOOL)):
            raise TypeError("`sorted` takes a list of integers")
        return apply("sorted", convert(args[0], list_of(INT)))
    if name == "int":
        if args[0].sort != BOOL:
            raise TypeError("`int` takes a condition; to round a number, use `floor` or `ceil`")
        return convert(args[0], INT)
    sorts = sorts or [INT if name in _ON_INTEGERS else REAL]
    return apply(name, *[convert(arg, sort) for arg, sort in zip(args, sorts, strict=True)])
