"""What X has seen of a game, and the moves that some deal allows from there: rules.py, in plain Python.

The opponents settle who holds a card only as they play it. So a view need keep only the hands' sizes and, for each
top, the seats that may still hold it. For a fixed number of players and suits there are polynomially many views.
"""

import itertools
from enum import IntEnum
from typing import NamedTuple

from algebra.games.sevens.positions import Position


class Game(IntEnum):
    """Which question is asked. Each has a goal: a rank, or for LOOSE a seat."""

    FREE = 0  # `secures`
    PREFERRING = 1  # `secures_preferring`
    LOOSE = 2  # `outruns`


class View(NamedTuple):
    played: tuple[int, ...]  # how many cards of each suit
    holders: tuple[int, ...]  # for each suit, bit p - 1 is set if seat p may hold its top
    hands: tuple[int, ...]
    turn: int


class Views:
    def __init__(self, position: Position, game: Game, goal: int) -> None:
        self.position, self.game, self.goal = position, game, goal
        self._ends = [max((i + 1 for i, own in enumerate(suit) if own), default=0) for suit in position.suits]
        self._everyone = (1 << len(position.hands)) - 1
        holders = tuple(0 if suit[0] else self._everyone for suit in position.suits)
        self.start = View((0,) * len(holders), holders, position.hands, position.first)

    def outcome(self, view: View) -> bool | None:
        """Whether X has reached the goal, or None while that is open."""
        if view.hands[self.goal - 1] == 0 if self.game == Game.LOOSE else view.hands.count(0) >= self.goal:
            return False
        return True if self.is_over(view) else None

    def is_over(self, view: View) -> bool:
        return all(count >= end for count, end in zip(view.played, self._ends, strict=True))

    def moves(self, view: View) -> dict[int | None, View]:
        """Each suit that the mover may play in, and None if it may pass."""
        suits, following = self.position.suits, (view.turn + 1) % (len(view.hands) + 1)
        if view.turn == 0:
            own = [k for k, count in enumerate(view.played) if suits[k][count : count + 1] == (True,)]
            own = own[-1:] if self.game == Game.PREFERRING else own
            return {k: self._played(view, k, following) for k in own} or {None: view._replace(turn=following)}
        seat = 1 << (view.turn - 1)
        after: dict[int | None, View] = {
            k: self._played(view, k, following) for k, seats in enumerate(view.holders) if seats & seat
        }
        after[None] = View(view.played, tuple(seats & ~seat for seats in view.holders), view.hands, following)
        return {move: there for move, there in after.items() if self._can_deal(there)}

    def _played(self, view: View, k: int, following: int) -> View:
        played, holders, hands = list(view.played), list(view.holders), list(view.hands)
        played[k] += 1
        holders[k] = self._everyone if self._is_hidden(k, played[k]) else 0
        if view.turn and (self.game != Game.LOOSE or view.turn == self.goal):
            hands[view.turn - 1] -= 1
        if self.game != Game.LOOSE and 0 in hands:
            playing = sum(1 << p for p, size in enumerate(hands) if size)
            holders = [seats & playing for seats in holders]
        return View(tuple(played), tuple(holders), tuple(hands), following)

    def _is_hidden(self, k: int, count: int) -> bool:
        return self.position.suits[k][count : count + 1] == (False,)

    def _can_deal(self, view: View) -> bool:
        """Hall's condition: any few tops have enough cards in the hands that may hold them."""
        tops = [seats for k, seats in enumerate(view.holders) if self._is_hidden(k, view.played[k])]
        if self.game == Game.LOOSE:
            return all(tops)

        def room(some: tuple[int, ...]) -> int:
            return sum(size for p, size in enumerate(view.hands) if any(seats >> p & 1 for seats in some))

        kinds = [seats for seats in set(tops) if room((seats,)) < len(tops)]
        groups = (some for count in range(len(kinds)) for some in itertools.combinations(kinds, count + 1))
        return all(room(some) >= sum(map(tops.count, some)) for some in groups)
