"""Building formulas as a person would write them, and the cost by which the simplest is chosen."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial, reduce

from algebra.terms.logic import conj, disj, negate, total
from algebra.terms.operations import collection
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.text import text
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, const, subterms

OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "le": "gt", "gt": "le"}
MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "ge": "le", "le": "ge", "gt": "lt"}
SELDOM_PROVED = frozenset({"v2", "popcount", "bit_length", "isqrt", "ipow"})

_PRICES = {**dict.fromkeys(("neg", "cons", "empty"), 0.0), **dict.fromkeys(SELDOM_PROVED, 13.0)}
_PRICES |= {"bitand": 7.5, "bitor": 7.5, "xor": 2.5, "floordiv": 1.4, "mul": 1.4, "ne": 1.3, "member": 1.2, "mod": 1.1}


@lru_cache(maxsize=1 << 15)
def cost(term: Term) -> float:
    """About the number of symbols. Large numbers and rare operators cost more."""
    if term.op == "const":
        return 1 + abs(term.data).bit_length() / 8
    signs = len(term.args) - 1 if term.op in ("add", "and", "or") else 1
    signs += 3 * (term.op == "ite" and term.sort == BOOL)
    return signs * _PRICES.get(term.op, 1) + sum(map(cost, term.args))


def cheapest(terms: Iterable[Term | None]) -> Term | None:
    return min(filter(None, terms), key=cost, default=None)


def chained(op: str, terms: Iterable[Term]) -> Term:
    return reduce(partial(apply, op), terms)


def weighted(terms: Sequence[Term], weights: Sequence[int], offset: int = 0) -> Term:
    """A sum, with what it subtracts at its end."""
    parts = [
        (weight < 0, term if abs(weight) == 1 else apply("mul", const(abs(weight)), term))
        for term, weight in zip(terms, weights, strict=True)
        if weight and term is not ZERO
    ]
    parts += [(offset < 0, const(abs(offset)))] * bool(offset)
    added = [each for minus, term in parts if not minus for each in (term.args if term.op == "add" else [term])]
    return total(added + [apply("neg", term) for minus, term in parts if minus])


def shifted(term: Term, offset: int) -> Term:
    return const(term.data + offset) if term.op == "const" else weighted([term], [1], offset)


def remainder(term: Term, modulus: int) -> Term:
    return apply("mod", term, const(modulus))


def quotient(term: Term, divisor: int) -> Term:
    return apply("floordiv", term, const(divisor)) if divisor > 1 else term


def compared(left: Term, op: str, right: Term, offset: int) -> Term:
    """left op right + offset, for eq, ne, le or gt."""
    if op == "gt" and (right is ZERO or offset < 0):
        op, offset = "ge", offset + 1
    elif op == "le" and offset < 0:
        op, offset = "lt", offset + 1
    if offset < 0 and right is not ZERO:
        return apply(op, shifted(left, -offset), right)
    return apply(op, left, shifted(right, offset))


def among(x: Term, chosen: Collection[int], others: Collection[int] | None = None) -> Term:
    """That x is one of the chosen numbers. If `others` are given, it is known to be one of these if not."""
    if not chosen or (others is not None and not others):
        return const(bool(chosen))
    options = [_listed(x, chosen)]
    if others:
        low, high = min(chosen), max(chosen)
        options.append(denied(_listed(x, others)))
        if not any(low < other < high for other in others):
            ends = [apply("le", const(low), x), apply("le", x, const(high))]
            alone = ends[1] if min(others) > high else apply("ge", x, const(low)) if max(others) < low else None
            options.append(alone or conj(*ends))
    return min(options, key=lambda option: cost(option) + (option is not options[0]) / 2)


def _listed(x: Term, numbers: Collection[int]) -> Term:
    items = [const(int(number)) for number in sorted(numbers)]
    return apply("member", x, collection(items, list_of(INT))) if items[1:] else apply("eq", x, items[0])


def denied(condition: Term) -> Term:
    op, args = condition.op, condition.args
    if op in ("eq", "ne") and args[0].op == "mod" and args[0].args[1] is const(2) and args[1].op == "const":
        return apply("eq", args[0], const(args[1].data ^ (op == "eq")))
    if op in ("and", "or"):
        return (disj if op == "and" else conj)(*map(denied, args))
    if op == "ite":
        return either(args[0], denied(args[1]), denied(args[2]))
    return apply(OPPOSITE[op], *args) if op in OPPOSITE else negate(condition)


def either(test: Term, yes: Term, no: Term) -> Term:
    """`yes if test else no`, in its shortest form."""
    if yes is no or test.op == "const":
        return no if test is FALSE else yes
    if yes.sort == BOOL and yes.op == "const":
        return disj(test, no) if yes is TRUE else conj(denied(test), no)
    if yes.sort == BOOL and no.op == "const":
        return disj(denied(test), yes) if no is TRUE else conj(test, yes)
    if yes.op == no.op == "eq" and yes.args[0] is no.args[0] and yes.args[0].size > 3:
        return apply("eq", yes.args[0], apply("ite", test, yes.args[1], no.args[1]))
    if yes.op == "ite" and no.op != "ite":
        return apply("ite", denied(test), no, yes)
    return apply("ite", test, yes, no)


def all_of(conditions: Sequence[Term]) -> Term:
    """Their conjunction, with `a >= max(b, c)` for `a >= b and a >= c`."""
    rest = list(conditions)
    readings: dict[tuple[Term, str], dict[Term, Term]] = {}
    for part in rest:
        if part.op in ("lt", "le", "gt", "ge") and part.args[1].op != "const":
            readings.setdefault((part.args[0], part.op), {})[part] = part.args[1]
            readings.setdefault((part.args[1], MIRRORED[part.op]), {})[part] = part.args[0]
    for (side, op), bounds in sorted(readings.items(), key=lambda item: -len(item[1])):
        if len(bounds) > 1 and all(part in rest for part in bounds):
            extreme = chained("max" if op[0] == "g" else "min", bounds.values())
            rest = [part for part in rest if part not in bounds] + [apply(op, side, extreme)]
    return conj(*rest)


def written(formula: Term) -> str:
    """As `text` gives it, with `min(a, b, c)`, tuples after `in`, and brackets where Python's rules are obscure."""
    names: dict[Term, str] = {}
    for node in sorted(subterms(formula), key=lambda node: node.depth):
        if node.op in ("min", "max"):
            parts = [text(arg, names)[4:-1] if arg.op == node.op else text(arg, names) for arg in node.args]
            names[node] = f"{node.op}({', '.join(parts)})"
        elif node.op == "member" or (node.op == "not" and node.args[0].op == "member"):
            item, items = (node if node.op == "member" else node.args[0]).args
            names[node] = f"{text(item, names)}{' not' * (node.op == 'not')} in ({text(items)[1:-1]})"
    return _bracketed(formula, names)


_BITS = {"xor": " ^ ", "bitand": " & ", "bitor": " | "}


def _bracketed(formula: Term, names: dict[Term, str]) -> str:
    inner = {
        arg: None
        for node in subterms(formula)
        for arg in node.args
        if (node.op == "or" and arg.op == "and")
        or (node.op in _BITS and arg.op != node.op and arg.op in (*_BITS, "add", "mod", "floordiv"))
    }
    for term in sorted(inner, key=lambda term: term.depth):
        names[term] = f"({text(term, names)})"
    return text(formula, names)
