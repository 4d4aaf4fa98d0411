"""How a move is called in what users read: by the name that its author gave it, or else by what it does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from algebra.rules.graph import Move
from algebra.terms.text import text
from algebra.terms.tree import Term

_LONGEST = 70  # characters; a move that takes more to describe is called by its number


def described(moves: Sequence[Move], size: int) -> tuple[Move, ...]:
    """With `does`, for those that have no name or share it with their copies. A position has `size` coordinates."""
    effects = [_effect(move, size) for move in moves]
    alike = Counter((move.by, effect) for move, effect in zip(moves, effects, strict=True) if not move.is_named)
    for i, move in enumerate(moves):
        if not move.is_named and alike[move.by, effects[i]] > 1:
            effects[i] += f" if {text(move.when)}"
    alike = Counter((move.by, effect) for move, effect in zip(moves, effects, strict=True))
    written = Counter(move.number for move in moves)

    def does(move: Move, effect: str) -> str:
        if written[move.number] > 1:
            return effect
        return "" if move.is_named or len(effect) > _LONGEST or alike[move.by, effect] > 1 else effect

    return tuple(replace(move, does=does(move, effect)) for move, effect in zip(moves, effects, strict=True))


def _effect(move: Move, size: int) -> str:
    def position(part: Sequence[Term]) -> str:
        return text(part[0]) if size == 1 else f"({', '.join(map(text, part[:size]))})"

    positions = [position(part) for part in move.parts]
    if move.splits:
        return "into " + (" and ".join(positions) or "nothing")
    return "to " + " or ".join(dict.fromkeys(positions))
