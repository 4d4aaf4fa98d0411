"""Marking a folder of sheets. The teacher's own copy says which exercises were set, and with which seed."""

import csv
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from algebra.errors import InputError
from algebra.language.reading import place
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS
from algebra.source import printable, quoted
from proofs import hooks
from proofs.checking.checker import Checker
from proofs.claims.describing import text_cell
from proofs.exercises.answers import Sheet, file_behind, read_sheet
from proofs.exercises.course import Course
from proofs.exercises.marks import UNDECIDED, Exercise, Mark, score_text
from proofs.exercises.own import course_of
from proofs.exercises.sheets import MOST_LEARNERS, person
from proofs.files.text import read_text
from proofs.files.writing import replacing, require_writable
from proofs.playing.draws import read_seed

PathLike = str | os.PathLike[str]

_SLOW_ANSWERS = 3  # in one file; its other answers then get a tenth of the time
_NO_SHEETS = (".toml", ".tex")  # which a teacher may keep in the folder of sheets
_COLUMNS = ("file", "name", "seed", "right", "undecided", "set", "problems")


@dataclass(frozen=True)
class Graded:
    """One file; or, with no `file`, a learner who was given a sheet and handed in none."""

    file: str
    name: str
    seed: str = ""  # that it was marked for
    marks: tuple[Mark, ...] = ()
    problems: tuple[str, ...] = ()

    @property
    def right(self) -> int:
        return sum(mark.status == "right" for mark in self.marks)

    @property
    def undecided(self) -> int:
        """The answers that are neither proved nor refuted, which the teacher must look at."""
        return sum(mark.status in UNDECIDED for mark in self.marks)

    @property
    def earned(self) -> float:
        """This and the next two are in marks, which only a file's exercises have."""
        return round(sum(mark.earned or 0 for mark in self.marks), 2)

    @property
    def pending(self) -> float:
        """What a person may still add."""
        return round(sum(mark.pending or 0 for mark in self.marks), 2)

    @property
    def out_of(self) -> int:
        return sum(mark.out_of or 0 for mark in self.marks)

    @property
    def score(self) -> str:
        if self.out_of:
            return score_text(self.earned, self.pending, self.out_of)
        score = f"{self.right} of {len(self.marks)} right" if self.marks else "not marked"
        return score + (f", {self.undecided} undecided" if self.undecided else "")

    def _repr_html_(self) -> str:
        marks = hooks.Listing(self.marks) or None
        return hooks.notebook_html(
            hooks.Summary(f"{self.name}: {self.score}", self.problems, folded={"The marks": marks})
        )

    def to_json(self) -> dict[str, Any]:
        counts: dict[str, float] = {"right": self.right, "undecided": self.undecided, "set": len(self.marks)}
        if self.out_of:
            counts |= {"earned": self.earned, "pending": self.pending, "out_of": self.out_of}
        return vars(self) | counts | {"marks": [mark.to_json() for mark in self.marks]}


class _Marker:
    """It decides each answer once, however many learners give it, and each lemma once."""

    def __init__(self, course: Course, timeout: float) -> None:
        self._course, self._checker, self._exercise = course, Checker(timeout), cache(course.drawn)
        self._timeout, self._marks = self._checker.timeout, dict[tuple[Exercise, str, float], Mark]()

    def marks(self, handed: Sheet, given: Sheet) -> Iterator[Mark]:
        slow = 0
        for name in self._course.select(*given.answers):
            problem = self._exercise(name, str(given.seed))
            answer, seconds = handed.answers.get(name, ""), self._timeout / (10 if slow >= _SLOW_ANSWERS else 1)
            if name in handed.doubled:
                note = "Two different answers are given; keep one."
                yield problem._scored(Mark(exercise=name, answer=answer.replace("\n", " "), note=note))
                continue
            if (key := (problem, answer, seconds)) not in self._marks:
                self._marks[key] = self._mark(*key)
            slow += self._marks[key].status in UNDECIDED
            yield self._marks[key]

    def _mark(self, problem: Exercise, answer: str, seconds: float) -> Mark:
        self._checker.timeout = LIBRARY_SECONDS  # for the lemmas, which every later answer relies on
        for lemma in problem._lemmas() if answer else []:
            self._checker.check(lemma)
        self._checker.timeout = seconds
        try:
            return problem._marked(answer, self._checker)
        except Exception as error:  # a fault that one answer meets must not cost the class its marks
            if os.environ.get("GAMEPROOF_DEBUG"):
                raise
            note = f"Marking it broke: {error!r}"
            return problem._scored(Mark(exercise=problem.id, answer=answer, note=note, _unchecked="unknown"))
        finally:
            self._checker.deciders.clear()


