"""Mastermind strategy files: one JSON object with a game's size and rules, and a tree of guesses."""

import json
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from algebra.errors import InputError
from algebra.language.reading import as_whole
from algebra.source import plain, quoted
from proofs.files.text import read_text
from proofs.files.writing import replacing

FORMAT = 1
_GAME = ("pins", "colours", "changes", "reading", "guesses")


def write_strategy(path: Path, game: Mapping[str, Any], tree: Any) -> None:
    with replacing(path) as file:
        print(json.dumps({"format": FORMAT, **game, "strategy": tree}, separators=(",", ":")), file=file)


def read_strategy(path: Path) -> tuple[dict[str, Any], Any]:
    """The game, and the tree. The message of an InputError leaves out the file's name."""
    text = read_text(path)
    try:
        content = json.loads(text, object_pairs_hook=_keyed, parse_float=Decimal)
    except InputError:
        raise
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"this is not JSON: {error}") from None
    if not isinstance(content, dict) or not content.keys() >= {"pins", "colours", "changes", "strategy"}:
        raise InputError("an object with `pins`, `colours`, `changes` and `strategy` is needed")
    if as_whole(content.get("format", FORMAT)) != FORMAT:
        raise InputError(f"`format` must be {FORMAT}")
    game = {key: as_whole(content[key]) for key in _GAME if key in content}
    return {key: plain(x).lower() if isinstance(x, str) else x for key, x in game.items()}, content["strategy"]


def _keyed(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in small letters and without spaces, so that `Guess` and `1, 0` are found."""
    fields = {}
    for written, value in pairs:
        key = plain(written).lower().replace(" ", "").replace("colors", "colours")
        if key in fields:
            raise InputError(f"{quoted(written)} is given twice in one object")
        fields[key] = value
    return fields
