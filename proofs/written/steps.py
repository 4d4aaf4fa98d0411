"""The step of an induction: from what its opening assumes to a block with a hypothesis and a goal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from algebra.source import plain
from algebra.terms.domains import Domain, Domains
from algebra.terms.logic import conj, conjuncts, implies
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, apply, const, fold, substitute, subterms
from proofs.kernel import Theorem
from proofs.methods.induction import least_value
from proofs.written import naming, premises, shapes
from proofs.written.blocks import Block, cited
from proofs.written.failures import GLANCE, at_point
from proofs.written.hypotheses import Hypothesis, Range
from proofs.written.openings import ForAll, opening_of
from proofs.written.premises import Premise
from proofs.written.reader import Reader
from proofs.written.sentences import Part

_OFFSETS = (0, -1, 1, -2, 2, -3, 3, -4)  # from the step's variable, at which an assumption may be the claim
_IN_OTHER_WORDS = 4  # so many of them are tried for one that is not plainly the claim


@dataclass
class Induction:
    """What the bases and the step share."""

    claim: Block
    n: Term
    predicate: Term  # the claim's goal; or a stronger one, if that is what the step assumes
    rest: Term  # what the claim assumes, but for the least n
    reader: Reader  # without n
    start: int
    last_base: int
    to_claim: list[Theorem] = field(default_factory=list)  # that a stronger predicate gives the claim

    def at(self, term: Term, index: Term) -> Term:
        return substitute(term, {self.n: index})

    def block(self, reader: Reader, what: str, own: Domains, given: Term, goal: Term) -> Block:
        domains = {**own, **{v: domain for v, domain in self.claim.domains.items() if v is not self.n}}
        claim, options = self.claim, naming.options_of(goal)
        return Block(claim.links, claim.findings, reader.assuming(given), what, domains, given, goal, options=options)

    def follows(self, conclusion: Term, fact: Term, given: Term) -> Theorem | None:
        """By algebra, with nothing unfolded."""
        links, facts = self.claim.links, [Premise(given), Premise(fact), *premises.of_powers([conclusion, fact], given)]
        return links.by_logic(conclusion, facts) or links.by_algebra(conclusion, facts)


class InductionStep:
    """It shows the claim at its variable plus `target`, from the claim at its variable plus each of the `offsets`."""

    def __init__(self, induction: Induction, part: Part) -> None:
        self._induction, self._findings = induction, induction.claim.findings
        sentences = [part.head, *part.body]
        opening = self._opening = opening_of(sentences, induction.reader, induction.n)
        for sentence in sentences[: len(sentences) - len(opening.body)]:
            self._findings.right(sentence.line)
        self._line = next((each.line for each in sentences if each.kind == "assume"), part.head.line)
        self.variable = opening.variable
        self.body = [*[each._replace(kind="write") for each in opening.naming], *opening.body]
        self.lemmas: list[Theorem] = []  # that the claim gives what the writer assumes
        self._spelled = [found for said, line in opening.statements for found in self._matched(said, line)]
        self._unspelled = opening.offsets or self._implied_offsets()
        self.offsets = list(dict.fromkeys([*self._unspelled, *[offset for _, offset in self._spelled]]))
        self.target = self._target()
        self.block = self._block()

    def _at(self, term: Term, offset: int) -> Term:
        return self._induction.at(term, shapes.shifted(self.variable, offset))

    def _implied_offsets(self) -> list[int]:
        """For `Assume 7^k - 1 = 6m`, and for a step that does not say what it assumes."""
        opening = self._opening
        if (self._spelled or opening.every) and not opening.naming:
            return []
        before = rf"\b{self.variable.data} ?- ?1\b"
        return [-1 if any(re.search(before, plain(each.text)) for each in opening.naming) else 0]

    def _target(self) -> int:
        """The first offset past all that is assumed, unless the writer names another."""
        opening, stated = self._opening, self._opening.target
        past = [max(offset + 1, 0) for offset in self.offsets]
        past += [0 if self._stays_below(each, 0) else 1 for each in opening.every]
        target = max(past) if stated is None else stated
        is_circular = self.offsets == [1] if stated is None else stated < max(past)
        if is_circular or opening.assumes_all or not all(self._stays_below(each, target) for each in opening.every):
            self._findings.wrong(self._line, "unjustified", "it assumes what the step has to show")
        return max(past) - 1 if is_circular else target

    def _stays_below(self, each: ForAll, offset: int) -> bool:
        below = apply("lt", each.variable, shapes.shifted(self.variable, offset))
        fact = implies(conj(self._opening.range, each.range), below)
        return self._induction.claim.context.glue(fact, []) is not None

    def _block(self) -> Block:
        induction, opening, k = self._induction, self._opening, self.variable
        given = conj(opening.range, *[self._at(induction.rest, offset) for offset in (self.target, *self.offsets)])
        if (least := least_value(k, given)) is None:
            least = max([induction.last_base + 1 - self.target, *[induction.start - each for each in self.offsets]])
            given = conj(apply("ge", k, const(least)), given)
        goal = self._at(induction.predicate, self.target)
        block = induction.block(opening.reader, "the step", {k: Domain(INT, least)}, given, goal)
        ranges = tuple(self._range(each, given) for each in opening.every)
        assumed = [self._at(induction.predicate, offset) for offset in self.offsets]
        stated = [self._at(induction.predicate, offset) for offset in self._unspelled]
        stated += [said for said, _ in self._spelled]
        block.hypothesis = Hypothesis(conj(*assumed, *[each.every for each in ranges]), tuple(stated), ranges)
        block.spellings = (goal, *self._spelled_goal(block))
        return block

    def _range(self, each: ForAll, given: Term) -> Range:
        induction, m = self._induction, each.variable
        claimed, condition = induction.at(induction.predicate, m), conj(each.range, induction.at(induction.rest, m))
        source = apply("range", const(induction.start), shapes.shifted(self.variable, self.target))
        every = fold("all", m, source, condition, claimed)
        if each.said is None:
            return Range(every, claimed)
        follows = induction.follows(each.said, claimed, conj(given, condition, apply("ge", m, const(induction.start))))
        if follows is None:
            self._findings.wrong(each.line, "unjustified", f"{cited(each.said)} is not the claim")
        return Range(every, each.said, follows)

    def _matched(self, said: Term, line: int) -> list[tuple[Term, int]]:
        """Each part of an assumption, with the offset at which the claim gives it."""
        induction, k, found = self._induction, self.variable, []
        given = conj(self._opening.range, self._at(induction.rest, 0))
        if least_value(k, given) is None:
            given = conj(apply("ge", k, const(induction.start)), given)
        claims = {offset: self._at(induction.predicate, offset) for offset in _OFFSETS}
        for part in conjuncts(said):
            for offset in self._likely_offsets(part, claims):
                if theorem := induction.follows(part, claims[offset], given):
                    found.append((part, offset))
                    self.lemmas.append(theorem)
                    break
            else:
                self._strengthen(said, line, given)
                return [(said, 0)]
        return found

    def _likely_offsets(self, part: Term, claims: dict[int, Term]) -> Sequence[int]:
        if same := [offset for offset, claim in claims.items() if shapes.is_part_of(part, claim)]:
            return same[:1]
        before = shapes.shifted(self.variable, -1)
        is_back = before in subterms(simplify(part)) and before not in subterms(simplify(claims[0]))
        return sorted(_OFFSETS[:_IN_OTHER_WORDS], key=lambda offset: not (is_back and offset == -1))

    def _strengthen(self, said: Term, line: int, given: Term) -> None:
        """An assumption that the claim does not give is a mistake, unless it is a stronger claim."""
        induction, k = self._induction, self.variable
        given, domains = conj(given, self._at(induction.predicate, 0)), {k: Domain(INT, least_value(k, given))}
        block = induction.block(self._opening.reader, "the step", domains, given, said)
        stronger = substitute(said, {k: induction.n})
        if (point := block.failure(said, GLANCE)) is not None:
            shown = block.shown(point, said)
            self._findings.wrong(line, "false", f"{cited(said)} is not the claim: {at_point(shown)}it fails", shown)
            return
        theorem = induction.follows(induction.predicate, stronger, induction.claim.given)
        if theorem and not induction.to_claim:
            induction.predicate, induction.to_claim = stronger, [theorem]
            self._findings.right(line, "a stronger claim, which the bases and the step must then show")
        else:
            self._findings.wrong(line, "unjustified", f"{cited(said)} is neither the claim nor a stronger one")

    def _spelled_goal(self, block: Block) -> list[Term]:
        """The goal as the writer spelt the hypothesis."""
        last = max((offset for _, offset in self._spelled), default=0)
        said = conj(*[said for said, offset in self._spelled if offset == last])
        goal = substitute(said, {self.variable: shapes.shifted(self.variable, self.target - last)})
        if goal is TRUE or not (theorem := self._induction.follows(block.goal, goal, block.given)):
            return []
        block.lemmas.append(theorem)
        return [goal]
