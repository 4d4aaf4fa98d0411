"""The first terms of a sequence, as plain data that the worker can compute with."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from algebra.engines.rational import Formula, Formulas
from algebra.errors import Endless, TooHard, Undefined
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, inline, reachable
from algebra.terms.primitives import bits
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import simplify
from algebra.terms.text import ATOM, text
from algebra.terms.tree import FALSE, Term, const, substitute

COUNT = 48  # terms
_LONGEST_TERM = 1 << 13  # bits
_MOST_STEPS = 100_000  # of the evaluator
_MOST_CALLS = 2_000
_MOST_SYMBOLS = 8


class Terms(NamedTuple):
    """Each unknown in the formulas is a symbol, such as `q` or `sqrt(2)`, or a call that has a formula of its own."""

    index_name: str
    first: int
    values: list[Formula]
    symbols: dict[int, str]
    calls: dict[int, Formula]
    takes_roots: bool = False  # whether (q**2)**n is written q**(2*n), so that several sequences have one base


class Guess(NamedTuple):
    text: str
    start: int
    poles: list[tuple[str, Fraction]]  # a symbol, and a value of it at which the text divides by zero


def unfold(function: Function, first: int, others: Sequence[Term], deadline: Deadline) -> Terms:
    """Up to COUNT terms, with `others` after the index. Raises TooHard if they are not rational in a few symbols."""
    index = function.parameters[0].data
    calls = [function(const(n), *others) for n in range(first, first + COUNT)]
    if not calls[0].free and (numbers := _numbers(calls, deadline)) is not None:
        return Terms(index, first, numbers, {}, {})
    formulas = Formulas()
    terms, known = Terms(index, first, [], {}, {}), 0
    for call in calls:
        value = formulas.of(simplify(inline(call)))
        while known < len(formulas.unknowns):
            deadline.check()
            unknown = next(islice(formulas.unknowns, known, None))
            if unknown.op == "call":
                if simplify(unknown.data.at(unknown.data.guard, unknown.args)) is FALSE or known > _MOST_CALLS:
                    return terms
                terms.calls[known] = formulas.of(simplify(inline(unknown.data.at(unknown.data.body, unknown.args))))
            elif reachable(unknown) or len(terms.symbols) == _MOST_SYMBOLS:
                raise TooHard("the terms are not rational functions of the parameters")
            else:
                terms.symbols[known] = text(unknown, level=ATOM)
            known += 1
        terms.values.append(value)
    return terms


def rule_of(function: Function) -> Term:
    """The body without the cases for the first indices."""
    index, rule = function.parameters[0], simplify(inline(function.body))
    while rule.op == "ite" and rule.args[0].op in COMPARISONS:
        sides = [side for side in rule.args[0].args if side.op != "const"]
        if sides != [index]:
            break
        is_late = simplify(substitute(rule.args[0], {index: const(1 << 64)})) is not FALSE
        rule = rule.args[1 if is_late else 2]
    return rule


def _numbers(calls: Sequence[Term], deadline: Deadline) -> list[Formula] | None:
    """The values, as far as they exist and are short. None if one is irrational."""
    evaluator = Evaluator(deadline)
    evaluator.allow(_MOST_STEPS)
    numbers: list[Formula] = []
    with suppress(Undefined, TooHard, Endless):
        for call in calls:
            if not isinstance(value := evaluator.value(call), int | Fraction):
                return None
            if bits(value) > _LONGEST_TERM:
                break
            numbers.append(Fraction(value))
    return numbers
