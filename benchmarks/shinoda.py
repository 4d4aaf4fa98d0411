"""Shinoda's part of the library, and the solvers against plain fractions: `python -m benchmarks.shinoda`.

The library is timed from the start of a fresh process. Its CPU time includes that of the engines' workers.
"""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from proofs import coin, scoring

BUDGET = 15  # CPU seconds, for the library. One process works at a time, so on an idle machine that is what elapses
EXAMPLE = Path(__file__).parents[1] / "examples" / "three-player-coin.toml"


def command(*arguments: str) -> float:
    """Print what a command finds and what it costs, and give its CPU time."""
    before = os.times()
    line = [sys.executable, "-c", "from proofs.cli import main; main()", *arguments, "--json"]
    results = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)["results"]
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in Counter(r["verdict"] for r in results).items())
    print(f"{arguments[0]}: {verdicts}; {after.elapsed - before.elapsed:.1f} s elapsed, {cpu:.1f} s CPU")
    return cpu


def plain_chances(stones: int, q: Fraction) -> tuple[Fraction, ...]:
    """Three players under rule III, by backward induction."""
    heads = [q**j / (1 + q + q * q) for j in range(3)]
    table = [(Fraction(0), Fraction(0), Fraction(1))]
    for _ in range(stones):
        left = max(table[-2:], key=lambda chances: chances[2])
        table.append(tuple(sum(heads[j] * left[(seat - j - 1) % 3] for j in range(3)) for seat in range(3)))
    return table[-1]


def plain_payoffs(stones: int) -> list[Fraction]:
    """At each half-integer bonus where the graph may bend."""
    payoffs = []
    for bonus in (Fraction(n, 2) for n in range(-2 * stones, 2 * stones + 1)):
        before, now = -bonus, 1 + bonus
        for _ in range(stones - 1):
            before, now = now, max(2 - before, 1 - now)
        payoffs.append(now)
    return payoffs


def graph_payoffs(stones: int) -> list[Fraction]:
    pieces, payoffs = scoring.graph(stones), []
    for bonus in (Fraction(n, 2) for n in range(-2 * stones, 2 * stones + 1)):
        while pieces[0].high is not None and pieces[0].high < bonus:
            del pieces[0]
        payoffs.append(pieces[0].constant + pieces[0].slope * bonus)
    return payoffs


def compare(task: str, ours: Callable[[], object], plain: Callable[[], object]) -> None:
    ours()  # for its imports
    start, found, middle = time.process_time(), ours(), time.process_time()
    assert found == plain()
    ratio = (time.process_time() - middle) / (middle - start)
    print(f"{task}: {middle - start:.3f} s CPU, {ratio:.0f} times as fast as plain fractions")


def main() -> int:
    cpu = command("verify", "scoring", "coin")
    command("check", str(EXAMPLE))
    q = Fraction(1, 6)
    compare("coin, 2,000 stones", lambda: coin.solve(2000, q, players=3).chances, lambda: plain_chances(2000, q))
    compare("scoring, 400 stones, every bonus", lambda: graph_payoffs(400), lambda: plain_payoffs(400))
    print(f"The library is {'within' if cpu < BUDGET else 'over'} its {BUDGET} s of CPU.")
    return int(cpu >= BUDGET)


if __name__ == "__main__":
    sys.exit(main())
