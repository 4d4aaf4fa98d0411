"""Guesses at a winning move, where a proof shows only that there is one. Nothing here is trusted."""

from collections.abc import Iterator
from functools import partial, reduce

from algebra.rules.graph import Move, Rules
from algebra.terms.functions import inline
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, ground

Named = tuple[Move, tuple[Term, ...]]  # a move with a formula for each of its choices


def solved(rules: Rules, target: Term) -> list[Named]:
    """For each move with one choice: the values that solve an equation of the target, and then 0 and 1."""
    single = [move for move in rules.moves if len(move.choose) == 1]
    guesses = [
        (move, (value,))
        for move in single
        for node in ground(inline(rules.after(move, target)))
        if node.op == "eq" and node.args[0].sort == node.args[1].sort == INT
        for left, right in (node.args, node.args[::-1])
        for value in _solutions(move.choose[0], left, right)
        if move.choose[0] not in value.free
    ]
    return list(dict.fromkeys([*guesses, *[(move, (value,)) for move in single for value in (ZERO, ONE)]]))


def _solutions(k: Term, left: Term, right: Term) -> Iterator[Term]:
    """By undoing an XOR, or an addition."""
    if left.op == "xor":
        parts = _operands(left)
        for number, part in enumerate(parts):
            others = [*parts[:number], *parts[number + 1 :], *[right] * (right is not ZERO)]
            yield from _solutions(k, part, reduce(partial(apply, "xor"), others))
    elif (factor := linear(simplify(left)).get(k)) in (1, -1):
        yield difference(right, difference(left, k)) if factor == 1 else difference(apply("add", left, k), right)


def _operands(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _operands(arg)] if term.op == "xor" else [term]
