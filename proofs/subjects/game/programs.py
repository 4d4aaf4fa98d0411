"""Games that are given only as a Python function of their options."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from algebra.errors import IllPosed
from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.valuations import Valuation
from algebra.rules.valued import programmed_game
from algebra.source import quoted
from algebra.terms.evaluate import Evaluator
from algebra.threads import per_thread
from proofs.subjects.game.setting import GameSetting


def programmed(rules: Rules, valuation: Valuation, size: int, function: Callable[..., Iterable[Any]]) -> GameSetting:
    """`size` is the length of a position without the parameters."""

    def options(position: Position) -> list[Position]:
        following = function(*position)
        if not isinstance(following, Iterable):
            raise IllPosed(f"the options of {position_text(position)} are {quoted(following)}, not a list of positions")
        found = []
        for given in following:
            option = (*_numbers(given), *position[size:])
            if len(option) != len(position) or not own_evaluator().value(rules.legal, rules.point(option)):
                here = position_text(position)
                raise IllPosed(f"an option of {here} is {quoted(given)}, which is not a legal position")
            found.append(option)
        return found

    own_evaluator = per_thread(Evaluator)
    doubt = "a game given as a Python function cannot be proved about; write its `moves` for a proof"
    return GameSetting(programmed_game(rules, valuation, options), size, doubt)


def _numbers(option: Any) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, option if isinstance(option, Iterable) else [option]))
    except TypeError:
        raise IllPosed(f"an option is {quoted(option)}, which is not made of integers") from None
