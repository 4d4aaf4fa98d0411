"""A game as text, and the outcomes of its positions by searching every line of play."""

import itertools
from dataclasses import dataclass, field

from tests.brute.meaning import NO_VALUE, compiled
from tests.brute.points import contains
from tests.brute.surds import Beyond

_MOST_WORK = 400_000  # choices tried
_WORK_OF_A_SUM = 8  # in choices
LONGEST_PLAY = 1_500


@dataclass(frozen=True)
class Move:
    when: str
    to: tuple[str, ...] = ()
    choose: tuple[str, ...] = ()
    reach: str = "0"  # no choice that satisfies `when` is larger than this in absolute value
    into: tuple[tuple[str, ...], ...] | None = field(default=None)  # in place of `to`
    by: str = ""  # "left" or "right", if only that player may make it

    @property
    def parts(self):
        return (self.to,) if self.into is None else self.into


@dataclass(frozen=True)
class Rules:
    position: tuple[str, ...]
    moves: tuple[Move, ...]
    parameters: tuple[str, ...] = ()
    where: str = "True"
    misere: bool = False
    signed: bool = field(default=False, repr=False)  # a puzzle's states may be negative
    domain: str = field(default="nat", repr=False)  # of each coordinate
    draws: bool = False

    @property
    def splits(self):
        return any(move.into is not None for move in self.moves)

    @property
    def has_sides(self):
        return any(move.by for move in self.moves)

    @property
    def names(self):
        return self.position + self.parameters


class Illegal(Exception):
    """A move is undefined, or leads outside the positions."""


class Cycle(Exception):
    """Play can come back to a position."""


def _listed(texts):
    return f"[{', '.join(texts)}]"


def _frozen(value):
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class Play:
    def __init__(self, rules):
        self._misere, self._known, self._work = rules.misere, {}, 0
        self._domain = "int" if rules.signed else rules.domain
        self.where = compiled(rules.where, rules.names)
        self._moves = [
            (
                move.by,
                len(move.choose),
                compiled(move.reach, rules.names),
                compiled(move.when, rules.names + move.choose),
                compiled(_listed(_listed(part + rules.parameters) for part in move.parts), rules.names + move.choose),
            )
            for move in rules.moves
        ]

    def leavings(self, position, side=""):
        """What each way to move leaves: most often, one position. With no side, only shared moves count."""
        found, values = set(), [list(x) if isinstance(x, tuple) else x for x in position]
        for by, count, reach, when, to in self._moves:
            if by not in ("", side):
                continue
            most = reach(*values)
            if self._work + (2 * most + 1) ** count > _MOST_WORK:
                raise Beyond
            self._work += (2 * most + 1) ** count
            try:
                choices = itertools.product(range(-most, most + 1), repeat=count)
                found |= {_frozen(to(*values, *choice)) for choice in choices if when(*values, *choice)}
            except NO_VALUE:
                raise Illegal(position) from None
        if not all(self.is_legal(part) for parts in found for part in parts):
            raise Illegal(position)
        return found

    def is_legal(self, position):
        return all(contains(self._domain, x) for x in position) and self.where(*position)

    def options(self, position):
        return {option for (option,) in self.leavings(position)}

    def layers(self, start):
        """The positions that are first reached after no move, one move, two moves, and so on."""
        seen, layer = {start}, {start}
        while True:
            yield sorted(layer)
            layer = set().union(*map(self.options, layer)) - seen
            seen |= layer

    def outcome(self, position):
        return self._searched(position, set())

    def _searched(self, position, path):
        """Whether the player to move loses, and the Grundy value in normal play."""
        if position not in self._known:
            if position in path:
                raise Cycle(position)
            if len(path) > LONGEST_PLAY:
                raise Beyond
            path.add(position)
            following = [self._searched(option, path) for option in sorted(self.options(position), reverse=True)]
            path.remove(position)
            losing = not any(lost for lost, _ in following) if following else not self._misere
            self._known[position] = losing, min(set(range(len(following) + 1)) - {value for _, value in following})
        return self._known[position]


class SumPlay(Play):
    """For moves that split. It searches whole sums, as sorted tuples of parts, and knows no rule for adding them."""

    def __init__(self, rules):
        super().__init__(rules)
        self._leavings = {}

    def _left_by(self, part):
        if part not in self._leavings:
            self._leavings[part] = self.leavings(part)
            if any(part in left for left in self._leavings[part]):
                del self._leavings[part]
                raise Cycle(part)
        return self._leavings[part]

    def options(self, parts):
        found = set()
        for i, part in enumerate(parts):
            for left in self._left_by(part):
                found.add(tuple(sorted([*parts[:i], *filter(self._left_by, left), *parts[i + 1 :]])))
                self._work += _WORK_OF_A_SUM
            if self._work > _MOST_WORK:
                raise Beyond
        return found

    def outcome(self, position):
        return self._searched((position,), set())
