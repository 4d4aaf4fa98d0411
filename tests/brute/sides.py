"""Games of Left and Right: who wins by searching every line of play, and equality by playing the difference."""

from fractions import Fraction

from tests.brute.games import LONGEST_PLAY, Cycle, Play
from tests.brute.surds import Beyond

OTHER = {"left": "right", "right": "left"}
_MOST_TRIED = 60_000  # moves in a sum
_TALLEST = 200  # of a stalk, or a heap of Nim


def stalk_of(number):
    """The stalk of Hackenbush that is worth this, from the ground up; None if there is none.

    An edge counts 1 for its owner until the owner first changes, and from there on half as much as the one below.
    """
    denominator = number.denominator
    if denominator & (denominator - 1):
        return None
    if abs(number) + denominator.bit_length() > _TALLEST:
        raise Beyond
    edges, total, worth = [], 0, Fraction(1)
    while total != number:
        edges.append("left" if total < number else "right")
        if worth < 1 or edges[-1] != edges[0]:
            worth /= 2
        total += worth if edges[-1] == "left" else -worth
    return tuple(edges)


class SidesPlay(Play):
    """It plays whole sums: a sorted tuple of parts, beside a stalk and a heap of Nim. It knows no rule for values."""

    def __init__(self, rules):
        super().__init__(rules)
        self._leavings, self._examined, self._tried = {}, set(), 0

    def left_by(self, part, side):
        if (part, side) not in self._leavings:
            self._leavings[part, side] = sorted(self.leavings(part, side))
        return self._leavings[part, side]

    def examine(self, position):
        """Every run of moves must be legal and end, whether or not the players take turns: in a sum they need not."""
        self._examine(position, set())

    def _examine(self, position, path):
        if position in self._examined:
            return
        if position in path:
            raise Cycle(position)
        if len(path) > LONGEST_PLAY:
            raise Beyond
        path.add(position)
        following = {part for side in OTHER for parts in self.left_by(position, side) for part in parts}
        for part in sorted(following, reverse=True):
            self._examine(part, path)
        path.remove(position)
        self._examined.add(position)

    def _options(self, side, parts, stalk, heap):
        """To cut a stalk below one's own highest edge is never better than to cut that edge."""
        for i, part in enumerate(parts):
            for left in self.left_by(part, side):
                live = [each for each in left if self.left_by(each, "left") or self.left_by(each, "right")]
                yield tuple(sorted([*parts[:i], *live, *parts[i + 1 :]])), stalk, heap
        if side in stalk:
            yield parts, stalk[: -1 - stalk[::-1].index(side)], heap
        for smaller in range(heap):
            yield parts, stalk, smaller

    def _wins(self, side, *game):
        if (side, game) not in self._known:
            wins = self._misere
            for option in self._options(side, *game):
                self._tried += 1
                if self._tried > _MOST_TRIED:
                    raise Beyond
                if wins := not self._wins(OTHER[side], *option):
                    break
            self._known[side, game] = wins
        return self._known[side, game]

    def left_wins(self, position):
        self.examine(position)
        return self._wins("left", (position,), (), 0)

    def right_wins(self, position):
        self.examine(position)
        return self._wins("right", (position,), (), 0)

    def equals(self, position, number, nimber):
        """Whether whoever moves first loses position - number - *nimber. Only a dyadic number is a finite game."""
        self.examine(position)
        if nimber > _TALLEST:
            raise Beyond
        stalk = stalk_of(-Fraction(number))
        return stalk is not None and not any(self._wins(side, (position,), stalk, nimber) for side in OTHER)
