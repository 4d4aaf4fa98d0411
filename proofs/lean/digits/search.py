"""The search for a `DigitProof`, which preludes/56-invariants.lean describes and checks."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from algebra.errors import TooLarge
from algebra.limits import tick
from proofs.lean.digits.circuits import NO, Lanes, Node, disjuncts, gathered

_MOST_VARIABLES = 14
_MOST_FORMULAS = 5_000
_MOST_GOALS = 3_000

Goal = frozenset[int]


class DigitProof(NamedTuple):
    formulas: list[Node]
    sources: list[list[int]]
    solutions: list[list[tuple[int, list[int]]]]
    goals: list[list[int]]
    premises: list[list[int]]


def search(formula: Node, given: int, sought: int) -> DigitProof | None:
    """None if the formula has no solution for some values of the given variables. Raises TooLarge."""
    if given + sought > _MOST_VARIABLES:
        raise TooLarge("there are too many variables")
    graph = _Graph(formula, given, sought)
    premises = graph.goals()
    return None if premises is None else graph.proof(premises)


def _lowest(lanes: int) -> int:
    return (lanes & -lanes).bit_length() - 1


class _Graph:
    """All that the disjuncts become, by number. Its lanes are those of the given variables, unless they are `full`."""

    def __init__(self, formula: Node, given: int, sought: int) -> None:
        self.given, self.sought, self.lanes = given, sought, Lanes(given + sought)
        self.all: int = (1 << (1 << given)) - 1
        self.formulas = disjuncts(formula)
        self.roots = len(self.formulas)
        numbers = {each: number for number, each in enumerate(self.formulas)}
        self.full: list[dict[int, int]] = []
        for each in self.formulas:  # the list grows meanwhile
            following = {after: lanes for after, lanes in self.lanes.following(each).items() if after != NO}
            for after in following:
                if numbers.setdefault(after, len(self.formulas)) == len(self.formulas):
                    self.formulas.append(after)
            self.full.append({numbers[after]: lanes for after, lanes in following.items()})
            if len(self.formulas) > _MOST_FORMULAS:
                raise TooLarge("there are too many carries")
        self.steps = [{j: self._projected(lanes) for j, lanes in row.items()} for row in self.full]
        self.solved, self._reasons = self._solve()
        live = self._reaching(i for i, lanes in enumerate(self.solved) if lanes)
        self.steps = [{j: lanes for j, lanes in row.items() if j in live} for row in self.steps]

    def _projected(self, full: int) -> int:
        for variable in reversed(range(self.given, self.given + self.sought)):
            full = full >> (1 << variable) | full & ((1 << (1 << variable)) - 1)
        return full

    def _before(self) -> list[list[int]]:
        before: list[list[int]] = [[] for _ in self.formulas]
        for i, row in enumerate(self.steps):
            for j in row:
                before[j].append(i)
        return before

    def _reaching(self, targets: Iterable[int]) -> set[int]:
        before, waiting = self._before(), list(targets)
        found = set(waiting)
        for j in waiting:
            waiting += set(before[j]) - found
            found.update(before[j])
        return found

    def _solve(self) -> tuple[list[int], list[list[tuple[int, int | None]]]]:
        """Where each has a solution, with every given variable 0 or -1; and from which formula's solution it comes."""
        solved = [self._projected(self.lanes.holding(each)) for each in self.formulas]
        reasons: list[list[tuple[int, int | None]]] = [[(lanes, None)] for lanes in solved]
        before, waiting = self._before(), list(range(len(solved)))
        for j in waiting:
            for i in before[j]:
                if new := self.steps[i][j] & solved[j] & ~solved[i]:
                    solved[i] |= new
                    reasons[i].append((new, j))
                    waiting.append(i)
        return solved, reasons

    def _solution(self, i: int, lane: int) -> list[int]:
        j = next(j for lanes, j in self._reasons[i] if lanes >> lane & 1)
        full = self.lanes.holding(self.formulas[i]) if j is None else self.full[i][j]
        chosen = next(digits for digits in range(1 << self.sought) if full >> (digits << self.given | lane) & 1)
        digits = [chosen >> place & 1 for place in range(self.sought)]
        if j is None:
            return [-digit for digit in digits]
        return [2 * half + digit for half, digit in zip(self._solution(j, lane), digits, strict=True)]

    def _after(self, goal: Iterable[int]) -> dict[int, int]:
        return gathered(step for i in goal for step in self.steps[i].items())

    def _following(self, goal: Goal) -> list[Goal]:
        """What it becomes in each lane."""
        classes: list[tuple[int, tuple[int, ...]]] = [(self.all, ())]
        for j, lanes in self._after(goal).items():
            split = [
                each for some, members in classes for each in ((some & lanes, (*members, j)), (some & ~lanes, members))
            ]
            classes = [each for each in split if each[0]]
        return [frozenset(members) for _, members in classes]

    def goals(self) -> dict[Goal, list[Goal]] | None:
        """Each with its premises. A goal follows from any part of it, so only the least are kept."""
        least: list[Goal] = []
        waiting = [(self.roots, list(range(self.roots)))]
        seen: set[Goal] = set()
        while waiting:
            tick()
            goal = frozenset(heappop(waiting)[1])
            if any(known <= goal for known in least):
                continue
            if gathered((0, self.solved[i]) for i in goal) != {0: self.all}:
                return None
            least = [*[known for known in least if not goal <= known], goal]
            if len(least) > _MOST_GOALS:
                raise TooLarge("there are too many cases")
            for after in set(self._following(goal)) - seen:
                seen.add(after)
                heappush(waiting, (len(after), sorted(after)))
        least.sort(key=len)
        premises: dict[Goal, list[Goal]] = {}
        needed = [next(goal for goal in least if max(goal) < self.roots)]
        for goal in needed:
            premises[goal] = []
            for after in sorted(self._following(goal), key=len):
                if not any(known <= after for known in premises[goal]):
                    premises[goal].append(next(known for known in (*needed, *least) if known <= after))
                    needed += [] if premises[goal][-1] in needed else premises[goal][-1:]
        return premises

    def proof(self, premises: dict[Goal, list[Goal]]) -> DigitProof:
        kept = sorted(frozenset(range(self.roots)).union(*premises))
        place = {i: number for number, i in enumerate(kept)}
        sources: dict[int, set[int]] = {i: set() for i in kept}
        solutions: dict[int, dict[int, list[int]]] = {i: {} for i in kept}
        for goal, others in premises.items():
            wanted = frozenset().union(*others)
            for i in goal:
                for j in self.steps[i].keys() & wanted:
                    sources[j].add(place[i])
            left = self.all & ~sum({1 << lane for i in goal for lane in solutions[i]})
            for i in sorted(goal, key=lambda i: (-self.solved[i].bit_count(), i)):
                while lanes := left & self.solved[i]:
                    solutions[i][_lowest(lanes)] = self._solution(i, _lowest(lanes))
                    left ^= 1 << _lowest(lanes)
        numbers = {goal: number for number, goal in enumerate(premises)}
        return DigitProof(
            [self.formulas[i] for i in kept[self.roots :]],
            [sorted(sources[i]) for i in kept],
            [sorted(solutions[i].items()) for i in kept],
            [sorted(place[i] for i in goal) for goal in premises],
            [[numbers[other] for other in others] for others in premises.values()],
        )
