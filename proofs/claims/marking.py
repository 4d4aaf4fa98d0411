"""The outcome of marking a written proof."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from algebra.terms.text import value_text
from proofs import hooks

Status = Literal["right", "wrong", "undecided", "unreadable"]
Fault = Literal["false", "unjustified", "incomplete"]

_EXIT = {"right": 0, "wrong": 1, "unreadable": 2, "undecided": 3}


class MarkedLine(NamedTuple):
    number: int  # counted from 1 within the proof, blank lines too
    text: str
    status: Status | None  # None for a line that was not read: a note, or one after an unreadable line
    comment: str  # why it holds, or what is amiss


@dataclass(frozen=True)
class Marking:
    """`fault`, `line`, `counterexample` and `message` are those of the first mistake."""

    status: Status
    fault: Fault | None = None
    line: int | None = None
    counterexample: Mapping[str, Any] | None = None
    message: str = ""
    lines: tuple[MarkedLine, ...] = ()
    parts: tuple[tuple[str, Status], ...] = ()  # each part that the argument needs, such as `base` and `step`

    @property
    def exit_status(self) -> int:
        return _EXIT[self.status]

    def findings(self) -> Iterator[str]:
        """The status, and then whatever else is amiss, a line each."""
        where = f" at line {self.line}" if self.line else ""
        head = f"the proof is {self.status}{f' ({self.fault})' if self.fault else ''}{where}"
        yield f"{head}: {self.message}" if self.message else head
        for line in self.lines:
            if line.status not in ("right", None) and line.number != self.line:
                yield f"line {line.number} is {line.status}: {line.comment}"

    def __str__(self) -> str:
        return "\n".join(self.findings())

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def to_json(self) -> dict[str, Any]:
        point = self.counterexample and {name: value_text(value) for name, value in self.counterexample.items()}
        fields = {
            "status": self.status,
            "fault": self.fault,
            "line": self.line,
            "counterexample": point or None,
            "message": self.message or None,
            "lines": [line._asdict() for line in self.lines],
            "parts": dict(self.parts),
        }
        return {name: value for name, value in fields.items() if value is not None}
