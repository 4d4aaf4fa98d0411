"""A normal form for terms: constants folded, sums collected, and lists that are written out taken apart.

Every engine sees its goal in this form, so `T((n + 1) - 2)` and `T(n - 1)` are one term to it. The form keeps
values, not undefinedness: `1/x - 1/x` becomes 0. Where a term is defined is a separate condition, which
definedness.py derives first.
"""

import math
from collections.abc import Iterable
from fractions import Fraction

from algebra.errors import TooHard, Undefined
from algebra.terms import folds
from algebra.terms.logic import conj, disj, equal, implies, negate, plus, total
from algebra.terms.primitives import PRIMITIVES, afford, bits
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import FALSE, FOLDS, ONE, QUANTIFIERS, TRUE, ZERO, Term, apply, const, empty, rebuild, subterms
from algebra.terms.written import RUN, items_of, long_items, written_out

Linear = dict[Term, Fraction]  # a sum of multiples of terms; the constant is the multiple of ONE

_UNIT = Fraction(1)
_LONGEST_CONSTANT = 1 << 14  # bits
_MOST_SUMMANDS = 64  # in what is multiplied out or written out
_LARGEST_EXPANSION = 20_000  # nodes


def simplify(term: Term) -> Term:
    if hasattr(term, "normal"):
        return term.normal or term
    result = _step(rebuild(term, [simplify(arg) for arg in term.args]))
    object.__setattr__(term, "normal", None if result is term else result)
    return result


def linear(term: Term) -> Linear:
    """A simplified number as a sum of multiples."""
    if term.op == "const":
        return {ONE: Fraction(term.data)} if term.data else {}
    if term.op == "add":
        return _sum(linear(arg) for arg in term.args)
    if term.op == "neg":
        return _scaled(linear(term.args[0]), Fraction(-1))
    if term.op == "mul" and term.args[0].op == "const":
        rest = term.args[1:]
        return _scaled(linear(rest[0] if len(rest) == 1 else apply("mul", *rest)), Fraction(term.args[0].data))
    return {term: _UNIT}


def from_linear(form: Linear) -> Term:
    def multiple(atom: Term) -> Term:
        if atom is ONE:
            return const(form[atom])
        if abs(form[atom]) == 1:
            return atom if form[atom] == 1 else apply("neg", atom)
        return apply("mul", const(form[atom]), *(atom.args if atom.op == "mul" else [atom]))

    atoms = sorted((atom for atom in form if form[atom]), key=lambda a: (a is ONE, form[a] < 0, _place(a)))
    return total([multiple(atom) for atom in atoms])


def difference(left: Term, right: Term) -> Term:
    return simplify(apply("add", left, apply("neg", right)))


def offset(term: Term) -> tuple[Term, Fraction]:
    """A simplified number, split into the part that varies and the constant."""
    form = linear(term)
    constant = form.pop(ONE, Fraction(0))
    return from_linear(form), constant


def _place(term: Term) -> tuple[int, str, int]:
    return term.depth, term.data if term.op == "var" else "", term.order


def _sum(forms: Iterable[Linear]) -> Linear:
    result: Linear = {}
    for form in forms:
        for atom, factor in form.items():
            if atom in result:
                factor += result[atom]
                afford(bits(factor))
            result[atom] = factor
    return {atom: factor for atom, factor in result.items() if factor}


def _scaled(form: Linear, factor: Fraction) -> Linear:
    return {atom: own * factor for atom, own in form.items()} if factor else {}


def _product(factors: Iterable[Term]) -> Linear:
    scale, rest = Fraction(1), []
    for factor in factors:
        form = linear(factor)
        if len(form) > 1:
            rest.append(factor)
            continue
        atom, multiple = next(iter(form.items()), (ONE, Fraction(0)))
        scale *= multiple
        afford(bits(scale))
        rest += [] if atom is ONE else list(atom.args) if atom.op == "mul" else [atom]
    if len(rest) > 1:
        return _scaled({apply("mul", *sorted(rest, key=_place)): Fraction(1)}, scale)
    return _scaled(linear(rest[0] if rest else ONE), scale)


