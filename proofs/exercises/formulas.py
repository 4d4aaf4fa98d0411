"""Exercises whose answer is a formula, and the step of the textbook argument that a wrong one fails.

At the smallest counterexample the formula is right about everything smaller. So the argument breaks just there, and
the formula's own values show at which step.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from algebra.errors import InputError, TooHard, Undefined
from algebra.language.operations import described
from algebra.language.paper import expression
from algebra.language.parser import parse
from algebra.language.reading import declare
from algebra.language.scope import Scope
from algebra.limits import CLAIM_SECONDS, Deadline
from algebra.rules.positions import Positions
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.valuation import OfOptions
from algebra.terms.domains import inside
from algebra.terms.evaluate import Evaluator
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL
from algebra.terms.text import point_text, text
from algebra.terms.tree import Term
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.exercises.marks import Exercise, Fault
from proofs.methods.context import Context
from proofs.subjects.game.game import Game

Case = Mapping[str, Any]
Guess = Callable[..., Value]  # the learner's formula, as a function of its variables in their order
Diagnosis = Callable[[Guess, Case], Fault]

_STEPS = 1_000_000
_AS_POWER = "`^` is read as a power here. In the rest of gameproof it is XOR, and a power is written `**`."
_AS_XOR = "`^` is XOR here; a power is written `**`."


def value_of(term: Term, point: Mapping[Term, Value] | None = None) -> Value:
    evaluator = Evaluator()
    evaluator.allow(_STEPS)
    return evaluator.value(term, dict(point or {}))


@dataclass(frozen=True, kw_only=True, eq=False)
class FormulaExercise(Exercise):
    """The answer is read with only `variables` in scope, so it cannot lean on the question's own definitions."""

    variables: Mapping[str, str]  # with their domains
    subjects: tuple[str, ...]  # the names of what is asked for
    condition: bool = False  # whether that is a condition, or a number
    claim: Callable[[str], Claim]  # from the formula, in brackets
    diagnosis: Diagnosis | None  # without one, a mark has the check's own explanation

    def _lemmas(self) -> list[Claim]:
        return self.claim("True" if self.condition else "0").lemmas

    def _judged(self, answer: str, checker: Checker) -> dict[str, Any]:
        written = expression(answer, self.variables, self.subjects)
        if "^" not in written:
            return self._reading(written, checker)
        if self.condition:
            fields = self._reading(written, checker)
            return fields | {"note": _AS_XOR if any(map(str.isdigit, _after_carets(written))) else None}
        try:
            if (fields := self._reading(written, checker))["result"].verdict == "proved":
                return fields
        except InputError:
            pass
        return self._reading(written.replace("^", "**"), checker) | {"note": _AS_POWER}

    def _reading(self, written: str, checker: Checker) -> dict[str, Any]:
        domains = declare(self.variables)
        term = parse(written, Scope().binding(list(domains)).assuming(inside(domains)))
        if not (term.sort == BOOL if self.condition else term.sort.is_number):
            needed = "a condition that is true or false" if self.condition else "a number"
            raise InputError(f"this is {described(term.sort)}, and the question asks for {needed}")
        result = checker.check(self.claim(f"({_by_cases(written)})").but(name=self.id))
        fields = {"read_as": text(term), "result": result}
        if result.verdict != "refuted":
            return fields
        case = result.counterexample or {}
        fields["case"] = point_text(case) + ", the smallest case" * bool(result.smallest)
        fault = Fault("the value", "; ".join(result.explanation), self.hint)
        try:
            if self.diagnosis and (result.smallest or "real" in self.variables.values()):
                fault = self.diagnosis(lambda *values: value_of(term, dict(zip(domains, values, strict=True))), case)
        except Undefined as error:
            fault = Fault("a value everywhere", f"Your formula has none here: {error}.", "Try the smallest cases too.")
        except TooHard:
            pass
        return fields | fault._asdict()


def _by_cases(written: str) -> str:
    """A table such as `[0, 1, 1][n % 3]` as a chain of cases, which the provers handle far better than a list."""

    def cases(table: re.Match[str]) -> str:
        chain = [f"{value} if ({table[2]}) == {i} else " for i, value in enumerate(table[1].split(","))]
        return f"({''.join(chain)}1//0)"

    return re.sub(r"(?<![])\w])[\[(]( ?[0-9]+(?: ?, ?[0-9]+){1,60}) ?[])] ?\[(?! ?-)([^][:]+)\]", cases, written)


def _after_carets(written: str) -> list[str]:
    return [part.strip()[:1] for part in written.split("^")[1:]]


def positions_in(game: Game) -> Positions:
    deadline = Deadline(CLAIM_SECONDS)
    context = Context(deadline, Evaluator(deadline))
    return Positions(game.valued(context), context.evaluator, _STEPS)


def by_the_argument(game: Game, quantity: Quantity) -> Diagnosis:
    """For a formula that should give one of a game's quantities."""
    if not isinstance(quantity, OfOptions):
        raise InputError(f"an exercise on `{quantity.name}` is not supported in {game.valuation.play} play")

    def diagnosis(guess: Guess, case: Case) -> Fault:
        if game.rules.splits:  # the mark then has the check's own explanation, which values each sum
            raise TooHard("a formula for one part does not speak of the sums that a move leaves")
        position = tuple(case.values())
        options = {option: guess(*option) for option in positions_in(game).options(position)}
        return Fault(*quantity.flaw(position, guess(*position), options))

    return diagnosis
