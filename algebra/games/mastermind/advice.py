"""Help in a real game: the secrets that are left, a good next guess, or the replies that cannot all be true."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from algebra.errors import InputError
from algebra.games.mastermind.game import Answer, Code, Position, Size, score, start
from algebra.limits import Deadline
from algebra.terms.source import plain, quoted

Reply = tuple[Code, Answer]

MOST_REPLIES = 40


@dataclass(frozen=True)
class Advice:
    secrets: tuple[str, ...]  # what the secret can be now
    guess: str | None = None  # None if the game is won, or the replies contradict each other
    guesses: int | None = None  # how many more finish the game, this one included, by a replayed tree
    best: bool = False  # whether no guess has a smaller worst case
    conflict: tuple[str, ...] | None = None  # a smallest set of replies that cannot all be true
    won: bool = False

    @property
    def candidates(self) -> int:
        return len(self.secrets)


def read_reply(size: Size, text: object) -> Reply:
    place = f"reply {quoted(text)}"
    if not (parts := re.fullmatch(r"([^=]+)= ?([0-9]{1,9}) ?, ?([0-9]{1,9})", plain(str(text)))):
        raise InputError(f"{place}: write GUESS=HITS,BLOWS, as in 1122=1,0")
    guess, (hits, blows) = size.read(parts[1], f"{place}: the guess"), (int(parts[2]), int(parts[3]))
    if hits + blows > size.pins:
        raise InputError(f"{place}: {hits},{blows} is impossible, since the number of pins is {size.pins}")
    if (hits, blows) == (size.pins - 1, 1):
        raise InputError(f"{place}: {hits},{blows} is impossible, since one wrong pin has no other place to go")
    return guess, (hits, blows)


def position_after(position: Position, replies: Sequence[Reply]) -> Position:
    size, kept, changed = position.size, position.kept, set(position.changed)
    for guess, said in replies:
        kept = tuple(code for code in kept if score(code, guess) == said)
        changed = {code for code in changed if score(code, guess) == said}
        if said[0] < size.pins:
            changed.update(*map(size.neighbours, kept))
    return Position(size, kept, tuple(sorted(changed)))


def smallest_conflict(size: Size, changes: int, replies: Sequence[Reply], deadline: Deadline) -> tuple[int, ...]:
    """The places of the fewest replies that no play gives. All of them together must be such a set."""
    codes = size.codes()
    number = {code: i for i, code in enumerate(codes)}
    near = [sum(1 << number[other] for other in size.neighbours(code)) if changes else 0 for code in codes]
    fits = [sum(1 << i for i, code in enumerate(codes) if score(code, guess) == said) for guess, said in replies]

    def possible(places: tuple[int, ...]) -> bool:
        deadline.check()
        sets = [fits[place] for place in places]
        if reduce(and_, sets):
            return True
        for turn in range(1, len(sets) if changes else 0):
            before, after = reduce(and_, sets[:turn]), reduce(and_, sets[turn:])
            while before and after:
                if near[last := before.bit_length() - 1] & after:
                    return True
                before ^= 1 << last
        return False

    everything = range(len(replies))
    subsets = (places for count in everything for places in itertools.combinations(everything, count + 1))
    return next(places for places in subsets if not possible(places))


def advise(size: Size, changes: int, texts: Sequence[object], deadline: Deadline) -> Advice:
    if len(texts) > MOST_REPLIES:
        raise InputError(f"there are {len(texts)} replies; the limit is {MOST_REPLIES}")
    replies = [read_reply(size, text) for text in texts]
    for text, (_, said) in zip(texts[:-1], replies, strict=False):
        if said[0] == size.pins:
            raise InputError(f"reply {quoted(text)} ends the game, and yet another follows it")
    position = position_after(start(size, changes), replies)
    secrets = sorted({*position.kept, *position.changed})
    if not secrets:
        conflict = [replies[place] for place in smallest_conflict(size, changes, replies, deadline)]
        return Advice((), conflict=tuple(f"{size.spell(guess)}={h},{b}" for guess, (h, b) in conflict))
    spelled = tuple(map(size.spell, secrets))
    if replies and replies[-1][1][0] == size.pins:
        return Advice(spelled, guesses=0, won=True)
    from algebra.games.mastermind import knuth, search, tables

    bounds = search.narrow_down(position, deadline)
    if bounds.tree:
        return Advice(spelled, bounds.tree["guess"], bounds.high, bounds.low == bounds.high)
    own = tables.tables(size)
    return Advice(spelled, size.spell(own.codes[knuth.best_guess(own, own.numbers(secrets))]))
