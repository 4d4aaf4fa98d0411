"""Rows of text, lined up."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def wrapped(lines: Iterable[str], screen: TextIO) -> Iterator[str]:
    """On a terminal, long lines are broken between words, and keep their indentation."""
    width = max(20, min(shutil.get_terminal_size().columns - 1, 100))
    for line in lines:
        if len(line) <= width or not screen.isatty():
            yield line
        else:
            indent = " " * min(len(line) - len(line.lstrip()), width // 2)
            yield from textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)
