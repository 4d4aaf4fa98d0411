"""A family file: a `[family]` table, and a problem file in whose text `$m` stands for the parameter m."""

import copy
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from algebra.definitions.reading import as_list, place
from algebra.errors import InputError
from algebra.terms.source import did_you_mean, plain, quoted
from proofs.files.toml import Document, keyed
from proofs.sweeps.parameters import Member, members

_PLACE = re.compile(r"[$＄](?:\{(\w+)\}|(\w+))")
_SPELLED = ("code", "name")  # the keys where digits are put side by side, and not read as numbers
_DISCOVERIES = ("losing", "grundy")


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
        document.data = _filled(self.template.data, member)
        return document


def load(path: Path) -> tuple[Family, list[Member]]:
    document = Document(path)
    digest = hashlib.sha256(json.dumps(document.data, default=str).encode()).hexdigest()
    with document.at():
        sections = document.data = keyed(document.data, [plain(key).lower() for key in document.data])
        if "family" not in sections:
            raise InputError('it needs a [family] table, with a line such as parameters = { m = "1..12" }')
    with document.at("family"), place("family"):
        fields = keyed(sections.pop("family"), ("parameters", "where", "discover"), required=("parameters",))
        everyone = members(fields["parameters"], fields.get("where"))
        discover = fields.get("discover", "losing" if "game" in sections and "claims" not in sections else None)
        if discover is not None and (discover := plain(str(discover)).lower()) not in _DISCOVERIES:
            raise InputError(f'"losing" or "grundy" is needed, not {quoted(discover)}')._within("discover")
        if discover and "game" not in sections:
            raise InputError("this needs a [game]")._within("discover")
    _require_places(document, everyone[0])
    return Family(document, discover, digest), everyone


def _texts(value: Any, header: str = "", number: int = 0, key: str = "") -> Iterator[tuple[str, int, str, str]]:
    """Each text in the document, after the header of its table, the number of that table, and its key."""
    if isinstance(value, str):
        yield header, number, key, value
    for place_in_list, item in enumerate(value if isinstance(value, list) else []):
        yield from _texts(item, header, place_in_list if isinstance(item, dict) else number, key)
    for name, item in value.items() if isinstance(value, dict) else ():
        if key and header and key != "moves" and header != "sequences":  # a table within a line
            yield from _texts(item, header, number, key)
        else:
            yield from _texts(item, ".".join(filter(None, [header, key])), number, name.lower())


def _require_places(document: Document, member: Member) -> None:
    unused = dict.fromkeys(member)
    for header, number, key, text in _texts(document.data):
        with document.at(header, number), place(key):
            for found in _PLACE.finditer(text):
                if (name := found[1] or found[2]) not in member:
                    raise InputError(f"{quoted(found[0])} is not a parameter.{did_you_mean(name, member)}")
                beside = text[: found.start()][-1:] + text[found.end() :][:1]
                if key not in _SPELLED and re.search(r"[\w$＄]", beside):
                    raise InputError(f"{quoted(found[0])} touches a name or a number; a product is written with *")
                unused.pop(name, None)
    for name in unused:
        with document.at("family"), place("parameters"):
            raise InputError(f"`{name}` is never used; write ${name} where its value goes")


def _filled(value: Any, member: Member, key: str = "") -> Any:
    """Only integers and lists of integers are put in, so a member is read like any other problem file."""
    if isinstance(value, dict):
        return {name: _filled(item, member, name.lower()) for name, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, member, key) for item in value]
    if not isinstance(value, str):
        return value

    def written(found: re.Match[str]) -> str:
        if not isinstance(own := member[found[1] or found[2]], int):
            return "".join(map(str, own)) if key == "code" else str(list(own))
        in_range = value[: found.start()].rstrip().endswith("..") or value[found.end() :].lstrip().startswith("..")
        return f"({own})" if own < 0 and not in_range and key not in _SPELLED else str(own)

    whole = _PLACE.fullmatch(value.strip())
    if whole and key not in _SPELLED and isinstance(number := member[whole[1] or whole[2]], int):
        return number
    return _PLACE.sub(written, value)
