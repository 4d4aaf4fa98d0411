"""Whether anything meets a statement's assumptions. If nothing does, a proof of the statement would say nothing."""

from collections.abc import Iterator
from dataclasses import replace

from algebra.terms.evaluate import Point
from algebra.terms.logic import negate
from proofs.checking import budgets
from proofs.methods.context import LEVELS, Context, Hints, Level
from proofs.methods.portfolio import prove
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import Search
from proofs.statement import Statement

_CONFIRMING_STEPS = 1_000_000  # about a second, since an engine's point may be far out
_IMPOSSIBILITY_SHARE = 0.3  # of the time that is left: most assumptions can be met, so most of it goes to the claim


def find_example(context: Context, statement: Statement) -> Point | None:
    """A point that meets the assumptions."""
    for point in _candidates(context, _denial_of_assumptions(statement)):
        if isinstance(point, dict) and context.value(statement.assume, point, _CONFIRMING_STEPS):
            return point
    return None


def is_proved_impossible(context: Context, statement: Statement, level: Level) -> bool:
    """Whether it is proved that nothing meets the assumptions. The hints are for the claim, so they are left out."""
    plain = replace(context, hints=Hints())
    goal = _denial_of_assumptions(statement).obligation
    return budgets.limited(context, _IMPOSSIBILITY_SHARE, lambda: prove(plain, goal, level)) is not None


def _denial_of_assumptions(statement: Statement) -> Statement:
    """A counterexample to this is an example for the statement."""
    return Statement(negate(statement.assume), statement.forall)


def _candidates(context: Context, denial: Statement) -> Iterator[Point | bool | None]:
    """What each way of looking for a counterexample gives, the cheapest first."""
    hunt = Hunt(context, denial)
    yield Search(denial, context.evaluator).run(budgets.SEARCH_STEPS[0])
    yield hunt.ask(LEVELS[1])
    yield hunt.probe()
    yield Search(denial, context.evaluator).run(budgets.SEARCH_STEPS[2])
