"""The plain checker of strategy trees. It follows every play, and shares nothing with the search but the score."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from algebra.counts import counted
from algebra.errors import InputError
from algebra.games.mastermind.game import CHANGED, MOST_CODES, MOST_GUESSES, Code, Position, Size, score
from algebra.limits import Deadline


class Play(NamedTuple):
    """What the maker does."""

    first: Code
    now: Code
    turn: int | None  # of the change: None if it is still to come, 0 if there is none to come


class Rejected(Exception):
    """The tree fails. The message names a play that shows it."""


_spelled = cache("{0[0]},{0[1]}".format)


@lru_cache(maxsize=4)
def _lookups(size: Size) -> tuple[Callable[[str], Code], Callable[[Code], list[Code]]]:
    """A size's guesses by their text, and its codes' neighbours. They are kept from one tree to the next."""
    read = lru_cache(maxsize=MOST_CODES)(lambda text: size.read(text, "the guess"))
    return read, cache(lambda code: list(size.neighbours(code)))


def replay(tree: Any, position: Position, most: int = MOST_GUESSES, deadline: Deadline | None = None) -> int:
    """The tree's longest play, against every secret, time of change and change. Raises Rejected."""
    size, reading = position.size, position.reading
    read, neighbours = _lookups(size)

    def changes(play: Play, turn: int) -> list[Play]:
        return [Play(play.first, new, turn) for new in neighbours(play.now)]

    def rejected(play: Play, history: tuple[str, ...], fault: str) -> Rejected:
        change = f", changed to {size.spell(play.now)} at turn {play.turn}" if play.turn else ", never changed"
        return Rejected(f"secret {size.spell(play.first)}{change}: after {' '.join(history) or 'no guess'}, {fault}")

    def longest(node: Any, plays: list[Play], history: tuple[str, ...]) -> int:
        if deadline:
            deadline.check()
        turn = len(history) + 1
        if turn > most:
            raise rejected(plays[0], history, f"it is not found in {counted(most, 'guess', 'guesses')}")
        if not isinstance(node, dict) or not isinstance(node.get("guess"), str):
            raise rejected(plays[0], history, "the tree has no guess")
        try:
            guess = read(node["guess"])
        except InputError as error:
            raise rejected(plays[0], history, str(error)) from None
        if len(plays) == 1 and plays[0].now == guess and reading != "instead":
            return turn  # half of the nodes
        onward: dict[str, list[Play]] = defaultdict(list)
        for play in plays:
            free = play.turn is None
            if free and reading == "instead":
                onward[CHANGED] += changes(play, turn)
            if play.now == guess:
                continue
            said = _spelled(score(play.now, guess))
            if not free or reading != turn:
                onward[said].append(play)
            if free and reading in ("hidden", "announced", turn):
                onward[f"{said},{CHANGED}" if reading == "announced" else said] += changes(play, turn)
        branches = node["next"] if isinstance(node.get("next"), dict) else {}
        worst = turn
        for said, some in onward.items():
            # Two plays with the same secret and the same freedom to change it go on alike.
            if distinct := some if len(some) < 2 else list({(p.now, p.turn is None): p for p in some}.values()):
                worst = max(worst, longest(branches.get(said), distinct, (*history, f"{node['guess']}={said}")))
        return worst

    plays = [Play(code, code, None) for code in position.kept] + [Play(code, code, 0) for code in position.changed]
    return longest(tree, plays, ()) if plays else 0
