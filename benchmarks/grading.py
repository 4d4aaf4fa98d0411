"""Handing out and grading a class of 100 sheets, each with other numbers and so with another proof.

A third of the proofs have a slip. The peer is `check` on the same claims, with no written proof. CPU seconds include
the engines' workers. Grading is the whole command, from the start of its process.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from proofs import Claim, check, exercises
from proofs.exercises.answers import read_sheet
from proofs.exercises.own import FileCourse

LEARNERS = 100
HOLDS = "sum(2*$a*i + $b for i in range(1, n + 1)) == $a*n*(n + 1) + $b*n"
PROOF = """
Base n = 1: 2*$a + $b = $a*1*2 + $b*1.
Step. Let k >= 1. Assume sum(i=1..k) (2*$a*i + $b) = $a*k(k + 1) + $b*k.
sum(i=1..k+1) (2*$a*i + $b) = sum(i=1..k) (2*$a*i + $b) + 2*$a(k + 1) + $b
  = $a*k(k + 1) + $b*k + 2*$a(k + 1) + $b   [IH]
  = $a(k + 1)(k + 2) + $b(k + 1)
"""
FILE = f"""
draw.parameters = {{ a = "2..99", b = "2..99" }}
[[exercises]]
name = "series"
kind = "proof"
forall = {{ n = "1.." }}
holds = "{HOLDS}"
answer = '''{PROOF}'''
"""


def cpu() -> float:
    own = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in [own, *own.children(recursive=True)])


@contextmanager
def measured(name: str, seconds: dict[str, float]) -> Iterator[None]:
    started, used = time.perf_counter(), cpu()
    yield
    seconds[name] = cpu() - used
    elapsed, ratio = time.perf_counter() - started, seconds[name] / seconds["the peer"]
    print(f"{name:12}{elapsed:6.1f} s elapsed {seconds[name]:6.1f} s of CPU {ratio:5.2f} x the peer", flush=True)


def with_numbers(text: str, a: int, b: int) -> str:
    return text.replace("$a", str(a)).replace("$b", str(b))


def measure(folder: Path) -> None:
    (file := folder / "class.toml").write_text(FILE)
    (answers := folder / "answers").mkdir()
    seconds: dict[str, float] = {}
    check(Claim(with_numbers(HOLDS, 1, 1), forall={"n": "1.."}))
    with measured("the peer", seconds):
        for a in range(2, 2 + LEARNERS):
            assert check(Claim(with_numbers(HOLDS, a, 3), forall={"n": "1.."})).verdict == "proved"
    with measured("handing out", seconds):
        names = [f"Learner {number}" for number in range(LEARNERS)]
        sheets = exercises.write_sheets(folder / "sheets", learners=names, file=file)
    course, proofs = FileCourse(file), set()
    for number, sheet in enumerate(sheets):
        given = course.drawn("series", str(read_sheet(sheet, course).seed)).given
        proofs.add(proof := with_numbers(PROOF if number % 3 else PROOF.replace("(k + 2)", "(k + 3)"), **given))
        (answers / sheet.name).write_text(sheet.read_text() + proof)
    # A new process, since this one has just marked the model proofs, and may remember what the engines said.
    command = [sys.executable, "-m", "gameproof", "exercise", "grade", answers, "--sheet", folder / "sheets", "--json"]
    with measured("grading", seconds):
        graded = json.loads(subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout)
    statuses = Counter(row["marks"][0]["status"] for row in graded["files"])
    print(f"{len(proofs)} different proofs: {dict(statuses)}")
    assert statuses == Counter("right" if number % 3 else "wrong" for number in range(LEARNERS))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch))
