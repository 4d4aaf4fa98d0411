"""The smallest values at which a line fails."""

import itertools
from typing import NamedTuple

from algebra.errors import TooHard, Undefined
from algebra.terms.domains import Domain, Domains, points
from algebra.terms.evaluate import Point
from algebra.terms.text import point_text, text, value_text
from algebra.terms.tree import Term, variables
from proofs.methods.context import LEVELS, Context
from proofs.methods.searching.hunt import Hunt
from proofs.statement import Statement
from proofs.written.shapes import is_comparison


class Effort(NamedTuple):
    points: int
    steps: int  # of the evaluator, for all of them
    asks_engines: bool


GLANCE, SEARCH = Effort(60, 20_000, False), Effort(6_000, 400_000, True)


def smallest_failure(context: Context, domains: Domains, premise: Term, claim: Term, effort: Effort) -> Point | None:
    """A point that meets the premise, and at which the claim is false or has no value."""
    domains = {**domains, **{v: Domain.of(v.sort) for v in variables(premise, claim) if v not in domains}}
    last = context.evaluator.steps + effort.steps
    for values in itertools.islice(points(list(domains.values())), effort.points):
        point = dict(zip(domains, values, strict=True))
        if context.value(premise, point, effort.steps // 4) and context.fails(claim, point, effort.steps // 4):
            return point
        if context.evaluator.steps > last:
            break
    if not effort.asks_engines or not domains:
        return None
    hunt = Hunt(context, Statement(claim, domains, premise))
    far = hunt.ask(LEVELS[0])
    found = far if isinstance(far, dict) else hunt.probe()
    nearest = found and [found, *hunt.shrink(found)][-1]
    return nearest if nearest and context.value(premise, nearest) else None


def how_it_fails(context: Context, link: Term, point: Point) -> str:
    """What follows `at k = 1`."""
    context.evaluator.allow(SEARCH.steps)
    try:
        context.evaluator.value(link, point)
        if not is_comparison(link):
            subjects = [arg for arg in (link.args[0].args if link.op == "not" else link.args)[:1] if arg.sort.is_number]
            values = [f"{text(each)} is {value_text(context.evaluator.value(each, point))}" for each in subjects]
            return next(iter(values), "it does not hold")
        left, right = (value_text(context.evaluator.value(side, point)) for side in link.args)
    except Undefined as error:
        return f"it has no value: {error}"
    except TooHard:
        return "it does not hold"
    return f"the left side is {left} and the right side is {right}"


def at_point(point: dict[str, object]) -> str:
    return f"at {point_text(point)} " if point else ""
