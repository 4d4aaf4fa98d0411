"""The class of a family's member: how Left and Right fare on large heaps, or whether any position is drawn.

A class is given only with a proved claim that states it.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from algebra.discovery.sequences import finite, period_of
from algebra.discovery.writing import remainder, written
from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard, Undefined
from algebra.limits import Deadline, deep_stack
from algebra.rules.graph import SIDES, Rules
from algebra.rules.turns import other
from algebra.rules.valuations.draws import Draws
from algebra.rules.valuations.sides import Partizan
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.logic import conj, disj, negate
from algebra.terms.sorts import BOOL
from algebra.terms.text import text, value_text
from algebra.terms.tree import TRUE, Term, var
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.discovery.boxes import Boxes
from proofs.discovery.outcomes import who_wins
from proofs.discovery.sampling import Tabler
from proofs.methods.context import Context
from proofs.methods.direct import operators
from proofs.render.discoveries import stating
from proofs.subjects.game.game import Game

_NAME = "class"  # of the claim
_LETTERS = "PRLN"  # by a number that has 2 if Left wins moving first, and 1 if Right does
_MOST_GUESSES = 3


class Classified(NamedTuple):
    fields: dict[str, Any]  # of the member's line; none unless the claim is proved
    results: Sequence[Result]


def classify(game: Game, timeout: float) -> Classified:
    """Faults in the rules are left for the discovery to report."""
    deadline, rules = Deadline(timeout), game.rules
    context = Context(deadline, Evaluator(deadline))
    with suppress(TooHard, OutOfTime, IllPosed, Endless, Undefined, InputError), deep_stack():
        if not game.valuation.must_end:
            return _by_draws(context, game)
        if rules.is_partizan and rules.on_naturals and len(rules.coordinates) == 1:
            return _by_large_heaps(context, game)
    return Classified({}, ())


def class_of(cycle: str) -> str:
    """Of outcomes that repeat for ever, as Duchêne, Heinrich, Nowakowski and Parreau name them."""
    if "L" in cycle and "R" in cycle:
        return "fair"
    for side in SIDES:
        if (letter := side[0].upper()) in cycle:
            return f"{side.title()} dominates {'strongly' if set(cycle) == {letter} else 'weakly'}"
    return "ultimately impartial"


def _checked(context: Context, game: Game, **stated: Any) -> Result:
    context.deadline.check()
    return Checker(context.deadline.remaining()).check(Claim(game=game, name=_NAME, **stated))


def _if_proved(result: Result, fields: dict[str, Any]) -> Classified:
    return Classified(fields if result.verdict == "proved" else {}, [result])


def _by_large_heaps(context: Context, game: Game) -> Classified:
    """The claim shows that the cycle goes on for ever, and the table that it starts no sooner."""
    valued, (heap,), sides = game.valued(context), game.rules.coordinates, who_wins(game.valuation)
    tabler = Tabler(valued.rules, game.valuation, sides[0], Boxes(context, valued))
    for _ in range(_MOST_GUESSES):
        heaps = tabler.sample.points[0]
        left, right = wins = [tabler.sample_of(side).values for side in sides]
        if not len(heaps) or np.ptp(heaps) >= len(heaps) or not (found := period_of(2 * left + right)):
            break
        start, period = found
        preperiod, once = int(heaps[start]), slice(start, start + period)
        formulas = [finite(remainder(heap, period), np.roll(each[once], preperiod)) for each in wins]
        texts = {side.name: written(formula) for side, formula in zip(sides, formulas, strict=True) if formula}
        if len(texts) < len(sides):
            break
        (holds,) = stating(texts).values()
        if game.rules.where is not TRUE or game.rules.domains[heap].high is not None:  # then heaps might stop
            holds += f" and {sides[0].name}({heap.data} + {period}) == {sides[0].name}"
        result = _checked(context, game, holds=holds, assume=f"{heap.data} >= {preperiod}")
        if result.verdict != "refuted":
            cycle = "".join(_LETTERS[number] for number in 2 * left[once] + right[once])
            return _if_proved(
                result, {"class": class_of(cycle), "preperiod": preperiod, "period": period, "cycle": cycle}
            )
        if not tabler.include(list((result.counterexample or {}).values())):
            break
    return Classified({}, ())


def _by_draws(context: Context, game: Game) -> Classified:
    valuation = game.valuation
    if isinstance(valuation, Draws):
        drawn = valuation.drawn.name
    else:
        assert isinstance(valuation, Partizan)
        condition = _drawn_for_a_side(game.valued(context).rules, valuation, len(game.board.position))
        if not operators(condition).isdisjoint(game.names):
            raise TooHard("one of the game's own names hides a built-in function")
        drawn = text(condition)
    result = _checked(context, game, holds=f"not ({drawn})")
    if result.verdict != "refuted":
        return _if_proved(result, {"class": "no draws"})
    position = {name: value_text(value) for name, value in (result.counterexample or {}).items()}
    result = _checked(context, game, holds=drawn, assume=[f"{name} == {value}" for name, value in position.items()])
    return _if_proved(result, {"class": "some draws", "drawn_at": position})


def _drawn_for_a_side(rules: Rules, valuation: Partizan, size: int) -> Term:
    """A player who cannot win draws just if some move leaves the other no win. A position has `size` coordinates."""
    names = dict(zip(SIDES, [each.name for each in who_wins(valuation)], strict=True))
    cases = []
    for side in SIDES:
        escapes = []
        for move in rules.moves:
            if move.is_open_to(side):
                reply = Function(names[other(side)], rules.coordinates[:size], BOOL)  # only to be written
                escapes.append(move.over("any", negate(reply(*move.to[:size]))))
        cases.append(conj(negate(var(names[side], BOOL)), disj(*escapes)))
    return disj(*cases)
