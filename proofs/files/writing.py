"""Writing a file whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from algebra.errors import InputError
from algebra.terms.source import printable


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A text file that takes the place of `path` once it is complete. `-` is standard output."""
    if str(path) == "-":
        yield sys.stdout
        return
    special = path.exists() and not path.is_file()  # such as a pipe, which must not be replaced
    target = path.resolve()
    draft = path if special else target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
        if not special:
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{printable(str(path))}: it cannot be written: {error.strerror}") from None
    finally:
        if not special:
            with suppress(OSError):
                draft.unlink()
