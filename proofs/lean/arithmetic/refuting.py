"""The search for a proof that preludes/44-linear.lean can check: clause learning, with the simplex method for sums.

Z3 would be quicker, but it does not give its reasons in so plain a form. The words here are the prelude's.
"""

import bisect
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from algebra.errors import TooHard
from algebra.limits import tick
from proofs.lean.arithmetic.simplex import HIGH, LOW, Bound, Form, Simplex

_MOST_CONFLICTS = 6_000
_MOST_SPLITS = 400
_MOST_PIVOTS = 100_000
_RESTART = 60  # conflicts


class AtMostZero(NamedTuple):
    form: Form
    constant: int


class AllOf(NamedTuple):
    literals: tuple[int, ...]


class Step(NamedTuple):
    clause: Sequence[int]
    rule: str
    pairs: Sequence[tuple[int, int]] = ()  # a multiple or an earlier step's number, with a literal
    entry: int = 0


class Refuter:
    """Enter a leaf's parts with `at_most_zero` and `all_of`, which give literals. Then `prove` one."""

    def __init__(self, size: int) -> None:
        self.table: list[AtMostZero | AllOf] = []
        self.steps: list[Step] = []
        self.conflicts = 0
        self._literals: dict[AtMostZero | AllOf, int] = {}
        self._simplex = Simplex(size)
        self._bounds: dict[int, tuple[int, int, int]] = {}  # by literal: the form's number, the side and the value
        self._ladders: dict[int, list[tuple[int, int]]] = defaultdict(list)  # by form: upper bounds, with literals
        self._waiting: list[int] = []  # steps that are not yet watched
        self._watches: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        self._true: dict[int, tuple[int, int]] = {}  # by literal: its level, and the step that forced it
        self._trail: list[int] = []
        self._undo: list[tuple[int, int, int, Bound | None]] = []  # a place on the trail, and the bound before that
        self._levels: list[int] = []  # where each starts on the trail
        self._seen = 0  # how much of the trail is propagated
        self._activity: dict[int, float] = defaultdict(float)
        self._bump = 1.0
        self._enter(AllOf(()))  # no pair is then packed as 0

    def _enter(self, entry: AtMostZero | AllOf) -> int:
        self._literals[entry] = 2 * len(self.table)
        self.table.append(entry)
        return self._literals[entry]

    def _record(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def _clash(self, *pairs: tuple[int, int]) -> int:
        """A step for bounds that cannot all hold."""
        common = math.gcd(*[multiple for multiple, _ in pairs])
        denied = [(multiple // common, literal ^ 1) for multiple, literal in pairs]
        return self._record(Step([literal for _, literal in denied], "sum", denied))

    def all_of(self, literals: Sequence[int]) -> int:
        entry = AllOf(tuple(literals))
        if entry not in self._literals:
            own = self._enter(entry)
            clauses = [[own, *[each ^ 1 for each in literals]], *[[own ^ 1, each] for each in literals]]
            self._waiting += [self._record(Step(clause, "entry", entry=own)) for clause in clauses]
        return self._literals[entry]

    def at_most_zero(self, form: Form, constant: int) -> int:
        if next(filter(None, form), 0) < 0:
            return self.at_most_zero(tuple(-x for x in form), 1 - constant) ^ 1
        entry, common = AtMostZero(form, constant), math.gcd(*form)
        if entry in self._literals:
            return self._literals[entry]
        own = self._enter(entry)
        if common == 0:
            self._waiting.append(self._clash((1, own ^ (constant <= 0))))
        elif common > 1:
            tight = self.at_most_zero(tuple(x // common for x in form), -(-constant // common))
            self._waiting += [self._clash((1, own ^ side), (common, tight ^ side ^ 1)) for side in (0, 1)]
        else:
            number = self._simplex.number(form)
            self._bounds |= {own: (number, HIGH, -constant), own ^ 1: (number, LOW, 1 - constant)}
            ladder = self._ladders[number]
            place = bisect.bisect(ladder, (-constant, own))
            self._waiting += [self._clash((1, lower), (1, own ^ 1)) for _, lower in ladder[max(place - 1, 0) : place]]
            self._waiting += [self._clash((1, own), (1, higher ^ 1)) for _, higher in ladder[place : place + 1]]
            ladder.insert(place, (-constant, own))
        return own

    def prove(self, root: int) -> bool:
        """If it is true, the last step has the empty clause. Raises TooHard."""
        self._waiting.append(self._record(Step([root ^ 1], "denial")))
        splits = 0
        while True:
            tick()
            conflict = self._propagate()
            if conflict is None and (pairs := self._simplex.conflict()):
                conflict = self._clash(*pairs)
            if conflict is not None:
                if not self._learn(conflict):
                    return True
            elif (literal := self._choice()) is not None:
                self._levels.append(len(self._trail))
                self._assign(literal, -1)
            elif split := self._simplex.split():
                common = math.gcd(*split[0])
                literal = self.at_most_zero(tuple(x // common for x in split[0]), -(split[1] // common))
                self._levels.append(len(self._trail))
                self._assign(literal, -1)
                splits += 1
            else:
                return False
            if self.conflicts > _MOST_CONFLICTS or splits > _MOST_SPLITS or self._simplex.pivots > _MOST_PIVOTS:
                raise TooHard("it has too many cases")

    def _choice(self) -> int | None:
        """That some part fails, of a conjunction which is to fail and has no such part yet."""
        true, best, score = self._true, None, (-1.0, 0)
        for literal in self._trail:
            entry = self.table[literal >> 1]
            if literal & 1 and isinstance(entry, AllOf) and not any(each ^ 1 in true for each in entry.literals):
                undecided = [each for each in entry.literals if each not in true]
                for each in undecided:
                    if (own := (self._activity[each >> 1], -len(undecided))) > score:
                        best, score = each ^ 1, own
        return best

    def _units(self, literals: Sequence[int]) -> list[tuple[int, int]]:
        """The reasons for which these are false at level 0."""
        return [(self._true[each ^ 1][1], each ^ 1) for each in literals]

    def _assign(self, literal: int, reason: int) -> None:
        if not self._levels and (others := [each for each in self.steps[reason].clause if each != literal]):
            reason = self._record(Step([literal], "chain", [*self._units(list(set(others))), (reason, literal)]))
        self._true[literal] = len(self._levels), reason
        if literal in self._bounds:
            number, side, value = self._bounds[literal]
            old = self._simplex.bounds[side].get(number)
            if old is None or (value < old.value if side == HIGH else value > old.value):
                self._undo.append((len(self._trail), side, number, old))
                self._simplex.bounds[side][number] = Bound(value, literal)
        self._trail.append(literal)

    def _back_to(self, level: int) -> None:
        if level >= len(self._levels):
            return
        self._seen = min(self._seen, end := self._levels[level])
        for literal in self._trail[end:]:
            del self._true[literal]
        while self._undo and self._undo[-1][0] >= end:
            _, side, number, old = self._undo.pop()
            if old is None:
                del self._simplex.bounds[side][number]
            else:
                self._simplex.bounds[side][number] = old
        del self._trail[end:], self._levels[level:]

    def _propagate(self) -> int | None:
        """The step whose clause has become false, if any has."""
        true, never = self._true, (len(self._levels) + 1, 0)
        while self._waiting:
            number = self._waiting.pop()
            clause = sorted(dict.fromkeys(self.steps[number].clause), key=lambda each: -true.get(each ^ 1, never)[0])
            for each in clause[:2] if len(clause) > 1 else ():
                self._watches[each].append((number, clause))
            if clause[0] ^ 1 in true:
                return number
            if clause[0] not in true and all(each ^ 1 in true for each in clause[1:]):
                self._assign(clause[0], number)
        while self._seen < len(self._trail):
            false = self._trail[self._seen] ^ 1
            watching, self._watches[false] = self._watches[false], []
            for place, watch in enumerate(watching):
                number, clause = watch
                if clause[0] == false:
                    clause[:2] = clause[1], false
                spare = (
                    0 if clause[0] in true else next((i for i in range(2, len(clause)) if clause[i] ^ 1 not in true), 0)
                )
                if spare:
                    clause[1], clause[spare] = clause[spare], false
                self._watches[clause[1]].append(watch)
                if not spare and clause[0] not in true:
                    if clause[0] ^ 1 in true:
                        self._watches[false] += watching[place + 1 :]
                        return number
                    self._assign(clause[0], number)
            self._seen += 1
        return None

    def _learn(self, conflict: int) -> bool:
        """Resolve until one literal of the last level is left. False once that gives the empty clause."""
        true, first = self._true, self.steps[conflict].clause
        self.conflicts += 1
        clause, level = dict.fromkeys(first), max(true[each ^ 1][0] for each in first)
        chain = [(conflict, first[0])]
        for literal in reversed(self._trail if level else []):
            if literal ^ 1 not in clause:
                continue
            self._activity[literal >> 1] += self._bump
            if sum(true[each ^ 1][0] == level for each in clause) == 1:
                break
            chain.append((true[literal][1], literal))
            clause |= dict.fromkeys(self.steps[true[literal][1]].clause)
            del clause[literal], clause[literal ^ 1]
        settled = [each for each in clause if not true[each ^ 1][0]]
        kept = sorted((each for each in clause if true[each ^ 1][0]), key=lambda each: -true[each ^ 1][0])
        is_new = settled or len(chain) > 1
        learned = self._record(Step(kept, "chain", self._units(settled) + chain[::-1])) if is_new else conflict
        if not kept:
            return False
        for each in kept[1:]:
            self._activity[each >> 1] += self._bump
        self._bump *= 1.05
        is_restart = len(kept) == 1 or not self.conflicts % _RESTART
        self._back_to(0 if is_restart else true[kept[1] ^ 1][0])
        self._waiting.append(learned)
        return True

    def needed(self) -> list[int]:
        """The steps that the last one rests on, in their order."""
        found = {len(self.steps) - 1}
        for number, step in reversed(list(enumerate(self.steps))):
            if number in found and step.rule == "chain":
                found.update(earlier for earlier, _ in step.pairs)
        return sorted(found)
