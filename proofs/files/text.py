"""From the bytes of a file, in whatever form an editor left them, to text."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from algebra.errors import InputError
from algebra.limits import FILE_BYTES

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_FENCED = re.compile(r"(\s*)```\w* *(\n.*\n)```", re.DOTALL)  # as copied from Markdown; lines keep their numbers


def read_text(path: Path) -> str:
    """The text, with plain line ends. The message of an InputError leaves out the file's name."""
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"it cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > FILE_BYTES:
        raise InputError(f"it is too large; the limit is {FILE_BYTES >> 20} MB")
    text = re.sub("\r\n?|[\u2028\u2029\x85]", "\n", _decoded(data)).replace("\ufeff", "").rstrip("\x1a")
    if "\0" in text:
        raise InputError("it is not a text file")
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:  # UTF-16 without its mark
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None and not _has_utf8(data):
            with suppress(UnicodeDecodeError):
                return data.decode("cp1252")
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not {encoding or 'UTF-8'} text; save the file as UTF-8") from None


def _has_utf8(data: bytes) -> bool:
    """A file that mixes two encodings cannot be read as either."""
    return not data.decode("utf-8", "ignore").isascii()
