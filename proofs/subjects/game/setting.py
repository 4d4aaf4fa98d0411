"""What claims about a game are read and decided in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from algebra.errors import TooHard, Undefined
from algebra.language.operations import convert, expect_arguments
from algebra.language.scope import Generic, Scope
from algebra.rules.graph import Rules
from algebra.rules.positions import Positions
from algebra.rules.splitting import splitting_game
from algebra.rules.valuations import Valuation
from algebra.rules.valuations.lengths import LENGTHS
from algebra.rules.valued import ValuedGame, defined_game
from algebra.terms.domains import points
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function
from algebra.terms.logic import equal
from algebra.terms.sorts import REAL, Sort
from algebra.terms.tree import Term, const, subterms
from proofs.claims.borrowed import settings_behind
from proofs.claims.subject import Candidate, Setting
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.statement import Statement
from proofs.subjects.examining import Examined
from proofs.subjects.game.admitting import admit_by_moves, waits_on_best_moves
from proofs.subjects.game.distant import by_proved_formulas, distant_counterexample
from proofs.subjects.game.proving import GameProver
from proofs.subjects.game.scanning import scan_table
from proofs.subjects.game.scores.proving import ScoreProver
from proofs.subjects.game.scores.views import constant_sums, find_recurrences
from proofs.subjects.game.sums import sums_agree
from proofs.subjects.game.warnings import wrong_strategy

_EXPLAINING_STEPS = 2_000_000  # for one position: a second or two


class _AtAnotherPosition(NamedTuple):
    """A quantity that is called with its index, if it has one, and a position. The parameters stay the claim's."""

    function: Function
    indices: int
    size: int  # of a position, without the parameters

    def applied(self, args: Sequence[Term], scope: Scope) -> Term:
        if self.indices and not args:
            raise TypeError(f"`{self.function.name}` is a function, and needs a seat, as in `{self.function.name}(0)`")
        if not self.indices or len(args) != self.indices:
            expect_arguments(self.function.name, self.indices + self.size, args)
        parameters = self.function.parameters
        given = [convert(arg, parameter.sort) for arg, parameter in zip(args, parameters, strict=False)]
        return self.function(*given, *parameters[len(given) :])


class _Unsupported(NamedTuple):
    name: str

    def applied(self, args: Sequence[Term], scope: Scope) -> Term:
        raise TypeError(f"`{self.name}` is not supported where moves split, or are given by a function")


class GameSetting(Setting):
    """Enough to read claims about a game, and to refute them by evaluation. A position has `size` coordinates."""

    def __init__(self, game: ValuedGame, size: int, doubt: str = "") -> None:
        names, elsewhere = {}, dict[str, Generic]()
        for quantity, function in game.functions.items():
            elsewhere[quantity.name] = _AtAnotherPosition(function, len(quantity.index), size)
            for index in points(list(quantity.index.values())):
                written = f"{quantity.name}({', '.join(map(str, index))})" if index else quantity.name
                names[written] = function(*map(const, index), *game.rules.coordinates)
        for length in LENGTHS:
            elsewhere.setdefault(length.name, _Unsupported(length.name))
        spare = [length.name for length in LENGTHS]
        super().__init__(game.rules.domains, game.rules.where, names, doubt=doubt, elsewhere=elsewhere, spare=spare)
        self.game = game

    def function(self, name: str) -> Function:
        return next(function for quantity, function in self.game.functions.items() if quantity.name == name)

    def shorthand(self, key: str, read: Callable[[Sort], Term]) -> Term:
        """A formula for a number may be written with fractions, as `n/2` is, even if its values are whole."""
        quantity = self.names[key]
        return equal(quantity, read(REAL if quantity.sort.is_number else quantity.sort))

    def explain(self, context: Context, statement: Statement, point: Point) -> list[str]:
        here = self.game.rules.coordinates
        calls = {
            node.data for node in subterms(statement.body) if node.op == "call" and node.args[-len(here) :] == here
        }
        if quantities := [quantity for quantity, function in self.game.functions.items() if function in calls]:
            with suppress(TooHard, Undefined):
                positions = Positions(self.game, context.evaluator, _EXPLAINING_STEPS)
                return positions.why(positions.alone(self.game.rules.position(point)), quantities[-1])
        return []


class ExaminedGame(GameSetting):
    """A game whose rules are terms, and well formed, so that claims about it can be proved."""

    def __init__(self, context: Context, rules: Rules, valuation: Valuation, size: int, examined: Examined) -> None:
        rules = rules.completed(examined.rules)
        doubt = "play is not shown to end; `decreases` may help" if rules.measure is None else ""
        if rules.splits and doubt:
            raise TooHard(doubt)
        super().__init__((splitting_game if rules.splits else defined_game)(rules, valuation), size, doubt)
        agreements = sums_agree(context, self.game, examined.facts) if rules.splits else []
        self.conditions = (*examined.theorems, *agreements)
        self._facts = examined.facts
        self._prover = (ScoreProver if rules.players else GameProver)(self.game, examined.facts)

    def prepare_views(self, context: Context, statement: Statement) -> None:
        if self.game.rules.players:
            find_recurrences(context, self.game, statement.body)
            if not context.hints.given and len(settings_behind(statement.body)) > 1:  # it compares games
                context.lemmas = [*context.lemmas, *constant_sums(context, self.game, statement.body)]

    def admit(self, context: Context, statement: Statement) -> None:
        for quantity in self.game.mentioned(statement.body):
            admit_by_moves(context, self.game, quantity, self._facts)

    def is_slow_to_admit(self, statement: Statement) -> bool:
        return waits_on_best_moves(self.game, statement.body)

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        return self._prover.prove(context, statement, level)

    def wrong_hints(self, context: Context, statement: Statement, verdict: str) -> Iterator[str]:
        if context.hints.strategy and verdict != "refuted":
            yield from wrong_strategy(context, self.game, statement, verdict == "proved")

    def needs_own_methods(self, statement: Statement) -> bool:
        return bool(self.game.mentioned(statement.body))

    def is_hopeless(self, statement: Statement) -> bool:
        return statement in self._prover.false

    def hunt(self, context: Context, statement: Statement, level: Level) -> Candidate | str | None:
        if statement.forall != self.variables:
            return None
        may_argue = level is LEVELS[1] and not self.doubt
        if may_argue and (lead := distant_counterexample(context, self.game, self._prover, statement)):
            return lead
        return by_proved_formulas(context, self.game, self._prover, statement) or scan_table(
            context, self.game, statement, level
        )
