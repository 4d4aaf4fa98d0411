"""A family file: a `[family]` table, and a problem file in whose text `$m` stands for the parameter m."""

import copy
import hashlib
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from algebra.counts import either
from algebra.errors import InputError
from algebra.language.reading import as_list, keyed, place
from algebra.rules.valuations import NAMES
from algebra.source import did_you_mean, plain, quoted
from proofs.files.toml import Document
from proofs.sweeps.parameters import Member, members

OUTCOME = "outcome"  # in place of a quantity's name: the one that says who wins, in each member's kind of play

_PLACE = re.compile(r"[$＄](?:\{(\w+)\}|(\w+))")
_TOUCHING = re.compile(r"[\w$＄]|\.(?!\.)")  # a decimal point too, but not the two of a range
# The keys where digits are put side by side, and not read as numbers.
_SPELLED = ("heap.code", "claims.name", "game.name", "game.moves.name", "puzzle.name", "puzzle.moves.name")
_DEEPEST = 20  # tables and lists within each other

_Change = Callable[[str, str, int, str], object]  # of a text, the header and the number of its table, and its key


@dataclass(frozen=True)
class Family:
    """All that a worker needs. It never reads the file, which may be on another machine."""

    template: Document  # without its [family]
    discover: str | None
    digest: str  # of what the file says, whatever its comments and layout

    @property
    def questions(self) -> int:
        """At most how many things are decided for one member."""
        return 2 + sum(len(as_list(table)) for table in self.template.data.values())

    def filled(self, member: Member) -> Document:
        document = copy.copy(self.template)
        document.data = _mapped(partial(_filled, member), self.template.data)
        return document


def load(path: Path) -> tuple[Family, list[Member]]:
    document = Document(path)
    with document.at():
        digest = _digest(document.data)
        sections = document.data = keyed(document.data, [plain(key).lower() for key in document.data])
        if "family" not in sections:
            raise InputError('it needs a [family] table, with a line such as parameters = { m = "1..12" }')
    with document.at("family"), place("family"):
        fields = keyed(sections.pop("family"), ("parameters", "where", "discover"), required=("parameters",))
        everyone = members(fields["parameters"], fields.get("where"))
        discover = fields.get("discover")
        if discover is not None and (discover := plain(str(discover)).lower()) not in (*NAMES, OUTCOME):
            known = either(f'"{name}"' for name in (*NAMES, OUTCOME))
            raise InputError(f"{known} is needed, not {quoted(discover)}").within("discover")
        if discover and "game" not in sections:
            raise InputError("this needs a [game]").within("discover")
    _require_places(document, everyone[0])
    if discover is None and "game" in sections and "claims" not in sections:
        discover = OUTCOME
    return Family(document, discover, digest), everyone


def _digest(data: dict[str, Any]) -> str:
    level: list[Any] = [data]
    for _ in range(_DEEPEST):
        level = [item for each in level if isinstance(each, dict | list) for item in _items(each)]
    if level:
        raise InputError("its tables or lists are nested too deeply")
    try:
        return hashlib.sha256(json.dumps(data, default=str).encode()).hexdigest()
    except ValueError:
        raise InputError("a number in it has too many digits") from None


def _items(collection: dict[str, Any] | list[Any]) -> Iterable[Any]:
    return collection.values() if isinstance(collection, dict) else collection


def _mapped(change: _Change, value: Any, header: str = "", number: int = 0, key: str = "") -> Any:
    """A copy with each text changed."""
    if isinstance(value, str):
        return change(value, header, number, key)
    if isinstance(value, list):
        return [_mapped(change, v, header, i if isinstance(v, dict) else number, key) for i, v in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if key and header and key != "moves" and header != "sequences":  # a table within a line
        return {name: _mapped(change, item, header, number, key) for name, item in value.items()}
    header = ".".join(filter(None, [header, key]))
    return {name: _mapped(change, item, header, number, name.lower()) for name, item in value.items()}


def _require_places(document: Document, member: Member) -> None:
    unused = dict.fromkeys(member)

    def require(text: str, header: str, number: int, key: str) -> None:
        with document.at(header, number), place(key):
            for found in _PLACE.finditer(text):
                if (name := found[1] or found[2]) not in member:
                    raise InputError(f"{quoted(found[0])} is not a parameter.{did_you_mean(name, member)}")
                sides = text[: found.start()][::-1], text[found.end() :]
                if f"{header}.{key}" not in _SPELLED and any(map(_TOUCHING.match, sides)):
                    raise InputError(f"{quoted(found[0])} touches a name or a number; a product is written with *")
                unused.pop(name, None)

    _mapped(require, document.data)
    for name in unused:
        with document.at("family"), place("parameters"):
            raise InputError(f"`{name}` is never used; write ${name} where its value goes")


def _filled(member: Member, text: str, header: str, number: int, key: str) -> str | int:
    """Only integers and lists of integers are put in, so a member is read like any other problem file."""
    spelled = f"{header}.{key}" in _SPELLED

    def written(found: re.Match[str]) -> str:
        if not isinstance(own := member[found[1] or found[2]], int):
            return "".join(map(str, own)) if spelled and key == "code" else str(list(own))
        in_range = text[: found.start()].rstrip().endswith("..") or text[found.end() :].lstrip().startswith("..")
        return f"({own})" if own < 0 and not in_range and not spelled else str(own)

    whole = _PLACE.fullmatch(text.strip())
    if whole and not spelled and isinstance(value := member[whole[1] or whole[2]], int):
        return value
    return _PLACE.sub(written, text)
