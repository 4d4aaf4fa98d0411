"""Strategy trees for certificates: which guess each call of a definition in rules.py should try."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from algebra.games.mastermind.compiled import EVERY
from algebra.games.mastermind.game import CHANGED, MOST_GUESSES, Position, Size, Tree
from algebra.games.mastermind.search import NARROW, Search
from algebra.limits import Deadline


def winning(questions: Sequence[tuple[Position, int]]) -> list[dict[str, Any] | None]:
    """For each position, a tree that finishes in so many guesses.

    The searches start afresh, since the tree that one finds depends on what it remembers.
    """
    search, deadline = cache(Search), Deadline()

    def tree(position: Position, left: int) -> dict[str, Any] | None:
        own, left = search(position.size), min(left, MOST_GUESSES)
        for width in (NARROW, EVERY):
            if own.guess(position, left, width, deadline) >= 0:
                return _by_calls(own.tree(position, left, width, deadline), position.size, position.reading)
        return None

    return [tree(*question) for question in questions]


def _by_calls(tree: Tree, size: Size, reading: str | int) -> dict[str, Any]:
    """A branch is named by the function that is called there, and by the answer that leads to it."""
    branches = {}
    for label, branch in tree.get("next", {}).items():
        later = "hidden" if CHANGED in label or reading == 1 else reading - 1 if isinstance(reading, int) else reading
        name = "finishes" if later == "hidden" else f"finishes_{'forced' if isinstance(later, int) else later}"
        said = [[int(count) for count in label.split(",")[:2]]] if label != CHANGED else []
        branches[name + json.dumps(said, separators=(",", ":"))] = _by_calls(branch, size, later)
    return {"choose": size.read(tree["guess"], "the guess"), **({"next": branches} if branches else {})}
