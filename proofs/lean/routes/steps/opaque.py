"""Terms that arithmetic cannot look into: calls, folds, and powers with an unknown exponent, among others.

The engines see them in normal form, and know that equal arguments give equal values. Lean is told both as facts.
"""

from collections.abc import Iterator
from dataclasses import replace

from algebra.terms import folds
from algebra.terms.logic import at, conj, equal, implies, plus, within
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import FOLDS, Term, apply, fold, fresh, rebuild, substitute, var
from proofs.lean.routes.steps.facts import Fact, Lemmas, curried
from proofs.lean.routes.steps.laws import law
from proofs.lean.stating.names import Declined

CONNECTIVES = ("and", "or", "not", "implies")
_BETWEEN = {"sum": "agree_between sum", "prod": "agree_between prod"}
_BETWEEN |= {"all": "agree_throughout Every", "any": "agree_throughout Some"}
_PLAIN = {"const", "var", "add", "neg", "mul", "div", "ite", "abs", "min", "max", *CONNECTIVES, *COMPARISONS}


def is_opaque(node: Term) -> bool:
    if node.op in ("ipow", "pow", "floordiv", "mod"):
        last = node.args[1]
        if last.op != "const" or last.sort != INT:
            return True
        return last.data < 0 if node.op in ("ipow", "pow") else last.data <= 0 or node.args[0].sort != INT
    return node.op not in _PLAIN


def taken_apart(node: Term) -> tuple[Term, list[Term]]:
    """A pattern in `slot(0)`, `slot(1)` and so on, and what stands there: its largest parts that no fold binds."""
    inputs: list[Term] = []

    def visit(term: Term, bound: dict[Term, Term]) -> Term:
        if term in bound:
            return bound[term]
        if term is not node and term.free.isdisjoint(bound) and term.op not in ("range", "everything"):
            inputs.append(term)
            return _slot("a", len(inputs), term)
        if term.op not in FOLDS:
            return rebuild(term, [visit(arg, bound) for arg in term.args])
        own = _slot("j", max([int(v.data[2:]) for v in bound.values()], default=0) + 1, term.args[0])
        source, inner = visit(term.args[1], bound), {**bound, term.args[0]: own}
        return fold(term.op, own, source, *[visit(arg, inner) for arg in term.args[2:]])

    return visit(node, {}), inputs


def _slot(letter: str, number: int, like: Term) -> Term:
    return var(f"{letter}#{number}", like.sort)  # no user's name has this sign


def congruence(lemmas: Lemmas, one: Term, other: Term) -> Fact:
    """That two terms of one pattern are equal if their parts are."""
    (pattern, left), right = taken_apart(one), taken_apart(other)[1]
    slots = [_slot("a", place + 1, part) for place, part in enumerate(left)]
    same = {slot: a for slot, a, b in zip(slots, left, right, strict=True) if a is b and a.op == "const"}
    twins = {slot: _slot("b", place + 1, slot) for place, slot in enumerate(slots) if left[place] is not right[place]}
    pattern = substitute(pattern, same)
    general = equal(pattern, substitute(pattern, twins))
    for slot, twin in twins.items():
        general = implies(equal(slot, twin), general)
    values = dict(zip(slots, left, strict=True)) | {
        twins[s]: b for s, b in zip(slots, right, strict=True) if s in twins
    }
    fact = lemmas.fact("congruence", general, lambda: "by_congruence").at(values)
    premises = [equal(values[slot], values[twin]) for slot, twin in twins.items()]
    return replace(fact, term=curried(premises[::-1], equal(one, other)))


def about(lemmas: Lemmas, node: Term) -> Iterator[Fact]:
    """Facts that lead from an opaque term to its normal form. They may bring in other such terms."""
    normal = simplify(node)
    if node.op in ("floor", "ceil", "whole") and node.args[0].sort == REAL:
        x = var("x", REAL)
        it = apply(node.op, x)
        low, high = (x, it) if node.op == "ceil" else (it, x)
        bounds = conj(apply("le", low, high), apply("lt", high, plus(low, 1)))
        proof = f"exact {'ceil' if node.op == 'ceil' else 'floor'}_bounds _"
        yield lemmas.fact("rounding", bounds, lambda: proof).at({x: node.args[0]})
    elif normal is node:
        return
    elif node.op not in FOLDS:
        plainer = rebuild(node, map(simplify, node.args))
        if plainer is not node and taken_apart(plainer)[0] is taken_apart(node)[0]:
            yield congruence(lemmas, node, plainer)
        else:
            yield lemmas.fact("normal", equal(node, normal), lambda: "by_meaning" if node.free else "decide +kernel")
    elif normal.op == node.op and normal.args[0] is node.args[0] and not _is_written_out(node):
        if taken_apart(normal)[0] is taken_apart(node)[0]:
            yield congruence(lemmas, node, normal)
        else:
            yield lemmas.fact("normal", equal(node, normal), lambda: _inside(lemmas, node, normal))
    elif _is_written_out(node) and node.op != "choice":
        yield _unrolled(lemmas, node)
    else:
        yield lemmas.fact("normal", equal(node, normal), lambda: "by_meaning")


def _length(node: Term) -> int | None:
    source = node.args[1]
    length = difference(*reversed(source.args)) if source.op == "range" else source
    return length.data if length.op == "const" else None


def _is_written_out(node: Term) -> bool:
    normal = simplify(node)
    return _length(node) is not None and not (normal.op == node.op and normal.args[0] is node.args[0])


def _unrolled(lemmas: Lemmas, node: Term) -> Fact:
    if (_length(node) or 0) > 0:
        return law(lemmas, "unroll", (node,), folds.unroll(node))
    first = node.args[1].args[0]
    return list(law(lemmas, "take_out", (node, first), folds.take_out(node, first)).pieces())[-1]


def _inside(lemmas: Lemmas, node: Term, normal: Term) -> str:
    """Two folds agree, since they do at each element."""
    variable, source = node.args[:2]
    element = fresh(variable.data, variable.sort, [node])
    if node.op == "choice":
        parts = [conj(within(element, each.args[1]), *at(each, element)) for each in (node, normal)]
    else:
        parts = [folds.part(each, element) for each in (node, normal)]
    lemma = {"choice": "agree_chosen", "all": "forall_congr'", "any": "exists_congr"}.get(node.op)
    if source.op == "range" and node.op in _BETWEEN:
        lemma = f"{_BETWEEN[node.op]} (by logic) (by logic)"
    if lemma is None:
        raise Declined(f"a step about `{node.op}` has no translation")
    return f"exact {lemma} {lemmas.for_each(element, equal(*parts))}"
