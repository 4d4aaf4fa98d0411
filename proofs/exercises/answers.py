"""Reading a sheet, blank or filled in, however it was saved and typed."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from algebra.errors import InputError
from algebra.language.paper import unwrapped
from algebra.source import did_you_mean, plain, quoted
from proofs.exercises.course import Course
from proofs.exercises.marks import LONGEST_ANSWER
from proofs.files.tasks import key
from proofs.files.text import read_text
from proofs.playing.draws import read_seed
from proofs.written.sentences import sentences_of

BUILT_IN_FORMAT, FILE_FORMAT = 1, 2  # the second has a line `from:`, and may have proofs
MOST_LINES = 5_000
LONGEST_NAME = 100
_NOTED = 5  # stray lines of one file
_HEADINGS = ("format", "name", "seed")
_COMMENT = r"(^|\s)#\s[^\W\d].*"


@dataclass
class Sheet:
    """A sheet as it was read."""

    name: str = ""
    seed: str | None = None
    stamp: str = ""  # of the file that sets its exercises
    answers: dict[str, str] = field(default_factory=dict)  # by id; empty where none is given
    doubled: set[str] = field(default_factory=set)  # the ids that have two different answers
    problems: list[str] = field(default_factory=list)


class _Line(NamedTuple):
    written: str
    text: str  # with plain signs
    label: str  # what stands before a colon or an equals sign, if it could be an id
    sign: str
    rest: str

    @property
    def name(self) -> str:
        return key(self.label)


def _lines_of(path: Path) -> list[_Line]:
    processed = path.suffix.lower() in (".doc", ".docx", ".odt", ".pages", ".pdf")
    if processed or (text := read_text(path)).lstrip().startswith(("{\\rtf", "%PDF")):
        raise InputError("it is a word processor's file; save it as plain text")
    if len(lines := text.split("\n")) > MOST_LINES:
        raise InputError(f"it is too long; the limit is {MOST_LINES:,} lines")
    return list(map(_line, lines))


def _line(written: str) -> _Line:
    text = "⊕".join(map(plain, written[: 2 * LONGEST_ANSWER].split("⊕")))
    parts = re.fullmatch(r"(?:[0-9]+[.)] ?)?([^\W\d_][\w -]{0,40}?) ?([:=]) ?(.*)", text)
    return _Line(written, text, *(parts.groups() if parts else ("", "", "")))


def file_behind(path: Path) -> str:
    """The name of the problem file that set a sheet's exercises, if one did. It is among the sheet's first lines."""
    headings = itertools.takewhile(lambda line: line.name in ("", "from", *_HEADINGS), _lines_of(path))
    return next((line.rest.rpartition(" ")[0] for line in headings if line.name == "from"), "")


def read_sheet(path: Path, course: Course) -> Sheet:
    """The message of an InputError leaves out the file's name."""
    found, values = Sheet(), dict[str, str]()
    for name, value in _entries(_lines_of(path), course, found.problems):
        if value and values.get(name, "").split() not in ([], value.split()):
            found.doubled.add(name)
            values[name] = f"{values[name][:LONGEST_ANSWER]} | {value}"
        else:
            values[name] = value or values.get(name, "")
    if (version := values.pop("format", "")) not in ("", str(BUILT_IN_FORMAT), str(FILE_FORMAT)):
        raise InputError(f"this version reads formats {BUILT_IN_FORMAT} and {FILE_FORMAT}, not {quoted(version)}")
    found.name = re.sub('^"(.*)"$', r"\1", values.pop("name", ""))[:LONGEST_NAME]
    found.seed, found.stamp = unwrapped(values.pop("seed", "")) or None, values.pop("from", "")
    with suppress(InputError):
        found.seed = found.seed and read_seed(found.seed)
    found.answers = values
    if not values:
        example = f"{course.ids[0]}: ..." if course.file else "binary: 10110"
        raise InputError(f"it has no line such as `{example}`, so it is not a sheet")
    found.problems[_NOTED:] = [f"and {len(found.problems) - _NOTED} more such lines"] * (len(found.problems) > _NOTED)
    return found


def _entries(lines: list[_Line], course: Course, problems: list[str]) -> Iterator[tuple[str, str]]:
    """An answer may run on over the following lines, up to a comment, or a blank line once it has begun.

    A proof runs on past both, up to the next exercise.
    """
    entries: list[list[str]] = []
    ids, proofs, running = course.ids, course.proofs, False
    headings = (*_HEADINGS, "from") if course.file else _HEADINGS
    under_questions = _under_questions(lines)
    homes = {lines[place].name: place for place in sorted(under_questions)}  # a learner's comment may come first
    for place, line in enumerate(lines):
        name, is_known = line.name, line.name in ids or line.name in headings
        advice = "" if is_known or not name else did_you_mean(name, ids)
        is_misspelt = bool(advice) and (line.sign == ":" or "-" in name)
        if running and entries[-1][0] in proofs:
            is_earlier = name in [entry[0] for entry in entries]
            is_due = is_known and not is_earlier and homes.get(name, place) == place
            is_proof_line = line.sign != ":" or name == "from" or _is_of_a_proof(line)
            is_known = is_known and (not is_proof_line or (is_due and (line.sign == ":" or place in under_questions)))
            is_misspelt = is_misspelt and not is_proof_line and place in under_questions
        elif name == "from" and any(entry[0] in ids for entry in entries):
            is_known = False
        if is_known:
            entries.append([name, re.split("[:=：＝]", line.written, maxsplit=1)[-1] if name in proofs else line.rest])
            running = name in ids
        elif not line.text or line.text.startswith("#"):
            running = running and (entries[-1][0] in proofs or (not line.text and not any(entries[-1][1:])))
        elif is_misspelt:
            problems.append(f"line {place + 1}: there is no exercise {quoted(line.label)}.{advice}")
            running = False
        elif running:
            entries[-1].append(line.written if entries[-1][0] in proofs else line.text)
        else:
            problems.append(f"line {place + 1} belongs to no exercise: {quoted(line.text)}")
    for name, *pieces in entries:
        kept = [(piece if name in ("name", "from") else re.sub(_COMMENT, "", piece)).strip() for piece in pieces]
        yield name, "\n".join(piece for piece in kept if piece and not (name in proofs and piece.startswith("```")))


def _under_questions(lines: list[_Line]) -> set[int]:
    """The places of the lines that have a label and follow a comment, as each id does on a sheet."""
    filled = [(place, line) for place, line in enumerate(lines) if line.text]
    return {place for (_, above), (place, line) in itertools.pairwise(filled) if above.text[0] == "#" and line.label}


def _is_of_a_proof(line: _Line) -> bool:
    """An exercise may be named `step` or `move`, and a line of a proof may begin with the same word."""
    return [sentence.kind for sentence in sentences_of(f"{line.label}:")] != ["chain"]
