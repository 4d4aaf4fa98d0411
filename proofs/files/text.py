"""From the bytes of a file, in whatever form an editor left them, to text."""

import re
from contextlib import suppress
from pathlib import Path

from algebra.errors import InputError
from algebra.limits import FILE_BYTES

# Among all that it knows, the library takes small files for other encodings. UTF-16 and UTF-32 need their
# byte order marks: without one, a board drawn in punctuation would pass for UTF-16.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "cp1252"]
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
        raise InputError("it is not a text file, or is UTF-16 without a byte order mark")
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced[1] + fenced[2] if fenced else text


def _decoded(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()  # the library can take mathematics in UTF-8 for another encoding
    from charset_normalizer import from_bytes

    reading = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if reading is None:
        raise InputError("it is not text in a known encoding; save the file as UTF-8")
    return str(reading)
