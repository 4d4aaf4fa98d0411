"""A position of Sevens as a value: reading one, writing one, and listing or drawing many."""

import itertools
import random
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from algebra.errors import InputError
from algebra.source import quoted

Suit = tuple[bool, ...]  # from the first card that can be played: True for X's
Deal = tuple[tuple[int, ...], ...]  # for each suit, the seats that hold its cards

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVW"  # the suits' names
MOST_CARDS = 1_000
MOST_PLAYERS = 20


class Position(NamedTuple):
    suits: tuple[Suit, ...]
    hands: tuple[int, ...]  # of seats 1, 2, ...
    first: int

    @property
    def cards(self) -> int:
        return sum(map(len, self.suits))

    @property
    def is_legal(self) -> bool:
        hidden = sum(suit.count(False) for suit in self.suits)
        filled = min(self.hands, default=0) >= 1 and sum(self.hands) == hidden < self.cards
        return filled and all(self.suits) and 0 <= self.first <= len(self.hands)

    def written(self) -> dict[str, Any]:
        """As `read_position` takes it."""
        return {"suits": suits_text(self.suits), "hands": ",".join(map(str, self.hands)), "first": self.first}


class Turn(NamedTuple):
    seat: int
    suit: int | None  # whose top it plays; None for a pass


def suits_text(suits: Iterable[Suit]) -> str:
    return " ".join("".join("X" if card else "." for card in suit) or "-" for suit in suits)


def read_position(suits: str | Iterable[str], hands: str | Iterable[int], first: int | str = 0) -> Position:
    """Raises InputError, with the suit, the hand or the seat that is wrong.

    >>> read_position("X. .X", "1,1").suits
    ((True, False), (False, True))
    """
    words = [word for text in _items("suits", suits) for word in _plain(text).split() or [""]]
    if not 1 <= len(words) <= len(LETTERS):
        raise InputError(f"suits: from 1 to {len(LETTERS)} are needed, not {len(words)}")
    read = tuple(_suit(letter, word) for letter, word in zip(LETTERS, words, strict=False))
    written = [word for item in _items("hands", hands) for word in re.split(r"\s*,\s*|\s+", _plain(item))]
    if not 1 <= len(written) < MOST_PLAYERS:
        raise InputError(f"hands: from 1 to {MOST_PLAYERS - 1} sizes are needed, not {len(written)}")
    sizes = tuple(_size(seat, word) for seat, word in enumerate(written, 1))
    cards, hidden = sum(map(len, read)), sum(suit.count(False) for suit in read)
    if cards > MOST_CARDS:
        raise InputError(f"suits: there are {cards:,} cards, and the limit is {MOST_CARDS:,}")
    if cards == hidden:
        raise InputError("suits: X holds no card; write X for each of its cards")
    if sum(sizes) != hidden:
        raise InputError(
            f"hands: the sizes add up to {sum(sizes)}, but the suits have {hidden} of the opponents' cards (`.`); "
            "give one size for each opponent, and none for X"
        )
    seats = {"X": 0, **{str(seat): seat for seat in range(len(sizes) + 1)}}
    if (seat := seats.get(_plain(first).upper())) is None:
        raise InputError(f"first: there is no seat {quoted(first)}; the seats are 0 (X) to {len(sizes)}")
    return Position(read, sizes, seat)


def _items(name: str, given: object) -> list[object]:
    if isinstance(given, str | int):
        return [given]
    if not isinstance(given, Iterable):
        raise InputError(f"{name}: text or a list is needed, not {quoted(given)}")
    return list(given)


def _plain(text: object) -> str:
    """Full-width letters become ASCII, and a word processor's ellipsis three dots."""
    if isinstance(text, int) and text.bit_length() > 64:
        raise InputError("a number in the position is far too large")
    return unicodedata.normalize("NFKC", str(text)).strip()


def _suit(letter: str, word: str) -> Suit:
    if not word:
        raise InputError(f"suit {letter}: it has no cards")
    if wrong := re.search(r"[^Xx.]", word):
        raise InputError(
            f"suit {letter}, card {wrong.start() + 1}: {quoted(wrong[0])} is not a card; "
            "write X for X's cards and . for the opponents'"
        )
    return tuple(card != "." for card in word)


def _size(seat: int, word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) < 1:
        raise InputError(f"hands: seat {seat} needs a number of cards, at least 1, not {quoted(word)}")
    return int(word)


def splits(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    """Every way to write the total as so many positive parts, in order."""
    for cuts in itertools.combinations(range(1, total), parts - 1) if total > 0 else ():
        yield _between(cuts, total)


def _between(cuts: Iterable[int], total: int) -> tuple[int, ...]:
    return tuple(high - low for low, high in itertools.pairwise((0, *cuts, total)))


def positions(players: int, suits: int, cards: int) -> Iterator[Position]:
    """Every position with exactly so many cards."""
    for lengths in splits(cards, suits):
        for layout in itertools.product(*[itertools.product((False, True), repeat=n) for n in lengths]):
            hidden = sum(suit.count(False) for suit in layout)
            for hands in splits(hidden, players - 1) if hidden < cards else ():
                yield from (Position(layout, hands, first) for first in range(players))


def smaller(position: Position) -> Iterator[Position]:
    """The legal positions with one card fewer."""
    suits, hands, first = position
    shorter = [(*hands[:p], size - 1, *hands[p + 1 :]) for p, size in enumerate(hands)]
    for k, suit in enumerate(suits):
        for rest, own in {(suit[:i] + suit[i + 1 :], own): None for i, own in enumerate(suit)}:
            each = (
                Position((*suits[:k], rest, *suits[k + 1 :]), sizes, first) for sizes in ([hands] if own else shorter)
            )
            yield from (less for less in each if less.is_legal)


def random_position(draw: random.Random, players: int, suits: int, cards: int) -> Position:
    """Even deals mostly leave X last, so most of these put X's cards early in a suit, and keep the hands close."""
    if cards < max(players, suits):
        raise ValueError("too few cards for the players or the suits")

    def split(total: int, parts: int) -> tuple[int, ...]:
        if draw.random() < 0.5:
            return _between(sorted(draw.sample(range(1, total), parts - 1)), total)
        even = [(total + i) // parts for i in range(parts)]
        return tuple(draw.sample(even, parts))

    def suit(length: int) -> Suit:
        end, share = draw.choice([length, draw.randint(0, length), draw.randint(0, length)]), draw.uniform(0.3, 0.9)
        return tuple(i < end and draw.random() < share for i in range(length))

    while True:
        layout = tuple(map(suit, split(cards, suits)))
        if players - 1 <= (hidden := sum(each.count(False) for each in layout)) < cards:
            return Position(layout, split(hidden, players - 1), draw.randrange(players))
