"""Guesses at a winning move, where a proof shows only that there is one. Nothing here is trusted."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from algebra.rules.graph import Rules
from algebra.terms.functions import inline
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, ground
from proofs.methods.context import NamedMove


def solved(rules: Rules, targets: Sequence[Term]) -> list[NamedMove]:
    """The moves with no choice. For each with one: the values that solve an equation of the target, then 0 and 1."""
    plain, solving, least = [], [], []
    for number, move in enumerate(rules.moves):
        if not move.choose:
            plain.append(NamedMove(number, ()))
        elif len(move.choose) == 1:
            values = _from_equations(move.choose[0], inline(targets[number]))
            solving += [NamedMove(number, (value,)) for value in values]
            least += [NamedMove(number, (value,)) for value in (ZERO, ONE)]
    return list(dict.fromkeys([*plain, *solving, *least]))


def _from_equations(k: Term, condition: Term) -> Iterator[Term]:
    for node in ground(condition):
        if node.op == "eq" and node.args[0].sort == node.args[1].sort == INT:
            for left, right in (node.args, node.args[::-1]):
                yield from (value for value in _solutions(k, left, right) if k not in value.free)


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
