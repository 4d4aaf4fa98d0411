"""What X can make sure of, by a search over views: in plain Python while that is quicker than loading machine code."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from algebra.errors import TooHard
from algebra.games.sevens.positions import Position
from algebra.games.sevens.views import Game, View, Views
from algebra.limits import Deadline

if TYPE_CHECKING:
    from algebra.games.sevens.compiled import Compiled

PLAIN_VIEWS = 300  # then the compiled search takes over
PLAIN_VIEWS_ONCE_LOADED = 20
MOST_PLAIN_VIEWS = 1_000_000  # where it cannot


class Question:
    """Whether X reaches one goal, from any view of one legal position. What it finds is kept for the next view."""

    def __init__(self, position: Position, goal: int, game: Game = Game.FREE, deadline: Deadline | None = None) -> None:
        self.views, self._deadline = Views(position, game, goal), deadline or Deadline()
        self._known: dict[View, bool] = {}
        self._compiled: Compiled | None = None

    def holds(self, view: View | None = None) -> bool:
        view = view or self.views.start
        if self._compiled is None:
            loaded = f"{__package__}.compiled" in sys.modules
            if (answer := self.plainly(view, PLAIN_VIEWS_ONCE_LOADED if loaded else PLAIN_VIEWS)) is not None:
                return answer
            from algebra.games.sevens.compiled import Compiled, KeysTooLong

            with suppress(KeysTooLong):
                self._compiled = Compiled(self.views)
        answer = self._compiled.holds(view, self._deadline) if self._compiled else self.plainly(view, MOST_PLAIN_VIEWS)
        if answer is None:
            raise TooHard(f"with so many players and suits, the search passes its limit of {MOST_PLAIN_VIEWS:,} states")
        return answer

    def plainly(self, start: View, most: int) -> bool | None:
        """The answer, or None if it takes more than so many views."""
        known, path, moves = self._known, [start], dict[View, list[View]]()
        while start not in known:
            self._deadline.check()
            if len(known) > most:
                return None
            view = path[-1]
            if (answer := self.views.outcome(view)) is None:
                options = moves[view] = moves.get(view) or [*self.views.moves(view).values()]
                wanted = view.turn == 0
                if any(known.get(there) == wanted for there in options):
                    answer = wanted
                elif unknown := [there for there in options if there not in known]:
                    path.append(unknown[0])
                    continue
                else:
                    answer = not wanted
                del moves[view]
            known[path.pop()] = answer
        return known[start]


def rank(position: Position, deadline: Deadline | None = None) -> int:
    """The best rank that X can make sure of.

    >>> from algebra.games.sevens.positions import read_position
    >>> rank(read_position("X. X..", "1,2"))
    2
    """
    return best(position, deadline)[0]


def best(position: Position, deadline: Deadline | None = None) -> tuple[int, Question | None]:
    """The rank, and unless it is 1 the question of the next better one, with all that was found about it."""
    better = None
    for r in range(1, len(position.hands) + 1):
        if (question := Question(position, r, deadline=deadline)).holds():
            return r, better
        better = question
    return len(position.hands) + 1, better
