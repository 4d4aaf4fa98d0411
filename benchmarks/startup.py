"""Whole commands from process start, each beside the imports that it is measured against."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("gameproof"))
GAME = str(Path(__file__).parents[1] / "examples" / "take-one-or-two.toml")
ROUNDS = 9
PAIRS = [(["--help"], "import sympy", 0.5), (["check", GAME], "import sympy, z3", 2)]


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    for arguments, imports, aim in PAIRS:
        rounds = [(seconds([COMMAND, *arguments]), seconds([sys.executable, "-c", imports])) for _ in range(ROUNDS)]
        own, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"{arguments[0]:8}{own:5.2f} s  {own / peer:4.2f} x `{imports}`, {peer:.2f} s; the aim is {aim}")


if __name__ == "__main__":
    main()
