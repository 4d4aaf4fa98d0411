"""Building formulas as a person would write them, and the cost by which the simplest is chosen."""

import itertools
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce

from algebra.language.operations import collection
from algebra.terms.logic import conj, disj, negate, total
from algebra.terms.signatures import MIRRORED, OPPOSITE
from algebra.terms.sorts import BOOL, INT, REAL, list_of
from algebra.terms.text import text
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, const, rebuild, rewrite, var

SELDOM_PROVED = frozenset({"v2", "popcount", "bit_length", "isqrt", "ipow"})

_BITS = ("xor", "bitand", "bitor")
_PRICES = {**dict.fromkeys(("neg", "cons", "empty"), 0.0), **dict.fromkeys(SELDOM_PROVED, 13.0)}
_PRICES |= {"bitand": 7.5, "bitor": 7.5, "xor": 3.5, "mul": 2, "floordiv": 1.4, "ne": 1.3, "member": 1.2, "mod": 1.1}
_PRICES |= {"min": 0.8, "max": 0.8}


@lru_cache(maxsize=1 << 15)
def cost(term: Term) -> float:
    """About the number of symbols. What is hard to read, or hard to prove, costs more."""
    op, args = term.op, term.args
    if op == "const":
        return float(1 + (abs(term.data.numerator) * term.data.denominator).bit_length() / 8)
    own = _PRICES.get(op, 1) * (len(args) - 1 if op in ("add", "and", "or") else 1)
    if op == "ite" and term.sort == BOOL:
        own += 3
    elif op in ("add", "min", "max"):
        own += 2.5 * sum(arg.op == "mod" for arg in args)
    elif op == "floordiv" and args[1].free and args[0].args:
        own += 14
    return own + sum(map(cost, args))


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


def scaled_sum(parts: Sequence[tuple[Term, Fraction]]) -> Term:
    """A sum of rational multiples, over one denominator. The constant is a multiple of ONE."""
    unit = math.lcm(*[weight.denominator for _, weight in parts])
    weights = {term: int(weight * unit) for term, weight in parts if weight}
    offset = weights.pop(ONE, 0)
    if not weights:
        return const(Fraction(offset, unit))
    top = weighted(list(weights), list(weights.values()), offset)
    return top if unit == 1 else apply("div", top, const(unit))


def shifted(term: Term, offset: int) -> Term:
    return const(term.data + offset) if term.op == "const" else weighted([term], [1], offset)


def remainder(term: Term, modulus: int) -> Term:
    """`n % 6 % 3` is written as `n % 3`."""
    if term.op == "mod" and term.args[1].op == "const" and term.args[1].data % modulus == 0:
        term = term.args[0]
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
    return min(options, key=lambda option: cost(option) + 0.3 * options.index(option))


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


def by_value(x: Term, cases: Mapping[int, Term]) -> Term:
    """For an x that is known to be one of the keys: by conditions, or as a list if that is shorter."""
    places: dict[Term, list[int]] = {}
    for value, case in cases.items():
        places.setdefault(case, []).append(value)
    formula, later = places.popitem()
    for case, values in reversed(places.items()):
        formula, later = either(among(x, values, later), case, formula), later + values
    if len(cases) <= 2 or sorted(cases) != list(range(len(cases))) or any(case.free for case in cases.values()):
        return formula
    items = [cases[value] for value in range(len(cases))]
    sort = INT if all(item.sort == INT for item in items) else REAL
    return min(formula, apply("index", collection(items, list_of(sort)), x), key=cost)


def all_of(conditions: Sequence[Term]) -> Term:
    """Their conjunction, with `a >= max(b, c)` for `a >= b and a >= c`, and bounds on both sides in a chain."""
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
    for low, high in itertools.permutations(rest, 2):
        both = low.op in ("gt", "ge") and high.op in ("lt", "le") and low in rest and high in rest
        if both and low.args[0] is high.args[0]:
            rest = [part for part in rest if part not in (low, high)] + [apply(MIRRORED[low.op], *low.args[::-1]), high]
    return conj(*rest)


def written(formula: Term) -> str:
    """As `text` gives it, with `min(a, b, c)`, tuples after `in`, and brackets where Python's rules are obscure."""

    def shown(node: Term) -> Term:
        """The node, or a variable that is named by the node's text."""
        op, args = node.op, node.args
        if op in ("min", "max"):
            parts = [
                text(arg)[4:-1] if text(arg).startswith(f"{op}(") and arg.op == "var" else text(arg) for arg in args
            ]
            return var(f"{op}({', '.join(parts)})")
        if op == "member":
            item = var(f"({text(args[0])})") if args[0].op in _BITS else args[0]
            return var(f"{text(item)} in ({text(args[1])[1:-1]})", BOOL)
        if op == "not" and args[0].op == "var":
            return var(" not in (".join(text(args[0]).rsplit(" in (", 1)), BOOL)
        obscure = {"and"} if op == "or" else {*_BITS, "add", "mod", "floordiv"} - {op} if op in _BITS else set()
        return rebuild(node, [var(f"({text(arg)})", arg.sort) if arg.op in obscure else arg for arg in args])

    return text(rewrite(formula, shown))
