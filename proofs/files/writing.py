"""Writing a file whole or not at all."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from algebra.errors import InputError
from algebra.source import printable


def require_writable(path: Path) -> None:
    """To refuse before long work what `replacing` would refuse after it."""
    if str(path) == "-":
        return
    if not os.path.isdir(path.parent):
        raise _unwritable(path, "there is no such folder; a file in an existing folder is needed")
    if os.path.isdir(path):
        raise _unwritable(path, "it is a folder")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise _unwritable(path, "Permission denied")


def _unwritable(path: Path, cause: str | None) -> InputError:
    return InputError(f"{printable(str(path))}: it cannot be written: {cause}")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A text file that takes the place of `path` once it is complete. `-` is standard output."""
    if str(path) == "-":
        yield sys.stdout
        return
    special = path.exists() and not path.is_file()  # such as a pipe, which must not be replaced
    target = path.resolve()
    draft = path if special else target.with_name(f".{target.name}.{os.getpid()}.{threading.get_native_id()}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
        if not special:
            draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    finally:
        if not special:
            with suppress(OSError):
                draft.unlink()
