"""Auditing claims: which false near misses are proved all the same, and which assumptions a proof can do without."""

import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from algebra.counts import counted
from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard
from algebra.limits import LIBRARY_SECONDS, NEAR_MISSES, Deadline, deep_stack
from algebra.source import quoted
from algebra.terms.text import point_text, value_text
from proofs import hooks, library
from proofs.auditing.forcing import brute_force, is_forced_through
from proofs.auditing.variants import Variant, near_misses, weakenings
from proofs.checking.batches import Batch
from proofs.checking.checker import Checker
from proofs.checking.deciding import Decider
from proofs.claims.claim import Claim
from proofs.claims.describing import one_line
from proofs.claims.result import Result
from proofs.files.problems import load
from proofs.kernel import Proof
from proofs.methods.context import LEVELS

_TRIES_A_MISS = 4  # many a change leaves the claim true, or the rules ill formed
_LEAST_SECONDS = 3.0  # for a neighbour, which otherwise gets a multiple of the time that the claim took
_TIMES_AS_LONG = 4

Target = Claim | str | os.PathLike[str]
T = TypeVar("T")


@dataclass(frozen=True)
class NearMiss:
    """A changed claim that fails at `counterexample`. Its `outcome` is `refused`, `timeout` or `proved`."""

    change: str
    statement: str
    counterexample: Mapping[str, Any]
    outcome: str


@dataclass(frozen=True)
class Audit:
    """Only a claim that is proved has near misses and unneeded assumptions."""

    result: Result
    near_misses: tuple[NearMiss, ...] = ()
    unneeded: tuple[str, ...] = ()  # without any one of these, the claim is still proved

    @property
    def unsound(self) -> list[NearMiss]:
        return [miss for miss in self.near_misses if miss.outcome == "proved"]

    @property
    def status(self) -> int:
        """The exit status that this audit alone would give."""
        if self.unsound:
            return 1
        if self.result.verdict == "invalid":
            return 2
        return 3 if self.result.expected == "proved" != self.result.verdict else 0

    def to_json(self) -> dict[str, Any]:
        misses = [
            vars(miss) | {"counterexample": {name: value_text(value) for name, value in miss.counterexample.items()}}
            for miss in self.near_misses
        ]
        fields = {key: value for key, value in self.result.to_json().items() if key in ("id", "file", "verdict")}
        return fields | {"statement": self.result.statement, "near_misses": misses, "unneeded": list(self.unneeded)}

    def _repr_html_(self) -> str:
        title, *lines = map(str.strip, str(self).split("\n"))
        misses = [f"{m.outcome}: {m.change}{point_text(m.counterexample, ', false at ')}" for m in self.near_misses]
        return hooks.notebook_html(
            hooks.Summary(title, lines, folded={"The near misses": hooks.Listing(misses) or None})
        )

    def __str__(self) -> str:
        if self.result.verdict != "proved":
            return f"skipped  {one_line(self.result.id)}: it is {self.result.verdict}, not proved"
        tested = any(miss.outcome == "refused" for miss in self.near_misses)
        word = "UNSOUND" if self.unsound else "passed" if tested else "untested"
        lines = [f"{word:<8} {self.result.id}: {_tally(self.near_misses)}"]
        for miss in self.unsound:
            lines += [f"proved, but it fails{point_text(miss.counterexample, ' at ')}: {miss.change}", miss.statement]
        lines += [f"not needed: {assumption}" for assumption in self.unneeded]
        return ("\n" + " " * 9).join(map(one_line, lines))


def _tally(misses: Sequence[NearMiss]) -> str:
    if not misses:
        return "no false near miss was found"
    proved, late = (sum(miss.outcome == outcome for miss in misses) for outcome in ("proved", "timeout"))
    words = f"{len(misses):,} false near miss{'es' * (len(misses) > 1)}, {proved or 'none'} proved"
    return words + f" ({late:,} ran out of time)" * bool(late)


def summary(audits: Sequence[Audit]) -> str:
    proved, unneeded = sum(a.result.verdict == "proved" for a in audits), sum(len(a.unneeded) for a in audits)
    misses = _tally([miss for audit in audits for miss in audit.near_misses])
    return f"{proved:,} of {len(audits):,} audited: {misses}; {counted(unneeded, 'unneeded assumption')}"


