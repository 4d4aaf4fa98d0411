"""Writing a book into a folder that may hold an older book, and other people's files."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from algebra.errors import InputError
from algebra.source import printable
from proofs.files.writing import replacing

INDEX = "index.html"

_MARK = "Written by gameproof book, which replaces this file at each build."
_LISTED = re.compile(r"<!-- Pages: ([\w. -]*) -->")


def _own_text(path: Path) -> str:
    """The text of a file that a build wrote. Of any other, nothing."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                if _MARK.encode() in (first := file.readline(2 * len(_MARK))):
                    return (first + file.read()).decode(errors="replace")
    return ""


def require_room(directory: Path, names: Iterable[str]) -> None:
    """Raises InputError unless these files can be written there without loss."""
    shown = printable(str(directory))
    nearest = next(folder for folder in (directory, *directory.absolute().parents) if os.path.lexists(folder))
    if not os.path.isdir(nearest):
        raise InputError(f"{shown}: a folder is needed, and {printable(str(nearest))} is not one")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{shown}: it cannot be written: Permission denied")
    if taken := [name for name in names if os.path.lexists(directory / name) and not _own_text(directory / name)]:
        raise InputError(
            f"{shown}: the book would replace {', '.join(taken)}, which it did not write; choose another folder"
        )


def write(directory: Path, files: Mapping[str, str]) -> None:
    """Each file is marked as the book's. The pages that the old index lists, and the new one does not, are removed."""
    require_room(directory, files)
    listed = _LISTED.search(_own_text(directory / INDEX))
    try:
        directory.mkdir(parents=True, exist_ok=True)
        for name in sorted(files, key=INDEX.__eq__):
            with replacing(directory.absolute() / name) as file:
                file.write(f"<!-- {_MARK} -->\n" if name.endswith(".html") else f"/* {_MARK} */\n")
                file.write(files[name] + f"\n<!-- Pages: {' '.join(files)} -->\n" * (name == INDEX))
        for name in listed[1].split() if listed else []:
            if name not in files and _own_text(directory / name):
                (directory / name).unlink()
    except OSError as error:
        raise InputError(f"{printable(str(directory))}: it cannot be written: {error.strerror}") from None
