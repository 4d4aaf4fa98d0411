"""Naming wrong hints. Each warning rests on a point that evaluation has replayed, never on a failed proof."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from algebra.errors import Endless, IllPosed, OutOfTime
from algebra.limits import Deadline
from algebra.terms.definedness import at_every_step
from algebra.terms.domains import Domain, inside
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import Function, reachable
from algebra.terms.logic import conj, disj, equal, implies
from algebra.terms.text import point_text, text, value_text
from algebra.terms.tree import FALSE, TRUE, Term, apply, substitute
from proofs.checking import budgets
from proofs.checking.deciding import Decider
from proofs.claims.claim import Claim
from proofs.methods.admitted import proved_measure
from proofs.methods.context import LEVELS, Context
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import Search
from proofs.statement import Statement

_SECONDS = 5  # for all of a claim's hints, after its verdict
_SHARE = 0.7  # of the time that is left, for each kind of hint
_SEARCH_STEPS = 30_000  # a few hundredths of a second


def warnings(claim: Claim, decider: Decider | None, verdict: str, timeout: float) -> tuple[str, ...]:
    """There is no decider if the subject's rules were not found to be well formed."""
    deadline = Deadline(min(timeout, _SECONDS))
    context = Context(deadline, Evaluator(deadline))
    checks: list[Callable[[], Iterator[str]]] = []
    if claim.game:
        checks.append(partial(claim.game.wrong_hints, context))
    if decider and verdict != "invalid":
        context.hints, context.arguments = decider.context.hints, decider.context.arguments
        checks.append(partial(decider.setting.wrong_hints, context, decider.statement, verdict))
        checks.append(partial(_wrong_measures, context, decider.statement))
        if context.hints.witness and verdict != "refuted":
            checks.append(partial(_wrong_witness, context, decider.statement))
    found: list[str] = []
    for check in checks:
        with suppress(OutOfTime, IllPosed, Endless), deadline.watched():
            budgets.limited(context, _SHARE, partial(found.extend, check()))
    return tuple(found)


def first_failure(context: Context, statement: Statement) -> Point | None:
    """A point where evaluation finds the statement false or undefined: a small one, or else one from an engine."""
    point = Search(statement, context.evaluator).run(_SEARCH_STEPS)
    if point is not None:
        return point
    hunt = Hunt(context, statement)
    model = hunt.ask(LEVELS[0])
    if model is True:
        return None
    far = hunt.probe() if model is False else model
    return None if far is None else [far, *hunt.shrink(far)][-1]


def is_lower(after: Sequence[Term], before: Sequence[Term]) -> Term:
    """In lexicographic order. A measure that is lowered below 0 does not help, but is not wrong either."""
    result = FALSE
    for new, old in reversed(list(zip(after, before, strict=True))):
        result = disj(apply("lt", new, old), conj(equal(new, old), result))
    return result


def values_text(context: Context, terms: Sequence[Term], point: Point) -> str:
    values = [context.value(term, point) for term in terms]
    shown = ", ".join("undefined" if value is None else value_text(value) for value in values)
    return shown if len(terms) == 1 else f"({shown})"


def _wrong_witness(context: Context, statement: Statement) -> Iterator[str]:
    witness = context.hints.witness
    named = substitute(apply("and", inside(statement.exists), statement.holds), witness)
    point = first_failure(context, Statement(named, statement.forall, statement.assume))
    if point is not None and context.value(statement.assume, point):
        given = ", ".join(f"{v.data} = {values_text(context, [term], point)}" for v, term in witness.items())
        outside = context.value(substitute(inside(statement.exists), witness), point) is False
        fault = "is outside the domain" if outside else "does not work"
        yield f"the `witness` is wrong{point_text(point, ' at ')}: {given} {fault}"


def _wrong_measures(context: Context, statement: Statement) -> Iterator[str]:
    """Of the functions that call only themselves, and whose `decreases` did not show that they end."""
    for function in reachable(statement.body):
        is_hinted = function.measure and function.basis is None and function.first is None
        if is_hinted and function.group == (function,) and not proved_measure(function):
            yield from _wrong_measure(context, function)


def _wrong_measure(context: Context, function: Function) -> Iterator[str]:
    def demand(node: Term) -> Term:
        if node.op != "call" or node.data is not function:
            return TRUE
        there = [function.at(part, node.args) for part in function.measure]
        return implies(function.at(function.guard, node.args), is_lower(there, function.measure))

    domains = {parameter: Domain.of(parameter.sort) for parameter in function.parameters}
    lowered = at_every_step(function.body, demand)
    point = first_failure(context, Statement(lowered, domains, function.guard))
    if point is not None and context.value(function.guard, point) and context.value(lowered, point) is False:
        measure = ", ".join(map(text, function.measure))
        yield f"`decreases` of {function.name} is wrong{point_text(point, ' at ')}: a call does not lower {measure}"
