"""Claims, evaluated by canonical forms. That only tells where to look, and what is worth trying to prove."""

from collections.abc import Callable

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.canonical import CanonicalForms
from algebra.rules.graph import LEFT
from algebra.rules.valuations.sides import SideWins
from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.primitives import Value
from algebra.terms.tree import Term, apply
from proofs.methods.context import Context
from proofs.methods.searching.search import Search
from proofs.statement import Statement

_TRIAL_WORK = 20_000  # exposes nearly every wrong formula, in less time than one question to an engine


class ByForms(Evaluator):
    """Reads the game's quantities off canonical forms. The kernel is never given one."""

    def __init__(self, game: ValuedGame, deadline: Deadline, most_moves: int) -> None:
        super().__init__(deadline)
        self._forms = CanonicalForms(game.rules, deadline, most_moves)
        self._quantities = {function: quantity for quantity, function in game.functions.items()}

    def _code_of(self, function: Function) -> Callable[..., Value]:
        defined, quantity = super()._code_of(function), self._quantities.get(function)
        if quantity is None:
            return defined

        def run(*arguments: Value) -> Value:
            index, position = arguments[: len(quantity.index)], arguments[len(quantity.index) :]
            if (index and index[-1] < 0) or not self._forms.is_legal(position):
                return defined(*arguments)
            form = self._forms.at(position)
            if form is None:
                raise TooHard("a canonical form is too large")
            if isinstance(quantity, SideWins):
                return form.left_wins if quantity.side == LEFT else form.right_wins
            return form.cold == index

        self._bodies[function] = run
        return run


def fits_forms(context: Context, game: ValuedGame, condition: Term, region: Term) -> bool:
    """Whether none of the smallest positions in the region is seen to break it."""
    statement = Statement(condition, game.rules.domains, apply("and", game.rules.where, region))
    return Search(statement, ByForms(game, context.deadline, _TRIAL_WORK)).run(_TRIAL_WORK) is None
