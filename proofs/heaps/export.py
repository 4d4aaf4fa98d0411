"""Grundy values as files."""

import os
from collections.abc import Iterable
from pathlib import Path

from proofs.files.writing import replacing


def write_csv(values: Iterable[int], path: str | os.PathLike[str]) -> None:
    """A heading, and then each heap from 0 with its value."""
    with replacing(Path(path)) as file:
        file.write("heap,grundy\n")
        file.writelines(f"{heap},{value}\n" for heap, value in enumerate(values))


def write_bfile(values: Iterable[int], path: str | os.PathLike[str]) -> None:
    """The OEIS's form: on each line a heap, a space and its value."""
    with replacing(Path(path)) as file:
        file.writelines(f"{heap} {value}\n" for heap, value in enumerate(values))
