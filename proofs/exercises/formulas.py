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
from algebra.language.parser import parse
from algebra.language.reading import declare
from algebra.language.scope import Scope
from algebra.rules.graph import Position, position_text
from algebra.terms.domains import inside
from algebra.terms.evaluate import Evaluator
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL
from algebra.terms.text import point_text, text, value_text
from algebra.terms.tree import Term
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.exercises.marks import Exercise, Fault
from proofs.exercises.notation import expression

Case = Mapping[str, Any]
Guess = Callable[..., Value]  # the learner's formula, as a function of its variables in their order
Diagnosis = Callable[[Guess, Case], Fault]
Options = Callable[[Position], list[Position]]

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
    diagnosis: Diagnosis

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
            if result.smallest or "real" in self.variables.values():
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


def by_losses(options: Options, misere: bool = False) -> Diagnosis:
    """P, the positions that the formula calls losing, must be right at the ends, closed to moves, and reachable."""

    def diagnosis(guess: Guess, case: Case) -> Fault:
        position = tuple(case.values())
        here, moves, said = position_text(position), options(position), guess(*position)
        if not moves:
            return Fault(
                "the end positions",
                f"There is no move from {here}, so the player to move {'wins' if misere else 'loses'}. "
                f"Your formula calls it {'losing' if said else 'winning'}.",
                "Begin with the positions that have no move, and work upwards from them.",
            )
        if said and (into := [option for option in moves if guess(*option)]):
            return Fault(
                "no move from losing to losing",
                f"Your formula calls both {here} and {position_text(into[0])} losing, and one move leads from the "
                "first to the second.",
                "Your condition lets in too much. Whoever can move to a losing position wins: cross those out.",
            )
        return Fault(
            "some move from winning to losing",
            f"Your formula calls {here} winning, and also all that it can move to: {_listed(moves)}.",
            "Your condition leaves something out. If every move hands the opponent a win, the position is losing.",
        )

    return diagnosis


def by_mex(options: Options) -> Diagnosis:
    """A Grundy value is kept by no move, and every smaller value is reached by one."""

    def diagnosis(guess: Guess, case: Case) -> Fault:
        position = tuple(case.values())
        here, said = position_text(position), guess(*position)
        values = {guess(*option): option for option in options(position)}
        gives = f"Your formula gives {here} the value {value_text(said)}"
        if not values:
            return Fault("the end positions", f"{gives}, but it has no move.", "With no options, the mex is 0.")
        if said in values:
            return Fault(
                "no move keeps the value",
                f"{gives}, and the same to {position_text(values[said])}, one move away.",
                "List the values of the options. The position's own must not be among them.",
            )
        missing = next(value for value in range(len(values) + 1) if value not in values)
        return Fault(
            "every smaller value is reached",
            f"{gives}, and its options {', '.join(map(value_text, values))}. None of them is {missing}.",
            "The value is the least whole number, from 0 on, that no option has.",
        )

    return diagnosis


def _listed(positions: list[Position]) -> str:
    return ", ".join(map(position_text, positions[:8])) + ", ..." * (len(positions) > 8)
