"""Linear algebra modulo k: two recursions that take exponential time, and the elimination that gives their values.

    solutions(b, vs, k)   in how many ways multiples of the vectors vs can be added to b, so as to give zero
    rank(vs, p)           how many of the vectors are not in the span of the later ones, modulo a prime

A function is one of these if its guard and body are the very terms that are built below, from its own parameters and
the functions that it calls. No name plays a part.
"""

from collections.abc import Callable
from typing import Any

from .reading import pick, typed
from .terms import FOLDS, ONE, TRUE, ZERO, Clock, Function, Term, const, fresh, leaf, make, require, subterms

Vector = tuple[int, ...]
_VECTOR, _VECTORS = "list[int]", "list[list[int]]"


def admit(functions: list[Function], rows: Any) -> None:
    """Let elimination evaluate the functions that the rows name. With no rows, it evaluates all that it can."""
    if rows is None:
        for function in functions:
            for is_defined_so, compute in _RECURSIONS.values():
                if is_defined_so(function):
                    function.shortcut = compute
        return
    for row in typed(rows, list):
        function, kind = pick(functions, row["function"]), row["computes"]
        require(kind in _RECURSIONS, "there is no such recursion")
        is_defined_so, compute = _RECURSIONS[kind]
        require(is_defined_so(function), f"function {row['function']} is not defined by the recursion for `{kind}`")
        function.shortcut = compute


# The values.


def solutions(target: Vector, vectors: tuple[Vector, ...], k: int) -> int:
    """Each vector in the span is reached equally often, and no other is reached."""
    span = _span(vectors, k)
    return int(k ** len(vectors) // span) if _span((target, *vectors), k) == span else 0


def rank(vectors: tuple[Vector, ...], prime: int) -> int:
    span = _span(vectors, prime)
    return next(dimension for dimension in range(len(vectors) + 1) if prime**dimension == span)


def _span(vectors: tuple[Vector, ...], k: int) -> int:
    """How many vectors these span modulo k. Euclid's algorithm clears each column in turn."""
    rows, size = [[entry % k for entry in vector] for vector in vectors], 1
    while rows and rows[0]:
        Clock.check()
        pivot, rest = [k] + [0] * (len(rows[0]) - 1), []
        for row in rows:
            while row[0]:
                times = pivot[0] // row[0]
                pivot, row = row, [(a - times * b) % k for a, b in zip(pivot, row, strict=True)]
            rest.append(row[1:])
        rows, size = rest, size * (k // pivot[0])
    return size


# The recursions.


def _adds_multiple(f: Function) -> bool:
    """f(b, v, c, k) = b if b == [] or v == [] else [(b[0] + c*v[0]) % k] + f(b[1:], v[1:], c, k)"""
    if not _has_sorts(f, _VECTOR, _VECTOR, "int", "int", _VECTOR):
        return False
    b, v, c, k = f.parameters
    first = make("mod", make("add", make("head", b), make("mul", c, make("head", v))), k)
    whole = make("cons", first, f(make("tail", b), make("tail", v), c, k))
    return _is(f, _is_modulus(k), make("ite", make("or", _is_empty(b), _is_empty(v)), b, whole))


def _counts_solutions(f: Function) -> bool:
    """f(b, vs, k) = int(b is zero modulo k) if vs == [] else sum(f(b + c*vs[0], vs[1:], k) for c in range(k))"""
    if not _has_sorts(f, _VECTOR, _VECTORS, "int", "int"):
        return False
    added = _helper(f, _adds_multiple)
    if added is None:
        return False
    b, vs, k = f.parameters
    c = fresh("c", "int", f.parameters)
    is_zero = make("all", c, b, TRUE, make("eq", make("mod", c, k), ZERO))
    ways = make("sum", c, make("range", ZERO, k), TRUE, f(added(b, make("head", vs), c, k), make("tail", vs), k))
    guard = make("and", _is_modulus(k), _as_long_as(f, vs, b))
    return _is(f, guard, make("ite", _is_empty(vs), make("ite", is_zero, ONE, ZERO), ways))


def _says_solvable(f: Function) -> bool:
    """f(b, vs, k) = solutions(b, vs, k) > 0"""
    if not _has_sorts(f, _VECTOR, _VECTORS, "int", "bool"):
        return False
    count = _helper(f, _counts_solutions)
    return count is not None and _is(f, _is_modulus(f.parameters[2]), make("gt", count(*f.parameters), ZERO))


def _counts_independent(f: Function) -> bool:
    """f(vs, p) = 0 if vs == [] else f(vs[1:], p) + int(not solvable(vs[0], vs[1:], p))"""
    if not _has_sorts(f, _VECTORS, "int", "int"):
        return False
    solvable = _helper(f, _says_solvable)
    if solvable is None:
        return False
    vs, p = f.parameters
    first, rest, d = make("head", vs), make("tail", vs), fresh("d", "int", f.parameters)
    divisors = make("range", const(2), make("add", make("isqrt", p), ONE))
    is_prime = make("all", d, divisors, TRUE, make("ne", make("mod", p, d), ZERO))
    is_new = make("ite", make("not", solvable(first, rest, p)), ONE, ZERO)
    guard = make("and", _is_modulus(p), _as_long_as(f, vs, first), is_prime)
    return _is(f, guard, make("ite", _is_empty(vs), ZERO, make("add", f(rest, p), is_new)))


_RECURSIONS: dict[str, tuple[Callable[[Function], bool], Callable[..., int]]] = {
    "solutions": (_counts_solutions, solutions),
    "rank": (_counts_independent, rank),
}


def _is_modulus(k: Term) -> Term:
    return make("le", const(2), k)


def _is_empty(items: Term) -> Term:
    return make("eq", items, leaf("empty", items.sort))


def _as_long_as(f: Function, vectors: Term, model: Term) -> Term:
    v = fresh("v", _VECTOR, f.parameters)
    return make("all", v, vectors, TRUE, make("eq", make("len", v), make("len", model)))


def _has_sorts(f: Function, *sorts: str) -> bool:
    """Those of its parameters, and last its own."""
    return f.about is None and (*[parameter.sort for parameter in f.parameters], f.sort) == sorts


def _helper(f: Function, is_defined_so: Callable[[Function], bool]) -> Function | None:
    others = (node.data for node in subterms(f.body) if node.op == "call" and node.data is not f)
    return next(filter(is_defined_so, others), None)


def _is(f: Function, guard: Term, body: Term) -> bool:
    return _same(f.guard, guard, {}, {}) and _same(f.body, body, {}, {})


def _same(one: Term, other: Term, ours: dict[Term, object], theirs: dict[Term, object]) -> bool:
    """Equal but for the names of bound variables. Each side maps those to a token for the fold that binds them."""
    if (one.op, one.sort, len(one.args)) != (other.op, other.sort, len(other.args)):
        return False
    if one.op == "var":
        return ours.get(one, one) is theirs.get(other, other)
    pairs = list(zip(one.args, other.args, strict=True))
    if one.op in FOLDS:
        if not _same(*pairs.pop(1), ours, theirs):  # the source is outside the variable's scope
            return False
        token = object()
        ours, theirs = {**ours, one.args[0]: token}, {**theirs, other.args[0]: token}
    return one.data == other.data and all(_same(a, b, ours, theirs) for a, b in pairs)
