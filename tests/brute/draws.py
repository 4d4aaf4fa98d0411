"""Games in which play need not end: the least sets of wins and losses that the rules force.

Where a position reaches too many others, the sets are found twice. What is won if nothing beyond the part that was
seen is won or lost, is won. What is not won even if all of that is both, is not. The rest cannot be judged.
"""

from collections import deque

from tests.brute.games import Play
from tests.brute.sides import OTHER
from tests.brute.surds import Beyond

_MOST_SEEN = 700  # new states, for one question


class DrawsPlay(Play):
    """A state is a position and the side that is to move, which is "" if both have the same moves."""

    def __init__(self, rules):
        super().__init__(rules)
        self._sides, self._seen = list(OTHER) if rules.has_sides else [""], set()
        self._surely, self._perhaps = ({"won": set(), "lost": set()} for _ in range(2))

    def examine(self, position):
        for side in self._sides:
            if (position, side) not in self._seen:
                self._solve(self._explored((position, side)))

    def _explored(self, start):
        graph, pending = {}, deque([start])
        while pending and len(graph) < _MOST_SEEN:
            if (state := pending.popleft()) not in graph and state not in self._seen:
                graph[state] = [(option, OTHER.get(state[1], "")) for (option,) in sorted(self.leavings(*state))]
                pending += graph[state]
        return graph

    def _solve(self, graph):
        self._seen |= graph.keys()
        unseen = {option for options in graph.values() for option in options} - self._seen
        self._close(graph, **self._surely)
        for states in self._perhaps.values():
            states |= unseen
        self._close(graph, **self._perhaps)
        for states in self._perhaps.values():
            states -= unseen

    def _close(self, graph, won, lost):
        """Add to the sets until the rules force no more."""
        states, size = list(graph), None
        while size != len(won) + len(lost):
            size = len(won) + len(lost)
            states.reverse()  # so that a long line is settled soon, whichever way it runs
            for state in states:
                if not graph[state]:
                    (won if self._misere else lost).add(state)
                    continue
                if not lost.isdisjoint(graph[state]):
                    won.add(state)
                if won.issuperset(graph[state]):
                    lost.add(state)

    def _is(self, result, position, side=""):
        self.examine(position)
        state, opposite = (position, side), "lost" if result == "won" else "won"
        if state in self._surely[result]:
            return True
        if state in self._surely[opposite] or state not in self._perhaps[result]:
            return False
        raise Beyond

    def winning(self, position):
        return self._is("won", position)

    def losing(self, position):
        return self._is("lost", position)

    def drawn(self, position):
        return not self.winning(position) and not self.losing(position)

    def left_wins(self, position):
        return self._is("won", position, "left")

    def right_wins(self, position):
        return self._is("won", position, "right")