def grade(
    answers: PathLike, sheet: PathLike | None = None, *, timeout: float = CLAIM_SECONDS, file: PathLike | None = None
) -> list[Graded]:
    """Mark each file in the folder `answers` against `sheet`, the file or the folder that was handed out.

    A single file needs no `sheet`: it is then marked for its own seed. `timeout` is in seconds, for each answer.
    `file` is the problem file that set the exercises. A `sheet` names it, and it is sought here and beside that.
    """
    return hooks.Listing(graded(Path(answers), None if sheet is None else Path(sheet), timeout, file))


def graded(answers: Path, sheet: Path | None, timeout: float, source: PathLike | None = None) -> Iterator[Graded]:
    if sheet is None and answers.is_dir():
        raise InputError("a folder is marked against the sheet that you handed out; name that with --sheet")
    if sheet and sheet.suffix.lower() in _NO_SHEETS:
        raise InputError(f"{printable(str(sheet))}: --sheet needs the text that `exercise sheet` wrote")
    copies = _files(sheet or answers)
    copies = [copy for copy in copies if copy.suffix.lower() not in _NO_SHEETS] or copies
    course = course_of(source or _source(copies[0], sheet), timeout)
    marker, folder = _Marker(course, timeout), answers if answers.is_dir() else answers.parent
    if not answers.is_dir():
        _given(answers, course, needs_seed=sheet is None)
    given = {file: _given(file, course) for file in copies}
    blanks = set(map(_identity, given if sheet else ()))
    files = [file for file in _files(answers) if _identity(file) not in blanks]
    if not files:
        raise InputError(f"{printable(str(answers))}: there are no answer files, apart from the sheet itself")
    personal = {person(copy.name): copy for copy in given.values()} if sheet and sheet.is_dir() else None
    if personal is not None and len(personal) < len(given):
        raise InputError(f"{printable(str(sheet))}: two of its sheets have the same name, or none")
    handed = {file: _handed(file, folder, course) for file in files}
    counts = Counter(person(copy.name) for copy in handed.values())
    for file, copy in handed.items():
        row = Graded(file.relative_to(folder).as_posix(), copy.name, problems=tuple(copy.problems))
        own = next(iter(given.values())) if personal is None else personal.get(person(copy.name))
        if copy.answers and own:
            problems = (*_differences(copy, own, counts[person(copy.name)]), *row.problems)
            row = replace(row, seed=str(own.seed), marks=tuple(marker.marks(copy, own)), problems=problems)
        elif copy.answers:
            row = replace(row, problems=(f"no sheet was handed out to {quoted(copy.name)}", *row.problems))
        yield row
    for who, copy in (personal or {}).items():
        if who not in counts:
            yield Graded("", copy.name, str(copy.seed), problems=("no file has this name",))


def _source(copy: Path, sheet: Path | None) -> Path | None:
    """Only the teacher's own copy may say which file to read."""
    with place(printable(str(copy))):
        if not (name := file_behind(copy)):
            return None
        places = [folder / Path(name).name for folder in (sheet, sheet.parent, Path())] if sheet else []
        if found := next(filter(os.path.isfile, places), None):
            return found
        raise InputError(f"its exercises are from {quoted(name)}; name that file with --file")


def _identity(file: Path) -> tuple[int, int]:
    found = file.stat()
    return found.st_dev, found.st_ino


def _files(path: Path) -> list[Path]:
    """Leaving out hidden files, editors' backups, and earlier marks."""
    if not path.is_dir():
        return [path]
    found = []
    for file in path.rglob("*"):
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
        litter = file.name.endswith("~") or file.name.lower() in ("thumbs.db", "desktop.ini")
        if not hidden and not litter and os.path.isfile(file) and not holds_marks(file):
            found.append(file)
        if len(found) > MOST_LEARNERS:
            raise InputError(f"{printable(str(path))}: it has too many files; the limit is {MOST_LEARNERS:,}")
    if not found:
        raise InputError(f"{printable(str(path))}: there are no files in it")
    return sorted(found)


