"""An exercise, and the mark that an answer to it gets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from algebra.errors import InputError
from algebra.language.paper import unwrapped
from algebra.limits import CLAIM_SECONDS, deep_stack
from algebra.source import printable, quoted
from proofs import hooks
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result, Source

LONGEST_ANSWER = 500  # characters

Status = Literal["right", "wrong", "checked", "unknown", "unreadable", "blank"]

_STATUSES: dict[str, Status] = {"proved": "right", "refuted": "wrong", "checked": "checked"}


class Fault(NamedTuple):
    """The step of the argument that an answer fails."""

    step: str
    finding: str  # how it fails here
    hint: str


@dataclass(frozen=True, kw_only=True)
class Mark:
    """`right` and `wrong` are the kernel's `proved` and `refuted` on the claim that the answer makes, in `result`."""

    exercise: str
    answer: str
    read_as: str | None = None
    case: str | None = None  # where it fails
    step: str | None = None
    finding: str | None = None
    hint: str | None = None
    note: str | None = None  # on how it was read, or why it was not
    result: Result | None = None
    _unchecked: Status = field(default="unreadable", repr=False)

    @property
    def status(self) -> Status:
        return _STATUSES.get(self.result.verdict, "unknown") if self.result is not None else self._unchecked

    def lines(self, hint: bool = False) -> list[str]:
        """What follows the status, as plain text."""
        lines = [self.note, self.case and f"It fails at {self.case}."]
        if self.step:
            lines.append(f"The step that fails: {self.step}. {self.finding}")
        if self.result is not None and self.status == "right":
            lines.append(f"Proved by {self.result.method}.")
        elif self.result is not None and self.status != "wrong":
            checked = f"It holds for {self.result.bound}, but it" if self.result.bound else "It"
            lines.append(f"{checked} is neither proved nor refuted, so it may be right or wrong. Try a simpler form.")
            lines.append(f"The reason: {self.result.reason}." if self.status == "unknown" else None)
        lines.append(f"Hint: {self.hint}" if hint and self.hint else None)
        return [part for line in lines if line for part in printable(line).split("\n")]

    def _repr_html_(self) -> str:
        title = f"{self.status}: {self.read_as or self.answer or 'no answer'} ({self.exercise})"
        return hooks.notebook_html(hooks.Summary(title, self.lines(), folded={"Hint": self.hint}))

    def to_json(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value is not None and name[0] != "_"}
        return fields | {"status": self.status} | ({} if self.result is None else {"result": self.result.to_json()})


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(ABC):
    """One problem, with the numbers that its seed gives it."""

    question: str
    form: str  # of an answer
    hint: str  # on how to start
    given: Mapping[str, Any]  # the question's numbers
    id: str = ""
    seed: str = ""
    idea: str = ""  # the one thing that is new in it
    source: Source | None = None

    def mark(self, answer: str | int, *, timeout: float = CLAIM_SECONDS) -> Mark:
        """Decide an answer. One that cannot be read gets a mark too, and raises nothing."""
        if not isinstance(answer, str | int):
            raise InputError(f"answer: text is needed, not {quoted(answer)}")
        return self._marked(str(answer), Checker(timeout))

    def _marked(self, answer: str, checker: Checker) -> Mark:
        if len(answer) > LONGEST_ANSWER:
            note = f"The answer is too long; the limit is {LONGEST_ANSWER} characters."
            return Mark(exercise=self.id, answer=answer[:LONGEST_ANSWER] + "...", note=note)
        if not unwrapped(answer).strip("?-"):
            return Mark(exercise=self.id, answer="", _unchecked="blank")
        try:
            with deep_stack():
                return Mark(exercise=self.id, answer=answer, **self._judged(unwrapped(answer), checker))
        except InputError as error:
            return Mark(exercise=self.id, answer=answer, note=f"{error}\nAnswer with {self.form}.")

    def _lemmas(self) -> list[Claim]:
        """What every answer's claim rests on."""
        return []

    @abstractmethod
    def _judged(self, answer: str, checker: Checker) -> dict[str, Any]:
        """The other fields of the mark. Raises InputError if this is not an answer."""

    def _repr_html_(self) -> str:
        lines = [self.question, f"Answer with {self.form}. Give it to this exercise's mark()."]
        return hooks.notebook_html(hooks.Summary(self.id, lines, folded={"Hint": self.hint or None}))

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("id", "seed", "idea", "question", "form", "hint", "given")} | {
            "source": self.source and vars(self.source)
        }
