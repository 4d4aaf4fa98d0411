"""A result, against what brute force finds. Each function yields the faults, in words."""

import itertools
import re
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random

from tests.brute import scores
from tests.brute.draws import DrawsPlay
from tests.brute.games import Cycle, Illegal, Play, SumPlay
from tests.brute.meaning import UNDEFINED, attempt, compiled
from tests.brute.points import comes_before, contains, ends, first_points, is_whole, weight
from tests.brute.sides import SidesPlay
from tests.brute.statements import EXEMPT, FALSE, TRUE, Statement, Truth
from tests.brute.surds import Beyond, Surd
from tests.campaign.games import GameClaim
from tests.campaign.outcomes import KeyedClaim
from tests.campaign.puzzles import PuzzleClaim
from tests.campaign.scores import ScoreClaim

FAILURES = (FALSE, UNDEFINED)
_NEAR_POINTS = 150
_FAR_POINTS = 40
_PUZZLE_STEPS = 25
_SEARCHED = 40  # in a game with a textbook formula, the largest size of a position at which a search checks that


class Survey:
    """What brute force finds at the points nearest the origin, at suspect ones, and at any that a result names."""

    def __init__(self, forall, at, near, far):
        self.forall, self._at, self._near, self.found = forall, at, near, {}
        for point in [*near, *far]:
            self.at(point)

    def at(self, point):
        if point not in self.found:
            self.found[point] = self._at(point) if all(map(contains, self.forall.values(), point)) else EXEMPT
        return self.found[point]

    def where(self, *outcomes):
        return [point for point, outcome in self.found.items() if outcome in outcomes]

    def passes_near(self):
        return not any(self.found[point] in FAILURES for point in self._near[:20])

    def faults(self, result):
        if result.verdict == "proved":
            yield from (f"proved, but {self.found[point]} at {point}" for point in self.where(*FAILURES)[:1])
            example = result.evidence.example
            if example and self.outcome({v.data: value for v, value in example.items()}) not in (TRUE, None):
                yield f"proved, but its example {example} is none"
        elif result.verdict == "refuted":
            yield from self._refutation(result)
        elif result.verdict == "checked":
            yield from (f"checked for {result.bound}, but fails at {p}" for p in self._within(result.bound)[:1])
        elif result.verdict == "invalid":
            yield from (f"invalid, but {p} meets the assumptions" for p in self.where(TRUE, *FAILURES)[:1])

    def outcome(self, named):
        """At a point that a result names; None if brute force cannot tell."""
        try:
            return self.at(tuple(_plain(named[name]) for name in self.forall))
        except Beyond:
            return None

    def _refutation(self, result):
        if (outcome := self.outcome(result.counterexample)) not in (result.cause, None):
            yield f"{result.cause} at {result.counterexample}, says the result, but it is {outcome}"
        if result.smallest:
            point = tuple(result.counterexample[name] for name in self.forall)
            for i, value in enumerate(point):
                for nearer in (value - 1, value + 1, -value, value // 2, 0) if type(value) is int else ():
                    self.at((*point[:i], nearer, *point[i + 1 :]))
            earlier = [other for other in self.where(*FAILURES) if comes_before(other, point)]
            yield from (f"{point} is said to be smallest, but it fails at {other}" for other in earlier[:1])

    def _within(self, bound):
        """The failures that lie within a bound."""
        if limit := re.search(r" < ([0-9]+)", bound):
            return [point for point in self.where(*FAILURES) if weight(point) < int(limit[1])]
        if bound.startswith("all"):
            return self.where(*FAILURES)
        count = int(re.search(r"[0-9,]+", bound)[0].replace(",", ""))
        passed = [weight(point) for point in self._near if self.found[point] in (TRUE, None)]
        return [p for p in self._near if self.found[p] in FAILURES and sum(s <= weight(p) for s in passed) < count]


def _plain(value):
    """A value of the product's as brute force's own. An irrational one is read from its text."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, int | Fraction | frozenset):
        return value
    if "pi" in str(value) or not isinstance(surd := compiled(str(value), [])(), Surd):
        raise Beyond
    return surd


def _statement_survey(statement):
    random = Random(str(statement))
    numbers = {int(digits) for digits in re.findall(r"[0-9]+", f"{statement.holds} {statement.assume}")} | {0, 40}
    edges = sorted({sign * number + step for number in numbers for sign in (1, -1) for step in (-1, 0, 1)})
    near = first_points(tuple(statement.forall.values()), _NEAR_POINTS)

    def value(i, domain):
        if not is_whole(domain) and domain != "real":
            return random.choice(near)[i]
        drawn = random.choice([random.choice(edges), random.randint(-99, 99), random.randint(-(2**66), 2**66)])
        if domain == "real":
            return Fraction(drawn, random.choice([1, 2, 3, 1000]))
        return min(drawn if drawn >= ends(domain)[0] else max(-drawn, ends(domain)[0]), ends(domain)[1])

    far = [tuple(itertools.starmap(value, enumerate(statement.forall.values()))) for _ in range(_FAR_POINTS)]
    for suspect, base in itertools.product(statement.suspects, near[:6]):
        far.append(tuple(suspect.get(name, other) for name, other in zip(statement.forall, base, strict=True)))
    return Survey(statement.forall, Truth(statement).at, near, far)


class _GameSurvey(Survey):
    def __init__(self, claim):
        rules, self._claim = claim.rules, claim
        self._play, self.flaws = SumPlay(rules) if rules.splits else Play(rules), {}
        self._assume = compiled(claim.assume, rules.names)
        holds = re.sub(r"(losing|grundy)\(", r"\1_at(", claim.holds)
        elsewhere = {"losing_at": partial(self._elsewhere, 0), "grundy_at": partial(self._elsewhere, 1)}
        self._holds = compiled(holds, [*rules.names, "losing", "grundy"], elsewhere)
        self._known = claim.known and compiled(claim.known[1], rules.names)
        forall = dict.fromkeys(rules.names, rules.domain)
        super().__init__(forall, self._truth, first_points(tuple(forall.values()), _NEAR_POINTS), claim.suspects)

    def _elsewhere(self, which, *position):
        if not self._play.is_legal(position):
            raise ValueError(position)
        return self._outcome(position)[which]

    def _outcome(self, position):
        """Far out, the textbook formula stands in for the search, which checks it nearer in."""
        if not self._known:
            return self._play.outcome(position)
        value, is_grundy = self._known(*position), self._claim.known[0] == "grundy"
        if max(position) <= 60:
            assert self._play.outcome(position)[is_grundy] == value, "the campaign's own formula is wrong"
        return (value == 0, value) if is_grundy else (value, None)

    def _truth(self, position):
        try:
            if not self._play.where(*position):
                return EXEMPT
            outcome = self._outcome(position)
            if (value := attempt(self._assume, position)) is not True:
                return value or EXEMPT
            value = attempt(self._holds, (*position, *outcome))
        except (Illegal, Cycle) as flaw:
            self.flaws.setdefault(type(flaw), flaw.args[0])
            return None
        except Beyond:
            return None
        return value if value is UNDEFINED else TRUE if value else FALSE

    def faults(self, result):
        if result.verdict == "invalid" and "assumptions" not in result.reason:
            outcome = self.outcome(result.counterexample) if result.counterexample else TRUE
            if not self._claim.faulty or (outcome is not None and not self.flaws):
                yield f"invalid, but brute force finds the rules sound: {result.reason}"
            return
        if Illegal in self.flaws and result.verdict in ("proved", "refuted", "checked"):
            yield f"{result.verdict}, but a move from {self.flaws[Illegal]} is illegal"
        if (Cycle in self.flaws or self._claim.endless) and result.verdict == "proved":
            yield "proved, but play need not end"
        yield from super().faults(result)


class _ScoreSurvey(_GameSurvey):
    def __init__(self, claim):
        rules, self._claim = claim.rules, claim
        self._play, self.flaws = scores.Play(rules), {}
        self._assume = compiled(claim.assume, rules.names)
        self._holds = compiled(claim.holds, [*rules.names, "points", "lead"])
        near = first_points(tuple(rules.domains.values()), _NEAR_POINTS * len(rules.names) // 2)
        Survey.__init__(self, rules.domains, self._truth, near, claim.suspects)

    def _outcome(self, position):
        def points(seat, *elsewhere):
            there = (*elsewhere, *position[len(elsewhere) :])
            if not self._play.is_legal(there):
                raise ValueError(there)
            return self._play.points(there)[seat]

        return points, points(0) - points(-1)


class _KeyedSurvey(_GameSurvey):
    """Of a game of Left and Right, or with draws. A quantity is looked for only if the claim's value depends on it."""

    _QUANTITIES = ("left_wins", "right_wins", "winning", "losing", "drawn", "equals")

    def __init__(self, claim):
        rules, self._claim = claim.rules, claim
        self._play, self.flaws = DrawsPlay(rules) if rules.draws else SidesPlay(rules), {}
        self._assume = compiled(claim.assume, rules.names)
        called = re.sub(rf"\b({'|'.join(self._QUANTITIES)})\b(?!\()", r"\1()", claim.holds)
        self._holds = compiled(called, [*rules.names, *self._QUANTITIES])
        self._known = {name: compiled(formula, rules.names) for name, formula in (claim.known or {}).items()}
        forall = dict.fromkeys(rules.names, rules.domain)
        near = first_points(tuple(forall.values()), _NEAR_POINTS // (2 if len(forall) == 1 else 1))
        Survey.__init__(self, forall, self._truth, near, claim.suspects)

    def _outcome(self, position):
        if not self._known:
            self._play.examine(position)
        return [partial(self._asked, position, name) for name in self._QUANTITIES]

    def _asked(self, position, name, *arguments):
        """The arguments are the claim's: for `equals` a number and perhaps a nimber; then perhaps another position."""
        value, elsewhere = ((*arguments, 0)[:2], arguments[2:]) if name == "equals" else ((), arguments)
        there = (*[tuple(x) if isinstance(x, list) else x for x in elsewhere], *position[len(elsewhere) :])
        if not self._play.is_legal(there) or (value and value[1] < 0):
            raise ValueError(there)
        textbook = self._textbook(name, there, value)
        if textbook is None:
            return getattr(self._play, name)(there, *value)
        with suppress(Beyond):
            if weight(there) <= _SEARCHED:
                assert getattr(self._play, name)(there, *value) == textbook, "the campaign's own formula is wrong"
        return textbook

    def _textbook(self, name, position, value):
        if name == "equals" and "number" in self._known:
            return value == (attempt(self._known["number"], position), attempt(self._known["nimber"], position))
        return attempt(self._known[name], position) if name in self._known else None


def _puzzle_survey(claim):
    """A point is a number of steps. Where one state is false and another undefined, either cause is right."""
    holds, found, outcomes = compiled(claim.holds, claim.rules.names), set(), {}
    with suppress(Beyond):
        for steps, layer in zip(range(_PUZZLE_STEPS), Play(claim.rules).layers(claim.start), strict=False):
            found |= {attempt(holds, state) or FALSE for state in layer} - {True}
            outcomes[steps,] = TRUE if not found else min(found) if len(found) == 1 else None
    return Survey({"steps": "nat"}, outcomes.get, list(outcomes), [])


def survey(case):
    if isinstance(case, Statement):
        return _statement_survey(case)
    kinds = {GameClaim: _GameSurvey, ScoreClaim: _ScoreSurvey}
    return (kinds | {KeyedClaim: _KeyedSurvey, PuzzleClaim: _puzzle_survey})[type(case)](case)