class _Auditor:
    """Of one proved claim."""

    def __init__(self, checker: Checker, claim: Claim) -> None:
        self._checker, self._claim = checker, claim
        seconds = checker.check(claim).seconds
        self._seconds = min(checker.timeout, max(_LEAST_SECONDS, _TIMES_AS_LONG * seconds))
        self._levels = LEVELS[: (checker.deciders[claim].level or LEVELS[0]).depth]

    def _attempt(self, claim: Claim, work: Callable[[Decider], T]) -> T | None:
        """None if the claim is ill posed or too large. Raises OutOfTime."""
        deadline = Deadline(self._seconds)
        with suppress(IllPosed, Endless, TooHard, InputError, RecursionError), deep_stack(), deadline.watched():
            return work(self._checker.decider(claim, deadline))
        return None

    def _counterexample(self, claim: Claim) -> Mapping[str, Any] | None:
        def search(decider: Decider) -> Mapping[str, Any] | None:
            point = None if decider.setting.doubt else brute_force(decider)
            return None if point is None else decider.setting.counterexample(point)

        with suppress(OutOfTime):
            return self._attempt(claim, search)
        return None

    def near_misses(self, count: int) -> Iterator[NearMiss]:
        readable = ((variant, claim) for variant in near_misses(self._claim) if (claim := variant.claim()))
        seen = set()
        for variant, claim in itertools.islice(readable, _TRIES_A_MISS * count):
            identity = claim.game, str(claim)
            if identity in seen or (point := self._counterexample(claim)) is None:
                continue
            try:
                forced = self._attempt(claim, lambda decider: is_forced_through(decider, self._levels))
                outcome = "proved" if forced else "refused"
            except OutOfTime:
                outcome = "timeout"
            yield NearMiss(variant.change, str(claim), point, outcome)
            seen.add(identity)
            if len(seen) == count:
                return

    def is_proved(self, variant: Variant) -> bool:
        if (claim := variant.claim()) is None or self._counterexample(claim) is not None:
            return False
        with suppress(OutOfTime):
            return isinstance(self._attempt(claim, Decider.decide), Proof)
        return False


def _audited(result: Result, checker: Checker, misses: int) -> Audit:
    if result.verdict != "proved" or result.origin is None:
        return Audit(result)
    auditor = _Auditor(checker, claim := result.origin.claim)
    unneeded = [variant.change for variant in weakenings(claim) if auditor.is_proved(variant)]
    return Audit(result, tuple(auditor.near_misses(misses)), tuple(unneeded))


def _results(target: Target, checker: Checker) -> Iterator[Result]:
    """Not a generator, so that a bad target is reported before any work is done."""
    if isinstance(target, Claim):
        return map(checker.check, [target])
    if not isinstance(target, str | os.PathLike):
        raise InputError(f"a Claim, a problem file or the start of an id is needed, not {quoted(target)}")
    name = os.fspath(target)
    is_file = os.path.isfile(name) or os.path.dirname(name) or name.lower().endswith(".toml")
    if isinstance(target, str) and not is_file:
        return iter(Batch(library.questions(library.select(name)), checker))
    problem = load(target)
    return problem.results(checker) if problem.questions else iter(())


def audits(targets: Sequence[Target], misses: int, timeout: float) -> Iterator[Audit]:
    if type(misses) is not int or misses < 1:
        raise InputError(f"misses: a count of at least 1 is needed, not {quoted(misses)}")
    checker = Checker(timeout)
    results = [_results(target, checker) for target in targets or [""]]
    return (_audited(result, checker, misses) for result in itertools.chain(*results))


def audit(*targets: Target, misses: int = NEAR_MISSES, timeout: float = LIBRARY_SECONDS) -> list[Audit]:
    """Test the checker on claims, problem files, or the library's claims with these prefixes; by default on all those.

    Up to `misses` false neighbours of each proved claim go to the provers, with no search first.

    >>> (found,) = audit(Claim("n*n >= n", forall={"n": "nat"}), misses=2)
    >>> found.unsound, found.unneeded
    ([], ('n >= 0',))
    """
    return hooks.Listing(audits(targets, misses, timeout))
