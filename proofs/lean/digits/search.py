"""The search for a `DigitProof`, which preludes/56-invariants.lean describes and checks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

from algebra.errors import TooLarge
from algebra.limits import tick
from proofs.lean.digits.circuits import NO, Lanes, Node, disjuncts, gathered

_MOST_VARIABLES = 14
_MOST_FORMULAS = 5_000
_MOST_KEPT = 400  # formulas in a certificate; the kernel's time grows with the square of their number
_MOST_CASES = 3_000


class DigitProof(NamedTuple):
    formulas: list[Node]
    sources: list[list[int]]
    solutions: list[list[tuple[int, list[int]]]]
    cases: list[tuple[list[int], list[int]]]


class Plan(NamedTuple):
    """A case is a set of formulas, as the bits of an integer. Each comes with the lanes that it is chosen for."""

    first: dict[int, int]  # where every given variable is 0 or -1
    longer: dict[int, dict[int, int]]  # for each case, those with one more digit


def search(formula: Node, given: int, sought: int) -> DigitProof | None:
    """None if the formula has no solution for some values of the given variables. Raises TooLarge."""
    if given + sought > _MOST_VARIABLES:
        raise TooLarge("there are too many variables")
    graph = _Graph(formula, given, sought)
    cases = graph.cases()
    if cases is None:
        return None
    plan = graph.plan(cases)
    while (fewer := graph.trimmed(plan)) != plan.longer.keys():
        plan = graph.plan(fewer)
    return graph.proof(plan)


def _lowest(lanes: int) -> int:
    return (lanes & -lanes).bit_length() - 1


def _members(bits: int) -> list[int]:
    members = []
    while bits:
        members.append(_lowest(bits))
        bits &= bits - 1
    return members


class _Graph:
    """All that the disjuncts become, by number. Its lanes are those of the given variables, unless they are `full`."""

    def __init__(self, formula: Node, given: int, sought: int) -> None:
        self.given, self.sought, self.lanes = given, sought, Lanes(given + sought)
        self.all: int = (1 << (1 << given)) - 1
        self.formulas = disjuncts(formula)
        self.roots = (1 << len(self.formulas)) - 1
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
        self.before: list[dict[int, int]] = [{} for _ in self.formulas]
        for i, row in enumerate(self.steps):
            for j, lanes in row.items():
                self.before[j][i] = lanes
        self.solved, self._reasons = self._solve()

    def _projected(self, full: int) -> int:
        for variable in reversed(range(self.given, self.given + self.sought)):
            full = full >> (1 << variable) | full & ((1 << (1 << variable)) - 1)
        return full

    def _solve(self) -> tuple[list[int], list[list[tuple[int, int | None]]]]:
        """Where each has a solution, with every given variable 0 or -1; and from which formula's solution it comes."""
        solved = [self._projected(self.lanes.holding(each)) for each in self.formulas]
        reasons: list[list[tuple[int, int | None]]] = [[(lanes, None)] for lanes in solved]
        waiting = list(range(len(solved)))
        for j in waiting:
            for i in self.before[j]:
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

    def _classes(self, lanes_of: Mapping[int, int]) -> dict[int, int]:
        """For each lane, the set of the formulas that have it. Each set comes with its lanes."""
        classes = [(self.all, 0)]
        for i, lanes in lanes_of.items():
            split = []
            for some, members in classes:
                if inside := some & lanes:
                    split.append((inside, members | 1 << i))
                if inside != some:
                    split.append((some ^ inside, members))
            classes = split
        return {members: some for some, members in classes}

    def _longer(self, members: int) -> dict[int, int]:
        """The formulas that get a solution from one of these, when the given variables get one more digit."""
        return gathered(step for j in _members(members) for step in self.before[j].items())

    def cases(self) -> list[int] | None:
        """At any values of the given variables some formulas have solutions. These are the least of such sets."""
        least: list[int] = []
        seen = set(self._classes(dict(enumerate(self.solved))))
        waiting = sorted((each.bit_count(), each) for each in seen)
        while waiting:
            _, members = heappop(waiting)
            if not members & self.roots:
                return None
            if all(known & ~members for known in least):
                least = [*[known for known in least if members & ~known], members]
                if len(least) > _MOST_CASES:
                    raise TooLarge("there are too many cases")
                for each in self._classes(self._longer(members)).keys() - seen:
                    seen.add(each)
                    heappush(waiting, (each.bit_count(), each))
        return least

    def _covering(self, lanes_of: Mapping[int, int], cases: Sequence[int]) -> dict[int, int]:
        """Cases, each with the lanes that it is chosen for, where it has only formulas that have those lanes."""
        chosen: dict[int, int] = {}
        for members, lanes in sorted(self._classes(lanes_of).items(), key=lambda each: each[0].bit_count()):
            case = next(case for case in cases if not case & ~members)
            chosen[case] = chosen.get(case, 0) | lanes
        return chosen

    def plan(self, cases: Iterable[int]) -> Plan:
        cases = sorted(cases, key=lambda case: (case.bit_count(), case))
        plan = Plan(self._covering(dict(enumerate(self.solved)), cases), {})
        waiting = list(plan.first)
        for case in waiting:  # the list grows meanwhile
            if case not in plan.longer:
                plan.longer[case] = self._covering(self._longer(case), cases)
                waiting += plan.longer[case]
        return plan

    def trimmed(self, plan: Plan) -> set[int]:
        """Its cases, with just one disjunct each and the formulas that those need."""
        shorter: dict[int, list[tuple[int, int]]] = {case: [] for case in plan.longer}
        for case, row in plan.longer.items():
            for other, lanes in row.items():
                shorter[other].append((case, lanes))
        needed = {case: 1 << _lowest(case & self.roots) for case in plan.longer}
        waiting = [(case, _lowest(members)) for case, members in needed.items()]
        for case, i in waiting:
            tick()
            for other, lanes in shorter[case]:
                serving = [(j, some) for j, some in self.steps[i].items() if other >> j & 1]
                for j, some in sorted(serving, key=lambda each: not needed[other] >> each[0] & 1):
                    if lanes & some and not needed[other] >> j & 1:
                        needed[other] |= 1 << j
                        waiting.append((other, j))
                    lanes &= ~some
        return set(needed.values())

    def proof(self, plan: Plan) -> DigitProof:
        kept = _members(reduce(or_, plan.longer, self.roots))
        if len(kept) > _MOST_KEPT:
            raise TooLarge("the certificate is too long")
        place = {i: number for number, i in enumerate(kept)}
        sources: dict[int, set[int]] = {i: set() for i in kept}
        for case, row in plan.longer.items():
            for i in _members(reduce(or_, row)):
                sources[i].update(place[j] for j in self.steps[i] if case >> j & 1)
        solved = gathered((i, lanes) for case, lanes in plan.first.items() for i in _members(case))
        numbers = {case: number for number, case in enumerate(plan.longer)}
        return DigitProof(
            [self.formulas[i] for i in kept if not self.roots >> i & 1],
            [sorted(sources[i]) for i in kept],
            [[(lane, self._solution(i, lane)) for lane in _members(solved.get(i, 0))] for i in kept],
            [
                ([place[i] for i in _members(case)], [numbers[other] for other in row])
                for case, row in plan.longer.items()
            ],
        )
