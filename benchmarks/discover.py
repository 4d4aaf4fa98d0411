"""How long `discover` takes on each example game, from the rules alone, once the engines have started.

The peer is checking the same formula when it is given.
"""

import statistics
import time

from benchmarks.games import EXAMPLES
from proofs import Claim, check, discover
from proofs.files.problems import game_of


def main() -> None:
    games = [path for path in sorted(EXAMPLES.glob("*.toml")) if "[game]" in path.read_text(encoding="utf-8")]
    discover(EXAMPLES / "nim.toml")  # starts the workers
    times, ratios = [], []
    for path in games:
        start = time.perf_counter()
        found = discover(path)
        times.append(time.perf_counter() - start)
        line = f"{path.stem:20}{times[-1]:6.2f} s  {found.results[0].verdict:8}"
        if found.proved:
            using = [found.automaton] if found.automaton else []
            ratios.append(times[-1] / check(Claim(game=game_of(path), losing=found.formula, using=using)).seconds)
            line += f"{ratios[-1]:5.1f} x the peer  {found.formula}"
        print(line, flush=True)
    print(f"{'median':20}{statistics.median(times):6.2f} s  {'':8}{statistics.median(ratios):5.1f} x the peer")


if __name__ == "__main__":
    main()
