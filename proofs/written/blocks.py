"""Following the sentences of a proof towards one goal: chains, `So`, `Suffices`, and what is left at the end.

Each link leaves a lemma, that what it used implies it. The lemmas of a block give its goal by logic alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from algebra.language.paper_text import paper_text
from algebra.source import quoted
from algebra.terms.definedness import defined
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function
from algebra.terms.logic import conj, conjuncts, disj, implies, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, rewrite, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.direct import operators
from proofs.written import shapes
from proofs.written.failures import GLANCE, SEARCH, Effort, at_point, how_it_fails, smallest_failure
from proofs.written.findings import Findings
from proofs.written.hypotheses import Hypothesis
from proofs.written.links import Known, Links, Step
from proofs.written.premises import Premise
from proofs.written.reader import Reader
from proofs.written.sentences import Sentence, Unreadable

_ABOVE = "above__"  # the name of the last right side, for a line that goes on with it
_CONTINUES = ("=", "<", ">", "≤", "≥", "≠", "!=", "≡", "≢", "≦", "≧", "⩽", "⩾", "＝", "＜", "＞")
_ONE_STEP = "Write it as a chain, with one unfolding, one use of the hypothesis or one piece of algebra in each link."
_REMAINDER = Function("remainder", [var("dividend"), var("divisor")], INT)  # of which nothing is known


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
    last_take: int | None = None  # its line
    earlier: tuple[Term, ...] = ()
    granted: tuple[Term, ...] = ()  # the links that are false
    borrowed: tuple[Term, ...] = ()  # those of the earlier facts that only restate the hypothesis
    chosen: dict[Term, Term] = field(default_factory=dict)  # what each name from `Write` stands for
    lemmas: list[Theorem] = field(default_factory=list)
    said: list[Term] = field(default_factory=list)  # the links, as they were written
    _above: Term | None = None

    @property
    def context(self) -> Context:
        return self.links.context

    @property
    def assumed(self) -> Term:
        return conj(self.given, self.hypothesis.term, *self.hypothesis.stated, *self.earlier)

    def within(self, condition: Term, **changes: Any) -> "Block":
        """A block that assumes more, and has lemmas of its own."""
        reader = changes.pop("reader", self.reader).assuming(condition)
        given = conj(self.given, condition)
        return replace(self, given=given, reader=reader, chosen={**self.chosen}, lemmas=[], said=[], **changes)

    def concluded(self, wanted: Term, outer: "Block | None" = None) -> Theorem | None:
        """A term from the lemmas. The names that `Write` brought in here, and not in `outer`, are no part of it."""
        if not self.findings.is_clean:
            return None
        kept = outer.chosen if outer else {}
        own: dict[Term, Term] = {}
        for name, value in self.chosen.items():
            own |= {} if name in kept else {name: substitute(value, own)}
        facts = [kernel.instantiate(lemma, own) if own else lemma for lemma in dict.fromkeys(self.lemmas)]
        return self.context.glue(wanted, [*facts, *self.laws])

    # Links.

    def read_chain(self, sentence: Sentence) -> list[Term]:
        reader, written = self.reader, sentence.text
        if written.startswith(_CONTINUES):
            if self._above is None:
                raise Unreadable(sentence.line, f"{quoted(written)} begins with a relation, and continues no chain")
            reader, written = reader.naming({_ABOVE: self._above}), f"{_ABOVE} {written}"
        links = conjuncts(reader.read(written, sentence.line))
        self._above = links[-1].args[1] if links and shapes.is_comparison(links[-1]) else None
        return links

    def chain(self, sentence: Sentence) -> None:
        if sentence.cites_hypothesis and self.hypothesis.term is TRUE:
            self.findings.wrong(sentence.line, "unjustified", "it cites the hypothesis, and there is none here")
        self.findings.right(sentence.line)
        for link in self.read_chain(sentence):
            self.said.append(link)
            self.has_said |= bool(link.free) or not self.goal.free
            self.link(link, sentence.line)

    def link(self, link: Term, line: int, unfolds: bool = True) -> Step | None:
        """Mark one link, and go on as if it held."""
        about = self._moves_meant(link)
        block = self if about is TRUE else replace(self, given=conj(self.given, about))
        step = None
        point = block.failure(link, GLANCE)
        if point is None or self.granted:
            step = block.step(link, unfolds)
        if point is None and (step is None or not block._has_value(link)):
            point = block.failure(link, SEARCH)
            if point is None:
                block._refuse(link, line, is_true=step is not None)
        if point is not None and not (step and self.granted):
            shown = self.shown(point, link)
            how = how_it_fails(self.context, link, point)
            self.findings.wrong(line, "false", f"{quoted(paper_text(link), 200)} fails: {at_point(shown)}{how}", shown)
        elif step:
            self.findings.right(line, step.reason if point is None else "it follows from a line that is false")
        if point is None:
            self.earlier += (implies(about, link),)
            self.reader = self.reader.assuming(link) if about is TRUE else self.reader
        else:
            self.granted += (implies(about, link),)
        return step

    def step(self, link: Term, unfolds: bool = True) -> Step | None:
        step = self.links.step(link, self.known(link), unfolds)
        self.lemmas += [step.theorem] if step else []
        return step

    def known(self, link: Term) -> Known:
        hypotheses, laws = self.hypothesis.near(link)
        self.lemmas += laws
        goals = tuple(part for spelling in self.spellings for part in conjuncts(spelling))
        return Known(self.given, tuple(hypotheses), self.earlier, self.granted, goals, self.laws)

    def _moves_meant(self, link: Term) -> Term:
        """A link about all the moves at once is about those that have its choices."""
        choices = {k for branch in self.branches for k in branch.choices} & link.free
        return (
            disj(*[branch.when for branch in self.branches if choices <= {*branch.choices}]) if self.branches else TRUE
        )

    def _has_value(self, link: Term) -> bool:
        needed = defined(link)
        if needed is TRUE or not link.free:
            return True
        premises = dict.fromkeys([self.given, conj(self.given, *self.earlier)])
        return any(self.links.as_side_condition(implies(premise, needed)) for premise in premises)

    def _refuse(self, link: Term, line: int, is_true: bool) -> None:
        said = quoted(paper_text(link), 200)
        if is_true:
            self.findings.undecided(line, f"{said} is not shown to have a value everywhere")
        elif not self.links.is_surely_no_step(link, self.known(link)):
            self.findings.undecided(line, f"{said} was neither proved in one step nor found false")
        elif any(shapes.says_the_same(link, part) for goal in self.spellings for part in conjuncts(goal)):
            self.findings.wrong(line, "unjustified", f"{said} is what has to be shown, with no working. {_ONE_STEP}")
        else:
            self.findings.wrong(line, "unjustified", f"{said} does not follow in one step. {_ONE_STEP}")

    def suffices(self, sentence: Sentence) -> None:
        enough = self.reader.read(sentence.text, sentence.line)
        if shapes.says_the_same(enough, self.goal) or any(
            shapes.says_the_same(enough, goal) for goal in self.spellings
        ):
            self.findings.right(sentence.line, "this is what has to be shown")
            return
        is_guarded = simplify(enough).op == "const" or self.hypothesis.term is TRUE
        inner = replace(self, earlier=(*self.earlier, *conjuncts(enough)), spellings=self.spellings * is_guarded)
        for part in conjuncts(self.goal):
            if step := inner.step(part):
                self.findings.right(sentence.line, step.reason)
            elif point := inner.failure(part, SEARCH):
                shown = self.shown(point, part)
                self.findings.wrong(
                    sentence.line,
                    "false",
                    f"it does not suffice: {at_point(shown)}it holds, and the goal does not",
                    shown,
                )
            else:
                inner._refuse(part, sentence.line, is_true=False)
        self.goal, self.spellings, self.options = (
            enough,
            (enough,) * bool(self.spellings and shapes.unknowns(enough)),
            (),
        )
        self.has_said = self.is_one_step_away = True

    # Counterexamples.

    def failure(self, claim: Term, effort: Effort) -> Point | None:
        """A name from `Write` is worked out where it can be, and is otherwise searched like a variable."""
        values: dict[Term, Term] = {}
        for name, value in self.chosen.items():
            values |= {} if "choice" in operators(value) else {name: substitute(value, values)}
        premise = conj(
            self.given, self.hypothesis.term, *[fact for fact in self.earlier if not fact.free.isdisjoint(self.chosen)]
        )
        point = smallest_failure(
            self.context, self.domains, substitute(premise, values), substitute(claim, values), effort
        )
        if point is None:
            return None
        return {
            **point,
            **{name: self.context.value(value, point) for name, value in values.items() if name in claim.free},
        }

    def shown(self, point: Point, claim: Term) -> dict[str, Any]:
        return self.fixed | {v.data: value for v, value in point.items() if v in self.domains or v in claim.free}

    # The end.

    def reaches_goal(self) -> bool:
        """Whether the links give the goal by logic. The hypothesis counts only where a link has used it."""
        facts = [Premise(self.given), *[Premise(law.term, [law]) for law in self.laws]]
        is_bare = not self.has_said and not self.is_one_step_away
        wanted = conj(*[branch.conclusion for branch in self.branches]) if self.branches else self.goal
        if is_bare and not {*conjuncts(simplify(wanted))} <= {*conjuncts(simplify(self.given))}:
            moves = [branch.when for branch in self.branches] or [TRUE]
            return self._by_logic(negate(disj(*moves)), facts)  # nothing need be said of what cannot happen
        facts += [Premise(fact) for fact in (*self.earlier, *self.granted) if fact not in self.borrowed]
        if self.branches and not self._speaks_of_remainders(facts):
            return False
        if any(self._by_logic(goal, facts) for goal in dict.fromkeys([self.goal, *self.spellings])):
            return True
        if not self.is_one_step_away:
            return False
        last = replace(self, spellings=self.spellings * bool(shapes.unknowns(self.goal)))
        return all(map(last.step, conjuncts(self.goal)))

    def _by_logic(self, goal: Term, facts: Sequence[Premise]) -> bool:
        theorem = self.links.by_logic(goal, facts)
        self.lemmas += [theorem] if theorem else []
        return theorem is not None

    def _speaks_of_remainders(self, facts: Sequence[Premise]) -> bool:
        """Lines that give the remainder after a move must give enough of it, though Z3 could work it out itself."""
        wanted = {
            node for node in subterms(*[simplify(branch.conclusion) for branch in self.branches]) if node.op == "mod"
        }
        said = {*subterms(*map(simplify, self.said))} - {*subterms(simplify(self.given))}
        if len(self.branches) > 1 or wanted.isdisjoint(said):
            return True

        def hidden(node: Term) -> Term:
            return _REMAINDER(*node.args) if node.op == "mod" and node in wanted and node.sort == INT else node

        goal = simplify(implies(conj(*[fact.term for fact in facts]), self.goal))
        ranges = [shapes.range_of_remainder(node) for node in wanted]
        return self.context.glue(rewrite(implies(conj(*ranges), goal), hidden), []) is not None

    def finish(self) -> None:
        if self.reaches_goal():
            return
        point = self.failure(self.goal, SEARCH)
        shown = self.shown(point, self.goal) if point else {}
        goal = quoted(paper_text(next(iter(self.spellings[-1:]), self.goal)), 200)
        if self.last_take and point is None:
            self._refuse(self.goal, self.last_take, is_true=False)
        elif self.last_take:
            self.findings.wrong(
                self.last_take, "false", f"this choice fails: {at_point(shown)}{goal} does not hold", shown
            )
        elif (
            self.is_one_step_away
            and point is None
            and not self.links.is_surely_no_step(self.goal, self.known(self.goal))
        ):
            self.findings.undecided(None, f"in {self.what}, {goal} was neither proved in one step nor found false")
        else:
            fails = f", which {at_point(shown)}is false" if shown else ""
            self.findings.missing(f"{self.what} does not reach {goal}{fails}", shown)
