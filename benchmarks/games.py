"""How long each example game takes to decide, from its rules, once the checker has started.

The peer is the start of the engines themselves: importing SymPy and Z3 in a new process.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from proofs import check_file

EXAMPLES = Path(__file__).parents[1] / "examples"


def seconds(work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    peer = min(
        seconds(lambda: subprocess.run([sys.executable, "-c", "import sympy, z3"], check=True)) for _ in range(3)
    )
    games = [path for path in sorted(EXAMPLES.glob("*.toml")) if "[game]" in path.read_text(encoding="utf-8")]
    for path in games:  # starts the workers; nothing about a game is kept, since each file is read afresh
        check_file(path)
    times = {path.stem: seconds(lambda path=path: check_file(path)) for path in games}
    for name, taken in times.items():
        print(f"{name:22}{taken:6.2f} s  {taken / peer:5.2f} x the peer")
    median = statistics.median(times.values())
    print(f"{'median':22}{median:6.2f} s  {median / peer:5.2f} x the peer, which takes {peer:.2f} s")


if __name__ == "__main__":
    main()