def multiplied_out(term: Term) -> Term:
    forms = []
    for atom, multiple in linear(term).items():
        form = {ONE: multiple}
        for factor in atom.args if atom.op == "mul" else [atom]:
            pairs = [(a, x * y, b) for a, x in form.items() for b, y in linear(factor).items()]
            if len(pairs) > _MOST_SUMMANDS:
                return term
            form = _sum(_scaled(_product([a, b]), scale) for a, scale, b in pairs)
        forms.append(form)
    return from_linear(_sum(forms))


def _step(term: Term) -> Term:
    """Simplify one node, whose arguments are simple already."""
    op, args = term.op, term.args
    if op in ("add", "neg"):
        return from_linear(linear(term))
    if op == "mul":
        return from_linear(_product(args))
    if op in PRIMITIVES and op != "range" and args and all(arg.op == "const" for arg in args):
        return _folded(term)
    if op in FOLDS:
        return _fold(term)
    if term.sort == BOOL or op == "ite":
        return _condition(term)
    return _arithmetic(term) or _collection(term) or term


def _folded(term: Term) -> Term:
    values = [arg.data for arg in term.args]
    if term.op in ("pow", "ipow", "shl", "factorial", "binomial") and abs(values[-1]) > _LONGEST_CONSTANT:
        return term
    try:
        value = PRIMITIVES[term.op](*values)
    except (Undefined, TooHard):
        return term
    return const(value) if isinstance(value, int | Fraction) and bits(value) <= _LONGEST_CONSTANT else term


def _condition(term: Term) -> Term:
    op, args = term.op, term.args
    match op:
        case "and":
            return conj(*args)
        case "or":
            return disj(*args)
        case "not":
            return negate(args[0])
        case "implies":
            return negate(args[0]) if args[1] is FALSE else implies(*args)
        case "ite" if args[0].op == "const" or args[1] is args[2]:
            return args[2] if args[0] is FALSE else args[1]
        case "member" if args[1].op in ("empty", "cons", "insert", "append", "union", "meet", "minus"):
            return simplify(_membership(*args))
    if op not in COMPARISONS:
        return term
    left, right = args
    if left.sort.is_number:
        if linear(simplify(left)).keys() - {ONE} != linear(simplify(right)).keys() - {ONE}:
            return term  # nothing could cancel, so the difference need not be built
        gap = difference(left, right)
        return const(PRIMITIVES[op](gap.data, 0)) if gap.op == "const" else term
    if op == "ne":
        return negate(_step(equal(left, right)))
    if left is right:
        return TRUE
    if left.op == "const" or right.op == "const":
        known, other = (left, right) if left.op == "const" else (right, left)
        return other if known.data else negate(other)
    if {left.op, right.op} in ({"cons", "empty"}, {"insert", "empty"}):
        return FALSE
    if left.sort.name == "list" and (long_items(left) or long_items(right)):
        (some, rest), (others, end) = items_of(left), items_of(right)
        if rest.op == end.op == "empty":
            return simplify(conj(*map(equal, some, others))) if len(some) == len(others) else FALSE
    if left.op == right.op == "cons":
        return simplify(conj(*[equal(a, b) for a, b in zip(left.args, right.args, strict=True)]))
    return term


def _membership(item: Term, items: Term) -> Term:
    if items.op == "empty":
        return FALSE
    if items.op in ("cons", "insert"):
        return disj(equal(item, items.args[0]), apply("member", item, items.args[1]))
    left, right = (apply("member", item, part) for part in items.args)
    return conj(left, negate(right)) if items.op == "minus" else (conj if items.op == "meet" else disj)(left, right)


