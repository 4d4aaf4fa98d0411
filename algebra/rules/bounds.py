"""Guessing the range of a move's chosen variables from its condition. Whoever uses a guess must prove it complete."""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence
from functools import reduce

from algebra.rules.best import few_choices
from algebra.rules.graph import Move
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, implies, negate, plus
from algebra.terms.signatures import OPPOSITE
from algebra.terms.simplify import Linear, difference, from_linear, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const, ground, replace, substitute

Case = list[Linear]  # sums that are all at least 0

_MOST_CASES = 128
_MOST_INEQUALITIES = 200


def linear_bounds(when: Term, variable: Term, later: Sequence[Term]) -> tuple[Term | None, Term | None]:
    """The least and the greatest value of the variable, in terms that mention neither it nor the later ones.

    The condition is split into cases of linear inequalities, and Fourier-Motzkin elimination removes the later
    variables from each. What is not linear is dropped, which can only widen the range.
    """
    unknowns = frozenset({variable, *later})
    lows: list[Term | None] = []
    highs: list[Term | None] = []
    for case in _cases(simplify(when), unknowns):
        for other in later:
            case = _eliminated(case, other)
        lows.append(_extreme("max", [_solved(form, variable) for form in case if form.get(variable, 0) > 0]))
        highs.append(_extreme("min", [_solved(form, variable) for form in case if form.get(variable, 0) < 0]))
    return (_extreme("min", lows), _extreme("max", highs)) if lows else (ONE, ZERO)


def guessed_bounds(when: Term, choices: Sequence[Term]) -> tuple[tuple[Term, Term], ...]:
    """For each choice in turn, a low <= k < high. There are none at all if a choice lacks an end."""
    bounds = []
    for number, choice in enumerate(choices):
        least, greatest = linear_bounds(when, choice, choices[number + 1 :])
        if least is None or greatest is None:
            return ()
        bounds.append((least, plus(greatest, 1)))
    return tuple(bounds)


def _extreme(op: str, terms: Sequence[Term | None]) -> Term | None:
    known = [term for term in dict.fromkeys(terms) if term]
    if not known or None in terms:
        return None
    return simplify(reduce(lambda a, b: apply(op, a, b), sorted(known, key=lambda term: term.op != "const")))


def _solved(form: Linear, variable: Term) -> Term:
    rest = from_linear({atom: -multiple / form[variable] for atom, multiple in form.items() if atom is not variable})
    return simplify(apply("ceil" if form[variable] > 0 else "floor", rest))


def _eliminated(case: Case, variable: Term) -> Case:
    above, below = ([form for form in case if form.get(variable, 0) * sign > 0] for sign in (1, -1))
    combined = [
        {atom: value for atom in {**a, **b} if (value := a.get(atom, 0) * -b[variable] + b.get(atom, 0) * a[variable])}
        for a, b in itertools.product(above, below)
    ]
    return ([form for form in case if variable not in form] + combined)[:_MOST_INEQUALITIES]


def _cases(term: Term, unknowns: frozenset[Term], true: bool = True) -> list[Case]:
    op, args = term.op, term.args
    if op == "const":
        return [[]] if term.data == true else []
    if term.free.isdisjoint(unknowns):
        return [[]]
    if op == "not":
        return _cases(args[0], unknowns, not true)
    if op in ("implies", "ite"):
        options = [negate(args[0]), args[1]]
        if op == "ite":
            options = [apply("and", args[0], args[1]), apply("and", negate(args[0]), args[2])]
        return _cases(apply("or", *options), unknowns, true)
    if op in ("and", "or"):
        parts = [_cases(arg, unknowns, true) for arg in args]
        if (op == "or") == true:
            return [case for part in parts for case in part]
        while math.prod(map(len, parts)) > _MOST_CASES:
            parts.remove(max(parts, key=len))
        return [[form for case in cases for form in case] for cases in itertools.product(*parts)]
    if op in OPPOSITE and args[0].sort.is_number:
        return _comparison(apply(op if true else OPPOSITE[op], *args), unknowns)
    return [[]]


def _comparison(term: Term, unknowns: frozenset[Term]) -> list[Case]:
    for node in ground(term) if term.size < 60 else []:
        if node.op in ("abs", "min", "max", "ite") and not node.free.isdisjoint(unknowns):
            test, *branches = _as_conditional(node)
            sides = [replace(term, {node: branch}) for branch in branches]
            return _cases(simplify(apply("ite", test, *sides)), unknowns)
    gap = difference(*term.args)
    form = linear(gap)
    if term.op == "ne" or any(atom.op != "var" and not atom.free.isdisjoint(unknowns) for atom in form):
        return [[]]
    strict = int(term.op in ("lt", "gt") and gap.sort == INT)
    signs = {"eq": (1, -1), "lt": (-1,), "le": (-1,)}.get(term.op, (1,))
    return [[linear(simplify(plus(apply("mul", const(sign), gap), -strict))) for sign in signs]]


def _as_conditional(node: Term) -> Sequence[Term]:
    a, b = (node.args[0], apply("neg", node.args[0])) if node.op == "abs" else node.args[:2]
    return node.args if node.op == "ite" else (apply("le" if node.op == "min" else "ge", a, b), a, b)


def rough_limits(size: Term) -> Iterator[Term]:
    """Where the condition is not linear: limits to try on a variable's absolute value, tightest first."""
    yield from (ZERO, apply("bit_length", size), apply("isqrt", size), size, apply("mul", size, size))


def constant_bounds(move: Move) -> list[tuple[Term, Term]] | None:
    """Each choice's least and greatest value, if the conditions on the choices alone leave few ways to move."""
    alone = conj(*[part for part in conjuncts(inline(move.when)) if part.free <= set(move.choose)])
    extremes = []
    for choice in move.choose:
        least, greatest = linear_bounds(alone, choice, [k for k in move.choose if k is not choice])
        if least is None or greatest is None:
            return None
        extremes.append((least, greatest))
    return None if few_choices(_within(move, extremes)) is None else extremes


def few_ways(move: Move) -> list[tuple[Term, ...]] | None:
    """The choices that the conditions on the choices alone allow, if they are few."""
    extremes = constant_bounds(move)
    return None if extremes is None else few_choices(_within(move, extremes))


def written_out(move: Move, op: str, body: Term) -> Term:
    """`any` or `all` over the ways to make a move, with no quantifier if they are few. It is only a guess at that."""
    if not move.choose or (ways := few_ways(move)) is None:
        return move.over(op, body)
    part = inline(conj(move.when, body) if op == "any" else implies(move.when, body))
    return (disj if op == "any" else conj)(*[simplify(substitute(part, move.chosen(way))) for way in ways])


def _within(move: Move, extremes: Sequence[tuple[Term, Term]]) -> Move:
    return dataclasses.replace(move, bounds=tuple((least, simplify(plus(greatest, 1))) for least, greatest in extremes))
