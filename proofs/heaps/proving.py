"""From what the search found to the kernel's proof: a general theorem at one game, and its premise evaluated."""

import time
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from functools import cache, lru_cache

from algebra.errors import TooHard
from algebra.heaps import rules
from algebra.heaps.codes import Moves
from algebra.heaps.rules import VARIABLES, G, H, literals, written
from algebra.limits import deep_stack
from algebra.oracles import SPLIT_HEAPS
from algebra.terms.domains import NAT, Domain
from algebra.terms.sorts import INT
from algebra.terms.tree import substitute
from proofs import kernel
from proofs.checking import report
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.heaps import theorems
from proofs.kernel import Theorem
from proofs.methods.definitions import admit
from proofs.statement import Statement
from proofs.subjects.game import periodicity
from proofs.subjects.game.game import Game
from proofs.subjects.game.periodicity import own_context
from proofs.subjects.moves import Move

_LONGEST_TIED = 30  # digits of a code; the proof about its ordinary game takes a second, and grows with them
_TIES_KEPT = 8  # so that comparing one code with many proves its own only once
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


def game_of(name: str, takes: Sequence[Set[int]]) -> Game:
    """The ordinary game of a code.

    `takes` has the numbers of stones that a move may take, if it leaves no heap, one heap, and so on.
    """
    return Game(
        name=name, position="n", moves=[_move(left, sorted(sizes)) for left, sizes in enumerate(takes) if sizes]
    )


def _move(left: int, sizes: Sequence[int]) -> Move:
    """It takes t stones. Of two heaps that it leaves, the smaller is i; of three, two are i and j."""
    if left == 0:
        return Move(name="leave no heap", when=f"n in {sizes}", into=[])
    choose, taken, takes = [], str(sizes[0]), ""
    if len(sizes) > 1:
        choose, taken, takes = ["t"], "t", f"{sizes[0]} <= t <= {sizes[-1]} and t in {sizes} and "
    if left == 1:
        return Move(name="leave one heap", choose=choose, when=f"{takes}{taken} < n", to=f"n - {taken}")
    if left == 2:
        when = f"{takes}1 <= i and 2*i + {taken} <= n"
        return Move(name="leave two heaps", choose=[*choose, "i"], when=when, into=["i", f"n - {taken} - i"])
    when, into = f"{takes}1 <= i <= j and i + j + {taken} < n", [f"n - {taken} - i - j", "i", "j"]
    return Move(name="leave three heaps", choose=[*choose, "i", "j"], when=when, into=into)


def assumed(*games: Moves) -> list[str]:
    """What makes `heap_value` the Grundy value of these games, and is not proved."""
    return [SPLIT_HEAPS] if any(game.two for game in games) else []


def without_citation(result: Result, *games: Moves) -> Result:
    """A proof no longer cites Sprague and Grundy, if the ordinary game of each code is proved to have its values."""
    splitting = [game for game in games if game.two]
    if result.verdict != "proved" or not splitting or any(game.reach > _LONGEST_TIED for game in splitting):
        return result
    since, ties = time.monotonic(), [_tie(game) for game in splitting]
    if any(tie.verdict != "proved" for tie in ties):
        return result
    rests_on = {name for each in (result, *ties) for name in each.rests_on} - {SPLIT_HEAPS}
    return replace(result, rests_on=tuple(sorted(rests_on)), seconds=result.seconds + time.monotonic() - since)


@lru_cache(_TIES_KEPT)
def _tie(game: Moves) -> Result:
    takes = [game.none, game.one, game.two]
    sets = ", ".join(str(set(sizes)) for sizes in takes)
    claim = Claim(game=game_of(game.name, takes), using=[rules.heap_value], grundy=f"heap_value({sets}, n)")
    return Checker().check(claim)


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
