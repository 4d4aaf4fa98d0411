"""A game as text, and the outcomes of its positions by searching every line of play."""

import itertools
from dataclasses import dataclass, field

from tests.brute.meaning import NO_VALUE, compiled
from tests.brute.surds import Beyond

_MOST_WORK = 400_000  # choices tried
_LONGEST_PLAY = 1_500


@dataclass(frozen=True)
class Move:
    when: str
    to: tuple[str, ...]
    choose: tuple[str, ...] = ()
    reach: str = "0"  # no choice that satisfies `when` is larger than this in absolute value


@dataclass(frozen=True)
class Rules:
    position: tuple[str, ...]
    moves: tuple[Move, ...]
    parameters: tuple[str, ...] = ()
    where: str = "True"
    misere: bool = False
    signed: bool = field(default=False, repr=False)  # a puzzle's states may be negative

    @property
    def names(self):
        return self.position + self.parameters


class Illegal(Exception):
    """A move is undefined, or leads outside the positions."""


class Cycle(Exception):
    """Play can come back to a position."""


class Play:
    def __init__(self, rules):
        self._misere, self._signed, self._known, self._work = rules.misere, rules.signed, {}, 0
        self.where = compiled(rules.where, rules.names)
        self._moves = [
            (
                len(move.choose),
                compiled(move.reach, rules.names),
                compiled(move.when, rules.names + move.choose),
                compiled(f"[{', '.join(move.to + rules.parameters)}]", rules.names + move.choose),
            )
            for move in rules.moves
        ]

    def options(self, position):
        found = set()
        for count, reach, when, to in self._moves:
            most = reach(*position)
            if self._work + (2 * most + 1) ** count > _MOST_WORK:
                raise Beyond
            self._work += (2 * most + 1) ** count
            try:
                choices = itertools.product(range(-most, most + 1), repeat=count)
                found |= {tuple(to(*position, *choice)) for choice in choices if when(*position, *choice)}
            except NO_VALUE:
                raise Illegal(position) from None
        if not all((self._signed or min(option) >= 0) and self.where(*option) for option in found):
            raise Illegal(position)
        return found

    def layers(self, start):
        """The positions that are first reached after no move, one move, two moves, and so on."""
        seen, layer = {start}, {start}
        while True:
            yield sorted(layer)
            layer = set().union(*map(self.options, layer)) - seen
            seen |= layer

    def outcome(self, position, path=None):
        """Whether the player to move loses, and the Grundy value in normal play."""
        path = set() if path is None else path
        if position not in self._known:
            if position in path:
                raise Cycle(position)
            if len(path) > _LONGEST_PLAY:
                raise Beyond
            path.add(position)
            following = [self.outcome(option, path) for option in sorted(self.options(position), reverse=True)]
            path.remove(position)
            losing = not any(lost for lost, _ in following) if following else not self._misere
            self._known[position] = losing, min(set(range(len(following) + 1)) - {value for _, value in following})
        return self._known[position]
