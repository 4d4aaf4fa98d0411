"""Heap games: the sparse-space method against a plain compiled loop, whole commands, and a sweep on one core and two.

`python -m benchmarks.heaps PART...` runs only some of: solver, commands, sweep.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numba
import numpy as np

from algebra.heaps.codes import octal
from algebra.heaps.values import Values
from algebra.limits import Deadline

HEAPS = 510_000
REPEATS = 10  # of the fast side, whose mean is taken
FAMILY = Path(__file__).parents[1] / "examples" / "families" / "subtraction-sets.toml"


@numba.njit
def quadratic(digits, heaps):
    """Every option of every heap, with the solver's own inner loop: no clearing, and no test for a negative index."""
    values, marked = np.zeros(heaps, np.uint16), np.zeros(1 << 16, np.uint32)
    for n in range(1, heaps):
        for k in range(min(n + 1, len(digits))):
            if digits[k] & 1 and k == n:
                marked[0] = n
            if digits[k] & 2 and k < n:
                marked[values[n - k]] = n
            if digits[k] & 4:
                for a in range(1, (n - k) // 2 + 1):
                    marked[np.uint16(values[np.uint64(a)] ^ values[np.uint64(n - k - a)])] = n
        while marked[values[n]] == n:
            values[n] += 1
    return values


def solver() -> None:
    digits = np.array([0, 1, 6])
    quadratic(digits, 10)
    Values(octal("0.16")).extend(5_000, Deadline())  # compiling is not timed, on either side
    start = time.process_time()
    for _ in range(REPEATS):
        (table := Values(octal("0.16"))).extend(HEAPS, Deadline())
    middle = time.process_time()
    plain = quadratic(digits, HEAPS)
    ours, peer = (middle - start) / REPEATS, time.process_time() - middle
    assert table.between(0, HEAPS).tolist() == plain.tolist()
    print(f"0.16, {HEAPS:,} heaps: {ours:.3f} s of CPU, the plain loop {peer:.1f} s: {peer / ours:.0f} times as fast")


def command(*words: str) -> tuple[dict, float]:
    start = time.perf_counter()
    line = [sys.executable, "-c", "from proofs.cli import main; main()", *words, "--json"]
    done = subprocess.run(line, capture_output=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - start


def commands() -> None:
    command("heap", "0.127")  # numba compiles on its first run
    for code in ("0.127", "0.56", "0.16", "0.376", "0.354"):
        with tempfile.TemporaryDirectory() as folder:
            found, seconds = command("heap", code, "--certificates", folder)
        print(f"heap {code:6}{found['verdict']} from {found['heaps']:10,} heaps in {seconds:5.2f} s")


def sweep() -> None:
    """The whole command is held to the cores, its engines too. Elsewhere than on Linux only --jobs is."""
    cores, times = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [], []
    for count in (1, 2):
        if cores:
            os.sched_setaffinity(0, cores[:count])
        with tempfile.TemporaryDirectory() as folder:
            found, seconds = command("sweep", str(FAMILY), "--results", f"{folder}/all.jsonl", "--jobs", str(count))
        times.append(seconds)
        print(f"sweep on {count} core{'s' * (count > 1)}: {found['verdicts']} in {seconds:.1f} s")
    if cores:
        os.sched_setaffinity(0, cores)
    print(f"two cores are {times[0] / times[1]:.2f} times as fast as one")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (solver, commands, sweep)}
    for name in sys.argv[1:] or parts:
        parts[name]()
