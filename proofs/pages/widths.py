"""How wide to draw a board that a puzzle gives as one list, row after row."""

from collections.abc import Iterable, Set

from algebra.rules.graph import Position, Rules
from algebra.terms.functions import inline
from algebra.terms.tree import subterms

Step = tuple[Position, Position]  # a list before a move, and after it

_NARROWEST_NAMED = 3  # a remainder by 2 is more often a parity than a column


def width_of(rules: Rules, steps: Iterable[Step]) -> int | None:
    """A width at which the cells that each move changes touch, or else one that the rules divide by. None for a row."""
    steps = list(steps)
    lengths = {len(cells) for step in steps for cells in step}
    if len(lengths) != 1:
        return None
    (length,) = lengths
    changes = {frozenset(c for c in range(length) if before[c] != after[c]) for before, after in steps}
    widths = [width for width in range(2, length) if length % width == 0]
    if not all(_touch(cells, length) for cells in changes):
        for width in widths:
            if all(_touch(cells, width) for cells in changes):
                return width
    divisors = _divisors(rules)
    return next((width for width in widths if width >= _NARROWEST_NAMED and width in divisors), None)


def _touch(cells: Set[int], width: int) -> bool:
    """Whether they are joined by their sides."""
    apart = {divmod(cell, width) for cell in cells}
    pending = [apart.pop()] if apart else []
    while pending:
        row, column = pending.pop()
        beside = apart & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        apart -= beside
        pending += beside
    return not apart


def _divisors(rules: Rules) -> set[int]:
    """The constants that places are divided by. What reads a list is a cell's value, and no place."""
    nodes = subterms(*[inline(term) for move in rules.moves for term in move.terms])
    divisions = [node.args for node in nodes if node.op in ("mod", "floordiv")]
    return {by.data for place, by in divisions if by.op == "const" and not any(v.sort.inner for v in place.free)}
