"""Nim, against the machine: the library's game and formula, with heaps that have letters and binary digits."""

from functools import reduce
from operator import xor
from string import ascii_uppercase as NAMES

from algebra.counts import counted
from algebra.limits import Deadline
from algebra.rules.graph import Position
from algebra.rules.valued import ValuedGame
from proofs.library.nim import any_heaps
from proofs.playing.protocol import YOU
from proofs.playing.ruled import RuledGame, State
from proofs.playing.solved import solved_game
from proofs.subjects.game.game import Game
from proofs.topics.shared.heaps import Taking, how_to_take, picture, read_heaps, read_taking, spell_taking


class Nim(RuledGame):
    idea = "Write the heaps in binary, one above the other. Try to leave an even number of ones in every column."

    def __init__(
        self, deadline: Deadline, *, start: object = "7,8,10", first: object = YOU, misere: bool = False
    ) -> None:
        self._theorem, heaps = any_heaps.misere if misere else any_heaps.bouton, read_heaps(start)
        assert isinstance(self._theorem.game, Game)
        super().__init__(deadline, self._theorem.game, start=str(list(heaps)), first=first)
        self.how = how_to_take(heaps)
        self.rules = f"Take any number of stones from one heap. The last stone {'loses' if misere else 'wins'}."
        if misere:
            self.idea += " Once no heap will have two stones, leave an odd number of heaps."

    def _valued(self, game: Game) -> ValuedGame:
        return solved_game(self._theorem)

    def read(self, state: State, text: str) -> Position:
        (heaps,) = state.position
        heap, stones = read_taking(heaps, None, text)
        return super().read(state, f"lower {heap} {heaps[heap] - stones}")

    def spell(self, state: State, move: Position) -> str:
        (heaps,), (left,) = state.position, move
        heap = next(i for i, size in enumerate(heaps) if left[i] != size)
        return spell_taking(heaps, Taking(heap, heaps[heap] - left[heap]))

    def best(self, state: State) -> Position:
        """From a loss, one stone of the largest heap."""
        (heaps,) = state.position
        if self._positions.worth(state.position) > 0:
            return super().best(state)
        return self.read(state, f"1 from {NAMES[heaps.index(max(heaps))]}")

    def show(self, state: State) -> list[str]:
        return picture(*state.position)

    def reason(self, state: State) -> list[str]:
        (heaps,) = state.position
        if self._theorem is any_heaps.misere and max(heaps) <= 1:
            return [f"That is {counted(sum(heaps), 'single stone')}, and whoever faces an odd number takes the last."]
        bits, width = max(heaps).bit_length(), len(str(max(heaps)))
        rows = [f"{name}: {size:{width}} = {size:0{bits}b}" for name, size in zip(NAMES, heaps, strict=False)]
        if self._positions.worth(state.position) > 0:
            words = "A column has an odd number of ones, so the player to move wins."
        else:
            words = "Every column is even. Any move spoils that, and the other player can restore it."
        return [*rows, f"{'XOR':{width + 3}} = {reduce(xor, heaps):0{bits}b}", words]
