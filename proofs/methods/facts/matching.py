"""Guessing where a lemma, or an induction hypothesis, applies. A bad guess only wastes a true fact."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence

from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import fits
from algebra.terms.tree import FOLDS, Term, apply, const, ground, substitute, variables

_TRANSPARENT = {"var", "const", "add", "neg", "and", "or", "not", "implies", "ite", "range", "everything", "empty"}
_TRANSPARENT |= {"eq", "ne", "lt", "le", "gt", "ge", "head", "tail", "cons"}
_MOST_MATCHES = 40


def same_head(a: Term, b: Term) -> bool:
    return a.op == b.op and a.data == b.data and len(a.args) == len(b.args) and a.sort.inner == b.sort.inner


def match(pattern: Term, term: Term, unknowns: Collection[Term], found: dict[Term, Term]) -> bool:
    """Extend `found` so that the pattern looks like the term. A sum with one unknown is solved for it."""
    missing = [v for v in variables(pattern) if v in unknowns and v not in found]
    if not missing:
        return pattern.sort.is_number or pattern.op == "var" or same_head(pattern, term) or term.op != "call"
    if pattern.op == "var":
        found[pattern] = term
        return fits(term.sort, pattern.sort)
    if len(missing) == 1 and pattern.op in ("add", "neg", "mul") and term.sort.is_number:
        (unknown,) = missing
        if multiple := linear(pattern).get(unknown):
            rest = substitute(pattern, {**found, unknown: const(0)})
            value = simplify(apply("mul", const(1 / multiple), difference(term, rest)))
            if not fits(value.sort, unknown.sort):
                value = apply("floor", value)
            found[unknown] = simplify(value)
            return True
    if not same_head(pattern, term):
        return False
    if pattern.op in FOLDS:
        unknowns = set(unknowns) - {pattern.args[0]}
    pairs = sorted(zip(pattern.args, term.args, strict=True), key=lambda pair: pair[0].depth)
    return all(match(a, b, unknowns, found) for a, b in pairs)


def triggers(lemma: Term) -> list[Sequence[Term]]:
    """Small sets of the lemma's subterms that together mention all its variables, or as many as can be."""
    nodes = [node for node in ground(lemma) if node.free and node.op not in _TRANSPARENT and not _scaled(node)]
    nodes = [node for node in nodes if not (node.op == "call" and node.data.about)]
    nodes = sorted(nodes, key=lambda node: node.op != "call")[:12]
    wanted = frozenset().union(*[node.free for node in nodes])
    for count in (1, 2, 3):
        sets = [some for some in itertools.combinations(nodes, count) if set(variables(*some)) == wanted]
        if sets:
            calls = [some for some in sets if all(node.op == "call" for node in some)]
            return [*(calls or sets)[:4]]
    return []


def _scaled(node: Term) -> bool:
    return node.op == "mul" and node.args[0].op == "const" and len(node.args) == 2


def matches(trigger: Sequence[Term], terms: Iterable[Term], unknowns: Collection[Term]) -> Iterator[dict[Term, Term]]:
    terms = list(terms)

    def extend(patterns: Sequence[Term], found: dict[Term, Term]) -> Iterator[dict[Term, Term]]:
        if not patterns:
            yield found
            return
        for term in terms:
            if same_head(patterns[0], term) and match(patterns[0], term, unknowns, more := dict(found)):
                yield from extend(patterns[1:], more)

    return itertools.islice(extend(trigger, {}), _MOST_MATCHES)
