"""Guessing a good move where engines cannot: solve its conditions for the choice, through quotients and remainders.

Each comparison is taken as an equation, and undone from the outside in. That gives many formulas, most of them wrong.
Examples pick a few, of which one is a good move at each.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import cache

from algebra.rules.graph import Rules
from algebra.terms.evaluate import Point
from algebra.terms.logic import plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const, ground, substitute, variables
from proofs.methods.closing.products import DIVISIONS, branches, divisions
from proofs.methods.closing.squares import squared
from proofs.methods.context import Context, NamedMove, Strategy

_EXAMPLES = 300  # enough that a formula which misses some kind of position is seldom taken
_JUDGES = 40  # of them compare the formulas that fit the first
_DRAWS = 4_000
_SCALES = (3, 4, 6, 8, 12, 30, 100)  # each variable draws its own, so that a heap often holds several times a parameter
_MOST_FORMULAS = 1_500  # for one move
_MOST_MOVES = 6  # besides those that leave no choice
_STEPS = 2_000
_TWO = const(2)


def has_divisors(*conditions: Term) -> bool:
    """Whether they divide by an unknown, or have a gcd."""
    return bool(divisions(*conditions)) or any(node.op == "gcd" for node in ground(*conditions))


def solved_moves(context: Context, rules: Rules, premise: Term, good: Sequence[Term]) -> Strategy | None:
    """Moves with choices, which serve where the others do not. `good` says of each move that it is a good one."""
    choices = {k for move in rules.moves for k in move.choose}
    free = [x for x in variables(premise, *good) if x not in choices or x in premise.free]
    if any(x.sort != INT for x in free):
        return None
    examples = _examples(context, premise, free)

    @cache
    def is_good(number: int, example: int, values: tuple[int, ...]) -> bool:
        point = {**examples[example], **dict(zip(rules.moves[number].choose, values, strict=True))}
        return bool(context.value(good[number], point, _STEPS))

    def serves(move: NamedMove, example: int) -> bool:
        values = tuple(context.value(choice, examples[example], _STEPS) for choice in move.choices)
        return None not in values and is_good(move.number, example, values)

    plain = [NamedMove(number, ()) for number, move in enumerate(rules.moves) if not move.choose]
    left = {e for e in range(len(examples)) if not any(serves(move, e) for move in plain)}
    offered = [
        NamedMove(number, formulas)
        for number, move in enumerate(rules.moves)
        if move.choose
        for formulas in itertools.islice(_choices(simplify(good[number]), move.choose), _MOST_FORMULAS)
    ]
    offered.sort(key=lambda move: sum(choice.size for choice in move.choices))
    chosen: dict[NamedMove, set[int]] = {}
    while uncovered := left.difference(*chosen.values()):
        context.deadline.check()
        fitting = [move for move in offered if serves(move, min(uncovered))]
        if not fitting or len(chosen) == 2 * _MOST_MOVES:
            return None
        judges = sorted(uncovered)[:_JUDGES]
        best = max(fitting, key=lambda move: sum(serves(move, e) for e in judges))
        chosen[best] = {e for e in left if serves(best, e)}
    for move in list(chosen):
        if left == set().union(*[served for other, served in chosen.items() if other != move]):
            del chosen[move]
    return tuple(sorted(chosen, key=lambda move: move.number)) if len(chosen) <= _MOST_MOVES else None


def _examples(context: Context, premise: Term, free: Sequence[Term]) -> list[Point]:
    draw, seen, examples = random.Random(0), set(), list[Point]()
    for _ in range(_DRAWS):
        values = tuple(int(scale * draw.random()) for scale in draw.choices(_SCALES, k=len(free)))
        point = dict(zip(free, values, strict=True))
        if values not in seen and context.value(premise, point, _STEPS):
            examples.append(point)
        seen.add(values)
        if len(examples) == _EXAMPLES:
            break
    return examples


def _choices(condition: Term, choose: Sequence[Term]) -> Iterator[tuple[Term, ...]]:
    """Formulas for all the choices. The first is solved for in terms of the others."""
    if not choose:
        yield ()
        return
    k, *later = choose
    for formula in dict.fromkeys(map(simplify, _borders(condition, k, later))):
        rest = simplify(substitute(condition, {k: formula})) if later else condition
        for others in _choices(rest, later):
            yield simplify(substitute(formula, dict(zip(later, others, strict=True)))), *others


def _borders(condition: Term, k: Term, later: Sequence[Term]) -> Iterator[Term]:
    """The values of k at which some part of the condition may begin to hold, or cease to."""
    yield from (ZERO, ONE)
    for node in ground(condition):
        if k not in node.free:
            continue
        if node.op in COMPARISONS and node.args[0].sort == node.args[1].sort == INT:
            gap = difference(*node.args)
            for offset in {"lt": (-1, 0), "gt": (1, 0), "le": (0, 1), "ge": (0, -1)}.get(node.op, (0,)):
                yield from _solutions(gap, const(offset), k)
            if node.op == "ne":
                yield from (*_solutions(gap, ONE, k), *_solutions(gap, const(-1), k))
            yield from _near_roots(gap, k, later)
        elif node.op == "mod" and node.sort == INT:
            yield from _solutions(node, ZERO, k)


def _near_roots(gap: Term, k: Term, later: Sequence[Term]) -> Iterator[Term]:
    """Where a square is compared with a number: its root is put near that of the number as it is before the move."""
    unmoved = dict.fromkeys([k, *later], ZERO)
    for atom in linear(gap):
        if k in atom.free and (root := squared(atom)):
            rest = from_linear({other: c / -linear(gap)[atom] for other, c in linear(gap).items() if other is not atom})
            if rest.sort != INT:
                continue
            for less, more in ((0, 0), (-1, 0), (0, 1), (0, -1)):
                near = plus(apply("isqrt", plus(substitute(rest, unmoved), less)), more)
                yield from (*_solutions(root, near, k), *_solutions(root, apply("neg", near), k))


def _solutions(term: Term, wanted: Term, k: Term) -> Iterator[Term]:
    """Values of k that may give the term this value."""
    form = linear(simplify(term))
    moving = {atom: factor for atom, factor in form.items() if k in atom.free}
    wanted = difference(wanted, from_linear({atom: c for atom, c in form.items() if atom not in moving}))
    for atom, factor in moving.items():
        parts = atom.args if atom.op == "mul" else (atom,)
        inner, *more = [part for part in parts if k in part.free]
        if more:
            continue
        scale = simplify(apply("mul", const(abs(factor)), ONE, *[part for part in parts if part is not inner]))
        signed = wanted if factor > 0 else apply("neg", wanted)
        for formula in _inverted(inner, simplify(apply("floordiv", signed, scale)), k):
            yield formula
            if scale is not ONE and len(moving) > 1:  # the other terms may make up the remainder
                rest = apply("mod", simplify(signed), scale)
                for shift in (rest, apply("add", rest, scale)):
                    yield from (apply("add", formula, shift), difference(formula, shift))
            elif scale is not ONE:
                yield plus(formula, 1)


def _inverted(atom: Term, wanted: Term, k: Term) -> Iterator[Term]:
    if atom is k:
        yield wanted
    elif atom.op == "add":
        yield from _solutions(atom, wanted, k)
    else:
        for inner, value in _inner_values(atom, wanted, k):
            if k in inner.free:
                yield from _solutions(inner, value, k)


def _inner_values(atom: Term, wanted: Term, k: Term) -> list[tuple[Term, Term]]:
    """An argument of the function, and a value of it that may give the wanted one."""
    x, y = atom.args[0], atom.args[-1]
    if atom.op in DIVISIONS and k in y.free:
        twos = apply("ipow", _TWO, apply("v2", x))
        factors = [ONE, _TWO, x, apply("floordiv", x, _TWO), twos, apply("floordiv", x, twos)]
        return [] if k in x.free else [(y, factor) for factor in factors]
    if atom.op not in (*DIVISIONS, "xor", "v2", "isqrt"):
        return [(branch, wanted) for branch in branches(atom)]
    before = simplify(substitute(x, {k: ZERO}))
    match atom.op:
        case "mod":
            same_period = apply("add", difference(before, apply("mod", before, y)), wanted)
            nearest = difference(before, apply("mod", difference(before, wanted), y))
            values = [wanted, same_period, difference(same_period, y), apply("add", same_period, y), nearest]
        case "floordiv":
            least = apply("mul", y, wanted)
            values = [least, plus(apply("add", least, y), -1), apply("add", least, apply("mod", before, y))]
        case "v2":
            power = apply("ipow", _TWO, wanted)
            values = [power, difference(before, power), apply("add", before, power)]
        case "isqrt":
            values = [apply("mul", wanted, wanted), apply("mul", wanted, plus(wanted, 2))]
        case _:
            return (
                [(x, apply("xor", wanted, y))]
                if k not in y.free
                else [(y, apply("xor", wanted, x))] * (k not in x.free)
            )
    return [(x, value) for value in values]
