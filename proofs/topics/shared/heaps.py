"""What the games with heaps of stones share: reading, spelling and drawing. Heaps are named A, B, ..."""

import re
from collections.abc import Sequence
from string import ascii_uppercase as NAMES
from typing import NamedTuple

from algebra.counts import counted, either
from algebra.errors import InputError
from algebra.language.reading import place
from algebra.source import quoted
from proofs.playing.protocol import numbers

Heaps = tuple[int, ...]

_DRAWN = 40  # stones in a row of the picture


class Taking(NamedTuple):
    heap: int  # counted from 0
    stones: int


def read_heaps(written: object) -> Heaps:
    with place("start"):
        heaps = numbers(written, "give the sizes of the heaps, as in 3,4,5")
        if len(heaps) > len(NAMES) or not any(heaps):
            raise InputError(f"from 1 to {len(NAMES)} heaps are needed, and at least one stone")
    return heaps


def how_to_take(heaps: Heaps) -> str:
    return "Type how many stones you take" + (", and from which heap: `2 from A`, or `A 2`." if heaps[1:] else ".")


def read_taking(heaps: Heaps, take: Sequence[int] | None, text: str) -> Taking:
    words = re.sub(r"\b(TAKE|FROM|HEAP|STONES?)\b|[,:]", " ", text.upper())
    found = re.fullmatch(r" *([A-Z]?) *([0-9]{1,18}) *([A-Z]?) *", words)
    filled = [NAMES[i] for i, size in enumerate(heaps) if size]
    if not found or len(name := found[1] + found[3] or "".join(filled)) != 1:
        example = f"{take[0] if take else 1}" + f" from {filled[0]}" * (len(heaps) > 1)
        raise InputError(f"{quoted(text)} is not a move; write one as `take {example}`")
    heap, stones = NAMES.index(name), int(found[2])
    if heap >= len(heaps):
        raise InputError(f"there is no heap {name}")
    if stones < 1 or (take and stones not in take):
        raise InputError(f"a move takes {either(take) if take else 'at least 1'}")
    if stones > heaps[heap]:
        raise InputError(f"heap {name} has only {counted(heaps[heap], 'stone')}")
    return Taking(heap, stones)


def spell_taking(heaps: Heaps, move: Taking) -> str:
    return f"take {move.stones}" + f" from {NAMES[move.heap]}" * (len(heaps) > 1)


def after_taking(heaps: Heaps, move: Taking) -> Heaps:
    return tuple(size - move.stones * (i == move.heap) for i, size in enumerate(heaps))


def picture(heaps: Heaps) -> list[str]:
    width = len(str(max(heaps)))
    rows = [f"{size:{width}}  {'o' * min(size, _DRAWN)}{'...' * (size > _DRAWN)}".rstrip() for size in heaps]
    return [f"{name}: {row}" for name, row in zip(NAMES, rows, strict=False)]
