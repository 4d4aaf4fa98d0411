"""The points at which a claim is evaluated: its counterexample, or all of a finite box."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from algebra.closure import closure
from algebra.errors import OutOfTime, TooHard, Undefined
from algebra.limits import LEAN_SECONDS, Deadline
from algebra.terms import loops
from algebra.terms.domains import Domains, literal
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, reachable
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, Term, const, substitute, subterms
from proofs.kernel import Evaluate, Refutation
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import ATOM
from proofs.lean.stating.theorems import Stated
from proofs.methods.context import Context
from proofs.methods.searching.finite import boxed, count

_FEW_POINTS = 2_000  # which are evaluated even if our own proof went another way
_MOST_POINTS = 5_000_000
_MOST_STEPS = 100_000_000
_KERNEL_STEPS = 30_000  # of our evaluator, which Lean's kernel follows in a few seconds
_KERNEL_CALLS = 400

Call = tuple[Function, tuple[Value, ...]]


def at_counterexample(stated: Stated) -> Term:
    """The claim itself, if it is proved."""
    point = stated.evidence.point if isinstance(stated.evidence, Refutation) else {}
    return substitute(stated.claim, {variable: literal(value, variable.sort) for variable, value in point.items()})


def box_of(stated: Stated) -> Domains | None:
    """Outside it the claim holds for plain reasons. None if evaluation cannot serve.

    It is empty for a counterexample, and for a conclusion with no variable, as one about named positions is.
    """
    evidence = stated.evidence
    bodies = [function.body for function in reachable(stated.claim) if not function.basis]
    if any(term.op == "everything" for term in subterms(stated.claim, *bodies)):
        return None
    if isinstance(evidence, Refutation) or not _conclusion(stated).free:
        return {}
    if count(evidence.statement.forall) <= _FEW_POINTS:
        return evidence.statement.forall
    for theorem in closure(evidence.theorem, lambda theorem: theorem.premises):
        if isinstance(step := theorem.by, Evaluate) and step.condition is evidence.statement.body:
            if count(step.domains) > _MOST_POINTS:
                raise Declined(f"it was proved by trying more than {_MOST_POINTS:,} points")
            return step.domains if count(step.domains) else None
    if evidence.statement.assume is TRUE:
        return None
    found = boxed(fresh_context(), evidence.statement, most=_FEW_POINTS)
    return found[0] if found else None


def _conclusion(stated: Stated) -> Term:
    """What is left when the assumptions on the variables are set aside."""
    claim = stated.claim
    while claim.op == "implies" and claim.free:
        claim = claim.args[1]
    return claim


def fresh_context() -> Context:
    deadline = Deadline(LEAN_SECONDS)
    return Context(deadline, Evaluator(deadline))


def throughout(stated: Stated, box: Domains, rewrites: Sequence[str], decide: str) -> str:
    """Tactics for `stated.holds`. Each of the rewrites is an equation that makes a function cheap to evaluate."""
    evaluated = ["unfold Claim", *[f"try rw [{equation}]" for equation in rewrites], f"all_goals {decide}"]
    names = list(map(stated.translator.name, stated.variables))
    if isinstance(stated.evidence, Refutation) or not names:
        return "\n".join(evaluated)
    if not box:
        lines = [f"have closed : {stated.translator.proposition(_conclusion(stated))} := by"]
        lines += ["  " + line for line in evaluated[1:]]
        return "\n".join([*lines, f"intro {' '.join(names)}", "unfold Claim", "repeat first | exact closed | intro _"])
    binders, within, given = [], [], []
    for name, variable in zip(names, stated.variables, strict=True):
        domain = box[variable]
        if domain.sort == BOOL or domain.low is None or domain.high is None:
            binders.append(f"∀ {name} : Bool, ")
            given.append(name)
        else:
            low, high = (stated.translator.value(const(end)).at(ATOM) for end in (domain.low, domain.high + 1))
            binders.append(f"Every {low} {high} fun {name} => ")
            within.append(f"{low} ≤ {name} ∧ {name} < {high}")
            given.append(f"{name} (by omega) (by omega)")
    lines = [f"have inside : {''.join(binders)}Claim {' '.join(names)} := by", *["  " + line for line in evaluated]]
    lines += [f"intro {' '.join(names)}", f"by_cases within : {' ∧ '.join(within) or 'True'}"]
    return "\n".join([*lines, f"· exact inside {' '.join(given)}", "· clear inside; unfold Claim; arithmetic"])


class _NoShortcut(loops.Shortcut):
    def _is_due(self) -> bool:
        return False


class Trace(Evaluator):
    """Evaluates a claim as Lean will. `calls` has each function's calls and values, each after those that it made.

    The functions that are `apart` get their values from another evaluator, so only the claim's own calls are listed.
    """

    def __init__(
        self, stated: Stated, box: Domains, apart: Collection[Function] = (), steps: int = _MOST_STEPS
    ) -> None:
        super().__init__(Deadline(LEAN_SECONDS))
        self._apart, self._other = apart, Evaluator(self.deadline)
        self.calls: dict[Function, dict[tuple[Value, ...], Value]] = defaultdict(dict)
        self.finished: list[Call] = []
        claim = at_counterexample(stated) if box or isinstance(stated.evidence, Refutation) else _conclusion(stated)
        spans = [
            (False, True) if domain.low is None or domain.high is None else range(domain.low, domain.high + 1)
            for domain in box.values()
        ]
        self.allow(steps)
        try:
            for values in itertools.product(*spans):
                with suppress(Undefined):
                    self.value(claim, dict(zip(box, values, strict=True)))
        except (TooHard, OutOfTime):
            raise Declined("it takes too long to evaluate") from None

    @property
    def is_small(self) -> bool:
        return self.steps <= _KERNEL_STEPS and len(self.finished) <= _KERNEL_CALLS

    def _compute(self, function: Function, arguments: tuple[Value, ...]) -> Value:
        if function in self._apart:
            pairs = zip(arguments, function.parameters, strict=True)
            result = self._other.value(function(*[literal(value, parameter.sort) for value, parameter in pairs]))
        else:
            result = super()._compute(function, arguments)
        if type(result) is not Undefined and (function.group or function in self._apart):
            self.calls[function][arguments] = result
            self.finished.append((function, arguments))
        return result

    def _shortcut(self, subject: Function | Term) -> loops.Shortcut:
        """Compiled loops would make calls that are not seen here."""
        return _NoShortcut(subject, self._spend, {}, lambda: None)
