"""What the marking of one proof has found so far."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from proofs.claims.marking import Fault, MarkedLine, Marking, Status

_WORST_FIRST: tuple[Status, ...] = ("wrong", "unreadable", "undecided", "right")


class Finding(NamedTuple):
    status: Status
    line: int | None  # None for what is missing
    message: str
    fault: Fault | None = None
    point: Mapping[str, Any] | None = None


class Findings:
    def __init__(self) -> None:
        self._all: list[Finding] = []
        self._parts: dict[str, Status] = {}
        self._of_part: dict[str, list[Finding]] = {}

    @property
    def is_clean(self) -> bool:
        return all(finding.status == "right" for finding in self._all)

    def right(self, line: int, reason: str = "") -> None:
        self._all.append(Finding("right", line, reason))

    def wrong(self, line: int, fault: Fault, message: str, point: Mapping[str, Any] | None = None) -> None:
        self._all.append(Finding("wrong", line, message, fault, point or None))

    def missing(self, message: str, point: Mapping[str, Any] | None = None) -> None:
        self._all.append(Finding("wrong", None, message, "incomplete", point or None))

    def undecided(self, line: int | None, message: str) -> None:
        self._all.append(Finding("undecided", line, message))

    def stop(self, message: str) -> None:
        """Marking was cut short, so nothing is known to be missing."""
        self._all = [finding for finding in self._all if finding.fault != "incomplete"]
        self.undecided(None, message)

    def unreadable(self, line: int | None, message: str) -> None:
        self._all.append(Finding("unreadable", line, message))

    def needs(self, *parts: str) -> None:
        """Until a part is marked, it is a person's to mark."""
        self._parts |= {part: "undecided" for part in parts if part not in self._parts}

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """A part may be entered several times."""
        before, self._parts[name] = len(self._all), "undecided"
        yield
        self._of_part.setdefault(name, []).extend(self._all[before:])
        self._parts[name] = _worst(self._of_part[name])

    def marking(self, proof: str) -> Marking:
        """A mistake in a line comes before anything that is missing. Nothing is missing from what was not read."""
        unread = [finding for finding in self._all if finding.status == "unreadable"]
        wrong = sorted(
            (each for each in self._all if each.status == "wrong" and each.line), key=lambda each: each.line or 0
        )
        wrong = [each for each in wrong if not unread or (each.line or 0) < (unread[0].line or 0)]
        missing = [each for each in self._all if each.fault == "incomplete"]
        undecided = [each for each in self._all if each.status == "undecided"]
        first = next(iter([*wrong, *unread, *missing, *undecided]), Finding("right", None, ""))
        lines = [self._line(number, text) for number, text in enumerate(proof.splitlines(), 1) if text.strip()]
        parts = tuple(self._parts.items())
        return Marking(first.status, first.fault, first.line, first.point, first.message, tuple(lines), parts)

    def _line(self, number: int, text: str) -> MarkedLine:
        own = [finding for finding in self._all if finding.line == number]
        status = _worst(own)
        comments = dict.fromkeys(finding.message for finding in own if finding.status == status and finding.message)
        return MarkedLine(number, text.rstrip(), status if own else None, "; ".join(comments))


def _worst(findings: list[Finding]) -> Status:
    return min((finding.status for finding in findings), key=_WORST_FIRST.index, default="right")
