"""Sheets: plain text with the questions as comments, and a line `id: answer` under each."""

import csv
import itertools
import os
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from algebra.errors import InputError
from algebra.language.paper import unwrapped
from algebra.language.reading import place
from algebra.source import did_you_mean, plain, printable, quoted
from proofs.exercises.course import exercise, key, select
from proofs.exercises.marks import LONGEST_ANSWER
from proofs.files.text import read_text
from proofs.files.writing import replacing
from proofs.playing.draws import PRINTED, Draws, read_seed

FORMAT = 1
MOST_LINES = 5_000
MOST_LEARNERS = 5_000
_LONGEST_NAME = 100
_NOTED = 5  # stray lines of one file
_HEADINGS = ("format", "name", "seed")
_TITLE_LINES = 5  # of a list of learners, among which its heading is sought
_NAME_COLUMNS = (
    "(full|student|learner)[ _]?names?",
    "(first|given|last|family|sur)?[ _]?names?",
    "students?|learners?",
)


@dataclass
class Sheet:
    """A sheet as it was read, blank or filled in."""

    name: str = ""
    seed: str | None = None
    answers: dict[str, str] = field(default_factory=dict)  # by id; empty where none is given
    doubled: set[str] = field(default_factory=set)  # the ids that have two different answers
    problems: list[str] = field(default_factory=list)


def sheet(*names: str | int, seed: str | int = PRINTED, learner: str = "") -> str:
    """The text of a sheet with these exercises, or with all."""
    lines = [
        "# Exercises from gameproof. Write each answer after its colon, and save the file as plain text.",
        "# Leave the seed as it is: the answers are marked for the seed that you were given.",
        f"format: {FORMAT}",
        f"seed: {read_seed(seed)}",
        f"name: {printable(plain(learner))}".rstrip(),
    ]
    for number, name in enumerate(select(*names), 1):
        problem = exercise(name, seed)
        lines.append("")
        for paragraph in f"{number}. {problem.question}\nAnswer with {problem.form}.".split("\n"):
            lines += [f"# {line}" for line in textwrap.wrap(paragraph, 76, break_on_hyphens=False)]
        lines.append(f"{name}:")
    return "\n".join(lines) + "\n"


