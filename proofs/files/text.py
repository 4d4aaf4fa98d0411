"""From the bytes of a file, in whatever form an editor left them, to text."""

import re
from pathlib import Path

from algebra.errors import InputError
from algebra.limits import FILE_BYTES

# Among all that it knows, the library takes small files for other encodings.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "cp1252"]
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
        raise InputError("it is not a text file; save the file as UTF-8")
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def _decoded(data: bytes) -> str:
    import chardet

    try:
        return data.decode(chardet.detect(data, max_bytes=FILE_BYTES, include_encodings=_ENCODINGS)["encoding"] or "")
    except (LookupError, UnicodeError):
        raise InputError("it is not a text file in a known encoding; save the file as UTF-8") from None
