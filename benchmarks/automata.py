"""How long `gameproof discover` takes on two games that need Zeckendorf digits, from a new process.

The peer is the start of the engines themselves: importing SymPy and Z3 in a new process.
"""

import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def elapsed(*command: object) -> float:
    """The command must succeed, which for `discover` means a proof."""
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    peer = min(elapsed(sys.executable, "-c", "import sympy, z3") for _ in range(3))
    for name in ("wythoff", "fibonacci-nim"):
        taken = elapsed(Path(sys.executable).with_name("gameproof"), "discover", EXAMPLES / f"{name}.toml")
        print(f"{name:16}{taken:6.2f} s  {taken / peer:5.2f} x the peer, which takes {peer:.2f} s")


if __name__ == "__main__":
    main()
