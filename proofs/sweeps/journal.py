"""The results file, in JSON Lines: a heading that identifies the family, and then one line for each member.

Lines are only ever appended, whole, by one process. So a sweep that is killed leaves at worst a torn last line.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from algebra.errors import InputError
from algebra.source import printable
from proofs.files.parameters import Member
from proofs.files.writing import replacing
from proofs.sweeps.members import PRECEDENCE, Row

FORMAT = 1
_ELSEWHERE = "it is left as it is. Remove it, or name another with --results"
_LONGEST_HEADING = 10_000  # bytes


def key(member: Any) -> str:
    return json.dumps(member, sort_keys=True)


class Journal:
    """`rows` holds the line of each member that is done, by `key`."""

    def __init__(self, file: BinaryIO, heading: dict[str, Any], members: Sequence[Member]) -> None:
        self._file = file
        self.rows: dict[str, Row] = {}
        file.seek(0)
        first, whole = file.readline(_LONGEST_HEADING), _line(heading).encode()
        if first != whole and whole.startswith(first):  # empty, or torn
            file.truncate(0)
            self._write(whole)
            return
        if not isinstance(stored := _parsed(first), dict) or "family" not in stored:
            raise InputError("this is not the results file of a sweep; name another with --results")
        if stored.get("format") != FORMAT:
            raise InputError(f"this version reads format {FORMAT} of results; {_ELSEWHERE}")
        if stored["family"] != heading["family"]:
            raise InputError(f"these are the results of another family, or of this one before it changed; {_ELSEWHERE}")
        self._read(first, set(map(key, members)))

    def _read(self, last: bytes, keys: set[str]) -> None:
        for number, line in enumerate(self._file, 2):
            if _is_row(row := _parsed(line)) and key(row["member"]) in keys:
                self.rows.setdefault(key(row["member"]), row)
            elif row is None and not line.endswith(b"\n") and b'{"member": '.startswith(line.rstrip(b"\0")[:11]):
                self._file.truncate(self._file.tell() - len(line))
                break
            elif line.strip():
                raise InputError(f"line {number} is not the result of a member; delete that line to go on")
            last = line
        if not last.endswith(b"\n"):
            self._write(b"\n")

    def add(self, row: Row) -> None:
        self._write((line := _line(row)).encode())
        self.rows[key(row["member"])] = json.loads(line)  # as a later run would read it

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()


def _line(fields: dict[str, Any]) -> str:
    return json.dumps(fields) + "\n"


def _parsed(line: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None


def _is_row(row: Any) -> bool:
    if not isinstance(row, dict) or "member" not in row or not isinstance(results := row.get("results"), list):
        return False
    return all(
        isinstance(each, dict) and isinstance(each.get("verdict"), str) and each.get("status") in PRECEDENCE
        for each in [row, *results]
    )


@contextmanager
def opened(path: Path, digest: str, members: Sequence[Member], retry: bool = False) -> Iterator[Journal]:
    """The journal, locked against other sweeps. With `retry`, the undecided members are taken out of it first."""
    heading = {"format": FORMAT, "family": digest, "members": len(members)}
    if retry:
        with opened(path, digest, members) as journal, replacing(path) as file:
            file.writelines(map(_line, [heading, *[row for row in journal.rows.values() if row["status"] != 3]]))
    name = printable(str(path))
    try:
        if str(path) == "-" or (path.exists() and not path.is_file()):
            raise InputError(f"{name}: the results need an ordinary file, which a later run can read")
        with path.open("a+b") as stream, ExitStack() as locks:
            try:
                locks.enter_context(_locked(stream))
                journal = Journal(stream, heading, members)
            except InputError as error:
                raise error.within(name) from None
            yield journal
    except OSError as error:
        raise InputError(f"{name}: it cannot be written: {error.strerror or error}") from None


@contextmanager
def _locked(file: BinaryIO) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError("another sweep is writing to it") from None
    except OSError:  # some network file systems have no locks
        pass
    try:
        yield
    finally:
        with suppress(OSError):  # closing is not enough, if a child that was forked meanwhile has the file too
            fcntl.flock(file, fcntl.LOCK_UN)
