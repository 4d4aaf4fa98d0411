"""A normal form, which keeps each term's value: constants are folded, sums collected, written lists taken apart."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from .logic import both, deny, either, gather, implies, over, plus, share, unit
from .terms import (
    COMPARISONS,
    FALSE,
    FOLDS,
    ONE,
    TRUE,
    ZERO,
    Term,
    Unsettled,
    const,
    leaf,
    make,
    ordered,
    rebuild,
    subterms,
)
from .values import OPERATIONS, Undefined

Sum = dict[Term, Fraction]  # multiples of terms that are not sums; the constant is a multiple of ONE
_FEW = 64  # terms that are multiplied out, or items of a fold that are written out
_RUN = 256  # items of a written list that stay one chain; a longer chain would be too deep to walk
_LONG = 1 << 14  # bits of a constant that is worked out


def normal(term: Term) -> Term:
    if term.normal is None:
        term.normal = _node(rebuild(term, [normal(arg) for arg in term.args]))
    return term.normal


def _sum(term: Term) -> Sum:
    if term.op == "add":
        return _added((1, _sum(arg)) for arg in term.args)
    if term.op == "neg":
        return _added([(-1, _sum(term.args[0]))])
    if term.op == "mul":
        return _product(term.args)
    return _added([(term.data, {ONE: Fraction(1)})]) if term.op == "const" else {term: Fraction(1)}


def _added(parts: Iterable[tuple[int | Fraction, Sum]]) -> Sum:
    total: Sum = {}
    for weight, part in parts:
        for atom, multiple in part.items():
            total[atom] = total.get(atom, 0) + weight * multiple
    return {atom: multiple for atom, multiple in total.items() if multiple}


def _product(factors: Iterable[Term]) -> Sum:
    """Constants are drawn out. A factor that is a sum stays one, unless it is the only factor."""
    weight, kept = Fraction(1), list[Term]()
    for factor in factors:
        if not (form := _sum(factor)):
            return {}
        atom, multiple = (factor, Fraction(1)) if len(form) > 1 else next(iter(form.items()))
        weight *= multiple
        if atom is not ONE:
            kept += atom.args if atom.op == "mul" else [atom]
    if len(kept) > 1:
        return {make("mul", *ordered(kept)): weight}
    return _added([(weight, _sum(kept[0] if kept else ONE))])


def _term(form: Sum) -> Term:
    parts = [
        const(form[a]) if a is ONE else a if form[a] == 1 else make("mul", const(form[a]), a) for a in ordered(form)
    ]
    return make("add", *parts) if len(parts) > 1 else parts[0] if parts else ZERO


def _gap(left: Term, right: Term) -> Term:
    return _term(_added([(1, _sum(left)), (-1, _sum(right))]))


def _multiplied_out(term: Term) -> Term:
    parts = []
    for atom, multiple in _sum(term).items():
        form = {ONE: multiple}
        for factor in map(_sum, atom.args if atom.op == "mul" else [atom]):
            if len(form) * len(factor) > _FEW:
                return term
            form = _added((x * y, _product([a, b])) for a, x in form.items() for b, y in factor.items())
        parts.append((1, form))
    return _term(_added(parts))


def _node(term: Term) -> Term:
    """Its arguments are in normal form already."""
    op, args = term.op, term.args
    if op in ("add", "neg", "mul"):
        return _term(_sum(term))
    if op in FOLDS:
        return term if op == "choice" else _fold(term)
    if op in OPERATIONS and args and all(arg.op == "const" for arg in args):
        return _constant(term)
    if op in ("and", "or", "not"):
        return both(*args) if op == "and" else either(*args) if op == "or" else deny(args[0])
    if op == "implies":
        return deny(args[0]) if args[1] is FALSE else implies(*args)
    if op == "ite":
        return args[2] if args[0] is FALSE else args[1] if args[0] is TRUE or args[1] is args[2] else term
    if op in COMPARISONS:
        return _comparison(term)
    return (_number(term) or _collection(term) or term) if args else term


def _constant(term: Term) -> Term:
    if term.op in ("pow", "ipow", "shl", "factorial", "binomial") and abs(term.args[-1].data) > _LONG:
        return term
    try:
        value = OPERATIONS[term.op](*[arg.data for arg in term.args])
    except (Undefined, Unsettled):
        return term
    short = isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator).bit_length() <= _LONG
    return const(value) if short else term


def _comparison(term: Term) -> Term:
    left, right = term.args
    if left.sort in ("int", "real"):
        return const(OPERATIONS[term.op](gap.data, 0)) if (gap := _gap(left, right)).op == "const" else term
    if term.op == "ne":
        return deny(_node(make("eq", left, right)))
    if left is right or {left.op, right.op} in ({"cons", "empty"}, {"insert", "empty"}):
        return const(left is right)
    for known, other in ((left, right), (right, left)):
        if known.op == "const":
            return other if known.data else deny(other)
    if "append" in (left.op, right.op) and (some := _written(left)) and (others := _written(right)):
        pairs = [make("eq", *pair) for pair in zip(some, others, strict=False)]
        return normal(both(*pairs)) if len(some) == len(others) else FALSE
    if left.op == right.op == "cons":
        return normal(both(*[make("eq", *pair) for pair in zip(left.args, right.args, strict=True)]))
    return term


def _number(term: Term) -> Term | None:
    op, x = term.op, term.args[0]
    last = term.args[-1].data if term.args[-1].op == "const" else None
    if op == "div" and last:
        return _term(_added([(1 / Fraction(last), _sum(x))]))
    if op in ("floor", "ceil", "whole") and all(atom.sort == "int" for atom in _sum(x)):
        scale = math.lcm(*[multiple.denominator for multiple in _sum(x).values()])
        sign = -1 if op == "ceil" else 1
        numerator = _term(_added([(sign * scale, _sum(x))]))
        return normal(make("mul", const(sign), make("floordiv", numerator, const(scale))))
    if op == "invert":
        return _gap(const(-1), x)
    if op in ("shl", "shr") and last is not None and 0 <= last <= _LONG:
        return normal(make("mul" if op == "shl" else "floordiv", x, const(1 << last)))
    if op == "floordiv" and last == 1 and x.sort == "int":
        return x
    if op == "bitand" and last is not None and last >= 0 and last & (last + 1) == 0:
        return make("mod", x, const(last + 1))
    if op in ("pow", "ipow"):
        special = {0: ONE, 1: x, Fraction(1, 2): make("sqrt", x)}
        return special[last] if last in special else make(op, x, _multiplied_out(term.args[1]))
    if op in ("sin", "cos"):
        return _constant(make(op, angle)) if (angle := _multiplied_out(x)).op == "const" else make(op, angle)
    return None


def _written(term: Term) -> list[Term]:
    """The items of a list that is written out, perhaps in several runs. Any other term has none."""
    items, pending = [], [term]
    while pending:
        part = pending.pop()
        if part.op == "cons":
            items.append(part.args[0])
            pending.append(part.args[1])
        elif part.op == "append":
            pending += reversed(part.args)
        elif part.op != "empty":
            return []
    return items


def _collection(term: Term) -> Term | None:
    op, args = term.op, term.args
    if op == "append" and len(_written(args[0])) >= _RUN and _written(args[1]):
        return None
    if op in ("len", "head", "tail", "index") and args[0].op == "append" and (items := _written(args[0])):
        place = args[1].data if op == "index" and args[1].op == "const" else 0 if op == "head" else -1
        if 0 <= place < len(items):
            return items[place]
        if op == "len":
            return const(len(items))
        if op == "tail":
            return _in_runs(items[1:], leaf("empty", term.sort))
    if op == "member" and args[1].op in ("cons", "insert"):
        return normal(either(make("eq", args[0], args[1].args[0]), make(op, args[0], args[1].args[1])))
    if op == "member" and args[1].op in ("append", "union", "meet", "minus"):
        left, right = (normal(make(op, args[0], part)) for part in args[1].args)
        return {"meet": both(left, right), "minus": both(left, deny(right))}.get(args[1].op, either(left, right))
    if op in ("member", "len", "tail") and args[-1].op == "empty":
        return FALSE if op == "member" else ZERO if op == "len" else args[0]
    if op in ("index", "take", "drop") and args[1] is ZERO:
        return _node(make("head", args[0])) if op == "index" else args[0] if op == "drop" else leaf("empty", term.sort)
    if op in ("index", "take", "drop") and args[1].op == "const" and args[1].data > 0 and (items := _written(args[0])):
        place = args[1].data
        if op != "index":
            return _in_runs(items[:place] if op == "take" else items[place:], leaf("empty", term.sort))
        if place < len(items):
            return items[int(place)]
    if op in ("index", "drop") and args[1].op == "const" and 0 < args[1].data <= _FEW:
        return normal(make(op, make("tail", args[0]), const(args[1].data - 1)))
    if op == "append" and "empty" in (args[0].op, args[1].op):
        return args[1] if args[0].op == "empty" else args[0]
    if op in ("head", "tail", "len", "append") and args[0].op == "cons":
        first, rest = args[0].args
        if op in ("head", "tail"):
            return first if op == "head" else rest
        return normal(plus(make(op, rest), 1) if op == "len" else make("cons", first, make(op, rest, args[1])))
    return None


def _in_runs(items: list[Term], nothing: Term) -> Term:
    runs = [
        reduce(lambda rest, item: make("cons", item, rest), reversed(items[start : start + _RUN]), nothing)
        for start in range(0, len(items) or 1, _RUN)
    ]
    return reduce(lambda left, right: make("append", left, right), runs)


def _fold(term: Term) -> Term:
    _, source, keep, body = term.args
    if keep is FALSE or source.op == "empty" or (term.op in ("all", "any") and body is unit(term)):
        return unit(term)
    if source.op == "cons":
        return normal(gather(term, [share(term, source.args[0]), over(term, source.args[1])]))
    if source.op == "append" and _written(source):
        return normal(gather(term, [over(term, run) for run in source.args]))
    count = _gap(source.args[1], source.args[0]) if source.op == "range" else term
    if count.op != "const" or count.data > _RUN:
        return term
    nodes = list(subterms(keep, body))
    boards = [
        node for node in nodes if node.op == "index" and node.args[0].free and len(_written(node.args[0])) >= _FEW
    ]
    if not boards and (count.data > _FEW or count.data * len(nodes) > 20_000):
        return term
    return normal(gather(term, [share(term, plus(source.args[0], i)) for i in range(max(0, count.data))]))
