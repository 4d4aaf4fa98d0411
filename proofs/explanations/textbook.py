"""A topic's text.toml: its main theorems with the textbook's arguments, and what its definitions mean.

It is prose, and gives no verdict. Each step names the entries of the library that it puts into words.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Step:
    title: str
    text: str  # paragraphs, with a blank line between them
    by: tuple[str, ...]  # ids


@dataclass(frozen=True)
class MainTheorem:
    name: str
    entry: str  # an id. If the entry is refuted, the steps say why
    summary: str  # one sentence or two, which need no setting
    says: str
    steps: tuple[Step, ...]
    shows: tuple[str, ...] = ()  # heads of definitions, to be written out above the exact statement


@dataclass(frozen=True)
class Textbook:
    setting: str = ""  # the words and letters that the theorems use
    theorems: tuple[MainTheorem, ...] = ()
    definitions: Mapping[str, str] = field(default_factory=dict)  # by its head, the rest of a sentence about each


@cache
def textbook(topic: str | None) -> Textbook:
    """It is empty for a problem file, and for a topic that has no text."""
    if topic is None or not (file := files("proofs") / "topics" / topic / "text.toml").is_file():
        return Textbook()
    written = tomllib.loads(file.read_text(encoding="utf-8"))
    return Textbook(written["setting"], tuple(map(_theorem, written["theorems"])), written["definitions"])


def _theorem(written: dict[str, Any]) -> MainTheorem:
    steps = tuple(Step(step["title"], step["text"], tuple(step["by"])) for step in written["steps"])
    name, entry, summary, says = (written[key] for key in ("name", "entry", "summary", "says"))
    return MainTheorem(name, entry, summary, says, steps, tuple(written.get("shows", ())))