def _given(file: Path, course: Course, needs_seed: bool = True) -> Sheet:
    with place(printable(str(file))):
        found = read_sheet(file, course)
        if needs_seed and found.seed is None:
            raise InputError("it has no line `seed: ...`")
        found.seed = read_seed(found.seed) if needs_seed else found.seed
        if needs_seed and found.stamp:
            stamp = course.stamp(course.select(*found.answers), str(found.seed))
            if found.stamp.lower().split()[-1] != stamp.split()[-1]:
                raise InputError(f"{quoted(course.file)} now gives other exercises or numbers than this sheet has")
        return found


def _handed(file: Path, folder: Path, course: Course) -> Sheet:
    try:
        found = read_sheet(file, course)
    except InputError as error:
        found = Sheet(problems=[str(error)])
    found.name = found.name or file.relative_to(folder).parts[0].removesuffix(file.suffix)
    return found


def _differences(handed: Sheet, given: Sheet, namesakes: int) -> Iterator[str]:
    if handed.seed != given.seed:
        said = f"has the seed {quoted(handed.seed)}" if handed.seed else "has no seed"
        yield f"it {said}, and is marked for the seed that was handed out, {given.seed}"
    if namesakes > 1:
        yield f"{namesakes} files have this name"
    if extra := [name for name, answer in handed.answers.items() if answer and name not in given.answers]:
        yield f"not set, and not marked: {', '.join(extra)}"


def holds_marks(path: Path) -> bool:
    """Whether `write_csv` wrote this file."""
    try:
        heading = read_text(path).partition("\n")[0] if path.suffix.lower() == ".csv" else ""
    except InputError:
        return False
    return heading.replace('"', "").replace(";", ",").startswith(",".join(_COLUMNS))


def require_free(path: Path) -> None:
    if os.path.isdir(path) or (os.path.isfile(path) and os.path.getsize(path) and not holds_marks(path)):
        raise InputError(f"{printable(str(path))}: it exists, and is not a .csv of earlier marks; choose another name")
    require_writable(path)


def write_csv(rows: Sequence[Graded], path: PathLike) -> None:
    """A row for each file: its totals, each exercise's status, each one's answer and feedback, and any marks."""
    require_free(path := Path(path))
    ids = list(dict.fromkeys(mark.exercise for row in rows for mark in row.marks))
    has_marks = any(row.out_of for row in rows)
    ids = ids if has_marks or not ids else Course().select(*ids)
    scores = ["earned", "pending", "out of", *[f"{name} earned" for name in ids]] if has_marks else []
    with replacing(path) as output:
        output.write("\ufeff" * (str(path) != "-"))  # without it, Excel misreads names that are not ASCII
        writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(
            [*_COLUMNS, *ids, *[f"{name} {part}" for name in ids for part in ("answer", "feedback")], *scores]
        )
        for row in rows:
            found = {mark.exercise: mark for mark in row.marks}
            marks = [found.get(name) for name in ids]
            counts = [row.right, row.undecided, len(row.marks)] if row.marks else ["", "", ""]
            cells = [row.file, row.name, row.seed, *counts, "; ".join(row.problems)]
            cells += [mark.status if mark else "" for mark in marks]
            for mark in marks:
                cells += [mark.answer, " ".join(map(str.strip, mark.lines(hint=True)))] if mark else ["", ""]
            cells += _scores(row, marks) if has_marks else []
            writer.writerow(text_cell(cell) if isinstance(cell, str) else cell for cell in cells)


def _scores(row: Graded, marks: Sequence[Mark | None]) -> list[float | str]:
    """An exercise's cell stays empty until a person has marked it, since a 0 would call it wrong."""
    each = [None if mark is None or mark.pending else mark.earned for mark in marks]
    totals = [row.earned, row.pending, row.out_of] if row.marks else [None] * 3
    return ["" if score is None else score if score % 1 else int(score) for score in [*totals, *each]]
