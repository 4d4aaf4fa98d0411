"""The `[[exercises]]` tables of a problem file, as they are read. `proofs/exercises/` sets and marks them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from algebra.counts import either, require_between
from algebra.errors import InputError
from algebra.language.declarations import Declaration
from algebra.language.reading import as_list, as_mapping, as_name, as_text, as_whole, keyed, place
from algebra.language.syntax import free_names
from algebra.source import did_you_mean, plain, quoted
from proofs.claims.claim import CONCLUSION_KEYS, Claim
from proofs.claims.subject import Subject
from proofs.files.problems import Problem, lemma_named
from proofs.subjects.game.game import Game

_COMMON = ("name", "kind", "marks", "question", "hint", "answer")
_CLAIM = ("forall", "exists", "assume", *CONCLUSION_KEYS, "uses")
# For each kind: its own keys, and those that it must have.
_KINDS = {
    "formula": (("of", "forall", "assume", "uses"), ("of", "answer")),
    "move": (("position", "side"), ("position",)),
    "counterexample": (_CLAIM, ()),
    "proof": (_CLAIM, ("answer",)),
}
_KEYS = tuple(dict.fromkeys([*_COMMON, *[name for own, _ in _KINDS.values() for name in own]]))
_MOST_MARKS = 1_000
# The headings of a sheet, and the columns of the marks.
_TAKEN = ("format", "from", "name", "seed", "file", "right", "undecided", "set", "problems", "earned", "pending")


@dataclass(frozen=True)
class Task:
    name: str
    kind: str
    marks: int
    question: str
    hint: str
    answer: str  # the model; it may be empty for a move or a counterexample
    claim: Claim  # to prove or refute; for a formula, that `of` equals itself; for a move, only its game counts
    of: str = ""
    position: Any = None
    side: Any = None


def key(text: object) -> str:
    """An id, however it is typed."""
    return "-".join(plain(str(text)).lower().replace("_", " ").replace("-", " ").split())


def tasks_of(problem: Problem) -> list[Task]:
    sections = {plain(name).lower(): table for name, table in problem.document.data.items()}
    tasks: list[Task] = []
    for number, table in enumerate(as_list(sections.get("exercises"))):
        with problem.document.at("exercises", number):
            tasks.append(_task(table, tasks, problem))
    return tasks


def _task(table: Any, earlier: Sequence[Task], problem: Problem) -> Task:
    subject, claims = problem.game, {claim.name: claim for claim in problem.claims}
    keys = table if isinstance(table, dict) else {}
    names = [value for written, value in keys.items() if plain(written).lower() == "name"]
    name = key(names[0] if names else f"exercise-{len(earlier) + 1}")
    with place(f"exercise {quoted(name)}"):
        fields = keyed(table, _KEYS, required=("kind",))
        with place("name"):
            _require_free(name, earlier)
        kind = _kind(fields)
        marks = require_between("marks", as_whole(fields.get("marks", 1)), 1, _MOST_MARKS)
        question, hint, answer = (_text(each, fields.get(each, "")) for each in ("question", "hint", "answer"))
        said = {each: value for each, value in fields.items() if each in _CLAIM}
        with place("uses"):
            said["uses"] = [lemma_named(str(each), claims) for each in as_list(said.get("uses"))]
        of = _text("of", fields.get("of", ""))
        if kind == "move":
            said["holds"] = True
        elif kind == "formula":
            said["holds"] = f"({of}) == ({of})"
        about = subject if subject and (kind == "move" or _speaks_of(subject, said)) else None
        _require_supported(kind, about)
        claim = _claim(name, said, of, problem.declarations, about)
    return Task(name, kind, marks, question, hint, answer, claim, of, fields.get("position"), fields.get("side"))


def _require_free(name: str, earlier: Sequence[Task]) -> None:
    if not re.fullmatch(r"[^\W\d_][\w-]{0,39}", name):
        raise InputError("up to 40 letters, digits and hyphens are needed, with a letter first")
    if name in _TAKEN:
        raise InputError("sheets and marks use this word; choose another")
    if name in [task.name for task in earlier]:
        raise InputError("an earlier exercise has the same name")


def _kind(fields: dict[str, Any]) -> str:
    if (kind := key(fields["kind"])) not in _KINDS:
        raise InputError(f"{quoted(kind)} is not {either(_KINDS)}.{did_you_mean(kind, _KINDS)}").within("kind")
    own, required = _KINDS[kind]
    if foreign := [name for name in fields if name not in _COMMON + own]:
        raise InputError(f"it does not go with the kind `{kind}`").within(foreign[0])
    if missing := [name for name in required if not str(fields.get(name, "")).strip()]:
        raise InputError(f"`{missing[0]}` is missing")
    return kind


def _text(name: str, value: Any) -> str:
    """A number needs no quotes, and a list is one of lines."""
    with place(name):
        return "\n".join(map(as_text, as_list(value))).strip()


def _speaks_of(subject: Subject, said: dict[str, Any]) -> bool:
    """A sheet may have a game, and also exercises that have nothing to do with it."""
    if not said.keys().isdisjoint(CONCLUSION_KEYS[1:]):
        return True
    own: set[str] = set()
    for part in ("forall", "exists"):
        with place(part):
            own |= set(map(as_name, as_mapping(said.get(part), '{ n = "nat" }')))
    texts = [text for text in [said.get("holds"), *as_list(said.get("assume"))] if isinstance(text, str)]
    setting = subject.draft
    brought = {*[variable.data for variable in setting.variables], *setting.names, *setting.elsewhere}
    return any(name in brought - own for text in texts for name in free_names(text))


def _require_supported(kind: str, subject: Subject | None) -> None:
    if kind == "move" and not isinstance(subject, Game):
        raise InputError("a move needs a [game]").within("kind")
    if kind == "move" and isinstance(subject, Game) and not subject.valuation.standings:
        raise InputError("a move is not supported in play for points").within("kind")
    if kind != "proof" and subject and not isinstance(subject, Game):
        raise InputError(f"a {kind} is supported only about numbers or a [game]").within("kind")


def _claim(name: str, said: dict[str, Any], of: str, using: list[Declaration], subject: Subject | None) -> Claim:
    """A mistake is placed in the exercise, and not in a claim that its author never wrote."""
    try:
        if of:  # alone first, for the columns of a mistake, and so that no bracket in it can close another
            setting: dict[str, Any] = said | {"holds": True}
            Claim(**setting, using=using, game=subject).read("of", of)
        return Claim(**said, using=using, game=subject, name=name)
    except InputError as error:
        places = [each for each in error.places if not each.startswith("claim `")]
        bare = InputError(re.sub(r"^claim `[^`]*`: ", "", str(error)))
        bare.places = tuple(places)
        raise bare from None
