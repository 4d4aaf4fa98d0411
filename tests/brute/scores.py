"""A game for points as text, and each seat's expected points by backward induction on fractions."""

import itertools
from dataclasses import dataclass
from fractions import Fraction

from tests.brute.games import Cycle, Illegal
from tests.brute.meaning import NO_VALUE, compiled
from tests.brute.points import contains
from tests.brute.surds import Beyond, Surd

_MOST_WORK = 200_000  # choices tried
_LONGEST_PLAY = 700


@dataclass(frozen=True)
class Outcome:
    to: tuple[str, ...]
    score: str = "0"
    next: str = "1"
    chance: str = "1"


@dataclass(frozen=True)
class Move:
    when: str
    outcomes: tuple[Outcome, ...]
    choose: tuple[str, ...] = ()
    reach: str = "0"  # no choice that satisfies `when` is larger than this in absolute value


@dataclass(frozen=True)
class Rules:
    position: dict[str, str]  # names, with their domains
    moves: tuple[Move, ...]
    players: int
    parameters: dict[str, str]
    where: str = "True"

    @property
    def domains(self):
        return self.position | self.parameters

    @property
    def names(self):
        return tuple(self.domains)


def _solution(rows):
    """Of the linear equations with this augmented matrix, by Gaussian elimination."""
    for column in range(len(rows)):
        found = next(i for i in range(column, len(rows)) if rows[i][column] != 0)
        rows[column], rows[found] = rows[found], rows[column]
        pivot = [x / rows[column][column] for x in rows[column]]
        rows = [[x - row[column] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    return tuple(row[-1] for row in rows)


class Play:
    def __init__(self, rules, ties_go_last=False):
        """Ties that go to the last way to move are against the rules, and give near misses."""
        self._rules, self._ties_go_last, self._known, self._work = rules, ties_go_last, {}, 0
        self.where = compiled(rules.where, rules.names)
        self._moves = []
        for move in rules.moves:
            names, outcomes = rules.names + move.choose, []
            for outcome in move.outcomes:
                to = ", ".join([*outcome.to, *rules.parameters])
                effect = compiled(f"[[{to}], {outcome.score}, {outcome.next}]", names)
                outcomes.append((compiled(outcome.chance, names), effect))
            self._moves.append((move.choose, compiled(move.reach, rules.names), compiled(move.when, names), outcomes))

    def is_legal(self, position):
        return all(map(contains, self._rules.domains.values(), position)) and self.where(*position)

    def _ways(self, position):
        """In the order that settles ties. Each is a list of what can happen: chance, position, score and seats."""
        values = [list(x) if isinstance(x, tuple) else x for x in position]
        for choose, reach, when, outcomes in self._moves:
            most = reach(*values)
            if self._work + (2 * most + 1) ** len(choose) > _MOST_WORK:
                raise Beyond
            self._work += (2 * most + 1) ** len(choose)
            for choice in itertools.product(range(-most, most + 1), repeat=len(choose)):
                if when(*values, *choice):
                    yield list(self._happenings(outcomes, [*values, *choice]))

    def _happenings(self, outcomes, values):
        for chance, effect in outcomes:
            if chance(*values) != 0:
                to, score, seats = effect(*values)
                yield chance(*values), tuple(tuple(x) if isinstance(x, list) else x for x in to), score, seats

    def _sound_ways(self, position):
        try:
            ways = list(self._ways(position))
        except NO_VALUE:
            raise Illegal(position) from None
        for way in ways:
            chances = [chance for chance, *_ in way]
            staying = sum(chance for chance, to, *_ in way if to == position)
            if sum(chances) != 1 or min(chances) < 0 or not all(self.is_legal(to) for _, to, *_ in way):
                raise Illegal(position)
            if staying == 1 or (staying and len(ways) > 1):
                raise Cycle(position)
        return ways

    def points(self, position):
        """For each seat, counted from the mover's."""
        if any(isinstance(x, Surd) for x in position):
            raise Beyond
        return self._searched(position, set())

    def _searched(self, position, path):
        if position not in self._known:
            if position in path:
                raise Cycle(position)
            if len(path) > _LONGEST_PLAY:
                raise Beyond
            path.add(position)
            found = [self._expected(position, way, path) for way in self._sound_ways(position)]
            path.remove(position)
            if self._ties_go_last:
                found.reverse()
            self._known[position] = max(found, key=self._worth, default=(0,) * self._rules.players)
        return self._known[position]

    def _worth(self, points):
        return points[0] - points[1] if self._rules.players == 2 else points[0]

    def _expected(self, position, way, path):
        """The points at this position are the unknowns, since an outcome may lead back to it."""
        players = self._rules.players
        rows = [[Fraction(seat == other) for other in range(players + 1)] for seat in range(players)]
        for chance, to, score, seats in way:
            rows[0][-1] += chance * score
            for seat, row in enumerate(rows):
                later = (seat - seats) % players
                if to == position:
                    row[later] -= chance
                else:
                    row[-1] += chance * self._searched(to, path)[later]
        stays = any(to == position for _, to, *_ in way)
        return _solution(rows) if stays else tuple(row[-1] for row in rows)
