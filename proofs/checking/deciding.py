"""Deciding one statement: cheap searches and ever harder attempts at a proof take turns."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard, TooLarge
from algebra.terms.evaluate import OutOfSteps, Point
from algebra.terms.logic import implies, negate
from algebra.terms.text import point_text
from proofs import kernel
from proofs.claims.subject import Lead, Setting
from proofs.kernel import Proof, Refutation, Theorem
from proofs.methods import finite
from proofs.methods.context import LEVELS, Context, Hints, Level
from proofs.methods.definitions import admit, require_descent
from proofs.methods.direct import directly
from proofs.methods.hunt import Hunt
from proofs.methods.portfolio import prove
from proofs.methods.search import Search
from proofs.methods.statements import prove_statement
from proofs.statement import Statement

# The evaluator's steps for the search before each level of proof, and after the last. A million take a second or so.
SEARCH_STEPS = (8_000, 40_000, 300_000, 2_000_000)
_SHORT_EXHAUSTION = 150_000
_PROOF_SHARE = 0.6  # of the time that is left, for one level

T = TypeVar("T")


@dataclass
class Refuted:
    refutation: Refutation
    smallest: bool
    method: str
    explanation: str = ""  # if it is a proof, and not evaluation, that shows the failure
    more: list[Refutation] = field(default_factory=list)


@dataclass
class Undecided:
    bound: str | None  # in words, where there is no counterexample
    reason: str


class Decider:
    """`decide` raises IllPosed or Endless for an invalid statement."""

    def __init__(self, statement: Statement, setting: Setting, context: Context) -> None:
        self.statement, self.setting, self.context = statement, setting, context
        self.level: Level | None = None  # at which it was proved, unless evaluation or an `Effort` did that
        self._search = setting.search(context, statement)
        self._hunt = Hunt(context, statement)
        self._well_posed = list(setting.conditions)
        self._doubts = [setting.doubt] * bool(setting.doubt)  # why no proof could count
        self._bound: str | None = None

    def decide(self, counterexamples: int = 1) -> Proof | Refuted | Undecided:
        try:
            outcome = next(filter(None, self._attempts()), None)
        except OutOfTime:
            return self._undecided("timeout")
        if isinstance(outcome, Refuted) and counterexamples > 1:
            with suppress(OutOfTime):
                self._find_more(outcome, counterexamples - 1)
        return outcome or self._undecided("")

    def _attempts(self) -> Iterator[Proof | Refuted | None]:
        if not finite.count(self.statement.forall):
            raise IllPosed("a domain is empty")
        self.admit()
        search = self._search
        few = finite.count(self.statement.forall) <= 64 and not self.context.hints.given
        if few and not self._doubts:
            yield self._limited(0.9, self._exhaust)
        if self.context.hints.effort > 1 and not self._doubts:
            yield self._limited(0.9, self._ask_at_length)
        for level, steps in zip(LEVELS, SEARCH_STEPS, strict=False):
            yield self._search_on(steps)
            if search.skipped and not search.passed and isinstance(search.skipped[0][1], TooLarge):
                return
            yield self._deny_skipped(level)
            if self._doubts:
                continue
            if not search.skipped and search.steps_to_finish() < _SHORT_EXHAUSTION * level.depth**2:
                yield self._limited(_PROOF_SHARE, self._exhaust)
            if search.example is None:
                self._require_possible(level)
            if level is not LEVELS[0]:
                yield self._limited(_PROOF_SHARE, self._ask_subject, level)
            yield self._conclude(self._limited(_PROOF_SHARE, self.attempt_proof, level), level)
            if level is LEVELS[0]:
                yield self._limited(_PROOF_SHARE, self._ask_subject, level)
            if self._bound is None:
                yield self._limited(_PROOF_SHARE, self._ask_engines, level)
            if level is LEVELS[1]:
                yield self._limited(_PROOF_SHARE, self._exhaust_bounded)
        if self._doubts:
            yield self._limited(0.9, self._ask_subject, LEVELS[-1])
        yield self._search_on(SEARCH_STEPS[-1])
        if search.finished and not search.skipped and not self._doubts:
            yield self._exhaust(self.context)

    def _limited(self, share: float, attempt: Callable[..., T], *args: object) -> T | None:
        """Run one attempt, keeping some time for those that come after it."""
        whole = self.context.deadline
        try:
            with whole.shortened(share):
                return attempt(self.context, *args)
        except OutOfTime:
            whole.check()
            self.context.tried["an attempt that reached its timeout"] = None
        except (TooHard, RecursionError):
            pass
        except (IllPosed, Endless, InputError):
            raise
        except Exception as error:  # a fault in one method must not cost the user the others, or the other claims
            if os.environ.get("GAMEPROOF_DEBUG"):
                raise
            self.context.tried[f"a method that broke ({error!r}; GAMEPROOF_DEBUG=1 shows where)"] = None
        return None

    def admit(self) -> None:
        equations, failed = admit(self.context, self.statement.body, *self.context.hints.terms)
        self._well_posed += equations
        for function in [] if self._doubts else failed:
            require_descent(self.context, function)
        if failed and not self._doubts:
            self._doubts.append(f"the recursion of {failed[0].name} is not shown to end; `decreases` may help")

    def attempt_proof(self, context: Context, level: Level) -> Theorem | None:
        if theorem := self.setting.prove(context, self.statement, level):
            return theorem
        futile = level.wide and not context.hints.given and self.setting.needs_own_methods(self.statement)
        return None if futile else prove_statement(context, self.statement, level)

    def _conclude(self, theorem: Theorem | None, level: Level | None) -> Proof | None:
        if theorem is None:
            return None
        example, well_posed = self._search.example, self._well_posed
        example = self._example() if example is None else example
        if example is None:
            if not (possible := directly(self.context, kernel.possibility(self.statement), LEVELS[1])):
                self._require_possible(LEVELS[1])
                self._doubts.append("it follows from its assumptions, but no point that meets them was found")
                return None
            well_posed = [*well_posed, possible]
        self.level = level
        self.context.evaluator.allow(math.inf)
        return kernel.prove(self.statement, theorem, well_posed, example, self.context.evaluator)

    def _denial_of_assumptions(self) -> Statement:
        return Statement(negate(self.statement.assume), self.statement.forall)

    def _example(self) -> Point | None:
        """A point that meets the assumptions is a counterexample to their denial."""
        denial = self._denial_of_assumptions()
        hunt = Hunt(self.context, denial)
        for find in (
            lambda: Search(denial, self.context.evaluator).run(SEARCH_STEPS[0]),
            lambda: hunt.ask(LEVELS[1]),
            hunt.probe,
            lambda: Search(denial, self.context.evaluator).run(SEARCH_STEPS[2]),
        ):
            if isinstance(point := find(), dict) and self.context.value(self.statement.assume, point, 1_000_000):
                return point
        return None

    def _require_possible(self, level: Level) -> None:
        def impossible(context: Context) -> bool:
            plain = replace(context, hints=Hints(), tried={})
            return prove(plain, self._denial_of_assumptions().obligation, level) is not None

        if (self._search.finished and not self._search.skipped) or self._limited(0.3, impossible):
            raise IllPosed("nothing meets the assumptions")

    def _exhaust(self, context: Context) -> Proof | Refuted | None:
        context.evaluator.allow(math.inf)
        try:
            theorem = kernel.evaluate(self.statement.body, self.statement.forall, context.evaluator)
        except kernel.Fails as failure:
            return self._refuted(Lead(failure.point, smallest=True), "search")
        return self._conclude(theorem, None)

    def _exhaust_bounded(self, context: Context) -> Proof | Refuted | None:
        try:
            return self._conclude(finite.by_exhaustion(context, self.statement), None)
        except kernel.Fails as failure:
            return self._shrunk(failure.point, "search")

    def _search_on(self, steps: int) -> Refuted | None:
        point = self._search.run(steps)
        if point is None:
            return None
        if self._search.skipped:
            return self._shrunk(point, "search")
        return self._refuted(Lead(point, smallest=self._is_exact_order(point)), "search")

    def _is_exact_order(self, point: Point) -> bool:
        """Between any two reals there is another, so only the origin is known to be smallest."""
        return not any(variable.sort.mentions("real") for variable in point) or self._search.visited == 1

    def _deny_skipped(self, level: Level) -> Refuted | None:
        """Where the search found no witness for `exists`, try to prove that there is none."""
        for number, (point, error) in enumerate(self._search.skipped[:3]):
            if isinstance(error, TooLarge | OutOfSteps):
                continue
            denial = kernel.denial(self.statement, point)
            if theorem := self._limited(0.2, directly, denial, level):
                first = number == 0 and not any(variable.sort.mentions("real") for variable in point)
                shown = "no witness exists" if self.statement.exists else "the claim fails"
                return self._refuted(Lead(point, first, [theorem], f"it is proved that {shown} here"), "search")
        return None

    def _ask_subject(self, context: Context, level: Level) -> Refuted | None:
        lead = self.setting.hunt(context, self.statement, level)
        if isinstance(lead, Lead):
            return self._refuted(lead, "search")
        self._bound = lead or self._bound
        return None

    def _ask_engines(self, context: Context, level: Level) -> Refuted | None:
        if isinstance(model := self._hunt.ask(level), dict):
            return self._shrunk(model, "a solver's counterexample, replayed")
        if level is LEVELS[1] and (point := self._hunt.probe() or self._hunt.solve()):
            return self._shrunk(point, "a guessed counterexample, replayed")
        return None

    def _ask_at_length(self, context: Context) -> Proof | Refuted | None:
        """A hard goal is put to Z3 once for both verdicts. Shrinking its model would be as hard again."""
        outcome = self._hunt.ask_sparingly(LEVELS[-1])
        if outcome is None or isinstance(outcome, Theorem):
            return self._conclude(outcome, None)
        return self._refuted(Lead(outcome, smallest=False), "a solver's counterexample, replayed")

    def _shrunk(self, point: Point, method: str) -> Refuted:
        refuted = self._refuted(Lead(point, smallest=False), method)
        with suppress(OutOfTime, TooHard), self.context.deadline.shortened(0.9):
            for point in self._hunt.shrink(point):  # noqa: B020
                refuted = self._refuted(Lead(point, smallest=False), method)
            if self._hunt.ordered:
                goal = implies(self._hunt.before(point), self.statement.obligation)
                refuted.smallest = any(prove(self.context, goal, level) for level in LEVELS[:2])
                steps = SEARCH_STEPS[-1 if sum(map(abs, point.values())) < SEARCH_STEPS[-1] else -2]
                if not refuted.smallest and (first := self._search.run(steps)) is not None:
                    refuted = self._refuted(Lead(first, smallest=not self._search.skipped), "search")
        return refuted

    def _refuted(self, lead: Lead, method: str) -> Refuted:
        theorems = [*self.setting.conditions, *lead.theorems]
        if lead.theorems and not self.statement.exists:  # a proved failure does not say whether the claim has a value
            theorems += filter(None, [self._limited(0.3, directly, kernel.lack(self.statement, lead.point), LEVELS[0])])
        self.context.evaluator.allow(math.inf)
        refutation = kernel.refute(
            self.statement, {v: lead.point[v] for v in self.statement.forall}, self.context.evaluator, theorems
        )
        return Refuted(refutation, lead.smallest, method, lead.explanation)

    def _find_more(self, refuted: Refuted, count: int) -> None:
        found = [refuted.refutation.point]
        while len(refuted.more) < count and (point := self._search.run(SEARCH_STEPS[2])) is not None:
            if point not in found:
                found.append(point)
                refuted.more.append(self._refuted(Lead(point, False), "").refutation)
        for known in found[:200]:
            self._hunt.exclude(known)
        while len(refuted.more) < count and len(found) <= 200 and isinstance(far := self._hunt.ask(LEVELS[0]), dict):
            *_, point = far, *self._hunt.shrink(far)
            self._hunt.exclude(point)
            refuted.more.append(self._refuted(Lead(point, False), "").refutation)

    def _undecided(self, why: str) -> Undecided:
        search = self._search
        reasons = [why] * bool(why) + self._doubts
        if search.skipped:
            point, error = search.skipped[0]
            reasons.append(f"it could not be evaluated{point_text(point, ' at ')}: {error}")
        if self.context.tried and not self._doubts:
            reasons.append(f"no proof was found by {', '.join(self.context.tried)}")
        advice = "a longer --timeout may help" if "timeout" in " ".join(reasons) else None
        if self.statement.exists and not self.context.hints.witness:
            advice = "a `witness` may help"
        if not advice and not self._doubts:
            large = search.skipped and not search.passed
            advice = "smaller numbers may help" if large else "a lemma in `uses`, or a stronger claim, may help"
        bound = self._bound or (search.bound() if search.passed else None)
        return Undecided(bound, "; ".join(filter(None, [*reasons, advice])))
