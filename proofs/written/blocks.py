"""A block is a run of sentences towards one goal, with all that is known along the way.

Each link leaves a lemma, that what it used implies it. The lemmas of a block give its goal by logic alone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from algebra.language.paper_text import paper_text
from algebra.source import quoted
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Point
from algebra.terms.logic import conj, conjuncts, implies
from algebra.terms.tree import TRUE, Term, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.direct import operators
from proofs.written.failures import Effort, smallest_failure
from proofs.written.findings import Findings
from proofs.written.hypotheses import Hypothesis
from proofs.written.links import Known, Links, Step
from proofs.written.premises import Premise
from proofs.written.reader import Reader


class Option(NamedTuple):
    """Something that `Take` may choose: values for `exists`, or a move."""

    name: str
    variables: tuple[Term, ...]
    goal: Term  # that some values of them will do
    leads_to: tuple[Term, ...] = ()
    allowed: Term = TRUE


class Branch(NamedTuple):
    """A move, where something is to be shown of every move."""

    name: str
    choices: tuple[Term, ...]
    when: Term
    conclusion: Term


def every(branches: Iterable[Branch]) -> Term:
    """The goal, that each of these moves has its conclusion."""
    return conj(*[implies(branch.when, branch.conclusion) for branch in branches])


@dataclass
class Block:
    links: Links
    findings: Findings
    reader: Reader
    what: str  # its name in a message, such as `the step`
    domains: dict[Term, Domain]  # of the variables that a counterexample always names
    given: Term
    goal: Term
    hypothesis: Hypothesis = field(default_factory=Hypothesis)
    spellings: tuple[Term, ...] = ()  # of the goal, if it is the claim itself
    options: tuple[Option, ...] = ()
    branches: tuple[Branch, ...] = ()
    laws: tuple[Theorem, ...] = ()  # that every link may use
    fixed: dict[str, Any] = field(default_factory=dict)  # the value of a base
    is_one_step_away: bool = False  # whether the last step to the goal may go unsaid
    has_said: bool = False
    has_tidied: bool = False  # whether the last link holds without the hypothesis
    last_take: int | None = None  # its line
    earlier: tuple[Term, ...] = ()
    granted: tuple[Term, ...] = ()  # the links that are false
    borrowed: tuple[Term, ...] = ()  # those of the earlier facts that only restate the hypothesis
    chosen: dict[Term, Term] = field(default_factory=dict)  # what each name from `Write` stands for
    lemmas: list[Theorem] = field(default_factory=list)
    said: list[Term] = field(default_factory=list)  # the links, as they were written
    above: Term | None = None  # the last right side, with which the next line may go on

    @property
    def context(self) -> Context:
        return self.links.context

    @property
    def assumed(self) -> Term:
        return conj(self.given, self.hypothesis.term, *self.hypothesis.stated, *self.earlier)

    @property
    def witnesses(self) -> set[Term]:
        """The names from `Write` that cannot be worked out, since a fact only says that they exist."""
        return {name for name, value in self.chosen.items() if "choice" in operators(value)}

    def within(self, condition: Term, **changes: Any) -> "Block":
        """A block that assumes more, and has lemmas of its own."""
        reader = changes.pop("reader", self.reader).assuming(condition)
        given = conj(self.given, condition)
        return replace(
            self, given=given, reader=reader, chosen={**self.chosen}, lemmas=[], said=[*self.said], **changes
        )

    def concluded(self, wanted: Term, outer: "Block | None" = None) -> Theorem | None:
        """A term from the lemmas. The names that `Write` brought in here, and not in `outer`, are no part of it."""
        if not self.findings.is_clean:
            return None
        kept = outer.chosen if outer else {}
        own: dict[Term, Term] = {}
        for name, value in self.chosen.items():
            if name not in kept:
                own[name] = substitute(value, own)
        facts = [kernel.instantiate(lemma, own) if own else lemma for lemma in dict.fromkeys(self.lemmas)]
        return self.context.glue(wanted, [*facts, *self.laws])

    def known(self, link: Term) -> Known:
        hypotheses, laws = self.hypothesis.near(link)
        self.lemmas += laws
        goals = tuple(part for spelling in self.spellings for part in conjuncts(spelling))
        return Known(self.given, tuple(hypotheses), self.earlier, self.granted, goals, self.laws)

    def step(self, link: Term, unfolds: bool = True) -> Step | None:
        """If the link is one step, its lemma is kept."""
        step = self.links.step(link, self.known(link), unfolds)
        self.lemmas += [step.theorem] if step else []
        return step

    def by_logic(self, goal: Term, facts: Sequence[Term]) -> bool:
        premises = [*map(Premise, [self.given, *facts]), *[Premise(law.term, [law]) for law in self.laws]]
        theorem = self.links.by_logic(goal, premises)
        self.lemmas += [theorem] if theorem else []
        return theorem is not None

    def failure(self, claim: Term, effort: Effort) -> Point | None:
        """A name from `Write` is worked out where it can be, and is otherwise searched like a variable."""
        values: dict[Term, Term] = {}
        for name, value in self.chosen.items():
            if name not in self.witnesses:
                values[name] = substitute(value, values)
        about_names = [fact for fact in self.earlier if not fact.free.isdisjoint(self.chosen)]
        premise = substitute(conj(self.given, self.hypothesis.term, *about_names), values)
        point = smallest_failure(self.context, self.domains, premise, substitute(claim, values), effort)
        if point is None:
            return None
        named = {name: self.context.value(value, point) for name, value in values.items() if name in claim.free}
        return {**point, **named}

    def shown(self, point: Point | None, claim: Term) -> dict[str, Any]:
        """The values that matter to the claim, under the writer's names."""
        names = {meaning: name for name, meaning in reversed([*self.reader.scope.names.items()])}
        kept = {v: value for v, value in (point or {}).items() if v in self.domains or v in claim.free}
        return self.fixed | {names.get(v, v.data): value for v, value in kept.items()}


def cited(term: Term) -> str:
    """For a message."""
    return quoted(paper_text(term), 200)
