"""Asking the worker for closed forms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from algebra.engines import workers
from algebra.errors import Endless, TooHard, Undefined
from algebra.limits import Deadline, deep_stack
from algebra.recurrences import halving, squaring
from algebra.recurrences.unfolding import Guess, Terms, unfold
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.sorts import INT, fits
from algebra.terms.text import text
from algebra.terms.tree import Term, const

WORKER = "algebra.recurrences.worker"
_SECONDS = 8
_STEPS = 100_000  # of the evaluator


def propose(function: Function, first: int, deadline: Deadline) -> Iterator[tuple[str, int]]:
    """Closed forms that fit the first terms, best first: a text in the parameters, and the index from which it fits.

    The index is the first parameter, and the others stay symbolic. A form may fail for some of their values: it
    may have a pole, or a root of a negative number. Where a pole is at a rational value of one parameter, a later
    guess adds that case. Raises OutOfTime at the deadline.
    """
    if not function.sort.is_number or not function.parameters or function.parameters[0].sort != INT:
        return
    yield from not_linear(function, first, deadline)
    others = function.parameters[1:]
    guesses = _guesses(function, first, others, deadline)
    yield from ((guess.text, guess.start) for guess in guesses)
    if guesses and (completed := _with_poles(guesses[0], function, first, deadline)):
        yield completed


def not_linear(function: Function, first: int, deadline: Deadline) -> list[tuple[str, int]]:
    """For a rule that halves the index, or squares the term."""

    def relations(rows: list[list[Fraction]]) -> list[list[int]]:
        found: list[list[int]] = workers.run(WORKER, "relations", (rows,), deadline, _SECONDS)
        return found

    evaluator = Evaluator(deadline)
    evaluator.allow(_STEPS)
    with suppress(TooHard, Undefined, Endless), deep_stack():
        if halving.halves(function):
            return list(halving.closed_forms(function, first, evaluator, relations))
        return list(squaring.closed_forms(function, first, evaluator))
    return []


def _guesses(function: Function, first: int, others: Sequence[Term], deadline: Deadline) -> list[Guess]:
    try:
        with deep_stack():
            return guesses_for(unfold(function, first, others, deadline), deadline)
    except TooHard:
        return []


def guesses_for(terms: Terms, deadline: Deadline) -> list[Guess]:
    try:
        guesses: list[Guess] = workers.run(WORKER, "guess", (terms,), deadline, _SECONDS)
    except TooHard:
        return []
    return guesses


def _with_poles(general: Guess, function: Function, first: int, deadline: Deadline) -> tuple[str, int] | None:
    """The general form, after a case for each of its poles at which the sequence has a closed form of its own."""
    cases, start = [], general.start
    for name, value in general.poles:
        others = [_fixed(parameter, name, value) for parameter in function.parameters[1:]]
        if tuple(others) != function.parameters[1:] and (found := _guesses(function, first, others, deadline)):
            cases.append(f"{found[0].text} if {name} == {text(const(value))} else ")
            start = max(start, found[0].start)
    return ("".join(cases) + general.text, start) if cases else None


def _fixed(parameter: Term, name: str, value: Fraction) -> Term:
    return const(value) if parameter.data == name and fits(const(value).sort, parameter.sort) else parameter
