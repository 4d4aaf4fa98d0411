"""Exercises whose answer is a point: a move in a game, or the values at which a claim fails."""

import re
from dataclasses import dataclass
from typing import Any

from algebra.errors import InputError, TooHard
from algebra.limits import Deadline
from algebra.terms.definedness import sure
from algebra.terms.domains import inside, literal
from algebra.terms.logic import conj, equal, negate
from algebra.terms.sorts import BOOL, INT
from algebra.terms.text import point_text
from algebra.terms.tree import Term, const, substitute
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.exercises.examples import fields, number, whole
from proofs.exercises.formulas import positions_in
from proofs.exercises.marks import Exercise, Fault
from proofs.playing.coordinates import read_values
from proofs.playing.ruled import IllegalMove, RuledGame
from proofs.subjects.game.game import Game


@dataclass(frozen=True, kw_only=True, eq=False)
class MoveExercise(Exercise):
    """The answer is typed as in play. The claim is that the position which it leaves is a loss."""

    game: Game
    position: Any
    side: Any = None

    def _played(self, checker: Checker) -> RuledGame:
        try:
            return RuledGame(Deadline(checker.timeout), self.game, start=self.position, side=self.side)
        except InputError as error:
            if "start" in error.places:  # play's word for it
                raise InputError(str(error).removeprefix("start: ")).within("position") from None
            raise

    def _judged(self, answer: str, checker: Checker) -> dict[str, Any]:
        played = self._played(checker)
        try:
            left = played.read(played.start, re.sub(r"(?i)^(?:move|go) (?=to )|\.$", "", answer))
        except IllegalMove as error:
            fault = Fault("a legal move", f"By the rules, {str(error).partition(';')[0]}.", self.hint)
            return fault._asdict() | {"_unchecked": "wrong"}
        positions = positions_in(self.game)
        rules, valuation = positions.rules, positions.valuation
        values = [literal(value, each.sort) for value, each in zip(left, rules.coordinates, strict=True)]
        outcome = rules.at(positions.game.here(valuation.outcome), values)
        result = checker.check(Claim(equal(outcome, const(valuation.standings[0].outcome)), game=self.game))
        marked = {"read_as": played.spell(played.start, left), "result": result}
        if result.verdict != "refuted":
            return marked
        try:
            finding = f"For the opponent, {played.reason(played.after(played.start, left))[0]}."
        except TooHard:
            finding = "The opponent does not lose from there."
        return marked | Fault("a move to a losing position", finding, self.hint)._asdict()

    def _found(self, checker: Checker) -> str:
        played = self._played(checker)
        if played.value(played.start) != 1:
            reason = played.reason(played.start)[0]
            raise InputError(f"there is no winning move: {reason}").within("position")
        return played.spell(played.start, played.best(played.start))


@dataclass(frozen=True, kw_only=True, eq=False)
class CounterexampleExercise(Exercise):
    """The values must meet the assumptions of `false`, whose conclusion is false there, or has no value."""

    false: Claim

    def _judged(self, answer: str, checker: Checker) -> dict[str, Any]:
        with (deadline := Deadline(checker.timeout)).watched():
            decider = checker.decider(self.false, deadline)
            statement = decider.statement
            point = dict(zip(statement.forall, _values(answer, list(statement.forall)), strict=True))
            values = {variable: literal(value, variable.sort) for variable, value in point.items()}
            allowed = substitute(conj(inside(statement.forall), statement.assume), values)
            is_allowed = decider.context.value(allowed)
        fails = conj(allowed, negate(substitute(sure(statement.conclusion), values)))
        result = checker.check(Claim(fails, game=self.false.game, name=self.id))
        marked = {"read_as": point_text(point), "result": result}
        if result.verdict != "refuted":
            return marked
        if not is_allowed:
            fault = Fault("the assumptions", "The claim does not speak of these values.", self.hint)
        else:
            fault = Fault("the conclusion", "The claim holds there.", self.hint)
        return marked | fault._asdict()

    def _found(self, checker: Checker) -> str:
        result = checker.check(self.false)
        if result.verdict != "refuted":
            cause = "the claim is proved" if result.verdict == "proved" else result.reason
            raise InputError(f"no counterexample was found: {cause}").within(self.false.conclusion_key)
        return point_text(result.counterexample or {})


def _values(text: str, variables: list[Term]) -> list[Any]:
    """Numbers may be given by arithmetic, as in `2^11 - 1`."""
    if "=" not in text and any(variable.sort.inner for variable in variables):
        return list(read_values(text, variables))
    names = [variable.data for variable in variables]
    return [_value(part, variable) for part, variable in zip(fields(text, *names), variables, strict=True)]


def _value(text: str, variable: Term) -> Any:
    if variable.sort.inner:
        return read_values(text, [variable])[0]
    if variable.sort != BOOL:
        return whole(text) if variable.sort == INT else number(text)
    if text.lower() not in ("true", "false"):
        raise InputError(f"{variable.data} is `true` or `false`")
    return text.lower() == "true"
