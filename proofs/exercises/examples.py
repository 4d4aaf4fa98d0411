"""Exercises whose answer is a thing, such as a move or a counterexample, and the readers for such things."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from algebra.errors import InputError, TooHard, Undefined
from algebra.language.declarations import Declaration
from algebra.language.linking import Linker, visible
from algebra.language.paper import expression
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.source import quoted
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.text import point_text
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.exercises.formulas import value_of
from proofs.exercises.marks import Exercise, Fault

Things = Mapping[str, Any]  # numbers and lists, by name
Lookup = Callable[[str], Value]  # the value of an expression in them

_LARGEST = 10**30  # numerator or denominator


class Need(NamedTuple):
    """One thing that a right answer must do. It may rely on the needs before it."""

    step: str
    condition: str
    finding: Callable[[Lookup], str]
    hint: str


@dataclass(frozen=True, kw_only=True, eq=False)
class ExampleExercise(Exercise):
    """The claim is that the things meet every need, by the game's rules in `using`."""

    read: Callable[[str], Things]
    needs: Sequence[Need]
    using: Sequence[Declaration] = ()

    def _judged(self, answer: str, checker: Checker) -> dict[str, Any]:
        things = self.read(answer)

        def filled(text: str) -> str:
            return re.sub(r"\w+", lambda word: f"({things[word[0]]})" if word[0] in things else word[0], text)

        def lookup(text: str) -> Value:
            return value_of(Linker(visible(self.using)).read(self.id, filled(text), Scope(), None))

        holds = " and ".join(f"({filled(need.condition)})" for need in self.needs)
        result = checker.check(Claim(holds, using=self.using, name=self.id))
        listed = any(isinstance(thing, list) for thing in things.values())
        fields = {"read_as": None if listed else point_text(things), "result": result}
        if result.verdict != "refuted":
            return fields
        failed = next((need for need in self.needs[:-1] if not lookup(need.condition)), self.needs[-1])
        try:
            finding = failed.finding(lookup)
        except TooHard:
            finding = "It does not hold."
        return fields | Fault(failed.step, finding, failed.hint)._asdict()


def number(text: str, subjects: Sequence[str] = ()) -> Fraction:
    """A number, or arithmetic that gives one: `1,023`, `2^10 - 1`, `25%`."""
    text = re.sub(r"(?<![0-9.,])[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9,])", lambda found: found[0].replace(",", ""), text)
    written = re.sub(r"([0-9.]+) ?%$", r"\1/100", expression(text, (), subjects).replace("^", "**"))
    if word := re.search(r"\b(?!0[bx])[^\W\d]\w*\b(?! ?\()", written):
        raise InputError(f"{quoted(word[0])} is not a number")
    if re.search("[=<>]=|(?<![<>])[<>](?![<>])|!=", written):
        raise InputError(f"{quoted(text)} is a comparison; give only the number")
    try:
        value = value_of(parse(written, sort=REAL))
    except (Undefined, TooHard) as error:
        raise InputError(f"{quoted(text)} has no value that can be used: {error}") from None
    if not isinstance(value, int | Fraction) or max(map(abs, value.as_integer_ratio())) > _LARGEST:
        raise InputError("a whole number or a fraction of up to 30 digits is needed")
    return Fraction(value)


def whole(text: str, subjects: Sequence[str] = ()) -> int:
    if (value := number(text, subjects)).denominator != 1:
        raise InputError(f"{value} is not a whole number")
    return value.numerator


def at_most(name: str, value: int, most: int) -> int:
    """A larger one may well be a counterexample, so it is not called wrong."""
    if value > most:
        raise InputError(f"{name} is too large to be checked here")
    return value


def fields(text: str, *names: str) -> list[str]:
    """The parts of `4, 1/6`, or of `q = 1/6 and m = 4`, in the order of the names."""
    text = re.sub(r"^[(\[]([^()]*)[)\]]$", r"\1", text.removesuffix("."))
    before, *labelled = re.split(rf"(?i)\b({'|'.join(names)}) ?[=:]", text)
    if labelled:
        found = {
            name.lower(): re.sub(r"(?i)([,; ]|\band\b)*$", "", part).strip()
            for name, part in zip(labelled[::2], labelled[1::2], strict=True)
        }
        complete = not before.strip() and len(found) * 2 == len(labelled)
        parts = [found[name.lower()] for name in names if complete and name.lower() in found]
    elif len(names) == 1:
        parts = [text]
    else:
        parts = re.split(r"(?i) ?(?:,? ?\band\b|[,;]|->|→|\bto\b|\bthen\b) ?", text)
        parts = parts if len(parts) > 1 else text.split()
    if len(parts) != len(names):
        raise InputError(f"{quoted(text)} does not give {', '.join(names)}, once each")
    return parts