def _arithmetic(term: Term) -> Term | None:
    op, args = term.op, term.args
    last = args[-1].data if args and args[-1].op == "const" else None
    match op:
        case "div" if last:
            return from_linear(_scaled(linear(args[0]), 1 / Fraction(last)))
        case "floor" | "ceil" | "whole" if args[0].sort == INT:
            return args[0]
        case "floor" | "ceil" | "whole" if all(atom.sort == INT for atom in linear(args[0])):
            if op == "ceil":
                return simplify(apply("neg", apply("floor", apply("neg", args[0]))))
            scale = math.lcm(*[factor.denominator for factor in linear(args[0]).values()])
            return apply("floordiv", from_linear(_scaled(linear(args[0]), Fraction(scale))), const(scale))
        case "invert":
            return difference(const(-1), args[0])
        case "shl" | "shr" if last is not None and 0 <= last <= _LONGEST_CONSTANT:
            return simplify(apply("mul" if op == "shl" else "floordiv", args[0], const(1 << last)))
        case "floordiv" if last == 1 and args[0].sort == INT:
            return args[0]
        case "bitand" if last is not None and last >= 0 and last & (last + 1) == 0:
            return apply("mod", args[0], const(last + 1))
        case "pow" | "ipow" if last in (0, 1):
            return args[0] if last else ONE
        case "pow" if last == Fraction(1, 2):
            return apply("sqrt", args[0])
        case "pow" | "ipow":
            return apply(op, args[0], multiplied_out(args[1]))
        case "sin" | "cos":
            return _folded(apply(op, angle)) if (angle := multiplied_out(args[0])).op == "const" else apply(op, angle)
    return None


def _collection(term: Term) -> Term | None:
    op, args = term.op, term.args
    if not args or args[0].sort.name != "list":
        return ZERO if op == "len" and args[0].op == "empty" else None
    items = args[0]
    place = args[1].data if op in ("index", "take", "drop") and args[1].op == "const" else None
    if long_items(term):  # as one chain it would be too deep
        return None
    if written := long_items(items):
        if op == "len":
            return const(len(written))
        if op == "head" or (op == "index" and place is not None and 0 <= place < len(written)):
            return written[place or 0]
        if op == "tail":
            return written_out(written[1:], items.sort)
    if place is not None and place > 0 and items.op == "cons":
        written, rest = items_of(items)
        if rest.op == "empty" and op != "index":
            return written_out(written[:place] if op == "take" else written[place:], items.sort)
        if op == "index" and place < len(written):
            return written[int(place)]
    if place == 0:
        return {"index": _step(apply("head", items)), "drop": items, "take": empty(items.sort)}[op]
    if place is not None and 0 < place <= _MOST_SUMMANDS and op != "take":
        return simplify(apply(op, apply("tail", items), const(place - 1)))
    if op == "append" and "empty" in (items.op, args[1].op):
        return args[1] if items.op == "empty" else items
    if items.op == "empty":
        return {"len": ZERO, "tail": items}.get(op)
    if items.op == "cons":
        first, rest = items.args
        match op:
            case "head" | "tail":
                return first if op == "head" else rest
            case "len":
                return simplify(plus(apply("len", rest), 1))
            case "append":
                return apply("cons", first, _step(apply("append", rest, args[1])))
    return None


def _fold(term: Term) -> Term:
    """A fold over a few known elements is written out."""
    _, source, condition, body = term.args
    if term.op == "choice":
        return term
    if condition is FALSE or (term.op in QUANTIFIERS and body is folds.unit(term)):
        return folds.unit(term)
    if source.op == "cons":
        return simplify(folds.combine(term, [folds.part(term, source.args[0]), folds.over(term, source.args[1])]))
    if source.op == "append" and long_items(source):
        return simplify(folds.combine(term, [folds.over(term, run) for run in source.args]))
    length = difference(*reversed(source.args)) if source.op == "range" else ZERO if source.op == "empty" else term
    if length.op != "const" or length.data > RUN:
        return term
    nodes = list(subterms(condition, body))
    is_small = length.data <= _MOST_SUMMANDS and length.data * len(nodes) <= _LARGEST_EXPANSION
    if not is_small and not any(map(_reads_a_large_board, nodes)):
        return term
    return simplify(folds.combine(term, [folds.part(term, plus(source.args[0], i)) for i in range(length.data)]))


def _reads_a_large_board(node: Term) -> bool:
    """Whether it is an item of a long list of unknowns, which only writing out a fold can name."""
    return node.op == "index" and bool(node.args[0].free) and len(items_of(node.args[0])[0]) >= _MOST_SUMMANDS
