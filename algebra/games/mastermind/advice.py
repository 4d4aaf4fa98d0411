"""Help in a real game: the secrets that are left, a good next guess, or the replies that cannot all be true."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from algebra.errors import InputError, OutOfTime
from algebra.games.mastermind.game import MOST_CODES, Answer, Code, Position, Size, score, start
from algebra.limits import Deadline
from algebra.source import plain, quoted

Reply = tuple[Code, Answer]

MOST_REPLIES = 40
_DIGITS, _LETTERS = "1234567890", "ABCDEFGHIJ"


@dataclass(frozen=True)
class Advice:
    secrets: tuple[str, ...]  # what the secret can be now
    guess: str | None = None  # None if the game is won, or the replies contradict each other
    guesses: int | None = None  # how many more finish the game, this one included, by a replayed tree
    best: bool = False  # whether it is established that no guess has a smaller worst case, or no conflict is smaller
    conflict: tuple[str, ...] | None = None  # replies that cannot all be true, though any fewer of them can
    won: bool = False

    @property
    def candidates(self) -> int:
        return len(self.secrets)


def _has_zero(size: Size, texts: Sequence[object]) -> bool:
    """Bulls and Cows is played with ten digits, so there 0 is the tenth colour, unless the player writes letters."""
    return size.colours == len(_DIGITS) and not size.repeats and not re.search("[A-Za-z]", "".join(map(str, texts)))


def read_reply(size: Size, text: object) -> Reply:
    place = f"reply {quoted(text)}"
    if not (parts := re.fullmatch(r"([^=]+)= ?([0-9]{1,9}) ?, ?([0-9]{1,9})", plain(str(text)))):
        raise InputError(f"{place}: write GUESS=HITS,BLOWS, as in 1122=1,0")
    word = parts[1].translate(str.maketrans(_DIGITS, _LETTERS)) if _has_zero(size, [parts[1]]) else parts[1]
    guess, (hits, blows) = size.read(word, f"{place}: the guess"), (int(parts[2]), int(parts[3]))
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


def smallest_conflict(size: Size, changes: int, replies: Sequence[Reply], deadline: Deadline) -> tuple[set[int], bool]:
    """The places of the fewest replies that no play gives, and True. All of them together must be such a set.

    If the time runs out: a set from which no reply can be dropped, and False.
    """
    codes = size.codes()
    number = {code: i for i, code in enumerate(codes)}
    near = [sum(1 << number[other] for other in size.neighbours(code)) if changes else 0 for code in codes]
    fits = [sum(1 << i for i, code in enumerate(codes) if score(code, guess) == said) for guess, said in replies]
    everything = set(range(len(replies)))

    def possible(places: set[int]) -> bool:
        sets = [fits[place] for place in sorted(places)]
        if reduce(and_, sets, -1):
            return True
        for turn in range(1, len(sets) if changes else 0):
            before, after = reduce(and_, sets[:turn]), reduce(and_, sets[turn:])
            while before and after:
                if near[last := before.bit_length() - 1] & after:
                    return True
                before ^= 1 << last
        return False

    def conflict(chosen: set[int], barred: set[int], room: int) -> set[int] | None:
        """Complete `chosen` with at most `room` more replies. Whatever play fits it, one of them must rule that out."""
        deadline.check()
        if not possible(chosen):
            return chosen
        if not room:
            return None
        fitted, broken = set(chosen), []
        for place in sorted(everything - chosen, key=lambda place: (place not in barred, place)):
            if possible(fitted | {place}):
                fitted.add(place)
            elif place not in barred:
                broken.append(place)
        for tried, place in enumerate(broken):
            if found := conflict(chosen | {place}, barred.union(broken[:tried]), room - 1):
                return found
        return None

    needed = set(everything)
    for place in sorted(everything, reverse=True):
        if not possible(needed - {place}):
            needed.remove(place)
    try:
        smaller = (conflict(set(), set(), room) for room in range(1, len(needed)))
        return next(filter(None, smaller), needed), True
    except OutOfTime:
        return needed, False


def advise(size: Size, changes: int, texts: Sequence[object], deadline: Deadline) -> Advice:
    if len(texts) > MOST_REPLIES:
        raise InputError(f"there are {len(texts)} replies; the limit is {MOST_REPLIES}")
    replies = [read_reply(size, text) for text in texts]
    for text, (_, said) in zip(texts[:-1], replies, strict=False):
        if said[0] == size.pins:
            raise InputError(f"reply {quoted(text)} ends the game, and yet another follows it")
    position = position_after(start(size, changes), replies)
    secrets = sorted({*position.kept, *position.changed})
    signs = str.maketrans(_LETTERS, _DIGITS) if _has_zero(size, texts) else {}

    def spell(code: Code) -> str:
        return size.spell(code).translate(signs)

    if not secrets:
        places, smallest = smallest_conflict(size, changes, replies, deadline)
        conflict = [replies[place] for place in sorted(places)]
        return Advice((), best=smallest, conflict=tuple(f"{spell(guess)}={h},{b}" for guess, (h, b) in conflict))
    spelled = tuple(map(spell, secrets))
    if replies and replies[-1][1][0] == size.pins:
        return Advice(spelled, guesses=0, won=True)
    if size.count > MOST_CODES:
        from algebra.games.mastermind.greedy import plan

        found = plan(position, [guess for guess, _ in replies], deadline)
        return Advice(spelled, spell(found.guess), found.high, found.low == found.high)
    from algebra.games.mastermind import knuth, search, tables

    bounds = search.narrow_down(position, deadline)
    if tree := bounds.tree:
        return Advice(spelled, tree["guess"].translate(signs), bounds.high, bounds.low == bounds.high)
    own = tables.tables(size)
    return Advice(spelled, spell(own.codes[knuth.best_guess(own, own.numbers(secrets))]))
