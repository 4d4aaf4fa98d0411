"""Heaps of stones and take sets, in words."""

import itertools
from collections.abc import Iterable, Sequence

from algebra.counts import either

_LONGEST_RUN = 4  # consecutive sizes of move that are each written out


def rules_text(take: Iterable[int] | None) -> str:
    """A long run of sizes is written as a range: take 1, 3 or 5..9."""
    if take is None:
        return "take any number"
    words: list[str] = []
    for _, pairs in itertools.groupby(enumerate(take), key=lambda pair: pair[1] - pair[0]):
        run = [str(size) for _, size in pairs]
        words += run if len(run) <= _LONGEST_RUN else [f"{run[0]}..{run[-1]}"]
    return f"take {either(words)}"


def stones_text(heaps: Sequence[int]) -> str:
    return f"heaps {', '.join(map(str, heaps))}" if len(heaps) > 1 else f"{heaps[0]} stone{'s' * (heaps[0] != 1)}"


def tied(best: Sequence[object]) -> str:
    return " (a tie)" if len(best) > 1 else ""
