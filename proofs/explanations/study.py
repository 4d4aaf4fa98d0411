"""A result under study. Whatever an explanation adds to the proof is computed, or put to the kernel, here."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from algebra.errors import Endless, OutOfTime, TooHard
from algebra.limits import Deadline
from algebra.reals import Irrational
from algebra.terms.domains import Domains, literal, points
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import inline
from algebra.terms.logic import at, conjuncts, implies, premise_and_conclusion
from algebra.terms.primitives import Value
from algebra.terms.sorts import Sort
from algebra.terms.text import roughly, value_text
from algebra.terms.tree import FOLDS, Term, fold, fresh, ground, rebuild
from algebra.threads import cached_property
from proofs.checking.report import short
from proofs.claims.claim import Claim
from proofs.claims.result import Origin, Result
from proofs.explanations.document import Inline, Line, Math, listed
from proofs.explanations.evidence import below, essence
from proofs.explanations.wording import Words
from proofs.kernel import Proof, Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.methods.facts.lookups import by_cases, looked_up
from proofs.subjects.game.setting import GameSetting

# Each is for one whole explanation. What does not fit in the time is left out of it.
_EVALUATING_SECONDS = 10
_CHECKING_SECONDS = 20
_LONGEST_VALUE = 120  # characters
_CASES = 60
_POINTS_TRIED = 1_500
_STEPS_FOR_EXAMPLES = 150_000

T = TypeVar("T")


def origin_of(result: Result) -> Origin | None:
    """A result that no claim gave, such as a heap game's period, is told from its evidence alone."""
    evidence, origin = result.evidence, result.origin
    if evidence is None or (origin and origin.statement is evidence.statement):
        return origin
    return Origin(Claim("True"), evidence.statement, None, ())


def _theorems_of(lemma: Result) -> list[Theorem]:
    """A game remembers the induction that solved it, so a later proof may cite that in place of the lemma itself."""
    if not isinstance(proof := lemma.evidence, Proof):
        return []
    said = inline(proof.statement.conclusion)
    inner = [step for step in proof.theorem.premises if step.rule == "induct" and step.term.args[-1:] == (said,)]
    return [proof.theorem, *inner]


def _unshadowed(node: Term) -> Term:
    """Instantiating a lemma can leave `for n in range(n)`, where the two are different variables."""
    if node.op not in FOLDS or node.args[0] not in node.args[1].free:
        return node
    variable = fresh("i", node.args[0].sort, node.args)
    return fold(node.op, variable, node.args[1], *at(node, variable))


class Study:
    def __init__(self, result: Result, origin: Origin, words: Words) -> None:
        self.result, self.claim, self.setting = result, origin.claim, origin.setting
        self.statement = origin.statement
        self.lemmas = {theorem: lemma for lemma in origin.lemmas for theorem in _theorems_of(lemma)}
        self.game = self.setting.game if isinstance(self.setting, GameSetting) else None
        self.arguments, self.along = origin.arguments, origin.along
        self.words = words
        deadline = Deadline(_EVALUATING_SECONDS)
        self.context = Context(deadline, Evaluator(deadline))
        self._checking = Deadline(_CHECKING_SECONDS)

    def math(self, term: Term) -> Math:
        return self.words.math(term)

    def value(self, term: Term, point: Point | None = None, steps: int = 200_000) -> Value:
        """None if the term has no value, or if that takes long to find."""
        with suppress(OutOfTime, Endless):
            return self.context.value(term, point, steps)
        return None

    def shown(self, value: Value, sort: Sort) -> Inline:
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, Irrational) and len(value_text(value)) <= _LONGEST_VALUE and not roughly(value):
            with suppress(TypeError):  # an irrational item
                return Math(literal(value, sort))
        return short(value)

    def point(self, point: Point) -> Line:
        return listed([[Math(v), " = ", self.shown(value, v.sort)] for v, value in point.items()], last=", ")

    def examples(self, domains: Domains, condition: Term) -> Iterator[Point]:
        """The smallest points that meet the condition, as far as they are quick to find."""
        spent = 0
        for values in islice(points(list(domains.values())), _POINTS_TRIED):
            point, before = dict(zip(domains, values, strict=True)), self.context.evaluator.steps
            met = self.value(condition, point, 20_000)
            if (spent := spent + self.context.evaluator.steps - before) > _STEPS_FOR_EXAMPLES:
                return
            if met:
                yield point

    def attempt(self, method: Callable[[Context], T]) -> T | None:
        """What a method of proof finds in the time that is left."""
        with suppress(OutOfTime, TooHard, Endless), self._checking.watched():
            self._checking.check()
            return method(Context(self._checking, Evaluator(self._checking)))
        return None

    def check(self, premise: Term, conclusion: Term, *given: Theorem) -> Theorem | None:
        """The kernel's theorem that the conclusion follows, if it is quick to find."""
        goal = implies(premise, conclusion)
        if any(goal.free <= point.keys() and self.value(goal, point, 2_000) is False for point in self.cases):
            return None  # an engine takes much longer to give up
        return self.attempt(lambda context: directly(context, inline(goal), LEVELS[0], given))

    @cached_property
    def cases(self) -> list[Point]:
        """The first points that the claim speaks of."""
        return list(islice(self.examples(self.statement.forall, self.statement.assume), _CASES))

    @cached_property
    def steps(self) -> list[Theorem]:
        evidence = self.result.evidence
        return list(below(evidence.theorem, self.lemmas)) if isinstance(evidence, Proof) else []

    def step(self, premise: Term, conclusion: Term) -> Theorem | None:
        """A step of the proof that says at least this."""
        known = {*conjuncts(inline(premise))}
        wanted = {*conjuncts(inline(conclusion))} - known
        for theorem in self.steps:
            if theorem.rule in ("close", "induct"):
                needs, gives = premise_and_conclusion(theorem.term)
                if known >= {*conjuncts(needs)} and wanted <= {*conjuncts(gives)}:
                    return theorem
        return None

    def established(self, premise: Term, conclusion: Term) -> Theorem | None:
        return self.step(premise, conclusion) or self.check(premise, conclusion)

    @cached_property
    def _abbreviations(self) -> Mapping[Term, Term]:
        calls = [node for node in ground(self.statement.body) if node.op == "call" and node.data.transparent]
        lookups = {by_cases(inline(node)): node for node in ground(self.statement.body) if looked_up(node)}
        named = {body: call for call in reversed(calls) if (body := essence(inline(call))).size > call.size}
        return {body: node for body, node in lookups.items() if body.op == "ite"} | named

    def readable(self, term: Term) -> Term:
        """A term of the proof, without bookkeeping, and with the statement's abbreviations put back."""
        done: dict[Term, Term] = dict(self._abbreviations)

        def visit(node: Term) -> Term:
            if node not in done:
                done[node] = _unshadowed(rebuild(node, map(visit, node.args)))
            return done[node]

        return visit(essence(term))
