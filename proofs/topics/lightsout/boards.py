"""Lights Out boards and edge lists, as people and spreadsheets write them."""

import csv
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from algebra.counts import require_between
from algebra.errors import InputError
from algebra.language.reading import place
from algebra.linear.engines import LARGEST_MODULUS
from algebra.source import plain, printable, quoted
from proofs.files.text import read_text

Source = str | os.PathLike[str]  # the text itself, or a file that holds it
Rows = list[list[int]]
T = TypeVar("T")

_SIGNS = {".": 0, "#": 1, "o": 0, "x": 1}
_DECIMAL = re.compile(r"[0-9]{1,18}(\.0+|(\.[0-9]{1,18})?[eE]\+0?[0-9])")
_SEPARATOR = re.compile(r"\s*[,;|]\s*|\s+")
# Text that ends as in .txt, or that has a word and no separator, can only be meant as the name of a file.
_FILE_NAME = re.compile(r"[^,;\n]*\.[ox]*[a-np-wyz][a-z]*|(?=.*[a-np-wyz]{2})[^\s,;|]+", re.IGNORECASE)
_SPREADSHEET_HINT = re.compile(r'"?sep=.?"?[,;\t]*\n', re.IGNORECASE)
_HEADINGS = re.compile(r"(source|src|from|tail|start|target|dst|to|head|end|(node|vertex)[ _]?[12ab])", re.IGNORECASE)


def read_board(source: Source, states: int = 2) -> Rows:
    """The rows of a board, from its text or from a file.

    Rows end at `/` or a line end. A light is a digit, or `.` or `o` for off and `#` or `x` for on. Lights may be
    separated by spaces or commas, and must be if a state has two digits.

    >>> read_board(".#./###") == read_board("0, 1, 0\\n1, 1, 1") == [[0, 1, 0], [1, 1, 1]]
    True
    """
    require_between("the number of states", states, 2, LARGEST_MODULUS)
    return _read(source, lambda text: _board(text, states))


def read_edges(source: Source) -> tuple[list[tuple[str, str]], list[str]]:
    """The edges and the nodes of a graph, from its text or from a file.

    A line holds two names, or one for a node alone; in text given directly, `/` ends a line too. The nodes come in
    the order of first mention, or in rising order if all are whole numbers.

    >>> read_edges("2 1/3")
    ([('2', '1')], ['1', '2', '3'])
    """
    if isinstance(source, str) and not _is_file(source):
        if _SEPARATOR.search(source) or "-" in source or not source:
            return _graph(source.replace("/", "\n"))
        source = Path(source)  # it holds no edge, so it is a mistyped path
    return _read(source, _graph)


def board_text(lights: Sequence[int], columns: int, states: int = 2) -> str:
    """A flat board as `read_board` takes it."""
    between, after = ("", "") if states <= 10 else (",", "," * (columns == 1))
    return "/".join(between.join(map(str, lights[i : i + columns])) + after for i in range(0, len(lights), columns))


def _is_file(source: Source) -> bool:
    if not isinstance(source, str):
        return True
    return bool(_FILE_NAME.fullmatch(source)) or (os.path.exists(source) and bool(source.strip("./")))


def _read(source: Source, parse: Callable[[str], T]) -> T:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"text or a path is needed, not {quoted(source)}")
    if not _is_file(source):
        return parse(str(source))
    with place(printable(os.fspath(source))):
        text = read_text(Path(source))
        hint = _SPREADSHEET_HINT.match(text)
        return parse("\n" + text[hint.end() :] if hint else text)


def _board(text: str, states: int) -> Rows:
    text = re.sub(r"\]\s*+,?\s*+\[", "\n", text)  # a list of lists
    lines = [plain(re.sub(r"""[\[\]"']""", "", line)).lower() for line in re.split("[/／\r\n]", text)]
    lines = [line for line in lines if line.strip(" ,;|")]
    if not lines:
        raise InputError("there are no lights; write rows joined by `/`, as in 010/111/010")
    cells = _cells(lines, states)
    meanings = _meanings(cells, states)
    width = len(cells[0])
    for number, row in enumerate(cells, 1):
        if len(row) != width:
            raise InputError(
                f"row {number}, column {min(len(row), width) + 1}: this row has a length of {len(row)}, "
                f"and row 1 of {width}"
            )
    return [list(map(meanings.__getitem__, row)) for row in cells]


def _cells(lines: list[str], states: int) -> Sequence[Sequence[str]]:
    """Each row, cut into its lights."""
    if not any(map(_SEPARATOR.search, lines)):
        if max(map(len, lines)) > 1 and all(re.fullmatch("0|[1-9][0-9]{0,9}", n) and int(n) < states for n in lines):
            longest = quoted(max(lines, key=len))
            raise InputError(f"with {states} states, {longest} may be one light or several: put a comma after each")
        return lines
    rows = [_SEPARATOR.split(line.rstrip(" ,;|")) for line in lines]
    while not any(row[0] for row in rows):  # an empty column, as spreadsheets leave
        rows = [row[1:] for row in rows]
    words = rows[0]
    if len(rows) == 1 and states <= 10 and all(len(word) > 1 and not _DECIMAL.fullmatch(word) for word in words):
        return words  # as in 010 111 010
    return [row[0] if len(row) == 1 and states <= 10 else row for row in rows]


