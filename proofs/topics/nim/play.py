"""Nim, against the machine."""

from functools import reduce
from operator import xor
from string import ascii_uppercase as NAMES
from typing import NamedTuple

from algebra.counts import counted
from algebra.limits import Deadline
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts, win_or_loss
from proofs.topics.shared.heaps import (
    Heaps,
    Taking,
    after_taking,
    how_to_take,
    picture,
    read_heaps,
    read_taking,
    spell_taking,
)


class NimState(NamedTuple):
    heaps: Heaps
    yours: bool


class Nim(Playable[NimState, Taking]):
    """Bouton's rule. In misere play it holds until no heap has two stones, and is then reversed."""

    idea = "Write the heaps in binary, one above the other. Try to leave an even number of ones in every column."

    def __init__(
        self, deadline: Deadline, *, start: object = "7,8,10", first: object = YOU, misere: bool = False
    ) -> None:
        self.deadline, self._misere = deadline, bool(misere)
        self.start = NimState(read_heaps(start), learner_starts(first))
        self.title, self.how = "Misere Nim" if misere else "Nim", how_to_take(self.start.heaps)
        self.rules = f"Take any number of stones from one heap. The last stone {'loses' if misere else 'wins'}."
        self.idea += " Once no heap will have two stones, leave an odd number of heaps." * self._misere

    def _reversed(self, heaps: Heaps) -> bool:
        return self._misere and max(heaps) <= 1

    def _losing(self, heaps: Heaps) -> bool:
        return reduce(xor, heaps) == self._reversed(heaps)

    def mover(self, state: NimState) -> str | None:
        return None if not any(state.heaps) else YOU if state.yours else MACHINE

    def read(self, state: NimState, text: str) -> Taking:
        return read_taking(state.heaps, None, text)

    def spell(self, state: NimState, move: Taking) -> str:
        return spell_taking(state.heaps, move)

    def after(self, state: NimState, move: Taking) -> NimState:
        return NimState(after_taking(state.heaps, move), not state.yours)

    def best(self, state: NimState) -> Taking:
        heaps, total = state.heaps, reduce(xor, state.heaps)
        moves = [Taking(i, size - left) for i, size in enumerate(heaps) for left in (size ^ total, 0, 1) if left < size]
        return next((m for m in moves if self._losing(after_taking(heaps, m))), Taking(heaps.index(max(heaps)), 1))

    def value(self, state: NimState) -> int:
        return int(self._losing(state.heaps) != state.yours)

    def show(self, state: NimState) -> list[str]:
        return picture(state.heaps)

    def prospect(self, state: NimState) -> str:
        return win_or_loss(bool(self.value(state)), not any(state.heaps))

    def reason(self, state: NimState) -> list[str]:
        heaps, total = state.heaps, reduce(xor, state.heaps)
        if self._reversed(heaps):
            return [f"That is {counted(sum(heaps), 'single stone')}, and whoever faces an odd number takes the last."]
        bits, width = max(heaps).bit_length(), len(str(max(heaps)))
        rows = [f"{name}: {size:{width}} = {size:0{bits}b}" for name, size in zip(NAMES, heaps, strict=False)]
        if total:
            words = "A column has an odd number of ones, so the player to move wins."
        else:
            words = "Every column is even. Any move spoils that, and the other player can restore it."
        return [*rows, f"{'XOR':{width + 3}} = {total:0{bits}b}", words]
