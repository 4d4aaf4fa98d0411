"""A move of the Tower of Hanoi, as text."""

from algebra.games.hanoi_moves import Step


def piles(step: Step) -> list[str]:
    return [f"  peg {peg}: {' '.join(map(str, step.pile(peg))) or 'empty'}" for peg in (1, 2, 3)]
