"""From what the search found to the kernel's proof: a general theorem at one game, and its premise evaluated."""

import time
from collections.abc import Mapping
from functools import cache

from algebra.errors import TooHard
from algebra.heaps.codes import Moves
from algebra.heaps.rules import VARIABLES, G, H, literals, written
from algebra.limits import deep_stack
from algebra.oracles import SPLIT_HEAPS
from algebra.terms.domains import NAT, Domain
from algebra.terms.sorts import INT
from algebra.terms.tree import substitute
from proofs import kernel
from proofs.checking import report
from proofs.claims.result import Result
from proofs.heaps import theorems
from proofs.kernel import Theorem
from proofs.methods.definitions import admit
from proofs.statement import Statement
from proofs.subjects.game import periodicity
from proofs.subjects.game.periodicity import own_context

_DIFFER = f"alike({G}, {H}, n) and not {theorems.SAME}"


@cache
def _least_period() -> Theorem:
    return theorems.least_period(own_context(), periodicity.for_every_game())


@cache
def _sameness() -> Theorem:
    return theorems.sameness(own_context(), periodicity.for_every_game())


@cache
def _about(holds: str) -> tuple[list[Theorem], tuple[str, ...]]:
    """The equations of the functions in a statement, and their definitions in words."""
    general = Statement(written(holds), {variable: Domain.of(variable.sort) for variable in VARIABLES.values()})
    return admit(own_context(), general.body)[0], report.definitions(general)


def assumed(*games: Moves) -> list[str]:
    """What makes `heap_value` the Grundy value of these games, and is not proved."""
    return [SPLIT_HEAPS] if any(game.two for game in games) else []


def _proved(
    name: str,
    holds: str,
    forall: Mapping[str, Domain],
    games: list[Moves],
    numbers: Mapping[str, int],
    general: Theorem | None,
    since: float,
) -> Result:
    context, values = own_context(), literals(*games, **numbers)
    statement = Statement(substitute(written(holds), values), {VARIABLES[v]: domain for v, domain in forall.items()})
    theorem: Theorem | None
    if not forall:
        method, theorem = "evaluation", kernel.evaluate(statement.body, {}, context.evaluator)
    elif general is None:
        method, theorem = "simplification", context.close(statement.obligation, [], None)
    else:
        instance = kernel.instantiate(general, values)
        finite = kernel.evaluate(instance.term.args[0], {}, context.evaluator)
        method, theorem = "the periodicity theorem", context.glue(statement.obligation, [instance, finite])
    if theorem is None:
        raise TooHard(context.deadline.fault or "the periodicity theorem could not be applied")
    equations, definitions = _about(holds)
    example = {variable: domain.low for variable, domain in statement.forall.items()}
    proof = kernel.prove(statement, theorem, equations, example, context.evaluator)
    return Result(
        id=name,
        statement=str(statement),
        verdict="proved",
        method=method,
        rests_on=tuple(sorted([*proof.rests_on, *assumed(*games)])),
        seconds=time.monotonic() - since,
        definitions=definitions,
        _evidence=proof,
    )


def prove_least(name: str, game: Moves, preperiod: int, period: int, since: float) -> Result:
    """Raises kernel.Fails unless these are the least pre-period and period."""
    with deep_stack():
        forall, numbers = {"start": NAT, "step": Domain(INT, 1)}, {"s": preperiod, "p": period, "t": game.reach}
        return _proved(name, theorems.LEAST, forall, [game], numbers, _least_period(), since)


def prove_same(name: str, first: Moves, second: Moves, preperiod: int, period: int, since: float) -> Result:
    with deep_stack():
        numbers = {"s": preperiod, "p": period, "t": max(first.reach, second.reach)}
        return _proved(name, theorems.SAME, {"n": NAT}, [first, second], numbers, _sameness(), since)


def prove_identical(name: str, game: Moves, since: float) -> Result:
    with deep_stack():
        return _proved(name, theorems.SAME, {"n": NAT}, [game, game], {}, None, since)


def prove_first_difference(name: str, first: Moves, second: Moves, heap: int, since: float) -> Result:
    with deep_stack():
        return _proved(name, _DIFFER, {}, [first, second], {"n": heap}, None, since)
