"""What claims about a game are read and decided in."""

from collections.abc import Callable
from contextlib import suppress

from algebra.errors import TooHard, Undefined
from algebra.rules.graph import Rules
from algebra.rules.positions import Positions
from algebra.rules.valuations import Valuation
from algebra.rules.valued import ValuedGame, defined_game
from algebra.terms.evaluate import Point
from algebra.terms.logic import equal
from algebra.terms.sorts import REAL, Sort
from algebra.terms.tree import Term
from proofs.claims.subject import Candidate, Setting
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.statement import Statement
from proofs.subjects.examining import Examined
from proofs.subjects.game.distant import distant_counterexample
from proofs.subjects.game.proving import GameProver
from proofs.subjects.game.scanning import scan_table

_EXPLAINING_STEPS = 2_000_000  # for one position: a second or two


class GameSetting(Setting):
    """Enough to read claims about a game, and to refute them by evaluation."""

    def __init__(self, game: ValuedGame, doubt: str = "") -> None:
        names = {quantity.name: game.here(quantity) for quantity in game.valuation.quantities}
        super().__init__(game.rules.domains, game.rules.where, names, doubt=doubt)
        self.game = game

    def shorthand(self, key: str, read: Callable[[Sort], Term]) -> Term:
        """A formula for a number may be written with fractions, as `n/2` is, even if its values are whole."""
        quantity = self.names[key]
        return equal(quantity, read(REAL if quantity.sort.is_number else quantity.sort))

    def explain(self, context: Context, statement: Statement, point: Point) -> list[str]:
        if quantities := self.game.mentioned(statement.body):
            with suppress(TooHard, Undefined):
                positions = Positions(self.game, context.evaluator, _EXPLAINING_STEPS)
                return positions.why(self.game.rules.position(point), quantities[-1])
        return []


class ExaminedGame(GameSetting):
    """A game whose rules are terms, and well formed, so that claims about it can be proved."""

    def __init__(self, rules: Rules, valuation: Valuation, examined: Examined) -> None:
        rules = rules.completed(examined.rules)
        doubt = "play is not shown to end; `decreases` may help" if rules.measure is None else ""
        super().__init__(defined_game(rules, valuation), doubt)
        self.conditions = examined.theorems
        self._prover = GameProver(self.game, examined.facts)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        return self._prover.prove(context, statement, level)

    def needs_own_methods(self, statement: Statement) -> bool:
        return bool(self.game.mentioned(statement.body))

    def hunt(self, context: Context, statement: Statement, level: Level) -> Candidate | str | None:
        if statement.forall != self.variables:
            return None
        may_argue = level is LEVELS[1] and not self.doubt
        if may_argue and (lead := distant_counterexample(context, self.game, self._prover, statement)):
            return lead
        return scan_table(context, self.game, statement, level)