def person(name: str) -> str:
    """A name without its case, accents, punctuation and order of words, for matching."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join(sorted(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))) or name


def write_sheets(
    path: str | os.PathLike[str],
    *names: str | int,
    seed: str | int = PRINTED,
    learners: Sequence[str] | None = None,
) -> list[Path]:
    """Write a sheet; or for `learners` a folder with one each, under a seed of its own. No other file is replaced."""
    path, seed = Path(path), read_seed(seed)
    if learners is None:
        texts = {path: sheet(*names, seed=seed)}
    else:
        texts = {}
        for who, learner in _distinct(learners).items():
            own = f"{seed[:40]}-{Draws(seed, f'learner {who}').below(10**6):06}"
            stem = "-".join(re.findall(r"[^\W_]+", learner.lower()))[:40] or "learner"
            stem = os.fsdecode(stem.encode())  # a name in UTF-8, which an ASCII locale too can write
            file = path / f"{stem}.txt"
            texts[path / f"{stem}-{len(texts)}.txt" if file in texts else file] = sheet(
                *names, seed=own, learner=learner
            )
    for file, text in texts.items():
        with place(printable(str(file))):
            if os.path.isfile(file) and read_text(file) != text:
                raise InputError("it exists, and may hold answers; remove it, or choose another name")
    with suppress(OSError):  # writing then says what is wrong
        (path.parent if learners is None else path).mkdir(parents=True, exist_ok=True)
    for file, text in texts.items():
        with replacing(file) as output:
            output.write(text)
    return list(texts)


def _distinct(learners: Sequence[str]) -> dict[str, str]:
    if isinstance(learners, str) or not 1 <= len(learners) <= MOST_LEARNERS:
        raise InputError(f"learners: a list of 1 to {MOST_LEARNERS:,} names is needed")
    found: dict[str, str] = {}
    for learner in [printable(plain(str(learner))) for learner in learners]:
        if not 1 <= len(learner) <= _LONGEST_NAME:
            raise InputError(f"learners: {quoted(learner)} is not a name of 1 to {_LONGEST_NAME} characters")
        if (who := person(learner)) in found:
            raise InputError(f"learners: {quoted(found[who])} and {quoted(learner)} are too alike; add a number to one")
        found[who] = learner
    return found


def read_learners(path: Path) -> list[str]:
    """A name on each line; or a table, of which the columns headed `name`, `first name` and so on are taken."""
    with place(printable(str(path))):
        lines = [line for line in read_text(path).split("\n") if not plain(line).startswith(("#", "sep=", "```"))]
        try:
            names = _named_columns(lines)
        except csv.Error as error:
            raise InputError(f"it cannot be read as a table: {error}") from None
        if not (names := [name for written in names if (name := plain(written).strip(',;" '))]):
            raise InputError("there are no names in it")
    return names


def _named_columns(lines: list[str]) -> list[str]:
    for (number, line), delimiter, heading in itertools.product(enumerate(lines[:_TITLE_LINES]), "\t,;", _NAME_COLUMNS):
        cells = next(csv.reader([line], delimiter=delimiter))
        if columns := [i for i, cell in enumerate(cells) if re.fullmatch(heading, plain(cell), re.IGNORECASE)]:
            if len(cells) == 1:  # a comma is then part of a name
                return lines[number + 1 :]
            rows = csv.reader([f"{row}\n" for row in lines[number + 1 :]], delimiter=delimiter, skipinitialspace=True)
            return [" ".join(row[i] for i in columns if i < len(row)) for row in rows]
    return lines


def read_sheet(path: Path) -> Sheet:
    """The message of an InputError leaves out the file's name."""
    processed = path.suffix.lower() in (".doc", ".docx", ".odt", ".pages", ".pdf")
    if processed or (text := read_text(path)).lstrip().startswith(("{\\rtf", "%PDF")):
        raise InputError("it is a word processor's file; save it as plain text")
    if len(lines := text.split("\n")) > MOST_LINES:
        raise InputError(f"it is too long; the limit is {MOST_LINES:,} lines")
    found, values = Sheet(), dict[str, str]()
    for name, value in _entries(lines, found.problems):
        if value and values.get(name, "") not in ("", value):
            found.doubled.add(name)
            values[name] = f"{values[name][:LONGEST_ANSWER]} | {value}"
        else:
            values[name] = value or values.get(name, "")
    if (version := values.pop("format", "")) not in ("", str(FORMAT)):
        raise InputError(f"this version reads format {FORMAT}, not {quoted(version)}")
    found.name = re.sub('^"(.*)"$', r"\1", values.pop("name", ""))[:_LONGEST_NAME]
    found.seed = unwrapped(values.pop("seed", "")) or None
    with suppress(InputError):
        found.seed = found.seed and read_seed(found.seed)
    found.answers = values
    if not values:
        raise InputError("it has no line such as `binary: 10110`, so it is not a sheet")
    found.problems[_NOTED:] = [f"and {len(found.problems) - _NOTED} more such lines"] * (len(found.problems) > _NOTED)
    return found


def _entries(lines: list[str], problems: list[str]) -> Iterator[tuple[str, str]]:
    """An answer may run on over the following lines, up to a comment, or a blank line once it has begun."""
    entries: list[list[str]] = []
    ids, running = select(), False
    for number, written in enumerate(lines, 1):
        line = "⊕".join(map(plain, written[: 2 * LONGEST_ANSWER].split("⊕")))
        parts = re.fullmatch(r"(?:[0-9]+[.)] ?)?([A-Za-z][\w -]{0,40}?) ?([:=]) ?(.*)", line)
        name = key(parts[1]) if parts else ""
        if parts and (name in ids or name in _HEADINGS):
            entries.append([name, parts[3]])
            running = name in ids
        elif not line or line.startswith("#"):
            running = running and not line and not any(entries[-1][1:])
        elif parts and (advice := did_you_mean(name, ids)) and (parts[2] == ":" or "-" in name):
            problems.append(f"line {number}: there is no exercise {quoted(parts[1])}.{advice}")
            running = False
        elif running:
            entries[-1].append(line)
        else:
            problems.append(f"line {number} belongs to no exercise: {quoted(line)}")
    for name, *pieces in entries:
        yield (
            name,
            " ".join(piece if name == "name" else re.sub(r"(^| )# [^\W\d].*", "", piece) for piece in pieces).strip(),
        )
