"""Passing over many points of a search at once, as one loop, which the evaluator compiles."""

import math

from algebra.errors import TooHard, Undefined
from algebra.terms import loops
from algebra.terms.domains import Domains
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conj, plus, total
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh, subterms, undefined
from proofs.statement import Statement

_MOST_VARIABLES = 6
_TRIAL_STEPS = 3 * loops.HOT  # by when the loop is compiled, if it can be
_LONGEST_LEAP = 20_000  # steps, past which leaps grow no longer


class Leaps:
    """A point's size is the sum of its absolute values. A leap covers all the points of some sizes."""

    def __init__(self, statement: Statement, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._low, self._high, size = (fresh(name, INT, statement.forall) for name in ("low", "high", "size"))
        passes = apply("ite", statement.conclusion, ONE, undefined(INT, "the claim fails"))
        counted = apply("ite", statement.assume, passes, ZERO)
        sizes = apply("range", self._low, self._high)
        self._count = fold("sum", size, sizes, TRUE, _sum_at_size(counted, statement.forall, size))
        self._loops = {*subterms(self._count)} - {*subterms(counted)}
        self._width, self._spent = 1, 0
        self._obstacle = math.inf  # a size below this one has a point that the search must visit
        self.is_useful, self.is_compiled = True, False

    @staticmethod
    def suit(statement: Statement) -> bool:
        is_plain = all(variable.sort == INT for variable in statement.forall)
        return is_plain and 0 < len(statement.forall) <= _MOST_VARIABLES and loops.may_compile(statement.body)

    def leap(self, size: int, steps: float, needs_example: bool) -> tuple[int, int] | None:
        """A greater size, below which the statement holds, and how many of the points between meet its assumptions.

        None if the points of this size must be visited one by one.
        """
        evaluator = self._evaluator
        if size >= self._obstacle:
            self._obstacle = math.inf
        while True:
            end, before = size + int(max(1, min(2 * self._width, self._obstacle - size) // 2)), evaluator.steps
            evaluator.allow(steps)
            try:
                passed = evaluator.value(self._count, {self._low: size, self._high: end})
            except Undefined:
                passed = None
            except TooHard:
                self.is_useful = False
                return None
            self._spent += max(0, evaluator.steps - max(before, loops.WARM))
            self.is_compiled = not self._loops.isdisjoint(evaluator.oracles)
            self.is_useful = self.is_compiled or self._spent < _TRIAL_STEPS
            if passed is not None and not (passed and needs_example):
                self._width = (end - size) * (2 if evaluator.steps - before < _LONGEST_LEAP else 1)
                return end, passed
            if end == size + 1:
                return None
            self._obstacle = end


def _sum_at_size(term: Term, domains: Domains, size: Term) -> Term:
    """The sum of the term over the points of this size. The variable that goes furthest takes what is left of it."""
    *others, last = sorted(domains, key=lambda variable: domains[variable].sizes()[1])
    left = [size]
    for variable in others:
        left.append(apply("add", left[-1], apply("neg", apply("abs", variable))))
    domain, rest = domains[last], left.pop()
    values = {rest: TRUE}
    if domain.low is None or domain.low < 0:
        values[apply("neg", rest)] = apply("gt", rest, ZERO)
    result = total(
        [
            fold("sum", last, apply("range", value, plus(value, 1)), conj(is_new, domain.contains(last)), term)
            for value, is_new in values.items()
        ]
    )
    for variable in reversed(others):
        domain, rest = domains[variable], left.pop()
        low = apply("neg", rest) if domain.low is None else apply("max", apply("neg", rest), const(domain.low))
        high = rest if domain.high is None else apply("min", rest, const(domain.high))
        result = fold("sum", variable, apply("range", low, plus(high, 1)), TRUE, result)
    return result