def _state(cell: str) -> int | None:
    digits = _whole(cell)
    return int(digits) if _is_number(digits) and int(digits) >= 0 else _SIGNS.get(cell)


def _whole(word: str) -> str:
    """Spreadsheets write 1 as 1.0, and numpy as 1.000e+00."""
    if _DECIMAL.fullmatch(word) and (number := Decimal(word)) == int(number):
        return str(int(number))
    return word


def _meanings(cells: Sequence[Sequence[str]], states: int) -> dict[str, int]:
    """The state of each sign. Two signs for one state are refused: beside `.`, an `o` may well mean on."""
    meanings: dict[str, int] = {}
    signs: dict[int, str] = {}
    for number, row in enumerate(cells, 1):
        for cell in sorted(set(row) - meanings.keys(), key=row.index):
            state, where = _state(cell), f"row {number}, column {row.index(cell) + 1}"
            if not cell:
                raise InputError(f"{where}: this light is missing")
            if state is None:
                raise InputError(f"{where}: {quoted(cell)} is not a light; write 0 and 1, . and #, or o and x")
            if state >= states:
                raise InputError(f"{where}: {quoted(cell)} is not a state from 0 to {states - 1}")
            other = signs.setdefault(state, cell)
            if other != cell and (cell in _SIGNS or other in _SIGNS):
                raise InputError(f"{where}: {quoted(cell)} and {quoted(other)} would both mean {state}; use 0 and 1")
            meanings[cell] = state
    return meanings


def _graph(text: str) -> tuple[list[tuple[str, str]], list[str]]:
    lines: dict[int, list[str]] = {}
    columns = slice(None)  # a heading such as `source,target,weight` narrows them to its first two
    heading: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        with place(f"line {number}"):
            fields = _fields(line)
            names = [name for name in fields[columns] if name]
            if not lines and not heading and len(names) > 1 and all(map(_HEADINGS.fullmatch, names[:2])):
                heading, columns = names[:2], slice(fields.index(names[0]), fields.index(names[1]) + 1)
            elif shared := [name for name in names if name in heading]:
                raise InputError(
                    f"{quoted(shared[0])} is a node, so {quoted(' '.join(heading))} above may be an edge or a heading: "
                    "move an edge further down, or start a heading with `#`"
                )
            elif len(names) > 2:
                raise InputError(f"an edge is two names, and {quoted(line)} has {len(names)}")
            elif names:
                lines[number] = names
    if not lines:
        raise InputError("there are no nodes; write an edge on each line, as in `a b`")
    _require_no_heading(lines)
    nodes = list(dict.fromkeys(name for names in lines.values() for name in names))
    if all(map(_is_number, nodes)):
        nodes.sort(key=int)
    return [(names[0], names[1]) for names in lines.values() if len(names) == 2], nodes


def _fields(line: str) -> list[str]:
    line = unicodedata.normalize("NFKC", line).replace("\u200b", "")
    starts = "#{" if line.rstrip().endswith("}") else "#"  # of a comment, or of the attributes that NetworkX writes
    line = re.split(rf"(?:^|\s)[{starts}]", line, maxsplit=1)[0].strip()
    bare = re.sub('"[^"]*"', "", line)
    delimiter = next((sign for sign in ",;\t|" if sign in bare), " ")
    try:
        names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
    except csv.Error as error:
        raise InputError(f"it cannot be read: {error}") from None
    if len(names) == 3 and names[1] in ("-", "--"):
        del names[1]
    if len(names) == 1 and "-" in bare[1:]:
        raise InputError(f"{quoted(line)} may be an edge or a node: write an edge as `a b`, or put a name in quotes")
    return list(map(_whole, names))


def _require_no_heading(lines: dict[int, list[str]]) -> None:
    """A heading under a title is no edge. Among numbered nodes, nor is a line with no number likely to be one."""
    uses = Counter(name for names in lines.values() for name in names)
    for number, names in lines.items():
        if len(names) == 2 and all(_HEADINGS.fullmatch(name) and uses[name] == 1 for name in names):
            raise InputError(
                f"line {number}: {quoted(' '.join(names))} looks like a heading: start each line above it with `#`"
            )
    worded = [number for number, names in lines.items() if not any(map(_is_number, names))]
    numbered = sum(all(map(_is_number, names)) for names in lines.values())
    if worded and numbered > len(worded) and numbered + len(worded) == len(lines):
        shown = quoted(" ".join(lines[worded[0]]))
        raise InputError(f"line {worded[0]}: the other nodes are numbers, and {shown} is not; start a note with `#`")


def _is_number(name: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,18}", name) is not None
