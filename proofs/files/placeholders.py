"""Files in whose text `$m` stands for the value of the parameter m: families, and exercises with drawn numbers."""

import copy
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from algebra.errors import InputError
from algebra.language.reading import place
from algebra.source import did_you_mean, quoted
from proofs.files.parameters import Member
from proofs.files.toml import Document

_PLACE = re.compile(r"[$＄](?:\{(\w+)\}|(\w+))")
# A decimal point touches too, but not the two dots of a range, or the full stop of a sentence.
_TOUCHING_BEFORE = re.compile(r"(?:[\w$＄]|(?<!\.)\.)\Z")
_TOUCHING_AFTER = re.compile(r"[\w$＄]|\.[\w$＄]")
# The keys where digits are put side by side, and not read as numbers.
_SPELLED = ("heap.code", "claims.name", "game.name", "game.moves.name", "puzzle.name", "puzzle.moves.name")
_PROSE = ("exercises.question", "exercises.hint")  # where any other `$` is just that sign
_DEEPEST = 20  # tables and lists within each other

_Change = Callable[[str, str, int, str], object]  # of a text, the header and the number of its table, and its key


def filled(template: Document, member: Member) -> Document:
    document = copy.copy(template)
    document.data = _mapped(partial(_filled, member), template.data)
    return document


def named_in(value: Any) -> set[str]:
    """The names that follow a `$` anywhere in a table."""
    names: set[str] = set()
    _mapped(lambda text, *_: names.update(found[1] or found[2] for found in _PLACE.finditer(text)), value)
    return names


def require_shallow(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    for _ in range(_DEEPEST):
        level = [item for each in level if isinstance(each, dict | list) for item in _items(each)]
    if level:
        raise InputError("its tables or lists are nested too deeply")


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


def require_places(document: Document, member: Member, table: str) -> None:
    """No value may run into its neighbours. `table` is the header under which the parameters are declared."""
    unused = dict.fromkeys(member)

    def require(text: str, header: str, number: int, key: str) -> None:
        with document.at(header, number), place(key):
            for found in _PLACE.finditer(text):
                name = found[1] or found[2]
                unused.pop(name, None)
                if f"{header}.{key}" in _PROSE:
                    continue
                if name not in member:
                    raise InputError(f"{quoted(found[0])} is not a parameter.{did_you_mean(name, member)}")
                before = text[max(0, found.start() - 2) : found.start()]
                touches = _TOUCHING_BEFORE.search(before) or _TOUCHING_AFTER.match(text, found.end())
                if f"{header}.{key}" not in _SPELLED and touches:
                    raise InputError(f"{quoted(found[0])} touches a name or a number; a product is written with *")

    _mapped(require, document.data)
    for name in unused:
        with document.at(table), place("parameters"):
            raise InputError(f"`{name}` is never used; write ${name} where its value goes")


def _filled(member: Member, text: str, header: str, number: int, key: str) -> str | int:
    """Only integers and lists of integers are put in, so a member is read like any other problem file."""
    if f"{header}.{key}" == "exercises.name":  # it is the same on every sheet
        return text
    spelled = f"{header}.{key}" in _SPELLED + _PROSE

    def written(found: re.Match[str]) -> str:
        if (own := member.get(found[1] or found[2])) is None:
            return found[0]
        if not isinstance(own, int):
            return "".join(map(str, own)) if spelled and key == "code" else str(list(own))
        in_range = text[: found.start()].rstrip().endswith("..") or text[found.end() :].lstrip().startswith("..")
        return f"({own})" if own < 0 and not in_range and not spelled else str(own)

    whole = _PLACE.fullmatch(text.strip())
    if whole and not spelled and isinstance(value := member[whole[1] or whole[2]], int):
        return value
    return _PLACE.sub(written, text)
