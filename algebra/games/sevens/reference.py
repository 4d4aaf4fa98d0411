"""Sevens over explicit deals: slow, and as near to the rules as code can be. The solvers are tested against it."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from algebra.errors import TooHard
from algebra.games.sevens.positions import Deal, Position, Turn
from algebra.limits import Deadline, deep_stack

MOST_STATES = 1_000_000


def deals(position: Position) -> Iterator[Deal]:
    """Every way to fill the opponents' hands."""
    cards = [(k, i) for k, suit in enumerate(position.suits) for i, own in enumerate(suit) if not own]

    def share(free: list[tuple[int, int]], seat: int) -> Iterator[dict[tuple[int, int], int]]:
        if seat > len(position.hands):
            yield {}
            return
        for hand in itertools.combinations(free, position.hands[seat - 1]):
            for rest in share([card for card in free if card not in hand], seat + 1):
                yield dict.fromkeys(hand, seat) | rest

    for holder in share(cards, 1):
        yield tuple(tuple(holder.get((k, i), 0) for i in range(len(suit))) for k, suit in enumerate(position.suits))


def moves(deal: Deal, seat: int) -> dict[int | None, Deal]:
    """What the seat may do, and the cards that are left after it."""
    tops = [k for k, suit in enumerate(deal) if suit[:1] == (seat,)]
    return {k: (*deal[:k], deal[k][1:], *deal[k + 1 :]) for k in tops} or {None: deal}


def final_rank(deal: Deal, players: int) -> int | None:
    """X's rank, if it has just played its last card."""
    playing = {seat for suit in deal for seat in suit}
    return None if 0 in playing else players - len(playing)


def rank(position: Position, shown: bool = False, deadline: Deadline | None = None) -> int:
    """The rank that X can make sure of, with one strategy for all deals or, if it is `shown` the deal, one for each."""
    if shown:
        return worst_deal(position, deadline)[0]
    with deep_stack():
        return Play(position, deadline).rank(frozenset(deals(position)), position.first)


def worst_deal(position: Position, deadline: Deadline | None = None) -> tuple[int, Deal]:
    """X's rank when it is shown the deal, and a deal that holds it to that."""
    play, worst = Play(position, deadline), (0, Deal())
    with deep_stack():
        for deal in deals(position):
            worst = max(worst, (play.rank(frozenset([deal]), position.first), deal), key=lambda pair: pair[0])
            if worst[0] == play.players:
                break
    return worst


class Play:
    """`rank(possible, seat)`: what X can make sure of, if all it knows is that the deal is one of these."""

    def __init__(self, position: Position, deadline: Deadline | None = None) -> None:
        self.players, self._deadline, self._states = len(position.hands) + 1, deadline or Deadline(), 0
        self.rank = cache(self._rank)

    def _rank(self, possible: frozenset[Deal], seat: int) -> int:
        self._deadline.check()
        self._states += 1
        if self._states > MOST_STATES:
            raise TooHard(f"the search over deals passes its limit of {MOST_STATES:,} states")
        if final := final_rank(next(iter(possible)), self.players):
            return final
        seen: dict[int | None, set[Deal]] = defaultdict(set)
        for deal in possible:
            for move, rest in moves(deal, seat).items():
                seen[move].add(rest)
        ranks = [self.rank(frozenset(rest), (seat + 1) % self.players) for rest in seen.values()]
        return max(ranks) if seat else min(ranks)


def replay(position: Position, deal: Deal, line: Iterable[Turn]) -> int:
    """X's rank after this line of play. Raises ValueError if the deal or any turn breaks the rules."""
    players, seats = len(position.hands) + 1, [seat for suit in deal for seat in suit]
    layout = tuple(tuple(seat == 0 for seat in suit) for suit in deal)
    if layout != position.suits or tuple(map(seats.count, range(1, players))) != position.hands:
        raise ValueError("the deal does not fit the position")
    for number, turn in enumerate(line, position.first):
        options = moves(deal, turn.seat)
        if final_rank(deal, players) or turn.seat != number % players or turn.suit not in options:
            raise ValueError(f"{turn} breaks the rules")
        deal = options[turn.suit]
    if not (final := final_rank(deal, players)):
        raise ValueError("the line ends before X is out")
    return final
