"""Games that are given only as a Python function of their options."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from algebra.errors import IllPosed
from algebra.rules import graph
from algebra.rules.graph import Position, Rules, position_text
from algebra.rules.solving import Searched
from algebra.source import quoted
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import Term
from proofs.subjects.game.setting import Played


def programmed(rules: Rules, where: Term, size: int, function: Callable[..., Iterable[Any]]) -> Played:
    """`size` is the length of a position without the parameters."""
    evaluator = Evaluator()

    def options(position: Position, _: Evaluator | None = None) -> list[Position]:
        found = []
        if not isinstance(following := function(*position), Iterable):
            raise IllPosed(f"the options of {position_text(position)} are {quoted(following)}, not a list of positions")
        for given in following:
            option = (*_numbers(given), *position[size:])
            if len(option) != len(position) or not evaluator.value(
                rules.legal, dict(zip(rules.coordinates, option, strict=True))
            ):
                raise IllPosed(
                    f"an option of {position_text(position)} is {quoted(given)}, which is not a legal position"
                )
            found.append(option)
        return found

    solvers = {name: Searched(options, rules.misere, name == "grundy") for name in graph.outcome_names(rules)}
    names = {name: graph.opaque_function(name, rules, solver)(*rules.coordinates) for name, solver in solvers.items()}
    setting = Played(rules, where, names, options)
    setting.doubt = "a game given as a Python function cannot be proved about; write its `moves` for a proof"
    return setting


def _numbers(option: Any) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, option if isinstance(option, Iterable) else [option]))
    except TypeError:
        raise IllPosed(f"an option is {quoted(option)}, which is not made of integers") from None
