"""Time the 4x6 game with a change from process start, and Knuth's tree beside a plain numpy version.

    python benchmarks/mastermind.py

The kernels are compiled first, outside the timing. The exit status is 1 if a target is missed.
"""

import itertools
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np

from algebra.games.mastermind.game import Size, Tree
from algebra.games.mastermind.knuth import best_guess
from algebra.games.mastermind.tables import tables

SECONDS, MEGABYTES = 10, 1024


def knuth_tree(size: Size) -> Tree:
    """Knuth's strategy for the classic game."""
    own = tables(size)

    def grow(secrets: list[int]) -> Tree:
        guess = best_guess(own, secrets)
        row, classes = own.table[guess].data, dict[int, list[int]]()
        for secret in secrets:
            if secret != guess:
                classes.setdefault(row[secret], []).append(secret)
        branches = {"{},{}".format(*own.answers[said]): grow(some) for said, some in classes.items()}
        return {"guess": size.spell(own.codes[guess]), "next": branches}

    return grow(list(range(len(own.codes))))


def plain_knuth() -> Tree:
    codes = np.array(list(itertools.product(range(1, 7), repeat=4)), np.uint8)
    copies = (codes[:, :, None] == np.arange(1, 7)).sum(axis=1, dtype=np.uint8)
    hits = (codes[:, None] == codes).sum(axis=2, dtype=np.uint8)
    table = 4 * hits + np.minimum(copies[:, None], copies).sum(axis=2, dtype=np.uint8)  # 5*hits + blows
    offsets = 21 * np.arange(len(codes))[:, None]

    def grow(secrets: np.ndarray) -> Tree:
        guess = secrets[0]
        if len(secrets) > 2:
            sizes = np.bincount((table[:, secrets] + offsets).ravel(), minlength=21 * len(codes)).reshape(-1, 21)
            guess = np.argmin(2 * sizes.max(axis=1) + (sizes[:, 20] == 0))
        row = table[guess, secrets]
        branches = {f"{said // 5},{said % 5}": grow(secrets[row == said]) for said in np.unique(row) if said != 20}
        return {"guess": "".join(map(str, codes[guess])), "next": branches}

    return grow(np.arange(len(codes)))


def our_knuth() -> Tree:
    tables.cache_clear()
    return knuth_tree(Size(4, 6))


def cpu_seconds(build: Callable[[], Tree]) -> float:
    def once() -> float:
        started = time.process_time()
        build()
        return time.process_time() - started

    return min(once() for _ in range(5))


def solve(pins: int, colours: int) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of a fresh process, the kernel's verdict included."""
    program = f"from proofs.mastermind import solve; assert solve({pins}, {colours}, 1).verdict == 'proved'"
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run([sys.executable, "-c", program], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.monotonic() - started, cpu, after.ru_maxrss / 1024


def main() -> int:
    solve(2, 2)
    wall, cpu, megabytes = solve(4, 6)
    print(f"4x6 with a change: {wall:.1f} s wall, {cpu:.1f} s CPU, {megabytes:.0f} MB")
    assert our_knuth() == plain_knuth()
    ours, theirs = cpu_seconds(our_knuth), cpu_seconds(plain_knuth)
    print(f"Knuth's tree: {ours:.3f} s CPU; plain numpy {theirs:.3f} s; ratio {ours / theirs:.2f}")
    return int(wall > SECONDS or megabytes > MEGABYTES or ours > theirs)


if __name__ == "__main__":
    sys.exit(main())
