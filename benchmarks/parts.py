"""Tables of games that split, and of games on a list, against plain memoised Python: `python -m benchmarks.parts`.

Times are CPU seconds of this process. A game's rules are examined once, beforehand, and that time is shown apart. Each
pair of tables is checked to agree.
"""

import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from benchmarks.tables import mex
from proofs import Game, Move, table
from proofs.files.problems import game_of

EXAMPLES = Path(__file__).parents[1] / "examples"

BOWL = Move(choose=["t", "k"], when="1 <= t <= 2 and 0 <= k and 2*k <= n - t", into=[["k"], ["n - t - k"]])
LOWER = Move(choose=["i", "k"], when="0 <= i < len(xs) and 0 <= k < xs[i]", to="xs[:i] + [k] + xs[i + 1:]")

Heaps = tuple[int, ...]


@cache
def lasker(n: int) -> int:
    return mex({lasker(k) for k in range(n)} | {lasker(k) ^ lasker(n - k) for k in range(1, n // 2 + 1)})


@cache
def kayles(n: int) -> int:
    return mex({kayles(k) ^ kayles(n - t - k) for t in (1, 2) for k in range((n - t) // 2 + 1)})


@cache
def misere_kayles(rows: Heaps) -> bool:
    def options() -> Iterator[Heaps]:
        for i, n in enumerate(rows):
            for t in (1, 2):
                for k in range((n - t) // 2 + 1):
                    yield tuple(sorted(filter(None, (*rows[:i], k, n - t - k, *rows[i + 1 :]))))

    return bool(rows) and not any(map(misere_kayles, options()))


@cache
def nim(xs: Heaps) -> int:
    return mex({nim((*xs[:i], k, *xs[i + 1 :])) for i, x in enumerate(xs) for k in range(x)})


@cache
def one_or_two(xs: Heaps) -> int:
    return mex({one_or_two((*xs[:i], x - t, *xs[i + 1 :])) for i, x in enumerate(xs) for t in (1, 2) if t <= x})


def lists(size: int) -> Iterator[Heaps]:
    """Those whose length and items add up to this."""
    if size == 0:
        yield ()
    for first in range(size):
        yield from ((first, *rest) for rest in lists(size - first - 1))


def compare(name: str, game: Game, upto: int, peer: Callable[[int], dict]) -> None:
    start = time.process_time()
    table(game, 0)
    examined = time.process_time()
    rows = table(game, upto, timeout=600)
    filled = time.process_time()
    expected = peer(upto)
    python = time.process_time() - filled
    if {row.position[0]: row.losing if rows.misere else row.grundy for row in rows} != expected:
        raise SystemExit(f"{name}: the tables differ")
    print(
        f"{name:<24} {len(rows):7,} rows   python {python:5.2f}   examine {examined - start:.2f}   "
        f"table {filled - examined:5.2f}   ratio {python / (filled - examined):5.1f}"
    )


def heaps(value: Callable[[int], int]) -> Callable[[int], dict]:
    return lambda upto: {n: value(n) for n in range(upto + 1)}


def listed(value: Callable[[Heaps], int]) -> Callable[[int], dict]:
    return lambda upto: {xs: value(xs) for size in range(upto + 1) for xs in lists(size)}


def main() -> None:
    compare("Lasker's Nim", game_of(EXAMPLES / "lasker.toml"), 4_000, heaps(lasker))
    compare("Kayles", Game(position="n", moves=BOWL), 4_000, heaps(kayles))
    misere = Game(position="n", moves=BOWL, play="misere")
    compare("misere Kayles", misere, 36, heaps(lambda n: misere_kayles((n,) if n else ())))
    compare("Nim on a list", Game(position={"xs": "list[nat]"}, moves=LOWER), 15, listed(nim))
    compare("one or two, on a list", game_of(EXAMPLES / "many-heaps.toml"), 15, listed(one_or_two))


if __name__ == "__main__":
    main()
