"""From a claim about some positions to the positions that those can reach. All that is here is only a guess."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

from algebra.errors import TooHard, Undefined
from algebra.rules.graph import Position, Rules
from algebra.terms.domains import points
from algebra.terms.logic import conj, conjuncts
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, Term, apply, substitute
from algebra.terms.written import items_of
from proofs.methods.context import QUICK_STEPS, Context

_POINTS = 3_000  # among which the claim's own positions are sought
_STARTS = 25
_MOST_REACHED = 500


def reached_region(context: Context, rules: Rules, assumed: Term) -> Term:
    """What is left of the assumption, weakened where need be, at the positions that play comes to from small ones."""
    reached = [] if assumed is TRUE else _reached(context, rules, assumed)

    def is_kept(condition: Term) -> bool:
        return all(context.value(condition, rules.point(position)) for position in reached)

    return conj(*[next(filter(is_kept, _weakened(part)), TRUE) for part in conjuncts(assumed)])


def carried_over(rules: Rules, formula: Term, assumed: Term) -> Iterator[Term]:
    """If the assumption fixes a coordinate: formulas that shift or scale another by as much as that one has moved."""
    for part in conjuncts(assumed):
        if (
            part.op == "eq"
            and part.args[0] in rules.domains
            and part.args[1].op == "const"
            and part.args[0].sort == INT
        ):
            moved, start = part.args
            for x in rules.coordinates:
                if x in formula.free and x is not moved and x.sort == INT:
                    gone = difference(moved, start)
                    values = [difference(x, gone), simplify(apply("add", x, gone))]
                    if start is ONE:
                        values += [apply("floordiv", top, moved) for top in (x, simplify(apply("add", x, gone)))]
                    yield from (substitute(formula, {x: value}) for value in values)


def _weakened(part: Term) -> Iterator[Term]:
    yield part
    if part.op == "eq" and part.args[0].sort == INT:
        yield from (apply(op, *part.args) for op in ("le", "ge"))
    if part.op == "member" and part.args[0].sort == INT and items_of(part.args[1])[0]:
        yield apply("le", part.args[0], simplify(apply("greatest", part.args[1])))
        yield apply("ge", part.args[0], simplify(apply("least", part.args[1])))


def own_positions(context: Context, rules: Rules, assumed: Term) -> list[Position]:
    """The smallest that meet the assumption."""
    first = itertools.islice(points(list(rules.domains.values())), _POINTS)
    own = (position for position in first if context.value(conj(rules.where, assumed), rules.point(position)))
    return list(itertools.islice(own, _STARTS))


def _reached(context: Context, rules: Rules, assumed: Term) -> list[Position]:
    reached = own_positions(context, rules, assumed)
    seen = set(reached)
    context.evaluator.allow(4 * QUICK_STEPS)
    with suppress(TooHard, Undefined):
        for position in reached:
            new = [option for option in rules.options(position, context.evaluator) if option not in seen]
            seen.update(new)
            reached += new if len(reached) < _MOST_REACHED else []
    return reached
