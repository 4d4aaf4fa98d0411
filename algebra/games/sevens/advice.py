"""Why X has its rank: a strategy that makes sure of it, and a deal and a line of play that allow no better."""

import itertools
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from algebra.games.sevens import reference, solver
from algebra.games.sevens.positions import LETTERS, Deal, Position, Turn, suits_text
from algebra.games.sevens.solver import Question
from algebra.games.sevens.views import Game, View
from algebra.limits import Deadline, deep_stack

MOST_CHOICES = 200  # that are listed
_MOST_VIEWS = 20_000  # that are visited to list them
_MOST_ORDERS = 24


class Choice(NamedTuple):
    """What X plays when this is what it has seen."""

    suits: str  # what is left of them; `-` for none
    hands: tuple[int, ...]
    holders: tuple[tuple[int, ...], ...]  # for each suit, the opponents who may hold its top
    suit: int


@dataclass(frozen=True)
class Ranking:
    """The rank that X can make sure of. Suits are numbered from 0, and X is seat 0."""

    rank: int
    wins: bool
    never_last: bool
    # X's strategy, unless it is last or is shown the deal: play in the first of the suits in `order` that it can,
    # or, where no order will do, as `choices` say. `complete` is False if there were too many of those to list.
    order: tuple[int, ...] | None = None
    choices: tuple[Choice, ...] = ()
    complete: bool = True
    # Unless X wins: the seat that holds each card, and the turns until X is out, with X at its best.
    deal: Deal | None = None
    line: tuple[Turn, ...] = ()


def ranking(position: Position, shown: bool = False, deadline: Deadline | None = None) -> Ranking:
    """Any line of play in the answer has been replayed against the rules."""
    deadline, players = deadline or Deadline(), len(position.hands) + 1
    order, choices, complete, deal, line = None, list[Choice](), True, None, list[Turn]()
    if shown:
        rank, worst = reference.worst_deal(position, deadline)
        if rank > 1:
            deal, line = worst, list(open_line(position, worst, deadline))
    else:
        rank, better = solver.best(position, deadline)
        order = _order(position, rank, deadline) if rank < players else None
        strategy = _Strategy(position, min(rank, players - 1), order, deadline)
        if rank < players and order is None:
            choices, complete = strategy.choices()
        if better:
            deal, line = _beaten(position, strategy, better)
    if deal is not None and reference.replay(position, deal, line) != rank:
        raise AssertionError("the line of play does not give the rank")
    return Ranking(rank, rank == 1, rank < players, order, tuple(choices), complete, deal, tuple(line))


def _order(position: Position, rank: int, deadline: Deadline) -> tuple[int, ...] | None:
    """The short tails come first in the likeliest orders, since X should keep a card in front of a long one."""
    suits = position.suits
    own = sorted((k for k, suit in enumerate(suits) if any(suit)), key=lambda k: suits[k][::-1].index(True))
    others = [k for k in range(len(suits)) if k not in own]
    if len(own) == 1:
        return tuple(own)
    for order in itertools.islice(itertools.permutations(own), _MOST_ORDERS if position.cards <= 30 else 2):
        arranged = position._replace(suits=tuple(suits[k] for k in [*others, *reversed(order)]))
        if Question(arranged, rank, Game.PREFERRING, deadline).holds():
            return order
    return None


class _Strategy:
    def __init__(self, position: Position, rank: int, order: tuple[int, ...] | None, deadline: Deadline) -> None:
        self._question, self._order = Question(position, rank, deadline=deadline), order

    def move(self, moves: dict[int | None, View]) -> int | None:
        if len(moves) == 1:
            return next(iter(moves))
        if self._order:
            return next(k for k in self._order if k in moves)
        return next((k for k, there in moves.items() if self._question.holds(there)), next(iter(moves)))

    def choices(self) -> tuple[list[Choice], bool]:
        """For the views with more than one card to choose from, the earliest first; and whether that is all."""
        views = self._question.views
        pending, seen, found = deque([views.start]), {views.start}, list[Choice]()
        while pending and len(found) < MOST_CHOICES and len(seen) < _MOST_VIEWS:
            view = pending.popleft()
            moves = {} if views.is_over(view) else views.moves(view)
            if view.turn == 0 and len(moves) > 1 and (k := self.move(moves)) is not None:
                left = suits_text(suit[count:] for suit, count in zip(views.position.suits, view.played, strict=True))
                found.append(Choice(left, view.hands, tuple(map(_seats, view.holders)), k))
                moves = {k: moves[k]}
            pending += [there for there in moves.values() if there not in seen]
            seen.update(moves.values())
        return found, not pending


def _seats(mask: int) -> tuple[int, ...]:
    return tuple(p + 1 for p in range(mask.bit_length()) if mask >> p & 1)


def _beaten(position: Position, strategy: _Strategy, better: Question) -> tuple[Deal, list[Turn]]:
    """The opponents keep the better rank out of reach; afterwards the cards are dealt to agree with what they did."""
    views, line = better.views, list[Turn]()
    view, dealt = views.start, [list[int]() for _ in position.suits]
    while not views.is_over(view):
        moves = views.moves(view)
        move = next(k for k in moves if not better.holds(moves[k])) if view.turn else strategy.move(moves)
        line.append(Turn(view.turn, move))
        if move is not None:
            dealt[move].append(view.turn)
        view = moves[move]
    while any(len(cards) < len(suit) for cards, suit in zip(dealt, position.suits, strict=True)):
        move, there = next(iter(views.moves(view).items()))  # any way to play on hands out the rest
        if move is not None:
            dealt[move].append(view.turn)
        view = there
    return tuple(map(tuple, dealt)), line


def open_line(position: Position, deal: Deal, deadline: Deadline) -> Iterator[Turn]:
    """Best play by all until X is out, when X is shown the deal."""
    play, seat = reference.Play(position, deadline), position.first
    while not reference.final_rank(deal, play.players):
        moves, following = reference.moves(deal, seat), (seat + 1) % play.players
        with deep_stack():
            ranks = {k: play.rank(frozenset([rest]), following) for k, rest in moves.items()}
        move = (max if seat else min)(ranks, key=ranks.__getitem__)
        yield Turn(seat, move)
        deal, seat = moves[move], following


def deal_text(deal: Deal) -> str:
    """As in `X2 1X`: each card is its holder. With ten opponents or more, commas part them."""
    comma = "," * any(seat > 9 for suit in deal for seat in suit)
    return " ".join(comma.join(str(seat or "X") for seat in suit) for suit in deal)


def line_text(line: tuple[Turn, ...]) -> str:
    """As in `X:A1 1:A2 2:pass`, where A1 is the first card of the first suit."""
    counts, words = [0] * len(LETTERS), []
    for seat, k in line:
        if k is not None:
            counts[k] += 1
        words.append(f"{seat or 'X'}:{'pass' if k is None else f'{LETTERS[k]}{counts[k]}'}")
    return " ".join(words)
