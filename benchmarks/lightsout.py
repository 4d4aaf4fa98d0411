"""Time GF(2) elimination beside galois and M4RI, and two large `lightsout` commands from process start.

    python benchmarks/lightsout.py [--skip-galois]

galois takes about a minute. M4RI needs a C compiler and Debian's libm4ri-dev, and is skipped without them.
The peers are timed on a matrix that is already in their own form. Our times run from Python integers to Python
integers, with the check of the answer. The exit status is 1 if a target is missed.
"""

import argparse
import ctypes
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from algebra.linear import systems
from algebra.linear.bits import BitMatrix

REPEATS = 5
PROCESS_SECONDS = 2
PROCESS_MEGABYTES = 500
COMMAND = """import resource, sys
from proofs.cli import run
assert run(["lightsout", *sys.argv[1:]]) == 0
usage = resource.getrusage(resource.RUSAGE_SELF)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


class Timing(NamedTuple):
    wall: float
    cpu: float
    result: Any

    def __str__(self) -> str:
        return f"{self.wall:.3f} s ({self.cpu:.3f} CPU)"


def timed(call: Callable[[], Any]) -> Timing:
    wall, cpu = time.perf_counter(), time.process_time()
    result = call()
    return Timing(time.perf_counter() - wall, time.process_time() - cpu, result)


def random_system(n: int) -> tuple[BitMatrix, tuple[int, ...]]:
    rng = random.Random(n)
    matrix = BitMatrix(tuple(rng.getrandbits(n) for _ in range(n)), n)
    return matrix, matrix.times(rng.getrandbits(n))


def ours(matrix: BitMatrix, target: tuple[int, ...]) -> tuple[Timing, Timing]:
    rank = min(timed(lambda: systems.rank(matrix).value) for _ in range(REPEATS))
    return rank, min(timed(lambda: systems.solve(matrix, target).count) for _ in range(REPEATS))


def compare(task: str, own: Timing, peer: str, theirs: Timing, wanted: float) -> bool:
    ratio = theirs.wall / own.wall
    print(
        f"{task}: {own}, {peer} {theirs}: {ratio:.1f} times as fast ({theirs.cpu / own.cpu:.1f} by CPU); "
        f"target {wanted}: {'met' if ratio >= wanted else 'MISSED'}"
    )
    return ratio >= wanted


def beside_galois(n: int) -> list[bool]:
    import galois

    matrix, target = random_system(n)
    rank, solve = ours(matrix, target)
    entries = galois.GF2(matrix.entries())
    augmented = galois.GF2(np.column_stack([matrix.entries(), target]))
    their_rank = timed(lambda: np.linalg.matrix_rank(entries))
    their_solve = timed(augmented.row_reduce)  # its own solve refuses a singular matrix
    assert their_rank.result == rank.result
    return [
        compare(f"rank, n = {n:,}", rank, "galois", their_rank, 500),
        compare(f"solve, n = {n:,}", solve, "galois", their_solve, 500),
    ]


def load_m4ri() -> ctypes.CDLL | None:
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder, "driver.so"), Path(__file__).with_name("m4ri_driver.c")
        try:
            command = ["cc", "-O2", "-shared", "-fPIC", "-o", str(library), str(source), "-lm4ri"]
            subprocess.run(command, check=True, capture_output=True)
            return ctypes.CDLL(str(library))
        except (OSError, subprocess.CalledProcessError):
            return None


def time_m4ri(m4ri: ctypes.CDLL, function: str, *matrices: BitMatrix) -> Timing:
    """M4RI reads each row from its lowest bit, so it sees the columns reversed, which changes no rank."""
    m4ri.load.restype = ctypes.c_void_p
    loaded = []
    for matrix in matrices:
        data = b"".join(row.to_bytes((matrix.width + 63) // 64 * 8, "little") for row in matrix.rows)
        loaded.append(ctypes.c_void_p(m4ri.load(data, len(matrix.rows), matrix.width)))
    timing = timed(partial(m4ri[function], *loaded))
    for pointer in loaded:
        m4ri.release(pointer)
    return timing


def beside_m4ri(n: int) -> list[bool]:
    m4ri = load_m4ri()
    if m4ri is None:
        print("M4RI: skipped, since its driver did not build; it needs a C compiler and libm4ri-dev")
        return []
    matrix, target = random_system(n)
    rank, solve = ours(matrix, target)
    their_rank = min(time_m4ri(m4ri, name, matrix) for name in ("rank_by_four_russians", "rank_by_pluq") * REPEATS)
    their_solve = min(time_m4ri(m4ri, "solve", matrix, BitMatrix(target, 1)) for _ in range(REPEATS))
    assert (their_rank.result, their_solve.result) == (rank.result, 0)
    return [
        compare(f"rank, n = {n:,}", rank, "M4RI", their_rank, 1),
        compare(f"solve, n = {n:,}", solve, "M4RI", their_solve, 1),
    ]


def from_process_start(task: str, *arguments: str) -> bool:
    run = timed(lambda: subprocess.check_output([sys.executable, "-c", COMMAND, *arguments]))
    cpu, peak = map(float, run.result.splitlines()[-1].split())
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    met = run.wall < PROCESS_SECONDS and megabytes < PROCESS_MEGABYTES
    print(
        f"{task}: {Timing(run.wall, cpu, None)}, {megabytes:.0f} MB; "
        f"target {PROCESS_SECONDS} s and {PROCESS_MEGABYTES} MB: {'met' if met else 'MISSED'}"
    )
    return met


def large_commands() -> list[bool]:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder, "board.txt")
        board.write_text("".join(f"{rng.getrandbits(1000):01000b}\n" for _ in range(1000)))
        return [
            from_process_start("solve 1000x1000", "solve", str(board)),
            from_process_start("nullity at 100,000", "nullity", "100000"),
        ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--skip-galois", action="store_true", help="leave out the slow peer")
    arguments = parser.parse_args()
    # These go first, for on Linux a child's peak memory starts from its parent's.
    met = large_commands()
    met += beside_m4ri(10_000)
    if not arguments.skip_galois:
        met += beside_galois(4_000)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
